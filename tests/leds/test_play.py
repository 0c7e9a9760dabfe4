"""Playing on the LEDs, through gpiozero's mock pins with bouncing contacts."""

import numpy as np
import pytest
from led_rig import MATRIX, STICKS, WINNING_MAZE, led_rig, stick
from rigs import until

import glowgrid as gg
from glowgrid import draw
from glowgrid.bots import Bot
from glowgrid.draw import palettes as ink
from glowgrid.leds.pictures import REFUSED, MovePicture, Sign

PAIR = stick(0, player=1) + stick(1, player=2)


def shows(rig, picture):
    return np.array_equal(rig.frame, picture.paint(rig.display.size, 0)[0])


def pick(rig, item):
    """Finds an item of the open menu, and takes it."""
    for _ in range(8):
        if rig.front._commands.menu.item == item:
            return rig.tap("main")
        rig.tap("right")
    raise AssertionError(f"the menu has no {item}")


def test_a_whole_race_from_the_shading_to_the_rematch():
    person = Bot("greedy", seed=1)
    with led_rig(gg.ZBot(shade=4), "human,greedy", setup="hand") as rig:
        phases = set()
        while rig.settle() or not rig.game.over:
            before, action = rig.game, person(rig.game)
            rig.enter(before.to_move, action)
            assert rig.game.history[len(before.history)] == action
            phases.add(before.phase)
        assert (phases, sum(rig.game.scores)) == ({"shade", "place", "race"}, 8)
        final = draw.frame(rig.game, view=draw.View(clock=rig.now))
        assert np.array_equal(rig.frame, final)
        rig.tap("main")
        assert rig.game.phase == "shade"


def test_presses_just_after_the_end_start_no_rematch():
    with led_rig(gg.ZBot.from_position(["a1", "d4"], ["d3"], size=4), "human") as rig:
        rig.tap("main")
        rig.table.play(1, "S")
        rig.tap("main main")
        rig.skip(1)
        rig.tap("main")
        assert rig.game.over
        rig.skip(1)
        rig.tap("main")
        assert not rig.game.over


def test_the_caption_says_whose_start_is_picked():
    with led_rig(gg.ZBot(shade=1), "human", setup="hand") as rig:
        rig.table.play(0, "a1")
        rig.table.play(1, "a2")
        rig.settle()
        assert "to where green will start" in rig.caption.text


@pytest.mark.parametrize("controls", [stick(), PAIR], ids=["shared", "blind"])
def test_a_whole_maze_with_four_directions_and_a_button(controls):
    with led_rig(gg.Maze(2), "human", controls=controls) as rig:
        for number, action in enumerate(WINNING_MAZE):
            rig.settle()
            rig.enter(number % 2, action, on=number % 2 if controls == PAIR else 0)
        assert rig.game.winners == [0]
        assert rig.game.dumps().partition("moves:")[2].split() == WINNING_MAZE


def test_a_whole_maze_and_the_menu_on_25_leds_and_25_buttons():
    with led_rig(gg.Maze(2), "human", size=(5, 5), controls=MATRIX) as rig:
        for action in WINNING_MAZE:
            rig.settle()
            rig.touch(action[:2], hold=action.endswith("-"))
        assert rig.game.winners == [0]
        assert rig.game.dumps().partition("moves:")[2].split() == WINNING_MAZE
        rig.settle()
        rig.touch("b2", hold=True)
        for square in ("e3", "e3", "c3", "e3", "e3", "c3"):  # past Z to M, and past 1 and 2 to 3
            rig.touch(square)
        assert (rig.game, rig.view.people) == (gg.Maze(3), (0, 1, 2))


def test_a_race_on_a_matrix_goes_to_the_square_that_is_pressed():
    game = gg.ZBot.from_position(["b2", "e5"], ["a5"], size=5)
    with led_rig(game, "human", size=(5, 5), controls=MATRIX) as rig:
        for square in ("e1", "c3", "d5"):  # the first is out of reach
            rig.settle()
            rig.touch(square)
        assert [bot.at for bot in rig.game.bots] == ["c3", "d5"]


