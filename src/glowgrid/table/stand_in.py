"""Random players, until glowgrid.bots is there."""

import random
from types import SimpleNamespace
from typing import Any

NAMES = ("random",)


class make_bot:
    def __init__(self, spec: Any, seed: int | None = None) -> None:
        self.name = spec if isinstance(spec, str) else "user:function"
        self.function = None if isinstance(spec, str) else spec
        self.rng = random.Random(seed)

    def __call__(self, game: Any, player: int) -> int:
        if self.function:
            return int(game.action_number(self.function(game)))
        legal = game.legal_actions(player) if game.name == "maze" else game.legal_actions()
        return int(self.rng.choice(legal))


def hint(game: Any) -> Any:
    bot = make_bot("random")
    return SimpleNamespace(action=bot(game, 0), best=lambda player: bot(game, player))
