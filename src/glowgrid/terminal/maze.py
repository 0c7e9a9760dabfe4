"""Maze to the Middle in characters."""

from rich.text import Text

from glowgrid._core.names import COLOURS, COLUMNS, MAZE_CENTRE, MAZE_SQUARES, square_name
from glowgrid.draw import palettes as ink
from glowgrid.games import Maze
from glowgrid.table import View
from glowgrid.table.maze import legal_squares
from glowgrid.terminal.scene import DIGITS, ENTER, FAINT, INITIALS, Choice, Scene, Styles

_SIDE, _ = Maze().size
_MARGIN, _TILE, _GAP = 3, 7, 2  # widths
_LINES = 3  # a row has its heights, its cubes, and the joints to the row below
_WAYS = {"plus": "+", "add": "+", "equals_sign": "+", "minus": "-", "subtract": "-"}


class MazeScene(Scene[Maze]):
    LEGEND = (
        "*Sharing a keyboard?* Type your choice or use the mouse, and the screen shows nothing of "
        "it. The arrow keys and hints do show a cursor, so the others should look away."
    )

    def __init__(self, game: Maze, view: View, choice: Choice | None, styles: Styles) -> None:
        super().__init__(game, view, choice, styles)
        pushing = range(game.players) if game.phase == "push" else ()
        self._slides = {player: legal_squares(game, player) for player in pushing}
        self._barred: set[str] = set()
        if choice and game.phase == "click":
            self._barred = set(MAZE_SQUARES) - legal_squares(game, choice.player)

    def task(self, choice: Choice) -> str:
        task = "raise or lower a column" if self.game.phase == "click" else "push your cube"
        if not choice.typed:
            return f"{task}{', in secret' if choice.secret else ''}."
        return f"{task}: {'•' * len(choice.typed) if choice.secret else choice.typed}"

    def first_cursor(self, player: int, last: str | None) -> str:
        """Always the player's cube, so that it tells nothing of the choice before."""
        return self.game.cubes[player]

    def take_hint(self, choice: Choice, action: str) -> None:
        choice.point_at(action.rstrip("+-"))

    def pressed(self, choice: Choice, key: str) -> str | None:
        ending = _WAYS.get(key) if self.game.phase == "click" else "" if key in ENTER else None
        if key in ("backspace", "escape"):
            choice.typed = choice.typed[:-1] if key == "backspace" else ""
        elif key in tuple(COLUMNS[:_SIDE]):
            choice.typed, choice.looking = key, False
        elif len(choice.typed) == 1 and key in DIGITS:
            choice.typed += key
        elif ending is None:
            self._move_cursor(choice, key)
        elif choice.typed:
            typed, choice.typed = choice.typed, ""
            return typed + ending
        elif choice.shown_cursor:
            return choice.cursor + ending
        else:  # only show the cursor, or a key pressed twice would choose for the next player
            choice.looking = True
        return None

    def keys(self) -> str:
        if self.game.phase == "click":
            return "Arrows, then + or - · or type b2+ · or left click raises, right click lowers"
        return "Arrows, then Enter · or type b2 and Enter · or click · your own square stays put"

    def board(self) -> Text:
        rows, text = self.game.heights, Text()
        for line, heights in enumerate(rows):
            y = _SIDE - 1 - line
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
        letters = "".join(letter.center(_TILE).ljust(_TILE + _GAP) for letter in COLUMNS[:_SIDE])
        return text.append(" " * _MARGIN + letters, FAINT)

    def side(self) -> Text:
        text = Text.assemble((f"{'cube':>19}\n", FAINT))
        for player, cube in enumerate(self.game.cubes):
            status = "ready" if player in self.view.ready else "" if self.game.over else "..."
            text += self._seat(player, marked=bool(self.choice and self.choice.player == player))
            text.append(f"{cube:>4}  {self._result(player) or status}\n")
        legend = "\n ◆ ◆  the centre\n ══   a level way\n R    a cube\n r    where it can slide"
        if self._barred:
            legend += "\n x x  guarded, as is c3"
        return text.append(legend, FAINT)

    def clicked_board(self, x: int, y: int, other_button: bool) -> str | None:
        (column, across), (line, down) = divmod(x - _MARGIN, _TILE + _GAP), divmod(y, _LINES)
        if not (0 <= column < _SIDE and line < _SIDE) or across >= _TILE or down == _LINES - 1:
            return None
        square = square_name(column, _SIDE - 1 - line)
        return square + "+-"[other_button] if self.game.phase == "click" else square

    def _tile(self, square: str, height: int) -> tuple[Text, Text]:
        style = self.styles(ink.NUMERAL + height, ink.HEIGHT + height, bold=True)
        mark = "◆" if square == MAZE_CENTRE else "x" if square in self._barred else " "
        label = f" {mark}{str(height).center(3)}{mark} "
        top, marks = Text.assemble((label, style)), Text()
        if self.choice and self.choice.shown_cursor == square:
            top = Text.assemble((f"[{label[1:-1]}]", self.styles(ink.DARK, ink.WHITE, bold=True)))
        for player, cube in enumerate(self.game.cubes):
            if cube == square and self.game.cubes.count(cube) == 1:
                marks += self.styles.badge(player)
            elif cube == square:
                marks.append(INITIALS[player], self.styles.piece(player))
            elif square in self._slides.get(player, ()):
                marks.append(COLOURS[player][0], self.styles(ink.PLAYER + player, ink.DARK, True))
        spare = _TILE - len(marks)
        return top, Text.assemble((" " * (spare // 2), style), marks, (" " * -(-spare // 2), style))


SCENE = MazeScene
