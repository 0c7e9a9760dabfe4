"""The table alone, with no threads."""

import dataclasses
import json
import random

import pytest

import glowgrid as gg
from glowgrid.table import Seat, Table, TooLate, events

BOARD = "board:\n. . * .\n. X . 2\n* . . .\n1 . . *\n"


def heard(table):
    """A list that collects the events from now on."""
    log = []
    table.subscribe(lambda view: log.extend(view.events))
    log.clear()
    return log


def legal(game, player):
    return game.legal_actions(player) if game.name == "maze" else game.legal_actions()


def play_once(table, rng):
    view = table.view()
    player = rng.choice(view.people)
    table.play(player, rng.choice(legal(view.game, player)), turn=view.turn)


def test_a_random_set_up_is_that_of_the_seed():
    game = gg.ZBot(3)
    assert Table(game, seed=5).view().game == gg.ZBot.random(5, players=3)
    assert game.history == []


def test_the_coin_is_fair_and_play_goes_round_the_table():
    orders = [
        tuple(seat.number for seat in Table(gg.ZBot(3), "human", seed=seed).view().seats)
        for seed in range(300)
    ]
    assert set(orders) == {(0, 1, 2), (1, 2, 0), (2, 0, 1)}
    assert all(70 < orders.count(order) < 130 for order in set(orders))


@pytest.mark.parametrize(
    "game", [gg.loads(BOARD), gg.Maze(2), gg.ZBot.random(1)], ids=["board", "maze", "race"]
)
def test_seats_are_in_player_order_where_there_is_no_flip(game):
    for seed in range(10):
        assert Table(game, "human,random", seed=seed).view().seats == (Seat(0), Seat(1, "random"))


def test_the_last_seat_fills_the_rest():
    seats = Table(gg.Maze(4), "Human, random").view().seats
    assert [seat.label for seat in seats] == ["human", "random", "random", "random"]


@pytest.mark.parametrize(
    ("seats", "cause"), [("human,human,human", "3 seats"), ("human,", "no name"), ([], "no name")]
)
def test_wrong_seats(seats, cause):
    with pytest.raises(ValueError, match=cause):
        Table(gg.Maze(2), seats)


def test_setting_up_by_hand_and_dealing_the_rest():
    table = Table(gg.ZBot(size=6, shade=2), "human", setup="hand")
    log = heard(table)
    table.play(0, "a1")
    with pytest.raises(gg.IllegalMove):
        table.play(1, "a1")
    table.deal()
    game = table.view().game
    assert (game.phase, len(game.points), "a1" in game.points) == ("race", 4, True)
    assert log == [events.Moved(0, "a1", None), events.Dealt()]
    with pytest.raises(gg.IllegalMove, match="nothing left"):
        table.deal()


def test_lost_turns_are_called_in_order():
    table = Table(gg.loads(BOARD), "human")
    log = heard(table)
    table.play(0, "S")
    table.play(1, "N")
    table.play(1, "E")
    assert [type(event).__name__[0] + str(event.player) for event in log] == [
        *("M0", "M1", "T0", "M1")
    ]
    table.play(0, "S")
    assert log[-2:] == [events.TurnLost(1), events.TurnLost(0)]
    assert table.view().waiting == (1,)


@pytest.mark.parametrize(
    "game", [gg.ZBot(3, size=6, shade=2), gg.Maze(3, round_limit=9)], ids=["zbot", "maze"]
)
def test_the_events_tell_the_whole_game(game, rng):
    table = Table(game, "human,human,random", setup="hand", seed=1)
    views = []
    table.subscribe(views.append)
    while table.play_bots() or not table.view().game.over:
        play_once(table, rng)
    copy = game.copy()
    for view in views:
        for event in view.events:
            assert "\n" not in events.describe(event, view)
            json.dumps(dataclasses.asdict(event))
            if isinstance(event, events.Moved | events.Go):
                copy.play(event.action if game.name == "zbot" else event.actions)
        assert copy == view.game
    assert views[-1].events[-1] == events.Ended(copy.end, tuple(copy.winners))