@pytest.mark.parametrize(
    ("controls", "play", "depends"),
    [(PAIR, "", False), (PAIR, 'secrets = "turns"', True), (stick(), "", True)],
    ids=["blind", "turns", "shared"],
)
def test_no_frame_gives_a_choice_away(controls, play, depends):
    """Only in a turn to look does the picture follow the cursor, and afterwards it has no trace."""

    def frames(keys):
        with led_rig(gg.Maze(2), "human", controls=controls, play=play) as rig:
            rig.settle()
            for key in keys.split():
                rig.tap(key)
                rig.watch(0.3)
            assert rig.view.ready == (0,)
            during = len(rig.display.frames)
            rig.watch(3)
            return np.array(rig.display.frames[:during]), np.array(rig.display.frames[during - 1 :])

    one, other = frames("up up main up"), frames("right up main down")
    assert np.array_equal(one[0], other[0]) != depends
    assert np.array_equal(one[1], other[1])


def test_blind_players_choose_at_the_same_time():
    with led_rig(gg.Maze(2), "human", controls=PAIR) as rig:
        rig.settle()
        for red, green in [("right", "down"), ("down", "left"), ("main", "main"), ("up", "down")]:
            rig.tap(green, on=1)
            rig.tap(red)
        assert rig.game == gg.loads("game: maze\nplayers: 2\nmoves: b1+ d4-")


def test_a_controller_follows_its_seat_through_the_coin_flip_and_moves_nobody_else():
    with led_rig(gg.ZBot(), "human", controls=PAIR) as rig:
        until(lambda: rig.table.rematch() or rig.view.seats[0].number == 1)
        rig.settle()
        rig.tap("main", on=0)
        assert rig.view.waiting == (0,)
        rig.tap("main", on=1)
        assert rig.view.waiting == (1,)


def test_the_menu_is_for_whoever_opened_it():
    with led_rig(gg.Maze(2), "human", controls=PAIR) as rig:
        rig.hold(on=0)
        rig.tap("left main main", on=1)
        assert rig.front._commands.menu.item == "continue"


def test_a_third_person_borrows_a_controller():
    with led_rig(gg.Maze(3), "human", controls=PAIR) as rig:
        for ready in [(0,), (0, 2)]:
            rig.settle()
            rig.tap("main up")
            assert rig.view.ready == ready


def test_a_double_tap_plays_one_move(race):
    with led_rig(race, "human") as rig:
        rig.settle()
        rig.tap("main main")
        assert len(rig.game.history) == 1


def test_a_stick_that_stays_pushed_does_not_move_the_next_cursor():
    with led_rig(gg.Maze(2), "human") as rig:
        rig.settle()
        rig.tap("main")
        rig.pins.press(STICKS[0]["down"])
        for _ in range(5):
            rig.take_events()
            rig.pins.clock.step(0.4)
            rig.skip(0.4)
        rig.pins.release(STICKS[0]["down"])
        rig.tap("main up")
        assert rig.game == gg.loads("game: maze\nplayers: 2\nmoves: a1- e5+")


def test_a_press_does_not_answer_a_turn_that_began_after_it(race):
    with led_rig(race, "human") as rig:
        rig.settle()
        rig.pins.press(STICKS[0]["main"])
        rig.take_events()
        rig.table.play(0, "W")  # from another front end
        rig.settle()
        rig.pins.release(STICKS[0]["main"])
        rig.take_events()
        assert len(rig.game.history) == 1


def test_an_illegal_move_shows_a_cross(race):
    with led_rig(race, "human") as rig:
        rig.settle()
        rig.tap("up right main")
        assert rig.game == race
        assert shows(rig, REFUSED)


def test_a_move_travels_along_its_line():
    game = gg.ZBot.from_position(["g1", "a9"], ["p16"], velocities=[(3, 0), (0, 0)])
    with led_rig(game, "human") as rig:
        rig.settle()
        rig.display.frames.clear()
        rig.table.play(0, "E")
        rig.watch(0.5)
        red = ink.colours("standard")[ink.PLAYER]
        places = [np.flatnonzero((frame[-1] == red).all(1)).item() for frame in rig.display.frames]
        assert list(dict.fromkeys(places)) == [6, 7, 8, 9, 10]


