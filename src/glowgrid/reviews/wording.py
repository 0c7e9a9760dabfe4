"""A review in words, for the terminal and for its page."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from glowgrid._core.names import COLOURS
from glowgrid.description import DESCRIPTIONS
from glowgrid.runs.summary import columns, paragraphs
from glowgrid.text import counted, status

if TYPE_CHECKING:
    from glowgrid.reviews.results import Review, ReviewedMove

MOST_LISTED = 12
_LONGEST_PRINTED_LINE = 16


def summary(found: "Review") -> str:
    head = [status(found.game), verdict(found)]
    if turn := found.turning_point:
        head.append(move_in_words(found, turn))
        if turn.line[1:]:
            head.append(f"The better line: {line_in_words(found, turn)}")
    return paragraphs(head, _table(found), [*tallies(found), basis(found)])


def verdict(found: "Review") -> str:
    if turn := found.turning_point:
        return f"The turning point is {turn.label}."
    if found.interrupted:
        return "The review was stopped early, so it names no turning point."
    if marked(found):
        return "There is no turning point: the players won back what their mistakes cost."
    return "No move was found to be a mistake."


def marked(found: "Review") -> list["ReviewedMove"]:
    return [move for move in found.moves if move.mark]


def listed(found: "Review") -> list["ReviewedMove"]:
    """The turning point and the other costliest marked moves, in the order of play."""
    turn = found.turning_point
    ranked = sorted(marked(found), key=lambda move: (move is not turn, -move.loss, -move.index))
    return sorted(ranked[:MOST_LISTED], key=lambda move: (move.index, move.player))


def basis(found: "Review") -> str:
    proven, moves = sum(move.proven for move in found.moves), len(found.moves)
    ways = f"{proven:,} by proof and {moves - proven:,} by estimate"
    return f"It judged {counted(moves, 'move')}: {ways}."


def move_in_words(found: "Review", move: "ReviewedMove") -> str:
    name, colour = found.game.action_name, COLOURS[move.player]
    played = f"{colour.capitalize()}'s {name(move.action)}"
    if move.phase == "place":
        played += f" for {COLOURS[(move.player + 1) % found.game.players]}"
    better = f"Better was {name(move.best)}."
    before, after = _chance_in_words(move)
    if move.proven:
        return f"{played} turned a proven {before} into a {after}. {better}"
    return f"{played} cut its chance from about {before} to {after}. {better}"


def line_in_words(found: "Review", move: "ReviewedMove") -> str:
    is_joint = DESCRIPTIONS[found.game.name].simultaneous
    words = (" | " if is_joint else " ").join(move.line[:_LONGEST_PRINTED_LINE])
    return words + " ..." * (len(move.line) > _LONGEST_PRINTED_LINE)


def cells(found: "Review", move: "ReviewedMove") -> list[str]:
    name = found.game.action_name
    return [
        move.label,
        COLOURS[move.player],
        name(move.action),
        name(move.best) if move.loss else "",
        " to ".join(_chance_in_words(move)[: 1 + bool(move.loss)]),
        move.mark or "",
    ]


def tallies(found: "Review") -> Iterator[str]:
    for player in sorted({move.player for move in marked(found)}):
        marks = [move.mark for move in marked(found) if move.player == player]
        counts = [counted(marks.count(m), m) for m in ("mistake", "blunder") if m in marks]
        yield f"{COLOURS[player].capitalize()} made {' and '.join(counts)}."


def _chance_in_words(move: "ReviewedMove") -> list[str]:
    """With the best action, and with the one that was played."""
    chances = (move.chance, move.chance - move.loss)
    if move.proven:
        return [("loss", "tie", "win")[round(2 * chance)] for chance in chances]
    return [f"{abs(chance):.0%}" for chance in chances]


def _table(found: "Review") -> list[str]:
    if not marked(found):
        return []
    headings = ["when", "player", "played", "better", "chance", ""]
    lines = columns([headings, *(cells(found, move) for move in listed(found))], len(headings))
    if more := marked(found)[MOST_LISTED:]:
        lines.append(f"and {len(more):,} more that cost no more than these")
    return lines
