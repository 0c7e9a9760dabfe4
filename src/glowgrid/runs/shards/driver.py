"""Takes a run in shards through its steps. It has been planned; now check, play and write."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from glowgrid._core.errors import shown
from glowgrid._core.native import MAX_THREADS, choose_kernel, choose_threads, whole_number
from glowgrid.imports import require
from glowgrid.runs.progress import Reporter
from glowgrid.runs.results import Interrupted, Simulation, Sweep
from glowgrid.runs.shards.executors import (
    Executor,
    InlineExecutor,
    ThreadExecutor,
    has_address_space,
)
from glowgrid.runs.shards.job import Job, Request, Shard
from glowgrid.runs.shards.totals import RunningTotals
from glowgrid.runs.shards.worker import Task
from glowgrid.runs.spec import Plan

if TYPE_CHECKING:
    from glowgrid.runs.shards.writer import FolderWriter

MAX_WORKERS_PER_CORE = 8

_BYTES_FOR_ARROW = 350 << 20  # to load it, and for one thread to encode rows


def folder_path(given: str | os.PathLike[str]) -> Path:
    """Checks a run folder's name, and that Arrow can be used. It reads ~ as pandas does."""
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"a run folder is given by its path, not {shown(given)}")
    name = os.fsdecode(given)
    if not name:
        raise ValueError("the name of the run folder is empty")
    if re.match(r"\w+://", name):
        raise ValueError(f"a run folder is on a disk, and {shown(name)} is an address")
    if "pyarrow" not in sys.modules:
        if not has_address_space(_BYTES_FOR_ARROW):
            raise MemoryError("too little address space is left for a run folder; see ulimit -v")
        # Arrow's own allocator would reserve a gigabyte, and hold on to 25 MB for each thread.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    require("report", "a run folder", "pyarrow")
    return Path(os.path.expanduser(name))


def choose_executor(
    request: Request,
    is_stored: bool,
    threads: int | None,
    kernel: str | None,
    client: Any,
    workers: int | None,
) -> Executor:
    if client is None and workers is None:
        is_built_in = all(plan.lineup.is_built_in for plan in request.plans)
        kind = ThreadExecutor if is_built_in else InlineExecutor
        return kind(choose_threads(threads), choose_kernel(kernel))
    if client is not None and workers is not None:
        raise ValueError("workers starts a cluster of its own; give it or a scheduler, not both")
    if workers is not None:
        workers = whole_number(workers, "workers", 1, MAX_WORKERS_PER_CORE * choose_threads(None))
    threads = 1 if threads is None else whole_number(threads, "threads", 1, MAX_THREADS)
    require("cluster", "a Dask cluster", "distributed")
    from glowgrid.runs.shards.cluster import DaskExecutor

    return DaskExecutor(client, workers, threads, kernel, is_stored)


def run_job(
    request: Request,
    out: str | os.PathLike[str] | None,
    same_bots: bool,
    executor: Executor,
    progress: Reporter,
) -> Simulation | Sweep:
    job, plans = request.job, request.plans
    writing: AbstractContextManager[FolderWriter | None]
    if out is None:
        totals, writing = RunningTotals(job, None), nullcontext()
    else:
        path, name = folder_path(out), os.fsdecode(out)
        from glowgrid.runs.shards import checks, writer

        totals = RunningTotals(job, name)
        if found := checks.folder_to_carry_on(path, request):
            job = found.job  # with its own seed, games, revisions and shard sizes
            progress.expect(job.games * len(plans))
            totals = found.add_up(name)
            if not same_bots:
                checks.check_own_bots(found, plans)
            if totals.shards == job.shard_count:  # before the lock, so that it may be read-only
                return totals.result()
            checks.check_same_games(job, plans)
        writing = writer.writing(path, job, found)
    try:
        with writing as folder_writer, closing(executor):
            _play(job, plans, totals, executor, folder_writer, progress)
    except KeyboardInterrupt:
        raise Interrupted(totals.result()) from None
    return totals.result()


def _play(
    job: Job,
    plans: Sequence[Plan],
    totals: RunningTotals,
    executor: Executor,
    writer: "FolderWriter | None",
    progress: Reporter,
) -> None:
    """Plays and writes the shards after those in `totals`, but for any stored beyond a gap."""
    first = totals.shards
    stored = set(writer.folder.shards[first:] if writer else ())

    def task_of(shard: Shard) -> Task:
        combination, plan = job.combinations[shard.combination], plans[shard.combination]
        file = writer.begin(shard) if writer else None
        return Task(shard, combination, plan.lineup, job.seed, file)

    executor.start(job.shard_count - first - len(stored))
    missing = (shard for shard in islice(job.shards(), first, None) if shard not in stored)
    results = executor.play(map(task_of, missing), lambda games: progress(totals.games + games))
    progress(totals.games)
    clock = time.perf_counter()
    for shard in islice(job.shards(), first, None):
        if writer and shard in stored:
            totals.add(shard, writer.folder.read(shard))
        else:
            played = next(results)
            if writer:
                writer.write(shard)
            clock, before = time.perf_counter(), clock
            totals.add(shard, played, clock - before)
        progress(totals.games)
