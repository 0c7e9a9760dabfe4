# Runs the C core's simulations and matches without the GIL, and picks their kernel.

VERSION = c.GG_VERSION.decode()
STREAM_VERSION = c.GG_STREAM_VERSION
MAX_THREADS = c.GG_MAX_THREADS
MAX_MATCH_GAMES = c.GG_MAX_MATCH_GAMES
SCORE_OF_GAME = c.GG_SCORE_OF_GAME
BATCHED_GAMES = engine.BATCHED_GAMES
GAME_SET_SIZE = engine.GAME_SET_SIZE
SYMMETRIES = c.GG_SYMMETRIES

# A bot may start a run of its own. Each takes tens of kilobytes of the C stack, which Python's
# recursion limit does not count.
cdef int MAX_NESTED_RUNS = 16
cdef object runs_under_way = ContextVar("runs_under_way", default=0)

cdef struct Kept:
    uint16_t *actions
    size_t count


def kernels():
    """The kernels that this CPU can run, best first."""
    found = []
    while c.gg_kernel_name(len(found)):
        found.append(c.gg_kernel_name(len(found)).decode())
    return found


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
        why = status_message(status)
        raise ValueError(f"{source} is {shown(wanted)}, but {why}; use {' or '.join(kernels())}")
    return name.decode()


def choose_threads(wanted):
    """The number of threads that a run uses; by default, the cores that it may use."""
    cores = c.gg_default_threads()
    if wanted is None:
        return cores
    wanted = whole_number(wanted, "threads", 1, c.GG_MAX_THREADS)
    return min(wanted, cores * c.GG_MAX_THREADS_PER_CORE)


def rotated_seat(uint64_t index, player, players, bint rotate):
    """The seat of a lineup whose bot plays `player` in game `index` of a match."""
    players = whole_number(players, "players", 1, c.GG_MAX_PLAYERS)
    player = whole_number(player, "player", 0, players - 1)
    return engine.rotated_seat(index, player, players, rotate)


def runs_on_kernel(GameCore start not None, recipes, int setup):
    """Whether a kernel plays a match of these bots, if it has no follower and keeps no actions."""
    cdef c.gg_bot_options[c.GG_MAX_PLAYERS] bots
    cdef c.gg_lineup lineup
    recipes = list(recipes)
    if None in recipes:
        return False
    fill_lineup(&lineup, bots, recipes, range(len(recipes)), setup)
    return engine.gg_match_runs_on_kernel(start.rules(), start.state, &lineup)


cdef int fill_lineup(c.gg_lineup *lineup, c.gg_bot_options *bots, recipes, seats,
                     int setup) except -1:
    cdef int i
    c.gg_lineup_defaults(lineup, sizeof(lineup[0]))
    lineup.setup = setup
    for i, seat in zip(range(c.GG_MAX_PLAYERS), seats):
        lineup.seats[i] = seat
    for i, recipe in zip(range(c.GG_MAX_PLAYERS), recipes):
        if recipe is not None:
            bots[i] = bot_options(recipe)
            lineup.bots[i] = &bots[i]
    return 0


