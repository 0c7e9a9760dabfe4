"""Maze to the Middle in characters."""

from rich.text import Text

from glowgrid._core.names import COLOURS, COLUMNS, MAZE_CENTRE, MAZE_SQUARES, square_name
from glowgrid.draw import palettes as ink
from glowgrid.draw.layouts import MAZE_SIDE as SIDE
from glowgrid.draw.moves import slides
from glowgrid.games import Maze
from glowgrid.table import View
from glowgrid.terminal.choosing import Choice
from glowgrid.terminal.styles import FAINT, INITIALS, Styles, fitted

_MARGIN, _TILE, _GAP = 3, 7, 2  # widths
_LINES = 3  # a row has its heights, its cubes, and the joints to the row below


class MazeScene:
    def __init__(self, game: Maze, view: View, choice: Choice | None, styles: Styles) -> None:
        self.game, self.view, self.choice, self.styles = game, view, choice, styles
        self.slides = [slides(game, player) for player in range(game.players)]
        self.barred: set[str] = set()
        if choice and game.phase == "click":
            clicks = map(game.action_name, game.legal_actions(choice.player))
            self.barred = set(MAZE_SQUARES) - {click[:2] for click in clicks}

    def task(self) -> str:
        task = "raise or lower a column" if self.game.phase == "click" else "push your cube"
        if self.choice is None or not self.choice.typed:
            return f"{task}{', in secret' if self.choice and self.choice.secret else ''}."
        typed = self.choice.typed
        return f"{task}: {'•' * len(typed) if self.choice.secret else typed}"

    def keys(self) -> str:
        if self.game.phase == "click":
            return "Arrows, then + or - · or type b2+ · or left click raises, right click lowers"
        return "Arrows, then Enter · or type b2 and Enter · or click · your own square stays put"

    def board(self) -> Text:
        rows, text = self.game.heights, Text()
        for line, heights in enumerate(rows):
            y = SIDE - 1 - line
            tops, bottoms = Text.assemble((f"{y + 1:2} ", FAINT)), Text(" " * _MARGIN)
            joints = Text(" " * _MARGIN)
            for x, height in enumerate(heights):
                top, bottom = self._tile(square_name(x, y), height)
                level = self.styles(ink.NUMERAL + height, ink.HEIGHT + height)
                east = heights[x + 1 : x + 2] == [height]
                south = y > 0 and rows[line + 1][x] == height
                tops += top + Text.assemble(("═" * _GAP, level) if east else " " * _GAP)
                bottoms += bottom + Text.assemble((" " * _GAP, level) if east else " " * _GAP)
                joints += Text.assemble("  ", (" ║ ", level) if south else "   ", " " * (2 + _GAP))
            text += Text("\n").join([tops, bottoms, joints, Text()])
        letters = "".join(letter.center(_TILE).ljust(_TILE + _GAP) for letter in COLUMNS[:SIDE])
        return text.append(" " * _MARGIN + letters, FAINT)

    def side(self) -> Text:
        text = Text.assemble((f"{'cube':>19}\n", FAINT))
        for player, cube in enumerate(self.game.cubes):
            status = "ready" if player in self.view.ready else "" if self.game.over else "..."
            if player in self.game.winners:
                status = "wins" if len(self.game.winners) == 1 else "ties"
            text += Text.assemble(
                ">" if self.choice and self.choice.player == player else " ",
                self.styles.badge(player),
                " ",
                fitted(self.view.seats[player].label, 10),
                f"{cube:>4}  {status}\n",
            )
        legend = "\n ◆ ◆  the centre\n ══   a level way\n R    a cube\n r    where it can slide"
        if self.barred:
            legend += "\n x x  guarded, as is c3"
        return text.append(legend, FAINT)

    def clicked_board(self, x: int, y: int, other_button: bool) -> str | None:
        (column, across), (line, down) = divmod(x - _MARGIN, _TILE + _GAP), divmod(y, _LINES)
        if not (0 <= column < SIDE and line < SIDE) or across >= _TILE or down == _LINES - 1:
            return None
        square = square_name(column, SIDE - 1 - line)
        return square + "+-"[other_button] if self.game.phase == "click" else square

    def clicked_side(self, x: int, y: int) -> str | None:
        return None

    def _tile(self, square: str, height: int) -> tuple[Text, Text]:
        style = self.styles(ink.NUMERAL + height, ink.HEIGHT + height, bold=True)
        mark = "◆" if square == MAZE_CENTRE else "x" if square in self.barred else " "
        label = f" {mark}{str(height).center(3)}{mark} "
        top, marks = Text.assemble((label, style)), Text()
        if self.choice and self.choice.shown_cursor == square:
            top = Text.assemble((f"[{label[1:-1]}]", self.styles(ink.DARK, ink.WHITE, bold=True)))
        for player, cube in enumerate(self.game.cubes):
            if cube == square and self.game.cubes.count(cube) == 1:
                marks += self.styles.badge(player)
            elif cube == square:
                marks.append(INITIALS[player], self.styles.piece(player))
            elif square in self.slides[player]:
                marks.append(COLOURS[player][0], self.styles(ink.PLAYER + player, ink.DARK, True))
        spare = _TILE - len(marks)
        return top, Text.assemble((" " * (spare // 2), style), marks, (" " * -(-spare // 2), style))