def test_the_arbiter():
    table = Table(gg.Maze(2), "human")
    log = heard(table)
    table.play(1, "e4-")
    assert (table.view().ready, table.view().waiting) == ((1,), (0,))
    with pytest.raises(gg.IllegalMove, match="green has already chosen"):
        table.play(1, "e4+")
    with pytest.raises(gg.IllegalMove, match="red's a1 is a push"):
        table.play(0, "a1")
    table.play(0, "a1+")
    go = events.Go("click", ("a1+", "e4-"))
    assert log == [events.Ready(1), events.Ready(0), go, events.Choose("push")]


def test_the_arbiter_refuses_what_the_guard_forbids():
    table = Table(gg.Maze(2, guard=True), "human")
    with pytest.raises(gg.IllegalMove):
        table.play(1, "c3+")
    assert table.view().ready == ()


def test_nothing_that_is_shown_depends_on_a_secret_choice():
    def shown(clicks):
        table, views = Table(gg.Maze(4), "human", seed=1), []
        table.subscribe(views.append)
        for player, click in enumerate(clicks):
            table.play(player, click)
        with pytest.raises(gg.IllegalMove) as refusal:
            table.play(0, "b2+")
        texts = [str(refusal.value), repr(table).partition(" at ")[0]]
        for view in [*views, table.view()]:
            texts += [repr(dataclasses.replace(view, turn=view.turn - views[0].turn))]
            texts += [view.game.dumps(), view.game.pack(), view.game.history, view.game.seed]
            texts += [events.describe(event, view) for event in view.events]
        return texts

    assert shown(["a1+", "b2-", "d4+"]) == shown(["c5-", "e1+", "a3-"])


@pytest.mark.parametrize("command", ["play", "undo", "rematch"])
def test_a_doubled_message_acts_once(command):
    table = Table(gg.loads(BOARD), "human")
    table.play(0, "S")  # red crashes, so green has two moves running
    turn = table.view().turn
    arguments = (1, "coast") if command == "play" else ()
    getattr(table, command)(*arguments, turn=turn)
    history = table.view().game.history
    with pytest.raises(TooLate):
        getattr(table, command)(*arguments, turn=turn)
    assert table.view().game.history == history


def test_a_turn_never_comes_back():
    table, turns = Table(gg.loads(BOARD), "human"), []
    table.subscribe(lambda view: turns.append(view.turn))
    table.play(0, "N")
    table.undo()
    table.rematch()
    turns.append(Table(gg.loads(BOARD), "human").view().turn)
    assert len(set(turns)) == 5


def test_only_the_person_whose_turn_it_is_may_move():
    table = Table(gg.loads(BOARD), "random,human")
    with pytest.raises(gg.IllegalMove, match="red is played by a bot"):
        table.play(0, "N")
    with pytest.raises(gg.IllegalMove, match="it is red's turn"):
        table.play(1, "N")
    with pytest.raises(ValueError, match="player must be 0 to 1"):
        table.play(-1, "N")


@pytest.mark.parametrize("setup", ["random", "hand"])
@pytest.mark.parametrize("game", [gg.ZBot(3, size=8, shade=2), gg.Maze(3)], ids=["zbot", "maze"])
def test_undo_retraces_a_persons_decisions_and_no_more(game, setup):
    for seed in range(5):
        table, rng = Table(game, "human,random", seed=seed, setup=setup), random.Random(seed)
        decisions = []
        while table.play_bots() or (len(decisions) < 25 and not table.view().game.over):
            decisions.append(table.view().game.history)
            play_once(table, rng)
        for history in reversed(decisions):
            assert table.view().can_undo
            table.undo()
            assert table.view().game.history == history
            assert table.view().people
        assert not table.view().can_undo
        with pytest.raises(gg.IllegalMove, match="no move to take back"):
            table.undo()


def test_undo_takes_back_a_secret_choice_first():
    table = Table(gg.Maze(3), "human,human,random")
    table.play_bots()
    table.play(0, "a1+")
    table.undo()
    assert table.view().ready == (2,)