cdef class Run:
    """Carries a run's calls out to Python. `stopped_by` is the exception that ended it early."""

    cdef readonly object stopped_by
    cdef object progress, follower
    cdef bytes kernel_name
    cdef c.gg_run_options options
    cdef const engine.gg_game_type *rules
    cdef engine.any_game start
    cdef bint is_spent, is_over
    cdef bytearray listed
    cdef Kept *kept
    cdef bytearray heat
    cdef BatchStore model
    cdef dict batched

    def __cinit__(self, GameCore start not None, uint64_t seed, uint64_t first_game, uint64_t games,
                  int threads, str kernel_name not None, progress):
        self.progress, self.kernel_name = progress, kernel_name.encode()
        self.rules = start.rules()
        memcpy(&self.start, start.state, self.rules.state_size)
        cdef c.gg_run_options *options = &self.options
        c.gg_run_defaults(options, sizeof(options[0]))
        options.seed, options.first_game, options.games = seed, first_game, games
        options.threads, options.kernel = threads, self.kernel_name
        options.progress, options.context = report_progress, <void *>self

    def __dealloc__(self):
        cdef uint64_t i
        for i in range(self.options.games if self.kept else 0):
            free(self.kept[i].actions)
        free(self.kept)

    def keep(self, bint actions):
        """Makes the run keep each game's result, and in a match its actions too if asked."""
        if self.is_spent or self.listed is not None:
            raise ValueError("a run is told what to keep once, before it plays")
        self.listed = bytearray(int(self.options.games) * int(sizeof(c.gg_result)))
        self.options.results = <c.gg_result *>PyByteArray_AS_STRING(self.listed)
        if actions:
            self.kept = <Kept *>calloc(self.options.games + 1, sizeof(Kept))
            if not self.kept:
                raise MemoryError

    def count_heat(self):
        """Makes a match count heat maps, and returns the arrays that it will fill, by name.

        Each is indexed by player, y and x, and then holds the three fields of a heat_count.
        """
        if self.is_spent:
            raise ValueError("a run is told what to count before it plays")
        cdef engine.game_summary game = self.rules.summary(&self.start)
        cdef int stride = self.rules.row_stride
        shape = c.GG_MAX_PLAYERS, engine.HEAT_LAYERS, engine.HEAT_SQUARES, 3
        counts = bytearray(sizeof(engine.heat_maps))
        self.heat = counts
        rows = np.frombuffer(memoryview(counts), np.int64).reshape(shape)
        rows = rows[:game.players, :, :game.height * stride]
        boards = rows.reshape(game.players, -1, game.height, stride, 3)[:, :, :, :game.width]
        return dict(zip(self.rules.heat_layers.decode().split(), boards.swapaxes(0, 1)))

    def ask_in_batches(self, BatchStore model not None, dict choosers not None):
        """Makes a match call `choosers[bot](batch, players)` for those bots, which have no recipe.

        The batches are like `model`, which has the options of the run.
        """
        cdef BatchStore own = model.take([])
        cdef engine.any_options ours, theirs
        if self.is_spent or own.rules != self.rules:
            raise ValueError("a run is given a batch of its own game before it plays")
        self.model, self.batched = own, dict(choosers)
        own.rules.options_of(&own.new_game, &ours)
        own.rules.options_of(&self.start, &theirs)
        if own.game_type.keywords(&ours, False) != own.game_type.keywords(&theirs, False):
            self.model = None
            raise ValueError("the batch has other options than the run")

    def results(self):
        """The bytes of a gg_result for each game."""
        if not self.is_over or self.listed is None:
            raise ValueError("the run has no results")
        return self.listed

    def actions(self):
        """The number of actions in each game, and all of them in order as 16-bit values."""
        cdef uint64_t i
        counts = [self.kept[i].count for i in range(self.options.games if self.kept else 0)]
        joined = bytearray(sum(counts) * sizeof(uint16_t))
        cdef uint16_t *place = <uint16_t *>PyByteArray_AS_STRING(joined)
        cdef size_t count
        for i, count in enumerate(counts):
            if count:
                memcpy(place, self.kept[i].actions, count * sizeof(uint16_t))
            place += count
        return counts, joined

    def simulate(self):
        """Plays random games on the lane kernel, and returns the tally as a dict."""
        cdef c.gg_tally tally
        cdef c.gg_status status
        cdef engine.match_extras extras = engine.match_extras(NULL, 0, NULL, NULL, NULL, NULL, 0)
        self.begin()
        with nogil:
            status = engine.gg_match(
                self.rules, &self.start, NULL, &self.options, &tally, NULL, &extras
            )
        self.finish(status)
        return tally

    def match(self, recipes, seats, int setup, bint rotate, follower):
        """Plays any bots, and returns the tally and the standings as dicts.

        The standings also hold the `fingerprints` of up to GAME_SET_SIZE different games.
        A `follower` is told of each step, and chooses for the bots whose recipe is None.
        """
        cdef c.gg_bot_options[c.GG_MAX_PLAYERS] bots
        cdef c.gg_lineup lineup
        fill_lineup(&lineup, bots, recipes, seats, setup)
        lineup.rotate, lineup.context = rotate, <void *>self
        self.follower = follower
        if follower is not None:
            lineup.choose, lineup.played = ask_follower, tell_follower
        if self.kept:
            lineup.finished = keep_actions

        cdef c.gg_tally tally
        cdef c.gg_standings standings
        cdef c.gg_status status
        cdef engine.match_report report
        cdef engine.match_extras extras
        extras = engine.match_extras(NULL, 0, NULL, ask_batched_bot, &report, NULL, 0)
        if self.heat is not None:
            extras.heat = <engine.heat_maps *>PyByteArray_AS_STRING(self.heat)
        if self.model is not None:
            extras.model = self.model.lanes
            extras.batched_bots = sum([1 << bot for bot in self.batched]) % 256
        self.begin()
        with nogil:
            status = engine.gg_match(
                self.rules, &self.start, &lineup, &self.options, &tally, &standings, &extras
            )
        self.finish(status)
        different = report.different
        fingerprints = sorted([each for each in different.fingerprints[:different.count]])
        return tally, dict(standings, fingerprints=fingerprints)

    cdef int begin(self) except -1:
        if self.is_spent:
            raise ValueError("a run plays only once")
        if runs_under_way.get() == MAX_NESTED_RUNS:
            raise RecursionError(
                f"runs are nested {MAX_NESTED_RUNS} deep; a bot must not simulate itself for ever"
            )
        runs_under_way.set(runs_under_way.get() + 1)
        self.is_spent = True
        return 0

    cdef int finish(self, c.gg_status status) except -1:
        runs_under_way.set(runs_under_way.get() - 1)
        self.is_over = True
        if status != c.GG_STOPPED:
            check(status)
        try:
            PyErr_CheckSignals()  # or a Ctrl-C since the last report would lose the totals
        except BaseException as error:
            self.stopped_by = error
        return 0


