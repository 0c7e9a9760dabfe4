"""Bots that think on threads."""

import sys
import threading
import time
from itertools import pairwise

import pytest
from rigs import until

import glowgrid as gg
from glowgrid.table import Host, Table, events


class Slow:
    """A user's bot that answers only when it is let, each time with the next of its steers."""

    def __init__(self, *steers):
        self.steers, self.asked, self.let = list(steers), 0, threading.Semaphore(0)

    def bot(self):
        def slow(game):
            self.asked += 1
            assert self.let.acquire(timeout=30)
            return self.steers.pop(0)

        return slow


@pytest.mark.parametrize(
    "game", [gg.ZBot(size=6, shade=2), gg.Maze(round_limit=9)], ids=["zbot", "maze"]
)
def test_threads_play_the_same_game_as_play_bots(game):
    plain, threaded = (Table(game, "random,greedy", seed=3, setup="hand") for _ in range(2))
    plain.play_bots()
    with Host(threaded, pace=0):
        until(lambda: threaded.view().game.over)
    assert threaded.view().game.history == plain.view().game.history


def test_an_answer_from_before_an_undo_is_dropped(race):
    slow = Slow("N", "E")
    table = Table(race, ["human", slow.bot()])
    with Host(table, pace=0):
        table.play(0, "W")
        until(lambda: slow.asked)
        table.undo()  # the table answers while the bot thinks
        table.play(0, "W")
        slow.let.release(2)
        until(lambda: table.view().people)
    assert list(map(race.action_name, table.view().game.history)) == ["W", "E"]


def test_play_bots_waits_for_a_bot_that_a_closed_host_left_thinking(race):
    slow = Slow("N", "E")
    table = Table(race, [slow.bot(), "human"])
    with Host(table, pace=0):
        until(lambda: slow.asked)
    playing = threading.Thread(target=table.play_bots)
    playing.start()
    playing.join(0.1)
    assert slow.asked == 1
    slow.let.release(2)
    playing.join()
    assert list(map(race.action_name, table.view().game.history)) == ["E"]


def test_an_answer_from_before_a_new_game_is_dropped(race):
    slow = Slow("N", "E")
    table = Table(race, [slow.bot(), "human"])
    with Host(table, pace=0):
        until(lambda: slow.asked)
        table.start(race)
        slow.let.release(2)
        until(lambda: table.view().people)
    assert list(map(race.action_name, table.view().game.history)) == ["E"]


def test_a_bot_that_hangs_can_be_replaced(race):
    slow = Slow("N")
    table = Table(race, [slow.bot(), "human"])
    with Host(table, pace=0):
        until(lambda: slow.asked)
        table.sit(0, "random")
        until(lambda: table.view().people)
    slow.let.release()
    assert len(table.view().game.history) == 1


@pytest.mark.parametrize(
    "fault", [lambda: 1 / 0, lambda: "a1", sys.exit], ids=["raises", "illegal", "exits"]
)
def test_a_bot_that_fails_is_reported_and_the_game_stays_saved(race, fault, tmp_path):
    asked = []
    table = Table(race, ["human", lambda game: asked.append(1) or fault()])
    with Host(table, pace=0, save=tmp_path / "game.txt") as host:
        table.play(0, "W")
        until(lambda: table.view().failed == (1,))
        assert table.view().troubles[0].startswith("Green cannot move: ")
        host.wait_until_saved()
        assert gg.load(host.path) == table.view().game
        table.sit(1, "random")
        until(lambda: table.view().people)
    assert (table.view().troubles, asked) == ((), [1])


def test_a_bot_keeps_to_the_pace(race):
    table, times = Table(race, "random"), []
    table.subscribe(lambda view: times.append(time.monotonic()))
    with Host(table, pace=0.03):
        until(lambda: len(times) > 3)
    assert all(later - earlier >= 0.03 for earlier, later in pairwise(times))


def test_no_bot_moves_after_closing(race):
    slow = Slow("N")
    table = Table(race, [slow.bot(), "human"])
    before = set(threading.enumerate())
    with Host(table, pace=0):
        thinking = set(threading.enumerate()) - before
    slow.let.release()
    for thread in thinking:
        thread.join()
    assert (slow.steers, table.view().game.history) == ([], [])


def test_a_maze_bot_is_ready_at_once_when_people_play():
    table = Table(gg.Maze(2), "human,random")
    with Host(table, pace=3600):
        until(lambda: table.view().ready == (1,))


def test_a_maze_bot_is_given_no_secret():
    seen = []
    table = Table(gg.Maze(2), ["human", lambda game, player: seen.append(game.dumps()) or "a1+"])
    table.play(0, "d4-")
    table._answer(question := table._next_question(), question.think())
    assert seen == [gg.Maze(2).dumps()]


def test_hints_are_shared_and_go_stale(race):
    table = Table(race, "human")
    with Host(table) as host:
        assert host.hint(0) is host.hint(0)
        assert host.hint(0).result(30) in race.legal_actions()
        with pytest.raises(gg.IllegalMove, match="green has nothing to decide"):
            host.hint(1)
        table.play(0, "W")
        with table._lock:
            late = host.hint(1)
            table.undo()
        assert late.result(30) is None


def test_a_seat_is_not_handed_over_on_the_strength_of_an_old_view(race):
    table = Table(race, "human")
    free = table.view().seats[0]
    table.sit(free, "human", name="Ann")
    with pytest.raises(gg.IllegalMove, match="changed hands"):
        table.sit(free, "human", name="Bo")
    assert table.view().seats[0].name == "Ann"


def test_front_ends_that_race_play_each_turn_once():
    table, moves = Table(gg.ZBot(idle_limit=300), "human", seed=1), []
    table.subscribe(
        lambda view: moves.extend(e for e in view.events if isinstance(e, events.Moved))
    )
    played = []

    def front_end():
        while (view := table.view()).people:
            try:
                table.play(view.people[0], "coast", turn=view.turn)
            except gg.IllegalMove:
                continue
            played.append(view.turn)

    threads = [threading.Thread(target=front_end) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(set(played)) == len(played) == len(moves) == 300
