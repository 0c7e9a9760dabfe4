"""Z-Bot Racers in characters."""

from rich.style import Style
from rich.text import Text

from glowgrid._core.names import COLOURS, COLUMNS, STEERS, square_name
from glowgrid._core.views import Preview
from glowgrid.draw import palettes as ink
from glowgrid.draw.moves import landings, steers_by_square
from glowgrid.games import ZBot
from glowgrid.table import View
from glowgrid.table.match import SETTING_UP
from glowgrid.terminal.choosing import Choice
from glowgrid.terminal.styles import FAINT, INITIALS, Styles, fitted

_MARGIN, _CELL, _KEY = 3, 3, 9  # widths: of the row numbers, a square, and a key of the pad
_WALL, _POINT, _FLOOR = "▒", "◆", "·"
_PAD_ROWS = (STEERS[6:], STEERS[3:6], STEERS[:3])


class ZBotScene:
    def __init__(self, game: ZBot, view: View, choice: Choice | None, styles: Styles) -> None:
        self.game, self.view, self.choice, self.styles = game, view, choice, styles
        self.landings = dict(zip(STEERS, landings(game, game.bots), strict=False)) if choice else {}

    def task(self) -> str:
        if self.game.phase == "shade":
            return "shade a square."
        if self.choice is None or self.game.phase == "place":
            return "pick the next player's start."
        move, name = self.landings[self.choice.steer][1], self.choice.steer.replace("c", "C")
        if not move.legal:
            return f"steer. {name} would end on another bot."
        scores = f"scores {move.points} and " if move.points else ""
        end = "crashes at" if move.crashed else "ends on"
        return f"steer. {name} {scores}{end} {move.square}."

    def keys(self) -> str:
        if self.game.phase in SETTING_UP:
            return "Arrows or keypad move · Enter or a click picks · d deals the rest at random"
        return "Keypad 1-9 steers · or arrows, then Enter · or click a number · ! is a crash"

    def board(self) -> Text:
        cells, (width, height) = self._cells(), self.game.size
        text = Text()
        for y in reversed(range(height)):
            text.append(f"{y + 1:2} ", FAINT)
            for x in range(width):
                text.append(*cells.get(square_name(x, y), (f" {_FLOOR} ", FAINT)))
            text.append("\n")
        return text.append(" " * _MARGIN + "".join(f" {c} " for c in COLUMNS[:width]), FAINT)

    def side(self) -> Text:
        text = Text.assemble((f"{'score velocity':>27}\n", FAINT))
        for player, bot in enumerate(self.game.bots):
            motion = "stunned" if bot.stunned else "{:2},{:2}".format(*bot.velocity)
            if player in self.game.winners:
                motion = "wins" if len(self.game.winners) == 1 else "ties"
            text += Text.assemble(
                ">" if player in self.view.waiting else " ",
                self.styles.badge(player),
                " ",
                fitted(self.view.seats[player].label, 10),
                (f"{bot.score:3}", "bold"),
                f"{motion if bot.at else '':>9}\n",
            )
        for steers in _PAD_ROWS if self.landings else ():
            text.append("\n")
            for steer in steers:
                text.append(*self._key(steer))
        return text

    def clicked_board(self, x: int, y: int, other_button: bool) -> str | None:
        column, row = (x - _MARGIN) // _CELL, self.game.size[1] - 1 - y
        if not (0 <= column < self.game.size[0] and row >= 0):
            return None
        square = square_name(column, row)
        return self._steers_by_square().get(square) if self.landings else square

    def clicked_side(self, x: int, y: int) -> str | None:
        column, row = x // _KEY, y - self.game.players - 2
        return _PAD_ROWS[row][column] if self.landings and 0 <= row < 3 and column < 3 else None

    def _steers_by_square(self) -> dict[str, str]:
        steers = steers_by_square(self.game).items() if self.landings else ()
        return {square: steer for square, steer in steers if self.landings[steer][1].legal}

    def _style(self, move: Preview) -> Style:
        assert self.choice
        behind = ink.CRASH if move.crashed else ink.TRAIL + self.choice.player
        return self.styles(ink.POINT_IN_REACH if move.points else ink.WHITE, behind, bold=True)

    def _key(self, steer: str) -> tuple[str, Style]:
        move = self.landings[steer][1]
        outcome = "crash" if move.crashed else f"+{move.points}" if move.points else move.square
        if move.crashed and move.points:
            outcome = f"+{move.points} !"
        label = f"{STEERS.index(steer) + 1} {outcome if move.legal else 'taken':5}"
        label = f"[{label}]" if self.choice and steer == self.choice.steer else f" {label} "
        return label, self._style(move) if move.legal else FAINT

    def _cells(self) -> dict[str, tuple[str, Style]]:
        game, styles, choice = self.game, self.styles, self.choice
        cells: dict[str, tuple[str, Style]] = {}
        for player, start, move in reversed(game._last_drives()):
            trail = (f" {COLOURS[player][0]} ", styles(ink.PLAYER + player))
            cells |= dict.fromkeys((start, *move.path), trail)
        solid = dict.fromkeys(game.walls, (_WALL * _CELL, styles(ink.HEIGHT + 10, ink.WALL)))
        solid |= dict.fromkeys(game.points, (f" {_POINT} ", styles(ink.POINT_IN_REACH, bold=True)))
        for player, bot in enumerate(game.bots):
            if bot.at:
                mark = "x" if bot.stunned else " "
                solid[bot.at] = (mark + INITIALS[player] + mark, styles.piece(player))
        cells |= solid
        if choice is None:
            return cells
        steers, selected = self._steers_by_square(), choice.cursor
        if self.landings:
            selected = self.landings[choice.steer][0]
            steers[selected] = choice.steer
        for square, steer in steers.items():
            move, key = self.landings[steer][1], str(STEERS.index(steer) + 1)
            under, style = solid.get(square, ("", Style()))
            label = (key + under[1] if under else " " + key) + ("!" if move.crashed else " ")
            cells[square] = (label, style if style.reverse else self._style(move))
        label, style = cells.get(selected, (f" {_FLOOR} ", FAINT))
        middle = "!" if label.endswith("!") else label[1]
        cells[selected] = (f"[{middle}]", style if style.reverse else styles(ink.DARK, ink.WHITE))
        return cells
