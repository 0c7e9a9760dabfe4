"""Z-Bot Racers as it is printed."""

from glowgrid._core.names import square_name
from glowgrid._core.native import ZBotCore
from glowgrid.text import labelled_grid, player_labels, status


def _cells(game: ZBotCore) -> list[list[str]]:
    """The board in a record's symbols, top row first."""
    symbols = dict.fromkeys(game.points, "*") | dict.fromkeys(game.walls, "X")
    symbols |= {bot.at: str(number) for number, bot in enumerate(game.bots, start=1) if bot.at}
    width, height = game.size
    return [
        [symbols.get(square_name(x, y), ".") for x in range(width)] for y in reversed(range(height))
    ]


def zbot_text(game: ZBotCore) -> str:
    lines = labelled_grid(_cells(game))
    for label, bot in zip(player_labels(game.players), game.bots, strict=True):
        if bot.at:
            motion = "stunned" if bot.stunned else "velocity {},{}".format(*bot.velocity)
            lines.append(f"{label}  {bot.at:3}  score {bot.score:<2}  {motion}")
    return "\n".join([*lines, status(game)])
