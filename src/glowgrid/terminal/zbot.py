"""Z-Bot Racers in characters."""

from collections.abc import Container, Sequence
from functools import cached_property

from rich.style import Style
from rich.text import Text

from glowgrid._core.names import COLOURS, COLUMNS, STEERS, square_name
from glowgrid._core.native import in_setup, last_drives
from glowgrid._core.views import Preview
from glowgrid.draw import palettes as ink
from glowgrid.games import ZBot
from glowgrid.table.zbot import Steer, being_placed, steers, steers_by_square
from glowgrid.terminal.scene import DIGITS, ENTER, FAINT, INITIALS, KEYPAD, Choice, Scene, stepped

_MARGIN, _CELL, _KEY = 3, 3, 9  # widths: of the row numbers, a square, and a key of the pad
_WALL, _POINT, _FLOOR = "▒", "◆", "·"
_PAD_ROWS = (STEERS[6:], STEERS[3:6], STEERS[:3])


class ZBotScene(Scene[ZBot]):
    LEGEND = (
        "◆ is a point and ▒ a wall. A capital letter is a bot, small letters are its last path, "
        "and xRx has crashed. The numbers show where each steer lands, laid out like a keypad: "
        "5 coasts, and ! is a crash. A hint's route passes each + and stops on each o, and (◆) is "
        "a point that it takes."
    )

    @cached_property
    def _steers(self) -> dict[str, Steer]:
        """The steers that are offered at this keyboard."""
        return steers(self.game) if self.choice else {}

    @property
    def _selected(self) -> Steer:
        assert self.choice
        return self._steers[self.choice.selected or "coast"]

    def task(self, choice: Choice) -> str:
        if self._steers:
            return f"steer. {self._selected.outcome}."
        colour = being_placed(self.game)
        return f"pick where {colour} will start." if colour else "shade a square."

    def first_cursor(self, player: int, last: str | None) -> str:
        return last or square_name(self.game.size[0] // 2, self.game.size[1] // 2)

    def take_hint(self, choice: Choice, action: str) -> None:
        if self._steers:
            choice.selected = action
        else:
            choice.point_at(action)

    def pressed(self, choice: Choice, key: str) -> str | None:
        if self._steers and key in DIGITS:
            return self._steer(STEERS[DIGITS.index(key)])
        if key in ENTER:
            return self._steer(self._selected.name) if self._steers else choice.cursor
        if not self._steers:
            self._move_cursor(choice, key)
        elif key in KEYPAD:
            y, x = divmod(STEERS.index(self._selected.name), 3)
            x, y = stepped(x, y, KEYPAD.index(key), (3, 3))
            choice.selected = STEERS[3 * y + x]
        return None

    def keys(self) -> str:
        if in_setup(self.game):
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
            motion = self._result(player) or motion
            text += Text.assemble(
                self._seat(player, marked=player in self.view.waiting),
                (f"{bot.score:3}", "bold"),
                f"{motion if bot.at else '':>9}\n",
            )
        for row in _PAD_ROWS if self._steers else ():
            text.append("\n")
            for steer in row:
                text.append(*self._key(steer))
        return text

    def clicked_board(self, x: int, y: int, other_button: bool) -> str | None:
        column, row = (x - _MARGIN) // _CELL, self.game.size[1] - 1 - y
        if not (0 <= column < self.game.size[0] and row >= 0):
            return None
        square = square_name(column, row)
        return self._legal_aims().get(square) if self._steers else square

    def clicked_side(self, x: int, y: int) -> str | None:
        column, row = x // _KEY, y - self.game.players - 2
        on_pad = self._steers and 0 <= row < 3 and column < 3
        return self._steer(_PAD_ROWS[row][column]) if on_pad else None

    def _steer(self, name: str) -> str | None:
        """One that is not legal is only selected, and the prompt then says why."""
        assert self.choice
        self.choice.selected = name
        return name if self._steers[name].move.legal else None

    def _legal_aims(self) -> dict[str, str]:
        """The steer that each numbered square stands for."""
        aims = steers_by_square(self.game).values() if self._steers else ()
        return {steer.aim: steer.name for steer in aims if steer.move.legal}

    def _style(self, move: Preview) -> Style:
        assert self.choice
        behind = ink.CRASH if move.crashed else ink.TRAIL + self.choice.player
        return self.styles(ink.POINT_IN_REACH if move.points else ink.WHITE, behind, bold=True)

    def _key(self, steer: str) -> tuple[str, Style]:
        move = self._steers[steer].move
        outcome = "crash" if move.crashed else f"+{move.points}" if move.points else move.square
        if move.crashed and move.points:
            outcome = f"+{move.points} !"
        label = f"{STEERS.index(steer) + 1} {outcome if move.legal else 'taken':5}"
        label = f"[{label}]" if steer == self._selected.name else f" {label} "
        return label, self._style(move) if move.legal else FAINT

    def _route(
        self, moves: Sequence[Preview], solid: Container[str]
    ) -> dict[str, tuple[str, Style]]:
        """It covers the steers' numbers, among which a slow bot's whole route may lie."""
        marks = {square: " + " for move in moves for square in move.path}
        marks |= {move.square: " o " for move in moves}
        marks = {square: mark for square, mark in marks.items() if square not in solid}
        marks |= {square: f"({_POINT})" for move in moves for square in move.scored}
        return {square: (mark, self.styles(ink.HINT, bold=True)) for square, mark in marks.items()}

    def _cells(self) -> dict[str, tuple[str, Style]]:
        game, styles, choice = self.game, self.styles, self.choice
        cells: dict[str, tuple[str, Style]] = {}
        for player, start, move in reversed(last_drives(game)):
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
        aims, selected = self._legal_aims(), choice.cursor
        if self._steers:
            selected = self._selected.aim
            aims[selected] = self._selected.name
        for square, steer in aims.items():
            move, key = self._steers[steer].move, str(STEERS.index(steer) + 1)
            under, style = solid.get(square, ("", Style()))
            label = (key + under[1] if under else " " + key) + ("!" if move.crashed else " ")
            cells[square] = (label, style if style.reverse else self._style(move))
        label, style = cells.get(selected, (f" {_FLOOR} ", FAINT))
        if choice.route and choice.route[0] == self._selected.move:
            cells |= self._route(choice.route, solid)
        middle = "!" if label.endswith("!") else label[1]
        cells[selected] = (f"[{middle}]", style if style.reverse else styles(ink.DARK, ink.WHITE))
        return cells


SCENE = ZBotScene
