"""Plays and words the matches that measure a bot's strength."""

import glowgrid as gg
from glowgrid.runs.intervals import wilson


def share(value: float, interval: tuple[float, float]) -> str:
    return "{:.2%} ({:.2%} to {:.2%})".format(value, *interval)


def outcomes(run: gg.Simulation) -> str:
    """From the first bot's side."""
    own = run.by_bot[0]
    undecided = run.ends["rounds"]
    counts = {"shared": own.ties, "lost": run.games - own.wins - own.ties - undecided}
    parts = [f"won {share(own.wins / run.games, own.win_interval)}"]
    for name, count in (counts | {"undecided": undecided}).items():
        parts.append(f"{name} {share(count / run.games, wilson(count, run.games))}")
    return f"{', '.join(parts)}; {run.games:,} games"


def match(game: str, bots: list, games: int, **options) -> gg.Simulation:
    return gg.simulate(game, games, bots=bots, rotate=True, seed=1, **options)


def share_of_wins(run: gg.Simulation) -> tuple[float, tuple[float, float]]:
    """The first bot's, in Maze with one seat: its score over the games that somebody won."""
    own, decided = run.by_bot[0], run.ends["centre"] / run.games
    unearned = (1 - decided) / len(run.bots)
    score, low, high = [(each - unearned) / decided for each in (own.score, *own.score_interval)]
    return score, (low, high)
