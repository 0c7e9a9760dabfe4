"""A built-in bot, which thinks without the GIL."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t
from libc.time cimport time, time_t

cimport libglowgrid as c
from glowgrid._core.arguments cimport whole_number
from glowgrid._core.game cimport AnyState, GameCore
from glowgrid._core.maze cimport MazeCore
from glowgrid._core.zbot cimport ZBotCore

from threading import current_thread, main_thread

from glowgrid._core.errors import shown

CERTAIN = c.GG_CERTAIN
QUICK_REVISION = c.GG_QUICK_REVISION
MAX_NODES = c.GG_MAX_NODES
MAX_MICROSECONDS = c.GG_MAX_MICROSECONDS

cdef enum:
    LOOKS_BETWEEN_SIGNALS = 256


cdef class Lookout:
    """Lets Ctrl-C stop a bot. It takes the GIL once in `interval` looks, or with 0, never.

    It also does so in each new second, because a thread that waits for others seldom looks.
    """

    cdef void attend(self, c.gg_bot_options *options) noexcept:
        options.stop, options.context = look, <void *>self

    cdef int raise_if_stopped(self) except -1:
        error, self.stopped_by = self.stopped_by, None
        if error is not None:
            raise error
        return 0


cdef int look(void *lookout) noexcept nogil:
    cdef unsigned looks = (<Lookout>lookout).looks + 1, interval = (<Lookout>lookout).interval
    (<Lookout>lookout).looks = looks
    cdef time_t second = time(NULL)
    if not interval or (looks % interval and second == (<Lookout>lookout).second):
        return False
    (<Lookout>lookout).second = second
    with gil:
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            (<Lookout>lookout).stopped_by = error
            return True
    return False


cdef c.gg_bot_options bot_options(tuple recipe) except *:
    """`recipe` is the kind, the nodes, the microseconds, whether it is turned, and the slip."""
    cdef c.gg_bot_options options
    c.gg_bot_defaults(&options, sizeof(options))
    options.kind, options.nodes, options.microseconds, options.turned, options.slip = recipe
    if not c.gg_bot_size(&options):
        raise ValueError(f"there is no bot {shown(recipe)}")
    return options


cdef class BotCore:
    cdef void *memory
    cdef c.gg_bot *bot
    cdef c.gg_stream stream
    cdef bint thinking
    cdef Lookout lookout

    def __cinit__(self, tuple recipe not None, uint64_t seed):
        cdef c.gg_bot_options options = bot_options(recipe)
        cdef size_t size = c.gg_bot_size(&options)
        self.lookout = Lookout()
        self.lookout.attend(&options)
        self.memory = PyMem_Malloc(size)
        if c.gg_bot_init(self.memory, size, &options, &self.bot):
            raise MemoryError(f"no room for a bot of {size:,} bytes")
        self.stream = c.gg_stream_for(seed, 0)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef int begin(self, GameCore game, AnyState *state) except -1:
        """Takes a copy of the game, which another thread may change meanwhile."""
        if isinstance(game, ZBotCore):
            state.zbot = (<ZBotCore>game).game
        else:
            state.maze = (<MazeCore?>game).game
        cdef bint gets_signals = current_thread() is main_thread()
        if self.thinking:
            raise RuntimeError("the bot is already thinking; give each thread a bot of its own")
        self.thinking, self.lookout.interval = True, LOOKS_BETWEEN_SIGNALS * gets_signals
        return 0

    cdef int end(self, c.gg_status status) except -1:
        self.thinking = False
        self.lookout.raise_if_stopped()
        if status:
            raise ValueError(c.gg_status_message(status).decode())
        return 0

    def choose(self, GameCore game not None, player):
        cdef AnyState state
        cdef c.gg_status status
        cdef bint is_zbot = isinstance(game, ZBotCore)
        cdef int action, seat = whole_number(player, "player", 0, game.players - 1)
        self.begin(game, &state)
        with nogil:
            if is_zbot:
                status = c.gg_zbot_choose(self.bot, &state.zbot, &self.stream, &action)
            else:
                status = c.gg_maze_choose(self.bot, &state.maze, seat, &self.stream, &action)
        self.end(status)
        return action

    def zbot_advice(self, ZBotCore game not None):
        """The fields of gg_zbot_advice, with the line cut to its length and values up to 1."""
        cdef AnyState state
        cdef c.gg_status status
        cdef c.gg_zbot_advice advice
        cdef int i
        self.begin(game, &state)
        with nogil:
            status = c.gg_zbot_hint(self.bot, &state.zbot, &self.stream, &advice)
        self.end(status)
        steers = [i for i in range(c.GG_ZBOT_STEERS) if advice.legal >> i & 1]
        return {
            "action": advice.action,
            "value": share(advice.value),
            "proven": bool(advice.proven),
            "values": {i: share(advice.values[i]) for i in steers},
            "proven_steers": [i for i in steers if advice.proven_steers >> i & 1],
            "line": [advice.line[i] for i in range(advice.line_length)],
        }

    def maze_advice(self, MazeCore game not None):
        """For each player, the probability of every action by its number; and their values."""
        cdef AnyState state
        cdef c.gg_status status
        cdef c.gg_maze_advice advice
        cdef int player, i
        self.begin(game, &state)
        with nogil:
            status = c.gg_maze_hint(self.bot, &state.maze, &self.stream, &advice)
        self.end(status)
        players = range(state.maze.players)
        probabilities = [
            [share(advice.probabilities[player][i]) for i in range(c.GG_MAZE_ACTIONS)]
            for player in players
        ]
        return probabilities, [share(advice.values[player]) for player in players]


cdef double share(int parts) noexcept:
    return <double>parts / <int>c.GG_CERTAIN
