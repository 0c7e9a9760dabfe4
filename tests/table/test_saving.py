"""The record and the private file."""

import errno
import fcntl
import json
import os
import shutil
import stat
import sys
from pathlib import Path

import pytest
from rigs import until

import glowgrid as gg
from glowgrid import record
from glowgrid.table import Host, Seat, Table, storage

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def private(path):
    return path.with_name(path.name + ".private")


def resumed(path, seats=None):
    with Host.resume(path, seats, pace=3600) as host:
        return host.table


def save(path, table):
    Host(table, pace=3600, save=path).close()


def test_a_save_keeps_the_seats_the_flip_and_private_data(path):
    table = Table(gg.ZBot(3), "human,search:50,human", seed=5, setup="hand")
    table.sit(2, "human", name="Zoë", private={"token": "sesame"})
    assert table.view().seats[0].number != 0
    save(path, table)
    again = resumed(path)
    assert (again.view().seats, again.view().game) == (table.view().seats, table.view().game)
    assert again.private(2) == {"token": "sesame"}
    assert again.view().turn != table.view().turn
    assert sorted(os.listdir(path.parent)) == ["game.txt", "game.txt.private"]


def test_a_secret_choice_is_only_in_the_private_file(path):
    table = Table(gg.Maze(2), "human")
    table.play(1, "d4-")
    mask = os.umask(0)
    try:
        save(path, table)
    finally:
        os.umask(mask)
    assert path.read_text() == gg.Maze(2).dumps()
    assert stat.S_IMODE(private(path).stat().st_mode) == 0o600
    again = resumed(path)
    again.play(0, "a1+")
    assert again.view().game == gg.loads("game: maze\nplayers: 2\nmoves: a1+ d4-")


def test_a_private_file_that_was_left_open_is_closed(path):
    save(path, Table(gg.Maze(2), "human"))
    private(path).chmod(0o644)
    resumed(path)
    assert stat.S_IMODE(private(path).stat().st_mode) == 0o600


def test_a_cut_after_any_write_loses_nothing_that_was_saved(tmp_path, monkeypatch, rng):
    folder, write, cuts, states = tmp_path / "live", record.write_atomically, [], []
    folder.mkdir()

    def write_and_cut(*arguments, **options):
        write(*arguments, **options)
        cuts.append((shutil.copytree(folder, tmp_path / str(len(cuts))), len(states)))

    def state(table):
        return table.view().game.history, table._snapshot().choices, table.view().seats

    monkeypatch.setattr(os, "fsync", lambda handle: None)
    table = Table(gg.Maze(3, round_limit=0), "human")
    with monkeypatch.context() as patch:
        patch.setattr(record, "write_atomically", write_and_cut)
        with Host(table, save=folder / "game.txt") as host:
            for _ in range(40):
                host.wait_until_saved()
                states.append(state(table))
                view = table.view()
                if view.can_undo and rng.random() < 0.2:
                    table.undo()
                else:
                    player = rng.choice(view.people)
                    table.play(player, rng.choice(view.game.legal_actions(player)))
    states.append(state(table))
    assert not (cuts[0][0] / "game.txt").exists()  # the seats go first
    assert len(cuts) > len(states)
    for cut, done in cuts[1:]:
        assert state(resumed(cut / "game.txt")) in states[max(0, done - 1) : done + 1]


def test_a_bot_waits_until_the_move_before_is_on_disk(path):
    table, lags = Table(gg.ZBot(size=5, shade=1, idle_limit=10), "random", seed=1), []
    table.subscribe(
        lambda view: (
            path.exists() and lags.append(len(view.game.history) - len(gg.load(path).history))
        )
    )
    with Host(table, pace=0, save=path):
        until(lambda: table.view().game.over)
    assert max(lags) == 1


