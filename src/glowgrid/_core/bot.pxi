# The built-in bots, which think without the GIL.

CERTAIN = c.GG_CERTAIN
QUICK_REVISION = c.GG_QUICK_REVISION
DEEP_REVISION = c.GG_DEEP_REVISION
MAX_NODES = c.GG_MAX_NODES
MAX_MICROSECONDS = c.GG_MAX_MICROSECONDS

cdef enum:
    # How many times a bot asks whether to stop before it takes the GIL to check for Ctrl-C.
    SIGNAL_INTERVAL = 256
    BATCH_SIGNAL_INTERVAL = 1024


cdef c.gg_bot_options bot_options(tuple recipe) except *:
    """`recipe` is a Recipe of bots/builtin.py, as a plain tuple."""
    cdef c.gg_bot_options options
    c.gg_bot_defaults(&options, sizeof(options))
    options.kind, options.nodes, options.microseconds, options.turned = recipe[:4]
    options.slip, options.revision = recipe[4:]
    if not c.gg_bot_size(&options):
        raise ValueError(f"there is no bot {shown(recipe)}")
    return options


cpdef check_unfinished(game):
    if not isinstance(game, GameCore):
        raise TypeError(f"a bot takes a ZBot or a Maze game, not {shown(game)}")
    if (<GameCore>game).summary().end:
        raise ValueError(f"the game is already over ({game.end})")


def player_to_choose(game, player):
    check_unfinished(game)
    if player is None:
        player = getattr(game, "to_move", None)  # a user's own bot gets one in every game
    if player is None:
        raise TypeError("in Maze all choose at once, so say for whom: bot(game, player)")
    cdef int seat = (<GameCore>game).player_number(player)
    if not (<GameCore>game).summary().acting >> seat & 1:
        raise ValueError(f"player {game.to_move} is to move, not {seat}")
    return seat


cdef class BotCore:
    """A bot for one call at a time, which Ctrl-C can stop."""

    cdef tuple recipe
    cdef void *memory
    cdef c.gg_bot *bot
    cdef c.gg_stream stream
    cdef bint thinking
    cdef unsigned asked, signal_interval  # with an interval of 0 it never checks
    cdef time_t checked_at
    cdef object stopped_by

    def __cinit__(self, tuple recipe not None, uint64_t seed):
        cdef c.gg_bot_options options = bot_options(recipe)
        cdef size_t size = c.gg_bot_size(&options)
        options.stop, options.context = bot_is_interrupted, <void *>self
        self.memory = PyMem_Malloc(size)
        if not self.memory:
            raise MemoryError(f"no room for a bot of {size:,} bytes")
        check(c.gg_bot_init(self.memory, size, &options, &self.bot))
        self.recipe, self.stream = recipe, c.gg_stream_for(seed, 0)

    def __dealloc__(self):
        PyMem_Free(self.memory)

    cdef int begin(self, GameCore game, void *state) except -1:
        """Takes a copy of the game, which another thread may change meanwhile."""
        cdef bint gets_signals = current_thread() is main_thread()
        memcpy(state, game.state, game.rules().state_size)
        if self.thinking:
            raise RuntimeError("the bot is already thinking; give each thread a bot of its own")
        self.thinking, self.signal_interval = True, SIGNAL_INTERVAL * gets_signals
        return 0

    cdef int end(self, c.gg_status status) except -1:
        self.thinking = False
        error, self.stopped_by = self.stopped_by, None
        if error is not None:
            raise error
        return check(status)

    def choose(self, GameCore game not None, player):
        cdef const engine.gg_game_type *rules = game.rules()
        cdef engine.any_game state
        cdef c.gg_status status = c.GG_GAME_OVER
        cdef int action = 0, seat = game.player_number(player)
        self.begin(game, &state)
        with nogil:
            if not rules.summary(&state).end and seat < rules.summary(&state).players:
                status = rules.choose(self.bot, &state, seat, &self.stream, &action)
        self.end(status)
        return action

    def advice(self, GameCore game not None):
        """What a search makes of a position. Each game's `advice` says in what form."""
        return game.advice(self)

    cdef int choose_in_batch(self, const c.gg_batch *lanes, const uint64_t *seeds,
                             const uint8_t *mask, uint8_t *actions) except -1:
        cdef c.gg_status status
        self.signal_interval = BATCH_SIGNAL_INTERVAL
        with nogil:
            status = c.gg_batch_choose(lanes, self.bot, seeds, mask, actions)
        return self.end(status)


cdef int bot_is_interrupted(void *bot) noexcept nogil:
    """It also checks in each new second, because a thread that waits for others seldom asks."""
    cdef unsigned asked = (<BotCore>bot).asked + 1, interval = (<BotCore>bot).signal_interval
    (<BotCore>bot).asked = asked
    cdef time_t second = time(NULL)
    if not interval or (asked % interval and second == (<BotCore>bot).checked_at):
        return False
    (<BotCore>bot).checked_at = second
    with gil:
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            (<BotCore>bot).stopped_by = error
            return True
    return False


cdef double share(int parts) noexcept:
    return <double>parts / <int>c.GG_CERTAIN
