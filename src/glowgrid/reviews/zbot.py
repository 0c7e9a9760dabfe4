"""Judges a race: by the solver, as far back from the end as it gets, and before that by deep."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from glowgrid._core.native import MAX_NODES, Prover
from glowgrid.bots import ZBotHint
from glowgrid.bots.builtin import recipe_for
from glowgrid.games import ZBot
from glowgrid.reviews.judge import CLOSER, SUSPECT, Judge, after, rounded
from glowgrid.reviews.results import MISTAKE, ReviewedMove

_DEEP_NODES_PER_SEARCH_NODE = 64
_GLANCE = 64  # a glance has this part of the budget

# One shaded square seldom matters, and a start often does.
_EFFORT = {"shade": 0.25, "place": 2, "race": 1}


class Finding(NamedTuple):
    """The mover's chance with the best action, and with the one that it played."""

    best: int
    chance: float
    kept: float
    proven: bool
    line: list[str]


class Proof(NamedTuple):
    reds_result: float
    best: int


class ZBotJudge(Judge[ZBot]):
    NODES, STEPS = 120_000, 150

    def steps(self) -> Iterator[list[ReviewedMove]]:
        self._proofs, self._seen_closely = self._prove_from_the_end(), set[bytes]()
        position, numbers = self.game.root(), Counter[str]()
        self.chances.append([self._chance(position, p) for p in range(position.players)])
        for index, action in enumerate(self.game.history):
            player, following = _mover(position), after(position, action)
            best, chance, kept, proven, line = self._judge(position, action, following)
            loss = rounded(max(0, chance - kept)) if best != action else 0.0
            numbers[position.phase] += 1
            move = ReviewedMove(
                index=index,
                phase=position.phase,
                number=numbers[position.phase],
                player=player,
                action=action,
                best=best if loss else action,
                chance=rounded(chance),
                loss=loss,
                proven=proven,
                line=line if loss >= MISTAKE else [],
            )
            self._chart(move, following)
            yield [move]
            position = following

    def _chart(self, move: ReviewedMove, following: ZBot) -> None:
        """A search gives only the mover's chance, so with more players the others' stand."""
        now, players = self.chances[-1], range(following.players)
        now[move.player] = move.chance
        if following.players == 2:
            now[1 - move.player] = rounded(1 - move.chance)
        then = now.copy()
        then[move.player] = rounded(move.chance - move.loss)
        for player in players:
            if _shows_chance(following, player):
                then[player] = self._chance(following, player)
        self.chances.append(then)

    def _judge(self, position: ZBot, action: int, following: ZBot) -> Finding:
        proof = self._proofs.get(position.pack())
        # A position that recurs may be proven while the one after it is not.
        if proof and (following.over or following.pack() in self._proofs):
            player = _mover(position)
            chance, kept = self._chance(position, player), self._chance(following, player)
            line = self._proven_line(position, proof.best) if kept < chance else []
            best = position.action_number(line[0]) if line else action
            return Finding(best, chance, kept, True, line)
        judge = self._judge_steer if position.phase == "race" else self._judge_pick
        return judge(position, action, following)

    # ---- Proofs ----

    def _prover(self, looks: int) -> Prover:
        """Its budget takes about as long as so many first looks."""
        nodes = min(1 + looks * self.nodes // _DEEP_NODES_PER_SEARCH_NODE, MAX_NODES)
        return Prover(tuple(recipe_for(f"search:{nodes}")), 0)

    def _prove_from_the_end(self) -> dict[bytes, Proof]:
        proofs: dict[bytes, Proof] = {}
        position = self.game.copy()
        steps = len(position.history)
        prover = self._prover(looks=50 + steps // 2)
        for undone in range(steps + 1):
            if undone:
                position.undo()
            if position.players > 2 or position.phase == "shade":
                break
            if position.over or position.pack() in proofs:
                continue
            self.tell("solving from the end")
            bounds, leads, _ = prover.prove(position)
            least, most = map(_result, bounds)
            if least != most:
                break
            is_red = position.to_move == 0
            secured = {a: low if is_red else -high for a, (low, high) in leads.items()}
            proofs[position.pack()] = Proof(least, max(secured, key=secured.__getitem__))
        return proofs

    def _proven_line(self, position: ZBot, best: int) -> list[str]:
        """Best play takes a proof of the lead. If that is too hard, only `best` is proven."""
        line = self._prover(looks=10).prove(position, exact=True, with_line=True)[2]
        return list(map(position.action_name, line)) or self._expected_line(position, best)

    # ---- Estimates ----

    def _chance(self, position: ZBot, player: int, scale: int = 1) -> float:
        """Where a search would not show it, glances play on until the player's turn."""
        while not _shows_chance(position, player):
            glance = self.search(position, self.nodes * scale // _GLANCE)
            position = after(position, glance.action)
        if position.over:
            winners = position.winners
            return (player in winners) / min(2, len(winners))
        if proof := self._proofs.get(position.pack()):
            return 1 - proof.reds_result if player else proof.reds_result
        value = self._look(position, scale).value
        return value if player == position.to_move else rounded(1 - value)

    def _look(self, position: ZBot, scale: int) -> ZBotHint:
        """A closer look stands from then on, so that the chart agrees with the marks."""
        if scale == CLOSER:
            self._seen_closely.add(position.pack())
        nodes = int(self.nodes * _EFFORT[position.phase])
        is_close = position.pack() in self._seen_closely
        advice: ZBotHint = self.search(position, nodes * CLOSER if is_close else nodes)
        return advice

    def _judge_steer(self, position: ZBot, action: int, following: ZBot) -> Finding:
        """A steer is blamed only for what it loses both in this search and in the next one."""
        player, name = _mover(position), position.action_name(action)

        def next_view(scale: int) -> float:
            if _shows_chance(following, player):
                return self._chance(following, player, scale)
            return advice.values[name]

        for scale in (1, CLOSER):
            advice = self._look(position, scale)
            kept = advice.values[name]
            if advice.proven and name in advice.proven_steers:
                return Finding(advice.action, advice.value, kept, True, advice.line)
            if advice.value - min(kept, next_view(1)) < SUSPECT:
                break
        kept = max(kept, next_view(CLOSER if advice.value - kept >= MISTAKE else 1))
        return Finding(advice.action, advice.value, kept, False, advice.line)

    def _judge_pick(self, position: ZBot, action: int, following: ZBot) -> Finding:
        """A hint values only its own pick, so this compares the positions that the two lead to."""
        player, advice = _mover(position), self._look(position, 1)
        better = after(position, advice.action)
        loss = advice.value - self._chance(following, player)
        for scale in (1, CLOSER):
            gap = self._chance(better, player, scale) - self._chance(following, player, scale)
            loss = min(loss, gap)
            if loss < SUSPECT:
                break
        # Each search flatters its own mover, and the mean of two evens that out.
        chance = (advice.value + self._chance(better, player)) / 2
        line = self._expected_line(position, advice.action) if rounded(loss) >= MISTAKE else []
        return Finding(advice.action, chance, max(0, chance - loss), False, line)

    def _expected_line(self, position: ZBot, first: int) -> list[str]:
        name, position = position.action_name(first), after(position, first)
        if position.phase == "place":
            return [name, *self._expected_line(position, self._look(position, 1).action)]
        return [name, *(self._look(position, 1).line if position.phase == "race" else [])]


def _mover(position: ZBot) -> int:
    return position.to_move or 0


def _shows_chance(position: ZBot, player: int) -> bool:
    """Whether the position, or a search of it, gives this player's chance."""
    return position.over or position.players == 2 or position.to_move == player


def _result(lead: int) -> float:
    return (1 + (lead > 0) - (lead < 0)) / 2


JUDGE = ZBotJudge