def test_each_game_that_was_begun_keeps_a_file(path):
    table = Table(gg.Maze(2), "human")
    with Host(table, save=path) as host:
        table.play(0, "a1+")
        table.rematch()  # never begun
        table.start(gg.ZBot.random(1))
        table.play(0, "coast")
    assert resumed(path).view().ready == (0,)
    assert gg.load(host.path) == table.view().game
    assert len(list(path.parent.glob("*.txt"))) == 2


def test_a_listener_that_starts_a_rematch_does_not_cost_the_last_move(path):
    table = Table(gg.loads("1*..\n....\n....\n...2"), "human")
    table.subscribe(lambda view: view.game.over and table.rematch())
    with Host(table, save=path):
        table.play(0, "E")
    assert gg.load(path).over


def test_an_existing_file_is_not_replaced(path):
    path.write_text("a shopping list")
    with pytest.raises(ValueError, match="already exists"):
        save(path, Table(gg.Maze()))
    assert (path.read_text(), os.listdir(path.parent)) == ("a shopping list", ["game.txt"])


def test_a_save_has_one_writer_by_whatever_name(path):
    link = path.with_name("link")
    link.symlink_to(path)
    with Host(Table(gg.Maze(), "human"), save=path) as host:
        host.wait_until_saved()
        with pytest.raises(ValueError, match="another process"):
            Host.resume(link)
    assert resumed(link).view().seats[3].human


def test_the_lock_is_the_flock_that_every_release_takes(path):
    lock = path.with_name(".game.txt.lock")
    with (
        Host(Table(gg.Maze(), "human"), save=path),
        lock.open() as theirs,
        pytest.raises(BlockingIOError),
    ):
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with lock.open("w") as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX)
        with pytest.raises(ValueError, match="another process"):
            Host.resume(path)
        assert lock.exists()


@pytest.mark.parametrize("setting", ["", "relative"])
def test_saves_stay_in_the_same_folder(tmp_path, monkeypatch, setting):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", setting)
    assert storage.SaveFolder().folder == tmp_path / ".local/state/glowgrid"


def test_a_fault_in_saving_is_a_trouble_and_holds_nothing_up(path, monkeypatch):
    monkeypatch.setattr(record, "write_atomically", lambda *_: 1 / 0)
    host = Host(Table(gg.Maze(), "human"), save=path)
    host.wait_until_saved()
    assert "Not saved: division by zero" in host.table.view().troubles[0]
    with pytest.raises(OSError, match="division by zero"):
        host.close()


def test_a_table_has_one_host():
    table = Table(gg.Maze(), "human")
    with Host(table), pytest.raises(ValueError, match="already has a host"):
        Host(table)
    Host(table).close()


def full_disk(handle):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_is_shown_and_saving_catches_up(path, race, monkeypatch):
    monkeypatch.setattr("glowgrid.table.host.RETRY_SECONDS", 0.01)
    table = Table(race, "human,random")
    with Host(table, pace=0, save=path) as host:
        host.wait_until_saved()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            table.play(0, "W")
            until(lambda: table.view().people)  # the game goes on
            assert table.view().troubles == (f"Not saved: No space left on device ({path})",)
            assert gg.load(path) == race
            left = table.view().game
            table.start(gg.Maze(2), "human")
        until(lambda: not table.view().troubles)
        assert (gg.load(path), gg.load(host.path)) == (left, gg.Maze(2))


