"""Minimax for two-player Z-Bot, a whole level of the tree at a time, in NumPy."""

import numpy as np
from numpy.typing import NDArray

import glowgrid as gg


def values(level: gg.ZBotBatch, depth: int) -> NDArray[np.float64]:
    """Red's lead in each game after `depth` more moves of best play."""
    lead = (level.scores[:, 0] - level.scores[:, 1]).astype(float)
    if depth == 0:
        return lead
    worth = steer_values(level, depth)
    side = np.where(level.to_move == 0, 1, -1)
    return np.where(level.over, lead, side * worth.max(axis=1))


def steer_values(level: gg.ZBotBatch, depth: int) -> NDArray[np.float64]:
    """(n, 9): the lead that each steer gives its mover, or -inf if it is illegal."""
    parents, steers = np.nonzero(level.legal_mask())
    children = level.take(parents)
    children.step(steers)
    # Different moves often reach one position, which need be searched only once.
    _, distinct, which = np.unique(children.hash(), return_index=True, return_inverse=True)
    reds_lead = values(children.take(distinct), depth - 1)[which]
    worth = np.full((len(level), 9), -np.inf)
    worth[parents, steers] = np.where(level.to_move[parents] == 0, reds_lead, -reds_lead)
    return worth


def main() -> None:
    rng = np.random.default_rng(1)
    games = gg.ZBotBatch(20, seed=1, size=8, shade=4)
    while not games.over.all():
        noise = rng.random((len(games), 9)) * games.legal_mask()
        searching = games.to_move == 0
        noise[searching] += 2 * steer_values(games[searching], depth=4)
        games.step(noise.argmax(axis=1))
    wins = (games.winners == [True, False]).all(axis=1).sum()
    print(f"searching four moves ahead, red beat a random green in {wins} of {len(games)} games")


if __name__ == "__main__":
    main()
