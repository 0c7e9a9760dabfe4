"""The Z-Bot bots against plain searches that use only the rules."""

import pytest
from samples import any_zbot_options, play_on
from solvers import any_race, minimax, steer_values

import glowgrid as gg


def alone(game, at, velocity):
    """The mover by itself. The other bot is parked on a wall or at the start, and is ignored."""
    parked = next(wall for wall in [*game.walls, *(bot.at for bot in game.bots)] if wall != at)
    options = game.options | {"idle_limit": 0}
    return gg.ZBot.from_position(
        [at, parked], game.points, game.walls, velocities=[velocity, (0, 0)], **options
    )


def best_steers(game):
    """By breadth first: the fewest moves to a point, the fewest crashes, and the most points."""
    previews = {steer: game.preview(steer) for steer in game.legal_actions()}
    level = {(steer, move, int(move.crashed)) for steer, move in previews.items()}
    seen, moves = set(), 1
    while level and not any(move.points for _, move, _ in level):
        states = {(move.square, move.velocity) for _, move, _ in level} - seen
        seen |= states
        games = {state: alone(game, *state) for state in states}
        onward = {s: [g.preview(a) for a in range(9)] for s, g in games.items() if not g.over}
        level = {
            (steer, after, min(2, crashes + after.crashed))
            for steer, move, crashes in level
            for after in onward.get((move.square, move.velocity), ())
        }
        moves += 1
    ranked = [((c, -move.points * (moves == 1)), steer) for steer, move, c in level if move.points]
    return {steer for rank, steer in ranked if rank == min(ranked)[0]}, moves


def test_greedy_takes_a_shortest_route(rng):
    greedy, lengths = gg.Bot("greedy"), []
    for _ in range(150):
        size = rng.choice([5, 8, 12, 16])
        game = any_race(rng, size, rng.choice([1, 2, size]), rng.randint(2, size * size // 3))
        steers, moves = best_steers(game)
        if steers:
            assert greedy(game) in steers, game.dumps()
            lengths.append(moves)
    assert {1, 2, 3, 4, 5, 6, 7, 8} <= set(lengths)


@pytest.mark.parametrize("bot", ["greedy", "search:20"])
def test_a_bot_finds_its_way_through_a_labyrinth(bot):
    corridor, left, right = "." * 16, "." + "X" * 15, "X" * 15 + "."
    rows = ["1" + corridor[1:], *[right, corridor, left, corridor] * 3, right]
    rows += ["XX*" + corridor[3:], "2" + "X" * 15]
    run = gg.simulate(gg.loads("\n".join(rows)).with_options(idle_limit=400), 1, bots=bot)
    assert (run.ends["collected"], run.wins) == (1, [1, 0])


def test_proven_results_equal_minimax(rng):
    results = []
    for _ in range(50):
        limit = rng.randint(2, 5)
        game = any_race(rng, rng.choice([4, 5]), rng.randint(1, 3), 4, idle_limit=limit)
        exact, advice = steer_values(game), gg.hint(game, "search:20000")
        assert (advice.values, sorted(advice.proven_steers)) == (exact, sorted(exact)), game.dumps()
        assert (advice.proven, advice.value) == (True, max(exact.values()))
        assert exact[game.action_name(gg.Bot("search:20000")(game))] == advice.value
        results.append(advice.value)

        player = game.to_move
        for steer in advice.line:
            game.play(steer)
        assert minimax(game, player, {}) == advice.value
    assert min(results.count(value) for value in (0, 0.5, 1)) >= 5


@pytest.mark.parametrize(("players", "bot"), [(2, "search:3"), (3, "search:100")])
def test_what_is_not_proven_is_not_claimed(players, bot, rng):
    proven = unproven = 0
    for _ in range(40):
        game = any_race(rng, 4, 5 - players, 3, players=players, idle_limit=6 - players)
        exact, advice = steer_values(game), gg.hint(game, bot)
        assert all(advice.values[steer] == exact[steer] for steer in advice.proven_steers)
        assert not advice.proven or advice.value == max(exact.values())
        proven += len(advice.proven_steers)
        unproven += len(exact) - len(advice.proven_steers)
    assert min(proven, unproven) > 20


def test_a_proven_win_is_won_against_any_play(rng):
    bot, wins = gg.Bot("search:1000"), 0
    for _ in range(30):
        game = any_race(rng, 8, 3, 5)
        player, advice = game.to_move, gg.hint(game, bot)
        if advice.proven and advice.value == 1:
            while not game.over:
                slips = game.to_move != player and rng.random() < 0.3
                game.play(rng.choice(game.legal_actions()) if slips else bot(game))
            assert game.winners == [player]
            wins += 1
    assert wins >= 8


def test_a_standoff_ends_even_with_no_idle_limit():
    board = "1X....\n.2X..*\nXX....\n......\n...X..\n.....*"
    game = gg.loads(f"idle-limit: 0\nscores: 4 2\non-wall: 1\nboard:\n{board}")
    bot = gg.Bot("search:100")
    while not game.over and game.idle < 300:
        game.play(bot(game))
    assert game.over


def test_a_hints_line_can_be_played_in_any_game(rng):
    for _ in range(40):
        game = play_on(gg.ZBot(**any_zbot_options(rng)), rng, rng.choice([0, 5, 30, 100]))
        if game.over:
            continue
        advice = gg.hint(game, "search:200")
        steers = [game.action_name(action) for action in game.legal_actions() if action < 9]
        assert sorted(advice.values) == sorted(steers)
        assert all(0 <= value <= 1 for value in [advice.value, *advice.values.values()])
        assert advice.line[:1] == [game.action_name(advice.action)][: len(steers)]
        for action in advice.line or [advice.action]:
            game.play(action)


def test_greedy_shades_and_places_as_far_from_the_points_as_it_can():
    game = gg.ZBot(size=8, shade=1)
    game.play("a1")
    assert "h" in (square := game.action_name(gg.Bot("greedy", 1)(game))) or "8" in square
    game.play("b1")
    assert game.action_name(gg.Bot("greedy", 1)(game)).endswith("8")


def test_picking_the_start_pays():
    """Both race alike; only one picks with a purpose."""
    for name in ("greedy", "search:1000"):
        picker, racer, lead = gg.Bot(name, 1), gg.Bot("search:30"), 0
        for seed in range(40):
            game, own, dice = gg.ZBot(size=10, shade=3), seed % 2, gg.Bot("random", seed)
            while not game.over:
                purposeful = game.phase == "place" and game.to_move == own
                game.play((racer if game.phase == "race" else picker if purposeful else dice)(game))
            lead += game.scores[own] - game.scores[1 - own]
        assert lead > 20, name


def test_the_bots_rank_as_they_should():
    event = gg.tournament("zbot", ["random", "greedy", "search:100"], 30, seed=1)
    assert [each.name for each in event.ratings] == ["search:100", "greedy", "random"]
    assert all(match.by_bot[0].score < 0.25 for match in event.matches.values())
