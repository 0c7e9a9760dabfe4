"""glowgrid play --web: what it prints, and how it shares a game with the other front ends."""

import json
import os
import re
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path
from unittest import mock

import ifaddr
import pytest
import segno
from rigs import until
from rigs.children import PLAY, child, status
from web_rig import run_async, visiting

import glowgrid as gg
from glowgrid import session
from glowgrid.board import ControlInfo
from glowgrid.cli import main
from glowgrid.leds.input import ControlOwners
from glowgrid.table import Table
from glowgrid.table.storage import SaveFolder
from glowgrid.web import access, messages

LINK = re.compile(r"http://\S+/#\w{12}")
HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}
LEDS = """
class Log:
    size = (8, 8)

    def show(self, rgb):
        with open("frame", "wb") as frame:
            frame.write(rgb.tobytes())
"""


@pytest.fixture
def play(capsys, tmp_path, monkeypatch):
    """Stops as soon as the server is up."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    monkeypatch.setattr(session, "_wait_for_signal", lambda: None)
    return lambda line: (main(["play", *line.split()]), *capsys.readouterr())


def adapters(addresses):
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]


@pytest.fixture
def networks(monkeypatch):
    """Whatever is asked for, only loopback is bound."""

    class Pretender(socket.socket):
        def getsockname(self):
            return self.address, super().getsockname()[1]

    def bind(address, port):
        listener = Pretender(fileno=socket.create_server(("127.0.0.1", 0)).detach())
        listener.address = address
        return listener

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4"}
    found |= {"wlan0": "192.168.1.20", "wlan1": ("fd00::20", 0, 0)}
    listed = adapters(found)
    monkeypatch.setattr(access, "_bind", bind)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    return listed


def test_it_prints_a_loopback_link_and_its_qr_code(play):
    status, out, _ = play("zbot --web --port 0")
    joining, advice, *blocks = out.splitlines()
    link = joining.removeprefix("Join at ")
    assert (status, link[:17], "--host 0.0.0.0" in advice) == (0, "http://127.0.0.1:", True)
    rows = [[HALVES[block][half] for block in line] for line in blocks for half in (0, 1)]
    assert [row[2:-2] for row in rows[2:-3]] == [*map(list, segno.make_qr(link, "L").matrix)]
    assert play("--resume --web")[1] == out != play("zbot --web --port 0")[1]


@pytest.mark.parametrize(
    ("host", "shown"),
    [
        ("0.0.0.0", ["192.168.1.20", "172.17.0.1"]),
        ("::", ["192.168.1.20", "[fd00::20]", "172.17.0.1"]),
        ("172.17.0.1", ["172.17.0.1"]),
    ],
)
def test_with_a_host_it_says_how_phones_reach_it(play, networks, host, shown):
    out = play(f"zbot --web --host {host}")[1]
    assert [link[7:].rpartition(":")[0] for link in LINK.findall(out)] == shown
    assert "Phones must be on the same network" in out


@pytest.mark.parametrize(
    "virtual",
    [
        "Hyper-V Virtual Ethernet Adapter",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "TAP-Windows Adapter V9",
        "WireGuard Tunnel",
        "OpenVPN Data Channel Offload",
        "vboxnet0",
        "bridge100",
        "wg0",
    ],
)
def test_the_code_names_a_real_adapter_before_a_virtual_one(play, networks, virtual):
    networks[:] = adapters({virtual: "192.168.56.1", "Intel(R) Wi-Fi 6 AX201": "172.20.10.2"})
    assert play("zbot --web --host 0.0.0.0")[1].startswith("Join at http://172.20.10.2:")


def test_the_code_names_the_hyper_v_switch_that_leads_outside(play, networks):
    switch = "Hyper-V Virtual Ethernet Adapter"
    networks[:] = adapters({switch: "172.29.80.1", f"{switch} #2": "192.168.1.20"})
    assert play("zbot --web --host 0.0.0.0")[1].startswith("Join at http://192.168.1.20:")


def test_a_terminal_gets_the_code_in_white_on_black(play, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "9")
    monkeypatch.delenv("NO_COLOR", raising=False)
    code = play("zbot --web --port 0 --no-terminal")[1].splitlines()[2:]
    assert len(code) > 10
    assert all(re.fullmatch(r"\x1b\[97;40m[ ▀▄█]{25,}\x1b\[0m", line) for line in code)


def test_a_machine_on_no_network_says_so(play, networks):
    del networks[1:]
    assert "on no network" in play("zbot --web --host 0.0.0.0")[1]


def test_a_port_in_use_is_refused_if_asked_for_and_otherwise_passed_over(play, monkeypatch):
    port = int(re.search(r":(\d+)/", play("maze --guard --web --port 0")[1])[1])
    saves = list(SaveFolder().saved())
    with socket.create_server(("127.0.0.1", port)):
        status, _, err = play(f"zbot --web --port {port}")
        assert (status, err.count("\n"), "Address already in use" in err) == (2, 1, True)
        assert list(SaveFolder().saved()) == saves
        assert f"The link has changed: this game was on port {port}" in play("--resume --web")[1]
        monkeypatch.setattr(access, "USUAL_PORT", port)
        assert play("zbot --web")[0] == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--port 0", "add --web"),
        ("--host 127.0.0.1", "add --web"),
        ("--display browser --host 127.0.0.1", "browser,host=ADDRESS"),
        ("--web --port 65536", "65"),
        ("--web --host=", "the host is an address"),
        ("--web --host http://localhost", "the host is an address"),
    ],
)
def test_a_mistake_is_one_line(play, flags, cause):
    status, out, err = play(f"zbot {flags}")
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)


def test_a_missing_extra_names_its_command(play, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("glowgrid.web")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "segno", None)
    status, _, err = play("zbot --web")
    assert (status, 'pip install "glowgrid[web]"' in err) == (2, True)


def test_a_boards_controls_pass_over_a_remote_seat():
    table = Table(gg.Maze(3), "human")
    table.sit(0, "human", remote=True)
    for seat in (None, 0, 1):
        owners = ControlOwners([ControlInfo("pad", seat, frozenset(), None)], blind=True)
        assert owners.acting(table.view(), seat) == 1


@run_async
async def test_on_the_web_alone_a_killed_game_resumes_with_its_link_and_seats(tmp_path):
    def link():
        return until(lambda: LINK.search((tmp_path / "out").read_text()))[0]

    with child(PLAY.format("maze --guard --seats human --web --port 0"), tmp_path):
        async with visiting(old_link := link()) as party:
            red = await party.seat(0)
            await red.send("play", turn=red.state["turn"], action="b2+")
            until(lambda: "b2+" in (tmp_path / "glowgrid" / "game-1.txt.private").read_text())
    with child(PLAY.format("--resume --web"), tmp_path) as process:
        assert link() == old_link
        async with visiting(old_link) as party:
            back = await party.join(red.token)
            assert (back.state["you"], back.state["players"][0]["ready"]) == (0, True)
            process.terminate()
            assert await back.close_code() == 1001
        assert status(process) == 128 + signal.SIGTERM
    assert (tmp_path / "err").read_text().startswith("The game is saved")


def test_a_stop_on_the_result_resumes_that_table_and_not_an_older_game(play, monkeypatch):
    def link(line):
        return LINK.search(play(line)[1])[0]

    older = link("zbot --web --port 0")
    with monkeypatch.context() as patch:
        patch.setattr(session, "_wait_for_signal", lambda: until(last_game_is_over))
        _, out, err = play("maze --seats random --round-limit 1 --pace 0 --web --port 0")
    last, saves = LINK.search(out)[0], list(SaveFolder().saved())
    assert link("--resume --web") == link("maze --resume --web") == last != older
    assert link(err.partition("Carry on with: glowgrid play")[2]) == last
    assert list(SaveFolder().saved()) == saves

    play("maze --seats random --round-limit 1")  # no phone waits on this one
    assert link("--resume --web") == older


def last_game_is_over():
    return any(gg.load(path).over for path in SaveFolder().saved())


def test_the_line_to_carry_on_with_keeps_what_a_save_does_not(play, networks):
    flags = "--no-terminal --web --host 0.0.0.0"
    err = play(f"zbot --size 8 --seats human --palette colour-blind --pace 0 {flags}")[2]
    assert err.endswith(f"Carry on with: glowgrid play {next(SaveFolder().saved())} {flags}\n")


def test_a_resume_keeps_the_palette_and_the_pace_until_others_are_given(play):
    def used(line):
        with (
            mock.patch.object(session, "Host", wraps=session.Host) as host,
            mock.patch.object(messages, "colours", wraps=messages.colours) as colours,
        ):
            assert play(f"{line} --web")[0] == 0
        return colours.call_args.args[0], host.call_args.kwargs["pace"]

    assert used("zbot --seats human --port 0 --palette ColorBlind --pace 0") == ("colour-blind", 0)
    path = next(SaveFolder().saved())
    assert used("--resume") == used(path) == ("colour-blind", 0)
    assert used("--resume --pace 2") == used("--resume") == ("colour-blind", 2)
    assert used("--resume --palette standard") == used("--resume") == ("standard", 2)
    private = path.with_name(f"{path.name}.private")
    private.write_text(private.read_text().replace("standard", "sepia"))
    assert "Passing over the save's flags" in play("--resume --web")[2]
    assert used("zbot --seats human --port 0") == ("standard", 0.7)


@pytest.fixture
def fronts(monkeypatch):
    """Stops as soon as the board is ready, and collects its front ends."""
    made = []
    monkeypatch.setattr(session, "_run_on_board", lambda host, front: made.append(front))
    return made


def test_a_resume_keeps_the_panels_link_and_a_new_game_does_not(play, fronts, monkeypatch):
    def link(line):
        return LINK.search(play(f"{line} --display browser,port=0")[2])[0]

    first = link("maze --seats human")
    assert link("--resume") == link(next(SaveFolder().saved())) == first
    monkeypatch.setattr(session, "_run_on_board", lambda host, front: until(last_game_is_over))
    finished = link("maze --seats random --round-limit 1 --pace 0")
    assert link("--resume") == finished != first


def test_a_resume_keeps_the_flags_for_games_from_the_menu(play, fronts):
    def next_game(line):
        assert play(f"{line} --display browser,port=0")[0] == 0
        game, seats = fronts[-1]._commands._settings.for_people("maze", 1)
        return game.players, game.options["guard"], game.options["round_limit"], seats

    wanted = 3, True, 9, ["human", "expert"]
    assert next_game("maze --players 3 --guard --round-limit 9 --seats human,expert") == wanted
    assert next_game("--resume") == next_game(next(SaveFolder().saved())) == wanted
    assert (
        next_game("maze --resume --round-limit 5")[:3] == next_game("--resume")[:3] == (3, True, 5)
    )


def test_a_resume_keeps_a_size_whose_shading_is_left_to_the_panel(play, fronts):
    for line in ("zbot --size 4 --seats human", "--resume"):
        play(f"{line} --display browser,port=0")
    assert fronts[-1]._commands._settings.new_game("zbot").size == (4, 4)


@pytest.mark.parametrize(
    "damage",
    [
        {"seats": ["os:getcwd"]},
        {"seats": [1]},
        {"seats": "os:getcwd"},
        {"rules": {"go": {}}},
        {"rules": {"maze": {"a": 1}}},
    ],
)
def test_a_saves_flags_that_are_damaged_or_name_code_are_passed_over(play, damage):
    play("maze --seats human --web --port 0")
    private = Path(f"{next(SaveFolder().saved())}.private")
    fields = json.loads(private.read_text())
    fields["notes"]["play"] = damage
    private.write_text(json.dumps(fields))
    status, _, said = play("--resume --web")
    assert (status, "Passing over the save's flags" in said) == (0, True)


def test_a_resume_keeps_the_set_up_until_another_is_given(play):
    def phase(line):
        assert play(f"{line} --web")[0] == 0
        return gg.load(next(SaveFolder().saved())).phase

    assert phase("zbot --seats human --setup hand --port 0") == phase("--resume") == "shade"
    assert "setup must be" in play("--resume --web --setup auto")[2]
    assert phase("--resume --setup random") == "race"


@pytest.mark.slow
@run_async
async def test_the_terminal_the_leds_and_a_phone_share_one_game(tmp_path):
    (tmp_path / "mine.py").write_text(LEDS)
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    screen = bytearray()

    def read():
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 2**16))
        return screen.decode(errors="replace")

    line = "-m glowgrid play maze --seats human --display mine:Log --web --port 0"
    script = f"import os, sys; os.execv(sys.executable, [sys.executable, *{line.split()}])"
    try:
        with child(script, tmp_path, terminal=os.ttyname(theirs)) as process:
            until(lambda: "to the game" in read())
            async with visiting(LINK.search(read())[0]) as party:
                red = await party.seat(0)
                until(lambda: "on the web" in read())
                os.write(ours, b"\r")
                until(lambda: "Green, raise or lower" in read())
                os.write(ours, b"d4-")
                until(lambda: "Waiting for red" in read())
                await red.send("play", turn=red.state["turn"], action="b2+")
                state = await red.see(lambda state: state["last"])
                assert state["last"]["actions"] == ["b2+", "d4-"]
                until(lambda: read() and any((tmp_path / "frame").read_bytes()))
            os.write(ours, b"q")
            until(lambda: read() and not process.is_alive())
        assert (process.exitcode, any((tmp_path / "frame").read_bytes())) == (0, False)
    finally:
        os.close(ours)
        os.close(theirs)
