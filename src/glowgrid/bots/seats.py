"""Whom a bot is asked to play for."""

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import shown
from glowgrid.games import Game, ZBot


def check_unfinished(game: Game) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"a bot takes a ZBot or a Maze game, not {shown(game)}")
    if game.over:
        raise ValueError(f"the game is already over ({game.end})")


def player_to_choose(game: Game, player: int | None) -> int:
    check_unfinished(game)
    mover = getattr(game, "to_move", None)
    if player is None and mover is None:
        raise TypeError("in Maze all choose at once, so say for whom: bot(game, player)")
    player = whole_number(mover if player is None else player, "player", 0, game.players - 1)
    if isinstance(game, ZBot) and player != mover:
        raise ValueError(f"player {mover} is to move, not {player}")
    return player
