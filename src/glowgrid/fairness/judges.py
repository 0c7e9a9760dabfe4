"""The bots that judge a board, made to vary their games, to favour no direction and to finish."""

import random
from typing import Any, TypeVar

import numpy as np

from glowgrid._core.names import SETUPS
from glowgrid._core.native import SYMMETRIES, player_to_choose, transformed
from glowgrid.bots import AnyBot, Bot, OwnBot
from glowgrid.description import DESCRIPTIONS, game_module
from glowgrid.games import Game
from glowgrid.runs.spec import Lineup

QUICK = "quick"
VARIETY_SLIP = 0.05  # for a judge that would repeat its games
STAND_IN_LIMIT = 1000

AnyGame = TypeVar("AnyGame", bound=Game)


class TurnedBot(OwnBot):
    """Does for a user's own bot what ~P does for a built-in one."""

    def __init__(self, bot: OwnBot, slip: float, seed: int) -> None:
        super().__init__(bot.function)
        bot = bot.bot if isinstance(bot, TurnedBot) else bot
        self.bot: OwnBot = bot
        self.is_batched = bot.is_batched
        self.name = f"{bot.name.partition('~')[0]}~{slip:g}"
        self.slip, self._random = slip, random.Random(seed)

    def __call__(self, game: Game, player: int | None = None) -> int:
        player = player_to_choose(game, player)
        if self._random.random() < self.slip:
            return int(self._random.choice(game.legal_actions(player)))  # type: ignore[attr-defined]
        while True:
            turned, actions = transformed(game, self._random.randrange(SYMMETRIES))
            if turned.options == game.options:  # the bot may only know boards of this shape
                return actions.index(self.bot(turned, player))

    def choose(self, batch: Any, players: Any) -> Any:
        if not self.is_batched:
            return super().choose(batch, players)
        rng, count = np.random.default_rng(self._random.getrandbits(64)), len(batch)
        images = (batch.transform(k) for k in range(SYMMETRIES))
        alike = [image for image in images if image.batch.options == batch.options]
        drawn, turned = rng.integers(len(alike), size=count), batch.copy()
        for k, image in enumerate(alike):
            turned.put(drawn == k, image.batch.take(drawn == k))
        unturned = np.argsort([image.permutation for image in alike])
        actions = unturned[drawn, self.bot.choose(turned, players)]
        slips = batch.choose("random", rng.integers(2**63, size=count))
        slips = slips[np.arange(count), players] if slips.ndim > 1 else slips
        return np.where(rng.random(count) < self.slip, slips, actions)


def with_slip(bot: AnyBot, slip: float, seed: int) -> AnyBot:
    if isinstance(bot, OwnBot):
        return TurnedBot(bot, slip, seed)
    plain = bot.name.partition("~")[0]
    return Bot(plain if plain == QUICK and not slip else f"{plain}~{slip:g}")


def as_judge(bot: AnyBot, seed: int) -> AnyBot:
    return bot if isinstance(bot, Bot) and bot.recipe.turned else with_slip(bot, 0, seed)


def may_repeat(judge: AnyBot) -> bool:
    """Whether it might vary only where several actions look equally good to it."""
    if isinstance(judge, OwnBot):
        return not (isinstance(judge, TurnedBot) and judge.slip)
    return not judge.recipe.slip and judge.name.partition("~")[0] not in (QUICK, "random")


def with_limit(start: AnyGame) -> AnyGame:
    """Judges can stall for ever in a game that has no limit, so one stands in from here on."""
    limit = DESCRIPTIONS[start.name].limit
    if start.options[limit]:
        return start
    counter = game_module(__package__, start.name).LIMITED_COUNTER
    limited = start.copy(history=False)
    state = limited.__getstate__()
    state["options"][limit], state["position"][counter] = STAND_IN_LIMIT, 0
    limited.__setstate__(state)
    return limited


def in_every_seat(judge: AnyBot, start: Game) -> Lineup:
    return Lineup([judge], [0] * start.players, SETUPS[0], rotate=False)