def test_a_rematch_deals_and_flips_again():
    table, boards, firsts = (
        Table(gg.ZBot(size=8, shade=3, corners="solid"), "human", seed=1),
        set(),
        set(),
    )
    for _ in range(12):
        table.rematch()
        view = table.view()
        assert (view.game.options["corners"], len(view.game.points)) == ("solid", 6)
        boards.add(view.game.pack())
        firsts.add(view.seats[0].number)
    assert (len(boards), firsts) == (12, {0, 1})


def test_a_rematch_keeps_a_given_board():
    table = Table(gg.loads(BOARD + "moves: N W"), "human")
    table.rematch()
    assert table.view().game == gg.loads(BOARD)


@pytest.mark.parametrize(
    "record", ["game: zbot\nboard:\n1...\n....\n....\n...2", "game: maze\ncubes: c3 a1"]
)
def test_a_rematch_of_a_bare_final_position_can_be_played(record):
    table = Table(gg.loads(record), "human")
    assert table.view().game.over
    table.rematch()
    assert table.view().people


def test_a_start_that_fails_changes_nothing():
    table = Table(gg.loads(BOARD), "human")
    before = table.view()
    with pytest.raises(ValueError, match="give seats"):
        table.start(gg.Maze(4))
    assert (table.view().turn, table.view().game) == (before.turn, before.game)
    table.start(gg.Maze(4), "human,random")
    assert table.view().people == (0,)


def test_a_seat_changes_hands_and_keeps_its_secret():
    table, views = Table(gg.Maze(2), "human"), []
    table.subscribe(views.append)
    table.sit(1, "human", name=" Zoë <b> ", private={"token": "sesame"})
    table.rematch()
    assert views[-1].seats[1].label == "Zoë <b>"
    assert table.private(1) == {"token": "sesame"}
    assert "sesame" not in repr(views)
    table.sit(1, "random")
    table.play_bots()
    assert (table.view().ready, table.private(1)) == ((1,), None)


@pytest.mark.parametrize(
    "extra",
    [{"name": "a\x1b[2J"}, {"name": "a\u202eb"}, {"name": "x" * 41}, {"private": "x" * 5000}],
)
def test_a_seat_refuses_what_is_not_text_or_too_long(extra):
    table = Table(gg.Maze(2), "human,random")
    with pytest.raises(ValueError, match=r"up to 40|limit"):
        table.sit(1, "human", **extra)
    assert table.view().seats[1].bot == "random"


@pytest.mark.parametrize(
    "game", [gg.ZBot(), gg.ZBot.random(1), gg.Maze(2, guard=True)], ids=["shade", "race", "maze"]
)
def test_a_hint_is_legal_and_tells_nobody_else(game):
    table = Table(game, "human", setup="hand")
    log = heard(table)
    assert table.hint(0) in legal(game, 0)
    assert log == []


def test_a_view_cannot_change_the_table():
    table = Table(gg.loads(BOARD), "human")
    table.view().game.play("N")
    assert table.view().game.history == []


def test_listeners_hear_in_order_even_if_one_moves_or_fails(caplog):
    table, lengths = Table(gg.loads(BOARD), "human"), []
    table.subscribe(lambda view: view.waiting == (1,) and table.play(1, "coast"))
    table.subscribe(lambda view: 1 / 0)
    stop = table.subscribe(lambda view: lengths.append(len(view.game.history)))
    table.play(0, "coast")
    stop()
    table.play(0, "coast")
    assert lengths == [0, 1, 2]
    assert "ZeroDivisionError" in caplog.text


def test_a_trouble_is_one_line_and_lasts_until_it_clears():
    table = Table(gg.Maze(2), "human")
    log = heard(table)
    for text in ("no\x1b\nsignal", "no\x1b\nsignal"):
        table.report("wled", text)
    table.rematch()
    assert table.view().troubles == ("no  signal",)
    table.report("wled", None)
    assert table.view().troubles == ()
    assert [event.text for event in log if isinstance(event, events.Trouble)] == [
        "no  signal",
        None,
    ]
