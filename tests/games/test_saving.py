import errno
import os

import pytest

import glowgrid as gg
from glowgrid.record import files, write_atomically


def test_a_saved_game_loads_with_its_history(tmp_path):
    game = gg.simulate("zbot", 1, seed=1).game(0)
    game.save(tmp_path / "game.txt")
    assert (tmp_path / "game.txt").read_text().startswith("format: 1\ngame: zbot\n")
    assert gg.load(tmp_path / "game.txt").history == game.history
    assert os.listdir(tmp_path) == ["game.txt"]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_file_alone(tmp_path, monkeypatch, step, failure):
    def fail(*_):
        raise failure

    (tmp_path / "game.txt").write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(failure)):
        gg.Maze().save(tmp_path / "game.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_saving_keeps_permissions_and_links(tmp_path):
    target, link = tmp_path / "game.txt", tmp_path / "link.txt"
    target.touch(mode=0o600)
    link.symlink_to(target)
    gg.Maze().save(link)
    assert link.is_symlink()
    assert (gg.load(target), target.stat().st_mode & 0o777) == (gg.Maze(), 0o600)


def test_an_error_names_the_callers_path(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "missing" / "game.txt", tmp_path, tmp_path / "pipe"):
        with pytest.raises(OSError, match=path.name) as raised:
            gg.Maze().save(path)
        assert raised.value.filename == str(path)
    assert os.listdir(tmp_path) == ["pipe"]


def test_a_record_too_long_to_load_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(gg.RecordError, match="the limit"):
        gg.ZBot.random(seed=1).save(tmp_path / "game.txt")
    assert not os.listdir(tmp_path)


def test_a_given_mode_holds_from_before_the_first_byte(tmp_path, monkeypatch):
    modes, fchmod = [], os.fchmod

    def watched(handle, mode):
        modes.append(os.fstat(handle).st_mode & 0o777)
        fchmod(handle, mode)

    monkeypatch.setattr(os, "fchmod", watched)
    (path := tmp_path / "private").write_text("old")
    write_atomically(path, b"\xff", mode=0o640)
    assert (modes, path.stat().st_mode & 0o777, path.read_bytes()) == ([0o600], 0o640, b"\xff")
