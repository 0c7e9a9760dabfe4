"""Pictures of a whole game, from replaying it in the core. Seats go by number, line and colour."""

from collections.abc import Iterable, Sequence

from glowgrid._core.names import COLUMNS, MAZE_CENTRE, square_xy
from glowgrid.games import Game, Maze, ZBot
from glowgrid.runs.reporting.charts import steps
from glowgrid.runs.reporting.markup import Content, Markup, tag

_MOVES_DRAWN, _SLIDES_DRAWN = 100, 5
_SIDE, _MARGIN = 256, 16
_CUBE_CORNERS = (-0.28, 0.28), (0.28, -0.28), (-0.28, -0.28), (0.28, 0.28)


class _Board:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self.cell = _SIDE / max(width, height)

    def centre(self, square: str, shift: tuple[float, float] = (0, 0)) -> tuple[float, float]:
        x, y = square_xy(square)
        return (x + 0.5 + shift[0]) * self.cell, (self._height - y - 0.5 + shift[1]) * self.cell

    def square(self, kind: str, square: str, opacity: float | None = None) -> Markup:
        x, y = self.centre(square, (-0.5, -0.5))
        return tag(f"rect.{kind}", x=x, y=y, width=self.cell, height=self.cell, opacity=opacity)

    def text(
        self, kind: str, square: str, text: int, shift: tuple[float, float] = (0, 0)
    ) -> Markup:
        x, y = self.centre(square, shift)
        return tag(f"text.{kind}", str(text), x=x, y=y + 4)

    def points(self, squares: Iterable[str]) -> list[Markup]:
        return [tag("circle.point", cx=x, cy=y, r=4) for x, y in map(self.centre, squares)]

    def piece(self, seat: int, square: str, shift: tuple[float, float] = (0, 0)) -> Content:
        x, y = self.centre(square, shift)
        disc = tag(f"circle.piece.seat{seat}", cx=x, cy=y, r=7.5)
        return disc, self.text(f"number.seat{seat}", square, seat + 1, shift)

    def route(self, seat: int, squares: Iterable[str], shift: tuple[float, float]) -> Markup:
        stops = ("{:.1f},{:.1f}".format(*self.centre(square, shift)) for square in squares)
        return tag(f"polyline.route.seat{seat}", points=" ".join(stops))

    def figure(self, caption: str, *marks: Content) -> Markup:
        cell, right, bottom = self.cell, self._width * self.cell, self._height * self.cell
        grid = [f"M{x * cell:g} 0V{bottom:g}" for x in range(self._width + 1)]
        grid += [f"M0 {y * cell:g}H{right:g}" for y in range(self._height + 1)]
        names = [
            tag("text.edge", COLUMNS[x], x=(x + 0.5) * cell, y=bottom + 12)
            for x in range(self._width)
        ] + [
            tag("text.edge", str(self._height - y), x=-8, y=(y + 0.5) * cell + 3)
            for y in range(self._height)
        ]
        box = f"{-_MARGIN} -2 {_SIDE + _MARGIN + 2} {bottom + _MARGIN + 2:g}"
        content = tag("path.grid", d="".join(grid)), names, marks
        picture = tag("svg", content, viewBox=box, role="img", aria_label=caption)
        return tag("figure.board", picture, tag("figcaption", caption))


def pictures(game: Game) -> Content:
    if isinstance(game, ZBot):
        return _race(game)
    assert isinstance(game, Maze)
    return _maze(game)


def _race(final: ZBot) -> Content:
    game, actions, board = final.root(), iter(final.history), _Board(*final.size)
    while game.phase in ("shade", "place"):
        game.play(next(actions))
    routes = [[bot.at or ""] for bot in game.bots]
    scores = [[(0, score)] for score in game.scores]
    walls, points = [board.square("wall", square) for square in game.walls], game.points
    taken, moves = [], 0
    for moves, action in enumerate(actions, start=1):
        seat, move = game.to_move or 0, game.preview(action)
        game.play(action)
        if moves <= _MOVES_DRAWN:
            routes[seat].append(move.square)
        if move.scored:
            scores[seat].append((moves, game.scores[seat]))
            for square in move.scored:
                taken += [board.square(f"taken.seat{seat}", square)]
                taken += [board.text("taker", square, seat + 1)]
    # A little apart, so that one route does not hide another.
    shifts = [0.3 * (seat / (game.players - 1) - 0.5) for seat in range(game.players)]
    drawn = f"the first {_MOVES_DRAWN} of {moves:,} moves" if moves > _MOVES_DRAWN else "every move"
    left = f", and the {len(game.points)} left" if game.points else ""
    return (
        board.figure(
            f"The starts, the points (dots) and {drawn}",
            walls,
            (board.route(seat, routes[seat], (by, by)) for seat, by in enumerate(shifts)),
            board.points(points),
            (board.piece(seat, route[0]) for seat, route in enumerate(routes)),
        ),
        board.figure(
            f"The end: who took each point (squares){left}",
            walls,
            taken,
            board.points(game.points),
            (board.piece(seat, bot.at or "") for seat, bot in enumerate(game.bots)),
        ),
        steps("scores", ("Move", "Score of each seat"), scores, moves),
    )


def _maze(final: Maze) -> Content:
    game = final.root()
    history, routes = final.history, [[cube] for cube in game.cubes]
    last_round = max(0, len(history) - 2)
    is_usual = game == Maze(**game.options)
    fields = [] if is_usual or not last_round else [_field("The start", game, [])]
    for number, step in enumerate(history):
        if number == last_round:
            fields.append(_field("Heights and cubes before the last round", game, []))
        game.play(step)
        for route, cube in zip(routes, game.cubes, strict=True):
            if cube != route[-1]:
                route[:] = [*route[-_SLIDES_DRAWN:], cube]
    return fields, _field(
        f"The end, and each cube's last slides (up to {_SLIDES_DRAWN})", game, routes
    )


def _field(caption: str, game: Maze, routes: Sequence[Sequence[str]]) -> Markup:
    board = _Board(5, 5)
    heights = {
        f"{COLUMNS[x]}{5 - y}": height
        for y, row in enumerate(game.heights)
        for x, height in enumerate(row)
    }
    highest = max(4, *heights.values())
    return board.figure(
        caption,
        (board.square("wall", at, 0.4 * height / highest) for at, height in heights.items()),
        board.square("goal", MAZE_CENTRE),
        (board.text("height", at, height) for at, height in heights.items()),
        (board.route(seat, route, _CUBE_CORNERS[seat]) for seat, route in enumerate(routes)),
        (board.piece(seat, cube, _CUBE_CORNERS[seat]) for seat, cube in enumerate(game.cubes)),
    )
