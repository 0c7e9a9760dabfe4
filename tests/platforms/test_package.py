"""What must hold on every system. CI runs it under wine and qemu, and cibuildwheel on each wheel.

The pinned numbers are those of x86-64 Linux. Nothing here may need a POSIX module.
"""

import json
import signal
import socket
import subprocess
import sys
import threading
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from rigs import until
from web_rig import run_async, visiting

import glowgrid as gg
from glowgrid import board, draw, shutdown
from glowgrid.cli import main
from glowgrid.record import files
from glowgrid.table import Host, Table
from glowgrid.table.storage import SaveFolder

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "stored"
DIGESTS = {
    ("zbot", "random", 3000): 13231705963776504812,
    ("maze", "random", 3000): 12619534573828093664,
    ("zbot", "quick", 300): 7223625349260092104,
    ("maze", "quick", 300): 11070339281042508158,
    ("zbot", "greedy", 10): 15713105951116675417,
    ("maze", "search:2000", 2): 11702394677067640427,
    ("zbot", "mcts@1:20", 2): 17540712368500906556,
    ("zbot", "mcts:20", 2): 2043753447683846817,
}


@pytest.fixture(params=gg.kernels())
def kernel(request, monkeypatch):
    monkeypatch.setenv("GLOWGRID_KERNEL", request.param)
    return request.param


@pytest.fixture(autouse=True)
def own_saves(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@contextmanager
def killed_afterwards(*arguments):
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            yield child
            assert child.poll() is None
        finally:
            child.kill()


@pytest.mark.parametrize(("game", "bot", "games"), DIGESTS)
def test_a_seed_gives_the_same_games(kernel, game, bot, games):
    result = gg.simulate(game, games, bots=[bot], seed=1, threads=3)
    assert result.digest == DIGESTS[game, bot, games]
    assert result.kernel == (kernel if bot in ("random", "quick", "greedy") else "plain")


@pytest.mark.parametrize(
    ("kind", "checksum"), [(gg.ZBotBatch, 2146763249), (gg.MazeBatch, 128476449)]
)
def test_a_batch_plays_and_searches_the_same(kernel, kind, checksum):
    batch, seen = kind(5000, seed=1, threads=3), 0
    assert batch.kernel == kernel
    for move in range(6):
        batch.step(batch.choose("quick" if move % 2 else "random", range(move, move + 5000)))
        for array in (batch.observe(), batch.legal_mask(), batch.positions):
            seen = zlib.crc32(array, seen)
    found = gg.mcts(batch[:20], simulations=16, seed=1)
    assert zlib.crc32(found.actions, seen) == checksum


def test_an_led_frame_is_the_same_on_the_wire():
    game = gg.load(STORED / "format-1-zbot.txt")
    with socket.socket(type=socket.SOCK_DGRAM) as wled:
        wled.bind(("127.0.0.1", 0))
        wled.settimeout(30)
        with board.open(displays=f"wled,host=127.0.0.1,port={wled.getsockname()[1]}") as leds:
            leds.show(draw.frame(game))
            while not any(pixels := wled.recv(2000)[10:]):  # after DDP's header
                pass
    assert (len(pixels), zlib.crc32(pixels)) == (16 * 16 * 3, 2617073553)


def test_a_killed_run_carries_on(run):
    script = (
        "import glowgrid as gg; gg.simulate('maze', 3000, seed=1, shard_games=300, out='run', "
        "progress=lambda games: games > 1000 and input('stalled\\n'), threads=1)"
    )
    line = "simulate maze --games 3000 --seed 1 --shard-games 300 --out run --json"
    with killed_afterwards("-c", script) as child:
        assert child.stdout.readline().strip() == b"stalled"
        assert "another process is writing" in run(line)[2]
    shards = {path: path.stat().st_mtime_ns for path in Path("run").glob("shard-*")}
    assert 0 < len(shards) < 10
    status, out, _ = run(line)
    assert (status, int(json.loads(out)["digest"])) == (0, DIGESTS["maze", "random", 3000])
    assert shards == {path: path.stat().st_mtime_ns for path in shards}


def moves_in(path):
    with suppress(FileNotFoundError, PermissionError):  # Windows, while the file is being replaced
        return gg.load(path).history


@run_async
async def test_a_game_on_the_web_page_is_resumed_after_a_kill(run, race):
    save = Path("spel-å.txt")
    race.save("board.txt")
    line = f"-m glowgrid play board.txt --save {save} --seats human --web --port 0"
    with killed_afterwards(*line.split()) as child:
        link = child.stdout.readline().decode().split()[-1]
        async with visiting(link) as party:
            page = await party.session.get(f"{party.origin}/main.js")
            assert (page.status, page.content_type) == (200, "text/javascript")
            red = await party.seat(0)
            await red.send("play", turn=red.state["turn"], action="N")
            until(lambda: moves_in(save))
            until(lambda: save.resolve() in SaveFolder().saved())
        status, _, err = run(f"play {save} --seats greedy")
        assert (status, "being played by another process" in err) == (2, True)
    assert run("play --resume --seats greedy")[0] == 0
    game = gg.load(save)
    assert (game.over, game.action_name(game.history[0])) == (True, "N")
    assert not list(Path().glob(".*"))  # no lock, and no draft


def test_a_run_that_linux_stored_makes_a_report(tmp_path):
    page = tmp_path / "page.html"
    assert main(["report", str(STORED / "format-1-runs" / "match"), "--out", str(page)]) == 0
    assert "9019521133428845661" in page.read_text("utf-8")


def test_a_save_outlasts_a_program_that_is_reading_it(tmp_path, race, monkeypatch):
    monkeypatch.setattr(files, "READER_SECONDS", 60)
    race.save(path := tmp_path / "game.txt")
    threading.Timer(0.3, path.open().close).start()
    race.play("N")
    race.save(path)
    assert gg.load(path) == race


def test_saves_are_in_the_users_own_folder(tmp_path, race):
    with Host(Table(race, "human"), save=SaveFolder()) as host:
        host.wait_until_saved()
    assert host.path.samefile(tmp_path / "state" / "glowgrid" / "game-1.txt")


@pytest.mark.parametrize("name", sorted({"SIGTERM", "SIGHUP", "SIGBREAK"} & set(dir(signal))))
def test_a_request_to_end_waits_for_the_game(name):
    def play():
        with shutdown.deferring_signals():
            signal.raise_signal(signal.Signals[name])
            stops.append(shutdown.requested())

    stops = []
    with pytest.raises(SystemExit) as end:
        play()
    assert (stops, end.value.code) == ([True], 128 + signal.Signals[name])


def test_ctrl_c_stops_a_simulation():
    def interrupt(games):
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(gg.Interrupted):
        gg.simulate("zbot", 10**12, progress=interrupt)


def test_the_null_device_is_no_terminal():
    command = [sys.executable, "-m", "glowgrid", "play", "zbot", "--no-save"]
    null = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    result = subprocess.run(command, **null, stderr=subprocess.PIPE, timeout=120)
    assert b"a human seat needs a terminal" in result.stderr


def test_a_command_keeps_its_input_under_another_name(run, race):
    race.save("board.txt")
    assert "is the input itself" in run("balance board.txt --out none/../board.txt")[2]


def test_output_to_a_pipe_holds_any_letter(tmp_path):
    command = [sys.executable, "-m", "glowgrid", "hint", "迷路.txt"]
    result = subprocess.run(command, input=b"", capture_output=True, cwd=tmp_path)
    assert "迷路.txt".encode() in result.stderr
