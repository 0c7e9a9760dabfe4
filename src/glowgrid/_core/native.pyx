"""The one compiled module. Its parts are included below, so the C core is linked only once."""

cimport cython
cimport libglowgrid as c
cimport numpy as cnp
from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.mem cimport PyMem_Free, PyMem_Malloc, PyMem_Realloc
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_GET_ITEM, PySequence_Fast_GET_SIZE
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_New, PyTuple_SET_ITEM
from libc.math cimport INFINITY, floor, fmod
from libc.stdint cimport (
    INT64_MAX,
    UINT32_MAX,
    UINT64_MAX,
    int8_t,
    int32_t,
    int64_t,
    uint8_t,
    uint16_t,
    uint32_t,
    uint64_t,
    uintptr_t,
)
from libc.string cimport memcmp, memcpy, memset
from libc.time cimport time, time_t

from glowgrid._core cimport engine

import math
import operator
import os
from collections.abc import Hashable, Mapping
from contextvars import ContextVar
from itertools import islice
from threading import current_thread, main_thread

import numpy as np

from glowgrid._core import names
from glowgrid._core.errors import BadArgument, IllegalMove, RecordError, printable, shown
from glowgrid._core.views import Drive, Preview, Racer, Step, Validation

cnp.import_array()

include "arguments.pxi"
include "arrays.pxi"
include "lines.pxi"
include "game_type.pxi"
include "game.pxi"
include "drawing.pxi"
include "bot.pxi"
include "simulation.pxi"
include "digest.pxi"
include "batch_store.pxi"
include "batch.pxi"
include "mcts.pxi"
include "vector_env.pxi"

include "zbot.pxi"
include "maze.pxi"
include "solver.pxi"
include "prover.pxi"
