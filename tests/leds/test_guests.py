"""What the captions promise to several people with controls of their own."""

import pytest
from led_rig import WINNING_MAZE, led_rig, stick

import glowgrid as gg

PAIR = stick(0, player=1) + stick(1, player=2)
TURNS = 'secrets = "turns"'
WAITS = [0, 0.1, 0.4, 0.7, 1.2, 1.5, 1.9]


def calls(rig):
    return [rig.caption.labels[seat].call for seat in (0, 1)]


def play(rig, actions):
    for number, action in enumerate(actions):
        rig.settle()
        rig.table.play(number % 2, action)
    rig.take_events()


@pytest.mark.parametrize("wait", WAITS)
def test_the_same_keys_click_the_same_column_however_soon_they_come(wait):
    with led_rig(gg.Maze(2), "human", controls=PAIR, play=TURNS) as rig:
        play(rig, WINNING_MAZE[:4])
        rig.watch(wait)
        rig.tap("main up")
        rig.tap("main down", on=1)
        assert rig.game.dumps().split()[-2:] == ["a2+", "e5-"]


def test_a_press_plays_a_move_exactly_when_it_is_invited():
    invitations = []
    for wait in WAITS:
        with led_rig(gg.Maze(2), "human", controls=PAIR, play=TURNS) as rig:
            play(rig, WINNING_MAZE[:2])
            rig.watch(wait)
            invitations.append(calls(rig) == ["your turn", ""])
            rig.tap("main")
            assert (rig.view.ready == (0,)) == invitations[-1]
    assert invitations == [False] * 5 + [True] * 2  # as soon as the call to choose shows


def test_a_rematch_is_offered_exactly_when_a_press_starts_one():
    offers = []
    for wait in WAITS:
        with led_rig(gg.Maze(2), "human") as rig:
            play(rig, WINNING_MAZE)
            rig.watch(wait + 0.01)
            offers.append("Press the button" in rig.caption.text)
            rig.tap("main")
            assert rig.game.over != offers[-1]
    assert offers == [False] * 5 + [True] * 2


def test_a_double_tap_does_not_choose_for_the_next_person():
    with led_rig(gg.Maze(2), "human") as rig:
        play(rig, WINNING_MAZE[:2])
        rig.settle()
        rig.tap("main main")
        assert (rig.view.ready, rig.caption.labels[None].call) == ((0,), "")
        rig.watch(0.4)
        rig.tap("main")
        assert rig.game.round == 1


@pytest.mark.parametrize("play", ["", TURNS], ids=["blind", "turns"])
def test_undo_takes_back_only_ones_own_secret_choice(play):
    with led_rig(gg.Maze(3), "human", controls=PAIR, play=play) as rig:
        rig.table.play(0, "a2+")
        rig.push("undo", on=1)
        assert (rig.view.ready, "Refused" in rig.caption.text) == ((0,), True)
        rig.table.play(1, "b2+")
        rig.push("undo", on=0)
        assert (rig.view.ready, "Taken back" in rig.caption.text) == ((1,), True)


def test_a_shared_control_takes_back_the_last_choice_that_was_made_on_it():
    with led_rig(gg.Maze(4), "human") as rig:
        rig.table.sit(2, "human", remote=True)
        for player in range(3):
            rig.table.play(player, "b2+")
        for ready in [(0, 2), (2,), (2,)]:
            rig.push("undo")
            assert rig.view.ready == ready


def test_anothers_undo_does_not_move_a_blind_cursor():
    with led_rig(gg.Maze(2), "human", controls=PAIR) as rig:
        rig.tap("left left", on=1)
        rig.tap("main up")
        rig.push("undo")
        rig.settle()
        rig.tap("main down")
        rig.tap("main up", on=1)
        assert rig.game.dumps().split()[-2:] == ["a1-", "c5+"]


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("by_holding", [False, True])
def test_anyone_leaves_the_menu_as_it_was_opened_and_nothing_is_run(leaver, by_holding):
    with led_rig(gg.Maze(2), "human", controls=PAIR, play=TURNS) as rig:
        play(rig, WINNING_MAZE[:2])
        turn = rig.view.turn
        rig.push("start", on=1)
        while rig.front._commands.menu.item != "rematch":
            rig.tap("right", on=1)
        rig.watch(3)
        assert calls(rig) == ["", "in the menu"]
        assert "Pad 2 has the menu" in rig.caption.text
        rig.hold(on=leaver) if by_holding else rig.push("start", on=leaver)
        rig.watch(3)
        assert (rig.view.turn, calls(rig)) == (turn, ["your turn", ""])


def test_the_caption_tells_of_a_crash_until_a_person_has_moved_again():
    game = gg.ZBot.from_position(["a1", "d4"], ["h8"], size=8)
    with led_rig(game, "human,greedy") as rig:
        rig.table.play(0, "W")
        rig.settle()
        assert "Red crashes at a1. Red loses a turn." in rig.caption.text
        rig.tap("up main")
        assert "crash" not in rig.caption.text


@pytest.mark.parametrize("demo", [False, True])
def test_the_caption_carries_a_failed_save(race, demo):
    with led_rig(race, "human", demo=demo) as rig:
        rig.table.report("disk", "Not saved: the disk is full")
        rig.take_events()
        assert rig.caption.troubles == ("Not saved: the disk is full",)
