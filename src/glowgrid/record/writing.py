"""What the written records of both games share."""

from collections.abc import Iterable, Mapping

from glowgrid.record.keys import FORMAT


def spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))


def compose(game: str, settings: Mapping[str, object], board: list[str], moves: list[str]) -> str:
    """`board` and `moves` are lines, and either may be empty."""
    lines = [f"format: {FORMAT}", f"game: {game}"]
    lines += [f"{key.replace('_', '-')}: {value}" for key, value in settings.items()]
    if board:
        lines += ["board:", *board]
    if moves:
        lines += [f"moves: {moves[0]}"] if len(moves) == 1 else ["moves:", *moves]
    return "\n".join(lines) + "\n"