def test_the_leds_keep_up_with_a_fast_table():
    with led_rig(gg.ZBot(idle_limit=0), "human") as rig:
        for _ in range(50):
            rig.table.play(rig.view.waiting[0], "coast")
        rig.watch(2.5)
        assert rig.front._screen.animation.at(rig.now) is None


def test_the_menu_hints_undoes_and_deals():
    with led_rig(gg.ZBot(), "human", setup="hand") as rig:
        rig.settle()
        rig.hold()
        pick(rig, "hint")
        hint = rig.game.action_name(rig.front._screen.hint.result(30))
        rig.tap("left up" if hint == "i9" else "")
        rig.watch(1)
        x, y = gg.square_xy(hint)
        seen = {tuple(frame[15 - y, x]) for frame in rig.display.frames[-6:]}
        assert tuple(ink.colours("standard")[ink.HINT]) in seen
        rig.tap("main")
        assert len(rig.game.points) == 1
        rig.hold()
        pick(rig, "undo")
        assert rig.game.points == []
        rig.hold()
        pick(rig, "deal")
        assert rig.game.phase == "race"


def test_a_hint_lights_its_route_and_words_its_outlook():
    with led_rig(gg.ZBot.from_position(["a1", "a16"], ["g1"]), "human") as rig:
        rig.settle()
        rig.hold()
        pick(rig, "hint")
        route = rig.front._screen.hint.result(30).route
        rig.watch(1)
        dim = (np.array(rig.display.frames[-6:]) == ink.colours("standard")[ink.ROUTE]).all(-1)
        lit = {gg.square_name(x, 15 - y) for y, x in np.argwhere(dim.any(0)).tolist()}
        assert lit == {square for move in route[1:] for square in move.path}
        assert "g1" in lit
        assert "Hint: a proven win, by 1." in rig.caption.text


def test_the_menu_sets_the_level_of_this_game_and_of_later_ones():
    with led_rig(gg.Maze(3), "human,easy,greedy", play='seats = "human,easy"') as rig:
        rig.hold()
        pick(rig, "level")
        assert shows(rig, Sign("bars2", page=(1, 5)))
        assert rig.caption.text.startswith("Level: easy")
        pick(rig, "expert")
        assert {seat.label for seat in rig.view.seats} == {"human", "expert", "greedy"}
        rig.hold()
        pick(rig, "zbot")
        rig.tap("main")
        assert {seat.label for seat in rig.view.seats} == {"human", "expert"}


@pytest.mark.parametrize(
    ("size", "race"), [((8, 8), (8, 8)), ((32, 8), (16, 8)), ((64, 64), (16, 16))]
)
def test_a_race_from_the_menu_suits_the_panel_and_the_file(size, race):
    with led_rig(
        gg.Maze(), "human", size=size, play='seats = "human,easy"\ncorners = "solid"'
    ) as rig:
        rig.hold()
        pick(rig, "zbot")
        rig.tap("main")
        assert (rig.game.size, rig.game.options["corners"]) == (race, "solid")
        assert {seat.label for seat in rig.view.seats} == {"human", "easy"}


@pytest.mark.parametrize(
    ("game", "size"), [(gg.Maze(2), (5, 5)), (gg.ZBot(shade=1), (16, 16))], ids=["maze", "zbot"]
)
def test_no_run_of_presses_breaks_it(game, size, rng):
    play = 'seats = "human,random"\nsetup = "hand"\nidle-seconds = 9\nguard = true\npace = 60'
    with led_rig(game, "human", size=size, controls=PAIR, play=play, setup="hand") as rig:
        turn = rig.view.turn
        for _ in range(350):
            on = rng.randrange(2)
            if rng.random() < 0.08:
                rig.hold(on=on)
            else:
                rig.tap(rng.choice([*STICKS[0], "main"]), on)
            rig.skip(rng.choice([0, 0.1, 1, 2, 2, 2, 10]))
            assert rig.due > rig.now
        assert (rig.view.turn != turn, rig.view.troubles) == (True, ())


