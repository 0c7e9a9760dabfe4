"""Z-Bot Racers on a panel."""

from collections.abc import Iterable

from glowgrid._core.names import STEERS
from glowgrid._core.views import Drive, Preview
from glowgrid._core.zbot import ZBotCore
from glowgrid.draw import palettes as ink
from glowgrid.draw.canvas import Box, Canvas, Pixel, between
from glowgrid.draw.cards import paint_scores
from glowgrid.draw.layouts import track
from glowgrid.draw.moves import landings
from glowgrid.draw.view import Blinker, View

_IMPACT = 0.6  # the share of a crashing move that is spent driving


class ZBotPainter:
    def __init__(self, canvas: Canvas, game: ZBotCore, view: View, blinker: Blinker) -> None:
        self.canvas, self.track = canvas, track(canvas.width, canvas.height, *game.size)
        self.side, self.corners, self.offsets = self.track[:3]
        self.game, self.view, self.blinker = game, view, blinker
        self.bots, self.drives = game.bots, game._last_drives()
        self.moving = self.drives[0] if self.drives and view.progress < 1 else None
        self.winners = [] if self.moving else game.winners
        self.travelled = 1.0
        self.ahead: list[str] = []  # points that the move has yet to reach
        if self.moving:
            move = self.moving.move
            self.travelled = min(1, view.progress / _IMPACT) if move.crashed else view.progress
            rest = move.path[round(self.travelled * len(move.path)) :]
            self.ahead = [square for square in rest if square in move.scored]

    def paint(self) -> None:
        margin = self.track.margin
        if self.view.scores or (self.winners and not margin and not self.blinker.lit(10, 8)):
            self._paint_scores((0, 0, self.canvas.width, self.canvas.height))
            return
        self.canvas.inks[:] = self.track.floor
        if margin:
            self._paint_scores(margin)
        choices = [] if self.moving else landings(self.game, self.bots)
        self._paint_trails()
        self._paint_squares(choices)
        self._paint_bots()
        if not self.moving and self.game.to_move is not None:
            self._paint_selection(self.game.to_move, choices)

    def _paint_scores(self, box: Box) -> None:
        scores = self.game.scores
        if self.moving:
            scores[self.moving.player] -= len(self.ahead)
        paint_scores(self.canvas, box, scores, self.winners or range(len(scores)))

    def _mark(self, shape: str, squares: Iterable[str], colour: int) -> None:
        if self.side == 1:  # the common case, kept clear of calls
            inks, offsets = self.canvas.inks, self.offsets
            for square in squares:
                inks[offsets[square]] = colour
        else:
            self.canvas.stamp(shape, self.side, map(self.corners.__getitem__, squares), colour)

    def _line(self, start: Pixel, end: Pixel, colour: int) -> None:
        """From the middle of one square to that of another, given their corners."""
        thickness = 1 + self.side // 8
        inset = (self.side - thickness) // 2
        start, end = (start[0] + inset, start[1] + inset), (end[0] + inset, end[1] + inset)
        self.canvas.line(start, end, thickness, colour)

    def _passed(self, drive: Drive) -> tuple[str, ...]:
        """The squares of a move so far, with its start."""
        return (drive.start, *drive.move.path[: round(self.travelled * len(drive.move.path))])

    def _head(self, drive: Drive) -> Pixel:
        """The corner of a bot that is on its way."""
        if drive is not self.moving or self.travelled == 1:
            return self.corners[drive.move.square]
        if self.side == 1:
            return self.corners[self._passed(drive)[-1]]
        return between(self.corners[drive.start], self.corners[drive.move.square], self.travelled)

    def _paint_trails(self) -> None:
        inks, offsets = self.canvas.inks, self.offsets
        for drive in reversed(self.drives):
            player, start, move = drive
            if self.side > 1:
                self._line(self.corners[start], self._head(drive), ink.SOFT + player)
            elif move.path:
                for square in self._passed(drive) if drive is self.moving else (start, *move.path):
                    inks[offsets[square]] = ink.TRAIL + player

    def _paint_squares(self, choices: list[tuple[str, Preview]]) -> None:
        safe = {square for square, move in choices if move.legal and not move.crashed}
        crashes = {square for square, move in choices if move.crashed} - safe
        points, walls = self.game.points + self.ahead, self.game.walls
        self._paint_sparks()
        self._mark("dot", safe, ink.SOFT + (self.game.to_move or 0))
        self._mark("cross", crashes, ink.CRASH)
        self._mark("brick", set(walls).difference(self.ahead) if self.ahead else walls, ink.WALL)
        for turn, winner in enumerate(self.winners):
            self._mark("brick", walls[turn :: len(self.winners)], ink.SOFT + winner)
        self._mark("gem", points, ink.POINT)
        if crashes:
            self._mark("cross", crashes.intersection(walls), ink.CRASH_ON_WALL)
        for point in (safe | crashes).intersection(points):
            self._mark("gem", [point], ink.POINT_IN_REACH if point in safe else ink.CRASH_ON_POINT)

    def _paint_sparks(self) -> None:
        """A crash bursts on impact. A still picture, which cannot blink, keeps the burst."""
        bursting = self.travelled == 1 if self.moving else self.blinker.still
        if bursting and self.drives and self.drives[0].move.crashed:
            x, y = self.corners[self.drives[0].move.square]
            left, top, across, down = self.track.board
            sparks = [
                (spark_x, spark_y)
                for spark_x in (x - self.side, x + self.side)
                for spark_y in (y - self.side, y + self.side)
                if left <= spark_x < left + across and top <= spark_y < top + down
            ]
            self.canvas.stamp("dot", self.side, sparks, ink.CRASH_ON_WALL)

    def _paint_bots(self) -> None:
        driving = self.moving and self.moving.player
        for player, (at, _, _, stunned) in enumerate(self.bots):
            if at is None or player == driving:
                continue
            self._mark("disc", [at], ink.PLAYER + player)
            if stunned and not self.game.over:
                if self.side > 2:
                    self._mark("cross", [at], ink.CRASH_ON_WALL)
                elif self.blinker.still:
                    self._mark("disc", [at], ink.PALE + player)
                elif not self.blinker.lit(2, 2):
                    self._mark("disc", [at], ink.CRASH_ON_WALL)
        if self.moving:
            hit = self.travelled == 1
            colour = (ink.PALE if hit else ink.PLAYER) + self.moving.player
            self.canvas.stamp("disc", self.side, [self._head(self.moving)], colour)

    def _paint_selection(self, mover: int, choices: list[tuple[str, Preview]]) -> None:
        view = self.view
        if view.hint is not None:
            square = self._target(view.hint, choices)[0]
            if self.blinker.lit(1, 1):
                self._mark("ring", [square], ink.HINT)
        selected = view.cursor if view.action is None else view.action
        if selected is None:
            return
        square, move = self._target(selected, choices)
        if not self.blinker.lit(2, 1):
            return
        if move is None:
            self._mark("ring", [square], ink.PALE + mover)
            return
        if self.side > 1:
            start = self.bots[mover].at or ""
            self._line(self.corners[start], self.corners[move.square], ink.PALE + mover)
        else:
            on_the_way = [passed for passed in move.path if passed not in move.scored]
            self._mark("block", on_the_way, ink.PALE + mover)
        if move.crashed or not move.legal:
            self._mark("cross", [square], ink.ALARM)
        else:
            self._mark("ring", [square], ink.WHITE)

    def _target(
        self, action: str | int, choices: list[tuple[str, Preview]]
    ) -> tuple[str, Preview | None]:
        number, name = self.game.action_number(action), self.game.action_name(action)
        if number < len(choices):
            return choices[number]
        if name in STEERS:
            raise ValueError(f"the view has the steer {name}, but the race has not begun")
        if name not in self.corners:
            raise ValueError("{} is off the {}x{} board".format(name, *self.game.size))
        return name, None