cdef int report_progress(void *context, uint64_t games) noexcept with gil:
    cdef Run run = <Run>context
    try:
        PyErr_CheckSignals()
        if run.progress is not None:
            run.progress(games)
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None


cdef int keep_actions(void *context, uint64_t index, const uint16_t *actions,
                      size_t count) noexcept nogil:
    cdef Kept *own = &(<Run>context).kept[index - (<Run>context).options.first_game]
    own.actions = <uint16_t *>malloc(count * sizeof(uint16_t))
    if not own.actions:
        with gil:
            (<Run>context).stopped_by = MemoryError()
        return 1
    memcpy(own.actions, actions, count * sizeof(uint16_t))
    own.count = count
    return 0


cdef int ask_follower(void *context, uint64_t index, int bot, const void *_game,
                      int player) noexcept with gil:
    cdef Run run = <Run>context
    try:
        return run.follower.choose(index, bot, player)
    except BaseException as error:
        run.stopped_by = error
        return -1


cdef int ask_batched_bot(void *context, int bot, c.gg_batch *lanes, const uint8_t *players,
                         uint8_t *actions) noexcept with gil:
    cdef Run run = <Run>context
    cdef Py_ssize_t count = c.gg_batch_size(lanes)
    cdef cnp.ndarray chosen
    try:
        batch = run.model.sibling(lanes)
        seats = np.frombuffer(players[:count], np.uint8).astype(np.int64)
        chosen = one_each(run.batched[bot](batch, seats), "actions", count, 255).astype(np.uint8)
        memcpy(actions, chosen.data, count)
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None


cdef int tell_follower(void *context, uint64_t index, const int *actions) noexcept with gil:
    cdef Run run = <Run>context
    cdef int player, players = run.rules.summary(&run.start).players
    try:
        if run.rules.simultaneous:
            run.follower.played(index, [actions[player] for player in range(players)])
        else:
            run.follower.played(index, actions[0])
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None