def test_closing_says_if_the_game_is_not_saved(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space left"):
        save(path, Table(gg.Maze(), "human"))


def edit(path, change):
    fields = json.loads(private(path).read_text())
    change(fields)
    private(path).write_text(json.dumps(fields))


@pytest.mark.parametrize("module", ["planted_bot", "easy"])
def test_a_private_file_cannot_import_code(path, race, module, monkeypatch):
    (path.parent / f"{module}.py").write_text("def play(game): return 4")
    monkeypatch.syspath_prepend(path.parent)
    save(path, Table(race, "human"))
    edit(path, lambda fields: fields["seats"][1].update(who=f"{module}:play"))
    with pytest.raises(ValueError, match=f"would run the code '{module}:play'.*--seats"):
        resumed(path)
    assert module not in sys.modules
    if module == "planted_bot":
        assert resumed(path, "human,planted_bot:play").view().seats[1].bot == "planted_bot:play"
        del sys.modules[module]


@pytest.mark.parametrize(
    "change",
    [
        dict.clear,
        lambda fields: fields.update(order=[0, 0]),
        lambda fields: fields.update(order=[0.0, 1]),
        lambda fields: fields.update(seats=fields["seats"][:1]),
        lambda fields: fields.update(seats="ab"),
        lambda fields: fields.update(setup=[]),
        lambda fields: fields.update(choices=["c3", None]),
        lambda fields: fields.update(choices=[None, None, "a1+"]),
        lambda fields: fields["seats"][0].update(who=7),
        lambda fields: fields["seats"][0].update(name="\x1b[2J"),
    ],
)
def test_a_damaged_private_file_is_named_and_left_alone(path, change):
    table = Table(gg.Maze(2), "human")
    table.play(0, "a1+")
    save(path, table)
    edit(path, change)
    text = private(path).read_text()
    with pytest.raises(ValueError, match=r"game\.txt\.private: it is damaged"):
        resumed(path)
    assert private(path).read_text() == text


def test_lost_seats_are_a_trouble_until_a_person_moves(path):
    save(path, Table(gg.Maze(2), "human"))
    private(path).unlink()
    table = resumed(path)
    table.play_bots()
    assert table.view().troubles[0].startswith("game.txt.private is missing")
    table.play(0, "a1+")
    assert table.view().troubles == ()


def test_a_later_format_asks_for_an_upgrade(path):
    save(path, Table(gg.Maze(2), "human"))
    edit(path, lambda fields: fields.update(format=3))
    with pytest.raises(ValueError, match="format 3; upgrade"):
        resumed(path)


def test_a_private_file_that_is_a_link_is_not_written_through(path):
    victim = path.with_name("victim")
    victim.touch()
    gg.Maze(2).save(path)
    private(path).symlink_to(victim)
    resumed(path, "human")
    assert (victim.read_text(), private(path).is_symlink()) == ("", False)


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_the_stored_sample_opens(path, encoding, newline):
    for source, target in (
        (STORED / "format-1-save.txt", path),
        (STORED / "format-1-save.txt.private", private(path)),
    ):
        target.write_text(source.read_text(), encoding, newline=newline)
    table = resumed(path, "human")
    assert table.view().seats == (Seat(0, None, "Zoë"), Seat(1), Seat(2))
    assert (table.view().ready, table.private(0)) == ((0, 2), {"token": "sesame"})
    table.play(1, "e5")
    assert table.view().game.cubes == ["b1", "e5", "a5"]


def won_by_ann_and_handed_to_bo():
    table = Table(gg.ZBot.from_position(["a1", "d4"], ["a2"], size=4), "human,easy")
    table.sit(0, "human", name="Ann")
    table.play(0, "N")
    table.sit(0, "human", name="Bo")
    return table


@pytest.mark.parametrize("seats", [None, "random"])
def test_a_result_keeps_its_seats_until_the_last_move_is_taken_back(path, seats):
    save(path, won_by_ann_and_handed_to_bo())
    for _ in range(2):
        table = resumed(path, seats)
        assert table.view().finishers == (Seat(0, None, "Ann"), Seat(1, "easy"))
    table.sit(0, "human")
    table.undo()
    assert table.view().finishers == ()


@pytest.mark.parametrize("change", [{"format": 1}, {"record": "of an earlier move"}])
def test_with_no_finishers_of_its_own_a_result_goes_to_the_saved_seats(path, change):
    def age(fields):
        del fields["finishers"], fields["record"]
        fields.update(change)

    save(path, won_by_ann_and_handed_to_bo())
    edit(path, age)
    assert [seat.label for seat in resumed(path, "random").view().finishers] == ["Bo", "easy"]


def test_a_resume_keeps_the_result_of_the_game_before(path, monkeypatch):
    table = won_by_ann_and_handed_to_bo()
    ended = table.view()
    assert ended.previous is None
    table.rematch()
    table.rematch()  # a game that was left is no result
    save(path, table)
    for _ in range(2):
        game, finishers = resumed(path).view().previous
        assert (game.dumps(), finishers) == (ended.game.dumps(), ended.finishers)
    monkeypatch.setattr(storage, "MAX_PREVIOUS", 10)
    resumed(path)
    assert resumed(path).view().previous is None


@pytest.mark.parametrize("change", [{"record": gg.Maze(2).dumps()}, {"record": 5}, {"order": [0]}])
def test_a_damaged_result_of_the_game_before_is_refused(path, change):
    table = won_by_ann_and_handed_to_bo()
    table.rematch()
    save(path, table)
    edit(path, lambda fields: fields["previous"].update(change))
    with pytest.raises(ValueError, match="private: it is damaged"):
        resumed(path)


def test_notes_are_saved_as_copies_and_must_be_json(path):
    table, value = Table(gg.Maze()), {"volume": [3]}
    table.note("mine", value)
    value["volume"].clear()
    table.notes["mine"]["volume"].clear()
    with pytest.raises(TypeError, match="not JSON"):
        table.note("mine", object())
    save(path, table)
    assert resumed(path).notes == {"mine": {"volume": [3]}}


def test_a_finished_record_is_credited_to_nobody_who_sits_down_later(path):
    save(path, Table(won_by_ann_and_handed_to_bo().view().game))
    assert resumed(path).view().finishers == ()


def test_the_stored_sample_of_format_2_opens(path):
    shutil.copy(STORED / "format-2-save.txt", path)
    shutil.copy(STORED / "format-2-save.txt.private", private(path))
    table = resumed(path)
    assert table.view().seats == (Seat(1, None, "Bo"), Seat(0, "easy"))
    assert table.view().finishers == (Seat(1, None, "Zoë"), Seat(0, "easy"))
    assert table.notes["play"] == {"palette": "colour-blind", "pace": 2.0}


def test_the_folder_drops_only_old_finished_games(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(storage, "KEPT", 2)
    for number in range(1, 7):
        table = Table(gg.Maze(2, round_limit=1), "human" if number == 2 else "random")
        table.play_bots()
        save(storage.SaveFolder(), table)
    kept = [path.name for path in storage.SaveFolder().saved()]
    assert kept == ["game-6.txt", "game-5.txt", "game-4.txt", "game-2.txt"]
    assert len(list(tmp_path.glob("*/*.private"))) == 4


def test_the_pointer_stays_until_it_is_replaced_or_known_to_be_stale(tmp_path, monkeypatch):
    def full(*_):
        meanwhile.append((tmp_path / "glowgrid" / "latest").exists())
        raise OSError(errno.ENOSPC, "full")

    meanwhile = []
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    save(storage.SaveFolder(), Table(gg.Maze(), "human"))
    monkeypatch.setattr(Path, "symlink_to", full)
    save(storage.SaveFolder(), Table(gg.Maze(), "human"))
    assert meanwhile == [True]
    assert next(storage.SaveFolder().saved()).name == "game-2.txt"


def test_the_folder_clears_old_drafts(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (folder := storage.SaveFolder().folder).mkdir()
    with monkeypatch.context() as cut:
        cut.setattr(os, "replace", lambda *_: None)
        cut.setattr(Path, "unlink", lambda *_: None)
        for name in ("one", "other"):
            record.write_atomically(folder / name, "")
    old, new = folder.iterdir()
    os.utime(old, (0, 0))
    save(storage.SaveFolder(), Table(gg.Maze(), "human"))
    assert (old.exists(), new.exists()) == (False, True)
