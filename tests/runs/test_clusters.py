"""A real scheduler and worker processes, all on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from run_folders import rows, shards, totals, wait_until

import glowgrid as gg

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
WORKER = """
import asyncio, sys, distributed
{setup}
async def main():
    worker = await distributed.Worker(sys.argv[1], name=sys.argv[2], nthreads=1, **{loopback})
    await worker.finished()
asyncio.run(main())
"""
SCHEDULER = """
import asyncio, sys, distributed
async def main():
    scheduler = await distributed.Scheduler(scheduler_file=sys.argv[1], port=0, **{loopback})
    await scheduler.finished()
asyncio.run(main())
"""
SETTINGS = {"games": 1000, "seed": 8, "shard_games": 50, "bots": "greedy,random", "rotate": True}


@pytest.fixture
def client():
    from distributed import Client, LocalCluster

    with LocalCluster(n_workers=0, **LOOPBACK) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def add_worker(client, tmp_path):
    """Each works in a folder of its own, which stays empty."""
    started = []

    def add(name, setup=""):
        (tmp_path / name).mkdir()
        script = WORKER.format(setup=setup, loopback=LOOPBACK)
        command = [sys.executable, "-c", script, client.scheduler.address, name]
        started.append(subprocess.Popen(command, cwd=tmp_path / name, stderr=subprocess.DEVNULL))
        return started[-1]

    yield add
    for worker in started:
        worker.kill()
        worker.wait()


def test_workers_play_quick_on_their_kernel(client, add_worker):
    add_worker("only")
    settings = SETTINGS | {"bots": "quick,quick~0.1"}
    spread = gg.simulate("maze", client=client, **settings)
    assert spread.kernel == gg.kernels()[0]
    assert spread.digest == gg.simulate("maze", **settings).digest


def test_a_lost_workers_shards_are_redone(client, add_worker, tmp_path, monkeypatch):
    from glowgrid.runs.shards.cluster import DaskExecutor

    doomed, _ = add_worker("first"), add_worker("second")
    client.wait_for_workers(2, timeout=120)
    monkeypatch.chdir(tmp_path)
    submitted, submit, ahead = [], DaskExecutor._submit, []
    monkeypatch.setattr(DaskExecutor, "_submit", lambda *call: submitted.append(1) or submit(*call))

    def progress(done):
        ahead.append(len(submitted) - done // 50)
        if done >= 250:
            doomed.kill()

    spread = gg.simulate("zbot", out="spread", client=client, progress=progress, **SETTINGS)
    assert doomed.wait() == -signal.SIGKILL
    wait_until(lambda: len(client.nthreads()) == 1)
    assert totals(spread) == totals(gg.simulate("zbot", out="alone", **SETTINGS))
    assert rows("spread") == rows("alone")
    assert [shard.name for shard in shards("spread")] == [shard.name for shard in shards("alone")]
    assert 2 <= max(ahead) <= 6
    assert os.listdir("second") == []

    def lowest(game):
        return game.legal_actions()[0]

    own = {"games": 4, "seed": 1, "vary": {"bots": [lowest, "greedy"]}}
    alone = totals(gg.simulate("zbot", **own))
    for where in (client.scheduler.address, client.cluster):
        assert totals(gg.simulate("zbot", client=where, **own)) == alone
    with pytest.raises(gg.BotError, match="nonsense"):
        gg.simulate("zbot", 4, bots=lambda game: "nonsense", client=client)


@pytest.mark.slow
def test_a_worker_that_cannot_play_the_run_is_refused_by_name(client, add_worker, run):
    def refusal(flags=""):
        line = f"simulate zbot --games 9 --scheduler {client.scheduler.address} {flags}"
        status, out, err = run(line.strip())
        assert (status, out) == (2, "")
        assert "glowgrid: worker stale at tcp://127.0.0.1:" in err
        return err

    add_worker("stale", "import glowgrid; glowgrid.__version__ = '0.0.9'")
    for _ in ("joins during the run", "is there from the start"):
        assert "has glowgrid 0.0.9, not" in refusal("--out run")
    assert shards("run") == []
    client.run(exec, f"import glowgrid; glowgrid.__version__ = {gg.__version__!r}")
    Path("only_here.py").write_text("def first(game): return game.legal_actions()[0]")
    assert "cannot load the run's bots" in refusal("--bots only_here.py:first")
    client.run(exec, "import sys; sys.modules['glowgrid'] = None")
    assert "cannot run glowgrid" in refusal()


def test_a_run_that_loses_every_worker_says_so_and_goes_on_with_a_new_one(caplog, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr("glowgrid.runs.shards.cluster._RECOUNT_SECONDS", 0)
    here = {"processes": False, "protocol": "tcp", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **here, **LOOPBACK) as cluster:
        sizes = []

        def progress(done):
            if done and not sizes:
                sizes.append(0)
            elif sizes == [0] and "waiting for a worker" in caplog.text:
                sizes.append(1)
            else:
                return
            cluster.scale(sizes[-1])
            wait_until(lambda: len(cluster.scheduler.workers) == sizes[-1])

        spread = gg.simulate("maze", 80, seed=1, shard_games=10, client=cluster, progress=progress)
    assert (sizes, spread.digest) == ([0, 1], gg.simulate("maze", 80, seed=1).digest)


def test_a_run_waits_for_workers_but_not_for_a_lost_scheduler(client, caplog):
    def progress(_):
        if client.cluster.scheduler.tasks:
            client.cluster.close()
            wait_until(lambda: client.status != "running")

    with pytest.raises(ConnectionError, match="the Dask scheduler was lost"):
        gg.simulate("maze", 10, client=client, progress=progress)
    assert caplog.text.count("waiting for a worker") == 1
    with pytest.raises(ValueError, match="has been closed"):
        gg.simulate("maze", 10, client=client.cluster)


@pytest.mark.parametrize("bots", ["random", "search:600s"], ids=["endless", "slow"])
def test_a_cancelled_shard_frees_its_worker(client, add_worker, bots):
    add_worker("only")
    client.wait_for_workers(1, timeout=120)

    def is_busy():
        return any(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def progress(_):
        if is_busy():
            raise KeyboardInterrupt

    long = {"shard_games": 10**8, "idle_limit": 0, "bots": bots}
    with pytest.raises(gg.Interrupted):
        gg.simulate("zbot", 10**8, client=client, progress=progress, **long)
    assert gg.simulate("maze", 10, client=client).games == 10


@pytest.mark.slow
@pytest.mark.parametrize("given", ["address", "client"])
def test_a_scheduler_that_answers_nothing_is_given_up(tmp_path, monkeypatch, given):
    from distributed import Client

    monkeypatch.setattr("glowgrid.runs.shards.cluster.ANSWER_SECONDS", 3)
    note = tmp_path / "scheduler.json"
    command = [sys.executable, "-c", SCHEDULER.format(loopback=LOOPBACK), note]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as scheduler, ExitStack() as closing:
        try:
            wait_until(lambda: note.exists() and note.read_text().endswith("}"))
            where = json.loads(note.read_text())["address"]
            where = closing.enter_context(Client(where)) if given == "client" else where
            with pytest.raises(ConnectionError, match="gave no answer in 3 s"):
                gg.simulate(
                    "maze",
                    10,
                    client=where,
                    progress=lambda _: scheduler.send_signal(signal.SIGSTOP),
                )
        finally:
            scheduler.kill()


@contextmanager
def on_local_workers(folder, workers):
    line = "simulate zbot --games 1e8 --shard-games 1000 --seed 1 --json --out run"
    command = [sys.executable, "-m", "glowgrid", *line.split(), f"--workers={workers}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "workers"), [(signal.SIGINT, 2), (signal.SIGKILL, 1)], ids=["SIGINT", "SIGKILL"]
)
def test_local_workers_listen_on_loopback_and_end_with_the_run(tmp_path, ending, workers):
    import psutil

    with on_local_workers(tmp_path, workers) as process:
        wait_until(lambda: len(shards(tmp_path / "run")) > 3)
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
        sockets = [each for member in family for each in member.net_connections()]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
        out, err = process.communicate(timeout=120)  # the workers hold the pipes until they end
    if ending == signal.SIGINT:
        assert process.returncode == 130
        assert all(" of 100,000,000 games" in line for line in err.splitlines())
        part = json.loads(out)
        assert part["digest"] == gg.simulate("zbot", part["games"], seed=1).digest


@pytest.mark.slow
def test_a_local_worker_that_dies_as_it_starts_is_one_line(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif '--multiprocessing-fork' in sys.orig_argv: os._exit(1)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with on_local_workers(tmp_path, 1) as process:
        out, err = process.communicate(timeout=120)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1), err
    assert "a worker ended as it started" in err


def test_mistakes_about_clusters_are_one_line(run, monkeypatch):
    monkeypatch.setattr("glowgrid.runs.shards.cluster.CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        for flags, cause in {
            f"--scheduler {address}": f"cannot reach a Dask scheduler at {address}",
            "--scheduler 127.0.0.1": "cannot reach a Dask scheduler at 127.0.0.1",
            "--scheduler=": "the scheduler's address is empty",
            f"--scheduler {address} --workers 2": "not both",
            "--workers 0": "workers must be 1 to",
        }.items():
            status, out, err = run(f"simulate maze --games 10 {flags}")
            assert (status, out, err.count("\n")) == (2, "", 1)
            assert cause in err
