"""Has a crew play the shards that a run lacks."""

import os
import time
from collections.abc import Callable
from contextlib import nullcontext
from itertools import islice, tee
from typing import TYPE_CHECKING, Any

from glowgrid._core import simulation as core
from glowgrid._core.arguments import whole_number
from glowgrid.imports import require
from glowgrid.runs.big import manifest
from glowgrid.runs.big.crews import Caller, Crew, Threads
from glowgrid.runs.big.job import Job
from glowgrid.runs.big.ledger import Ledger
from glowgrid.runs.big.location import folder_path
from glowgrid.runs.big.playing import Order
from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.sweep import Sweep

if TYPE_CHECKING:
    from glowgrid.runs.big.folder import Folder

MAX_WORKERS_PER_CORE = 8

Progress = Callable[[int], object]


def choose_crew(
    job: Job,
    is_stored: bool,
    threads: int | None,
    kernel: str | None,
    client: Any,
    workers: int | None,
) -> Crew:
    if client is None and workers is None:
        is_built_in = all(each.lineup and each.lineup.is_built_in for each in job.combinations)
        kind = Threads if is_built_in else Caller
        return kind(core.choose_threads(threads), core.choose_kernel(kernel))
    if client is not None and workers is not None:
        raise ValueError("workers starts a cluster of its own; give it or a scheduler, not both")
    if workers is not None:
        most = MAX_WORKERS_PER_CORE * core.choose_threads(None)
        workers = whole_number(workers, "workers", 1, most)
    threads = 1 if threads is None else whole_number(threads, "threads", 1, core.MAX_THREADS)
    require("cluster", "a Dask cluster", "distributed")
    from glowgrid.runs.big.cluster import Cluster

    return Cluster(client, workers, threads, kernel, is_stored)


def run_job(
    job: Job, out: str | os.PathLike[str] | None, crew: Crew, progress: Progress | None
) -> Simulation | Sweep:
    found = None
    if out is not None:
        path, out = folder_path(out), os.fsdecode(out)
        from glowgrid.runs.big.folder import Folder

        if found := Folder.holding(path, job):
            job = manifest.carried_on(found.job, job)
    ledger = Ledger(job, out)
    try:
        # Only reading so far, so a finished or refused folder is untouched, and may be read-only.
        if found:
            found.survey(ledger)
        if ledger.shards < job.shard_count:
            _check_that_it_can_go_on(job)
            with nullcontext() if out is None else Folder.for_writing(path, job, found) as folder:
                try:
                    crew.start()
                    _play(job, folder, crew, ledger, progress or (lambda _: None))
                finally:
                    crew.stop()
    except KeyboardInterrupt:
        raise Interrupted(ledger.result()) from None
    return ledger.result()


def _play(
    job: Job, folder: "Folder | None", crew: Crew, ledger: Ledger, progress: Progress
) -> None:
    rest = islice(job.shards(), ledger.shards, None)
    behind, ahead = tee((shard, folder.read(shard) if folder else None) for shard in rest)
    stamp = folder.stamp if folder else None
    orders = (
        Order(shard, job.combinations[shard.combination], job.seed, job.moves, stamp)
        for shard, stored in ahead
        if not stored
    )
    fresh = crew.play(orders, lambda games: progress(ledger.games + games))
    progress(ledger.games)
    clock = time.perf_counter()
    for shard, stored in behind:
        played = stored or next(fresh)
        if folder and played.file:
            folder.write(shard, played.file)
        clock, before = time.perf_counter(), clock
        ledger.add(shard, played, None if stored else clock - before)
        del played  # or its file would be held while the next shard is played
        progress(ledger.games)


def _check_that_it_can_go_on(job: Job) -> None:
    """Games that another release would have played differently must not be mixed with its own."""
    repeatable = all(each.repeatable for each in job.combinations)
    if not job.can_be_replayed or not (repeatable or job.release == core.VERSION):
        raise ValueError(
            f"the run was begun by glowgrid {job.release}, which may play other games than "
            f"{core.VERSION}; finish it with that release, or name another folder"
        )
