"""Asks a built-in bot for its action in each game of a batch, and lets Ctrl-C stop it."""

cimport libglowgrid as c
cimport numpy as cnp
from libc.stdint cimport uint8_t, uint64_t

from glowgrid._core.arrays cimport output
from glowgrid._core.batch_store cimport check
from glowgrid._core.bot cimport bot_options

cnp.import_array()

cdef enum:
    LOOKS_BETWEEN_SIGNALS = 1024


cdef class Chooser:
    """A bot for one call at a time. A batch keeps its last, whose tables took time to fill."""

    def __cinit__(self, tuple recipe not None):
        cdef c.gg_bot_options options = bot_options(recipe)
        cdef size_t size = c.gg_bot_size(&options)
        self.lookout = Lookout()
        self.lookout.interval = LOOKS_BETWEEN_SIGNALS
        self.lookout.attend(&options)
        self.recipe, self.memory = recipe, output(None, "bot", (size,), cnp.NPY_UINT8)
        check(c.gg_bot_init(self.memory.data, size, &options, &self.bot))

    cdef int choose(self, const c.gg_batch *lanes, const uint64_t *seeds, const uint8_t *mask,
                    uint8_t *actions) except -1:
        cdef c.gg_status status
        with nogil:
            status = c.gg_batch_choose(lanes, self.bot, seeds, mask, actions)
        self.lookout.raise_if_stopped()
        return check(status)
