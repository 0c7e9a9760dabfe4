"""A short run of each Python fuzz target, the same every time."""

import pytest

from fuzz import config, pickles, record


@pytest.mark.parametrize(
    ("target", "runs"),
    [(record, 3000), (config, 800), (pickles, 5000)],
    ids=["record", "config", "pickles"],
)
def test_seeded_run(target, runs, rng):
    seeds, accepted = target.seeds(), 0
    for _ in range(runs):
        data = rng.choice(seeds)
        for _ in range(rng.randint(1, 3)):
            data = target.mutate(data, rng)
        try:
            accepted += target.check(data)
        except Exception as error:
            error.add_note(f"the input was {data!r}")
            raise
    assert runs / 50 < accepted < runs * 0.9
