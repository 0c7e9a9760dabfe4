"""The bots that judge a board, made to vary their games and to favour no direction."""

import random

from glowgrid._core.native import SYMMETRIES
from glowgrid.bots import AnyBot, Bot, OwnBot
from glowgrid.bots.builtin import player_to_choose
from glowgrid.games import Game

QUICK, SEARCH = "quick", "search:200~0"


class TurnedBot(OwnBot):
    """Does for a user's own bot what ~P does for a built-in one."""

    def __init__(self, bot: OwnBot, slip: float, seed: int) -> None:
        super().__init__(bot.function)
        self.name = f"{bot.name.partition('~')[0]}~{slip:g}"
        self._slip, self._random = slip, random.Random(seed)

    def __call__(self, game: Game, player: int | None = None) -> int:
        player = player_to_choose(game, player)
        if self._random.random() < self._slip:
            whose = [player] * game._description.simultaneous
            return int(self._random.choice(game.legal_actions(*whose)))  # type: ignore[attr-defined]
        while True:
            turned, actions = game._turned(self._random.randrange(SYMMETRIES))
            if turned.options == game.options:  # the bot may only know boards of this shape
                return actions.index(super().__call__(turned, player))


def with_slip(bot: AnyBot, slip: float, seed: int) -> AnyBot:
    if isinstance(bot, OwnBot):
        return TurnedBot(bot, slip, seed)
    plain = bot.name.partition("~")[0]
    return Bot(plain if plain == QUICK and not slip else f"{plain}~{slip:g}")


def as_judge(bot: AnyBot, seed: int) -> AnyBot:
    return bot if isinstance(bot, Bot) and bot.recipe.turned else with_slip(bot, 0, seed)


def may_repeat(judge: AnyBot) -> bool:
    """Whether it varies only where several actions look equally good to it."""
    return isinstance(judge, OwnBot) or not (judge.recipe.slip or plays_by_chance(judge))


def plays_by_chance(judge: AnyBot) -> bool:
    return isinstance(judge, Bot) and judge.name.partition("~")[0] in (QUICK, "random")