@pytest.mark.parametrize(("side", "covered"), [(16, True), (18, True), (20, False), (64, False)])
def test_the_scores_cover_a_panel_that_has_no_margin_for_them(side, covered):
    game = gg.ZBot.from_position(["a1", "p16"], ["b1", "h8"])
    game.play("E")
    plain, scores = (
        draw.frame(game, (side, side)),
        MovePicture(game, now=1).paint((side, side), 0)[0],
    )
    assert (plain != scores).any() == covered


def flipped(rig):
    """Starts again until the coin makes the first seat green."""
    until(lambda: rig.table.rematch() or rig.view.seats[0].number == 1)


def test_each_person_is_shown_their_number_in_their_colour():
    with led_rig(gg.ZBot(), "human", controls=PAIR) as rig:
        flipped(rig)
        for number, player in [("1", 1), ("2", 0)]:
            rig.watch(0.5)
            assert shows(rig, Sign(number, player))
            rig.watch(0.5)


def test_the_colours_are_shown_however_fast_others_move():
    with led_rig(gg.ZBot(idle_limit=0), "human", controls=PAIR) as rig:
        for _ in range(20):
            rig.table.play(rig.view.waiting[0], "coast")
        rig.watch(1.5)
        second = [seat.number for seat in rig.view.seats].index(1)
        assert shows(rig, Sign("2", second))


@pytest.mark.parametrize("key", ["main", "left"])
def test_a_press_out_of_turn_is_answered_and_costs_the_mover_nothing(key):
    with led_rig(gg.ZBot(), "human", controls=PAIR) as rig:
        flipped(rig)
        rig.settle()
        hourglass = Sign("wait", 1)
        rig.tap(key, on=0)
        assert shows(rig, hourglass)
        rig.watch(1)
        assert not shows(rig, hourglass)
        rig.tap(key, on=0)
        rig.tap("main", on=1)
        assert rig.view.waiting == (1,)
        assert not shows(rig, hourglass)


@pytest.mark.parametrize("looking", [None, 0])
@pytest.mark.parametrize("size", [(8, 8), (16, 16), (32, 8), (8, 32), (32, 32), (64, 32), (64, 64)])
def test_the_step_is_always_in_sight_outside_the_field(size, looking):
    click = gg.Maze(2)
    push = gg.loads("game: maze\nplayers: 2\nmoves: b2+ b2-")
    for clock in np.arange(0, 8, 0.25):
        view = draw.View(player=looking, clock=clock)
        one, other = (draw.frame(game, size, view) for game in (click, push))
        assert np.count_nonzero((one != other).any(axis=2)) >= 12


@pytest.mark.parametrize("side", [5, 10])
def test_a_field_that_fills_its_panel_shows_the_steps_sign_now_and_then(side):
    with led_rig(gg.Maze(2), "human,random", size=(side, side)) as rig:
        signs = []
        for keys in ("main up", "main"):
            rig.settle()
            rig.display.frames.clear()
            rig.watch(8)
            signs.append(Sign(rig.game.phase, 0).paint((side, side), 0)[0])
            assert sum(np.array_equal(frame, signs[-1]) for frame in rig.display.frames) >= 2
            rig.tap(keys)
        assert not np.array_equal(*signs)


@pytest.mark.parametrize(
    "size", [(17, 16), (16, 17), (18, 18), (32, 32), (48, 48), (64, 32), (64, 64)]
)
def test_the_score_is_in_sight_on_a_panel_that_is_larger_than_the_race(size):
    def picture(scores):
        game = gg.ZBot.from_position(["d6", "e7"], ["f8"], ["b2"], scores=scores)
        return draw.frame(game, size, draw.View(clock=0)).tobytes()

    assert len({picture(scores) for scores in [(0, 0), (1, 0), (0, 1), (5, 3), (5, 4)]}) == 5
