"""Runs the C core's simulation without the GIL, and picks its kernel."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

cimport libglowgrid as c
from glowgrid._core.arguments cimport whole_number
from glowgrid._core.game cimport GameCore
from glowgrid._core.maze cimport MazeCore
from glowgrid._core.zbot cimport ZBotCore

import os

from glowgrid._core.errors import shown

VERSION = c.GG_VERSION.decode()
STREAM_VERSION = c.GG_STREAM_VERSION


def kernels():
    """The kernels that this CPU can run, best first."""
    names = []
    while c.gg_kernel_name(len(names)):
        names.append(c.gg_kernel_name(len(names)).decode())
    return names


def kernel():
    """The kernel in use: the best one, unless GLOWGRID_KERNEL names another."""
    return choose_kernel(None)


def choose_kernel(wanted):
    """The name of the kernel that `wanted`, or by default the environment, picks."""
    cdef const char *name
    source = "kernel"
    if wanted is None:
        source, wanted = "GLOWGRID_KERNEL", os.environ.get("GLOWGRID_KERNEL", "")
    cdef bytes spelt = str(wanted).strip().lower().encode("unicode_escape")
    cdef c.gg_status status = c.gg_kernel_choose(spelt, &name)
    if status:
        why = c.gg_status_message(status).decode()
        raise ValueError(f"{source} is {shown(wanted)}, but {why}; use {' or '.join(kernels())}")
    return name.decode()


def choose_threads(wanted):
    """The number of threads that a run uses; by default, the cores that it may run on."""
    cores = c.gg_default_threads()
    if wanted is None:
        return cores
    wanted = whole_number(wanted, "threads", 1, c.GG_MAX_THREADS)
    return min(wanted, cores * c.GG_MAX_THREADS_PER_CORE)


cdef class Watch:
    """Carries a run's progress out to Python, and any exception back."""

    cdef object progress, stopped_by


cdef int look(void *context, uint64_t games) noexcept with gil:
    cdef Watch watch = <Watch>context
    try:
        PyErr_CheckSignals()
        if watch.progress is not None:
            watch.progress(games)
    except BaseException as error:
        watch.stopped_by = error
    return watch.stopped_by is not None


def run(GameCore start not None, uint64_t seed, uint64_t first_game, uint64_t games, int threads,
        str kernel_name not None, progress):
    """Returns the tally, as a dict, and the exception that stopped the run early, if one did."""
    cdef Watch watch = Watch()
    watch.progress = progress
    cdef bytes spelt = kernel_name.encode()
    cdef c.gg_run_options options
    c.gg_run_defaults(&options, sizeof(options))
    options.seed, options.first_game, options.games = seed, first_game, games
    options.threads, options.kernel = threads, spelt
    options.progress, options.context = look, <void *>watch

    cdef c.gg_tally tally
    cdef c.gg_status status
    cdef c.gg_zbot zbot
    cdef c.gg_maze maze
    if isinstance(start, ZBotCore):
        zbot = (<ZBotCore>start).game
        with nogil:
            status = c.gg_zbot_simulate(&zbot, &options, &tally)
    else:
        maze = (<MazeCore?>start).game
        with nogil:
            status = c.gg_maze_simulate(&maze, &options, &tally)
    if status not in (c.GG_OK, c.GG_STOPPED):
        failure = OSError if status == c.GG_NO_THREAD else ValueError
        raise failure(c.gg_status_message(status).decode())
    return tally, watch.stopped_by
