"""A front end holds a move back until it is on disk, but not for long."""

import asyncio
import threading

import pytest
from led_rig import led_rig

import glowgrid as gg
from glowgrid import record
from glowgrid.leds import front
from glowgrid.table import Host, Table
from glowgrid.terminal import app


def on_the_board(race, path, before, after):
    with led_rig(race, "human", save=path) as rig:
        before(rig.host)
        sent = len(rig.display.frames)
        rig.tap("main")
        after(shown=len(rig.display.frames) > sent)


def in_the_terminal(race, path, before, after):
    async def play(host):
        async with app.GameApp(host).run_test() as pilot:
            before(host)
            await pilot.press("5")
            after(shown="Green, steer" in str(pilot.app.query_one("#prompt").content))

    with Host(Table(race, "human"), save=path) as host:
        asyncio.run(play(host))


@pytest.mark.parametrize("play", [on_the_board, in_the_terminal])
@pytest.mark.parametrize(
    ("writing", "patience", "saved"), [(0.3, 60, 1), (60, 0.01, 0)], ids=["slow", "stuck"]
)
def test_a_move_and_a_card(race, tmp_path, monkeypatch, play, writing, patience, saved):
    path, write, done = tmp_path / "game.txt", record.write_atomically, threading.Event()

    def slowly(*arguments):
        done.wait(writing)
        write(*arguments)

    def before(host):
        host.wait_until_saved()
        monkeypatch.setattr(record, "write_atomically", slowly)

    def after(shown):
        moves = len(gg.load(path).history)
        done.set()
        assert (shown, moves) == (True, saved)

    for module in (front, app):
        monkeypatch.setattr(module, "SAVE_PATIENCE", patience)
    play(race, path, before, after)
