# Plays the C core's runs without the GIL, and picks their kernel.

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

cdef object RESULT = np.dtype(
    [("moves", "u8"), ("scores", "i2", c.GG_MAX_PLAYERS), ("end", "i1"), ("winners", "u1")],
    align=True,
)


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


@cython.internal
cdef class Run:
    """What the core's calls out to Python need. `stopped_by` is the exception that ended it."""

    cdef object stopped_by, progress, keep
    cdef object start
    cdef int acting_together
    cdef list choosers
    cdef BatchStore model
    cdef dict followed  # the games under way, by index, with their history
    cdef object last_game
    cdef uint64_t earlier_games

    cdef object follow(self, index):
        if index not in self.followed:
            self.followed[index] = self.start.copy(history=False)
        return self.followed[index]


def play_run(GameCore start not None, stretches, bots, seats, int setup, bint rotate, *,
             uint64_t seed, int threads, str kernel not None, progress, keep, bint keeps_moves,
             bint keeps_heat, bint keeps_last_game, BatchStore model):
    """Plays each range of `stretches`, none of which is longer than MAX_MATCH_GAMES.

    A bot is a recipe, or a pair of `choose(games, players)` and whether it takes batches. Those are
    like `model`; any other gets lists. `keep` gets the fields of a Block.

    It returns the counts of each stretch that was begun, the kernel or None, the heat maps, the
    last game, and the exception that stopped it early.
    """
    cdef const engine.gg_game_type *rules = start.rules()
    cdef Run run = Run()
    run.progress, run.keep, run.followed = progress, keep, {}
    run.start, run.acting_together = start, start.acting_together()
    cdef engine.any_game position  # out of reach of the callbacks
    memcpy(&position, start.state, rules.state_size)

    cdef bytes kernel_name = kernel.encode()
    cdef c.gg_run_options options
    c.gg_run_defaults(&options, sizeof(options))
    options.seed, options.threads, options.kernel = seed, threads, kernel_name
    options.progress, options.context = report_progress, <void *>run

    cdef c.gg_bot_options[c.GG_MAX_PLAYERS] recipes
    cdef c.gg_lineup lineup
    cdef engine.match_report report
    cdef engine.match_extras extras
    c.gg_lineup_defaults(&lineup, sizeof(lineup))
    memset(&extras, 0, sizeof(extras))
    lineup.setup, lineup.rotate, lineup.context = setup, rotate, <void *>run
    extras.report, extras.choose = &report, ask_about_batch
    seat_bots(run, &lineup, &extras, recipes, bots, seats)
    if extras.batched_bots:
        run.model = model_for(model, rules, &position)
        extras.model = run.model.lanes
    if keeps_last_game or lineup.choose:
        lineup.played = follow_step
    if keep is not None:
        extras.keep, extras.keeps_moves = hand_over_block, keeps_moves
    cdef cnp.ndarray heat = None
    if keeps_heat:
        heat = np.zeros((c.GG_MAX_PLAYERS, engine.HEAT_LAYERS, engine.HEAT_SQUARES, 3), np.int64)
        extras.heat = <engine.heat_maps *>heat.data

    counts, report.kernel = [], NULL
    for games in stretches:
        options.first_game, options.games = games.start, len(games)
        counts.append(play_stretch(run, rules, &position, &lineup, &options, &extras))
        if run.stopped_by is not None:
            break
        run.earlier_games += options.games
    maps = heat_by_name(heat, rules, &position) if keeps_heat else {}
    used = report.kernel.decode() if report.kernel else None
    return counts, used, maps, run.last_game, run.stopped_by


cdef int seat_bots(Run run, c.gg_lineup *lineup, engine.match_extras *extras,
                   c.gg_bot_options *recipes, bots, seats) except -1:
    cdef int i
    run.choosers = [None] * c.GG_MAX_PLAYERS
    for i, seat in zip(range(c.GG_MAX_PLAYERS), seats):
        lineup.seats[i] = seat
    for i, bot in zip(range(c.GG_MAX_PLAYERS), bots):
        if not callable(bot[0]):
            recipes[i] = bot_options(bot)
            lineup.bots[i] = &recipes[i]
            continue
        run.choosers[i], is_batched = bot
        if is_batched:
            extras.batched_bots |= 1 << i
        else:
            lineup.choose = ask_about_game
    return 0


cdef BatchStore model_for(BatchStore given, const engine.gg_game_type *rules, const void *start):
    """A batch that no callback can reach, with the options of the run."""
    cdef engine.any_options ours, theirs
    cdef BatchStore own = None if given is None else given.take([])
    if own is None or own.rules != rules:
        raise ValueError("a run of batched bots needs a batch of its own game")
    rules.options_of(&own.new_game, &ours)
    rules.options_of(start, &theirs)
    if own.game_type.keywords(&ours, False) != own.game_type.keywords(&theirs, False):
        raise ValueError("the batch has other options than the run")
    return own


cdef dict play_stretch(Run run, const engine.gg_game_type *rules, const void *start,
                       const c.gg_lineup *lineup, const c.gg_run_options *options,
                       const engine.match_extras *extras):
    """The tally and the standings, with the `fingerprints` of up to GAME_SET_SIZE games."""
    cdef c.gg_tally tally
    cdef c.gg_standings standings
    cdef c.gg_status status
    if runs_under_way.get() == MAX_NESTED_RUNS:
        raise RecursionError(
            f"runs are nested {MAX_NESTED_RUNS} deep; a bot must not simulate itself for ever"
        )
    nesting = runs_under_way.set(runs_under_way.get() + 1)
    with nogil:
        status = engine.gg_match(rules, start, lineup, options, &tally, &standings, extras)
    runs_under_way.reset(nesting)
    if status != c.GG_STOPPED:
        check(status)
    try:
        PyErr_CheckSignals()  # or a Ctrl-C since the last report would lose the totals
    except BaseException as error:
        run.stopped_by = error
    cdef engine.game_set *different = &extras.report.different
    fingerprints = [each for each in different.fingerprints[:different.count]]
    return {**<dict>tally, **<dict>standings, "fingerprints": fingerprints}


cdef dict heat_by_name(counts, const engine.gg_game_type *rules, const void *start):
    """Each is indexed by player, y and x, and then holds the three fields of a heat_count."""
    cdef engine.game_summary game = rules.summary(start)
    rows = counts[:game.players, :, :game.height * rules.row_stride]
    boards = rows.reshape(game.players, -1, game.height, rules.row_stride, 3)[:, :, :, :game.width]
    return dict(zip(rules.heat_layers.decode().split(), boards.swapaxes(0, 1)))


cdef int report_progress(void *context, uint64_t games) noexcept with gil:
    cdef Run run = <Run>context
    try:
        PyErr_CheckSignals()
        if run.progress is not None:
            run.progress(run.earlier_games + games)
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None


cdef object copied(const void *values, size_t count, kind):
    cdef cnp.ndarray array = np.empty(count, kind)
    memcpy(array.data, values, array.nbytes)
    return array


cdef int hand_over_block(void *context, const engine.game_block *block) noexcept with gil:
    cdef Run run = <Run>context
    cdef size_t games = block.games
    try:
        setups = actions = offsets = None
        if block.offsets:
            setups = copied(block.setup_actions, games * block.setup_length, np.int16)
            setups = setups.reshape(games, block.setup_length)
            actions = copied(block.actions, block.offsets[games], np.int8)
            offsets = copied(block.offsets, games + 1, np.int32)
        first = <object>block.first_game
        results = copied(block.results, games, RESULT)
        run.keep(range(first, first + games), results, setups, actions, offsets)
    except BaseException as error:
        run.stopped_by = error
        return True
    return False


cdef cnp.ndarray ask_users_bot(choose, BatchStore batch, cnp.ndarray players):
    """The action of player i in game i, as bytes."""
    cdef int highest = batch.rules.play_actions - 1
    cdef Py_ssize_t count = len(players)
    return one_each(choose(batch, players), "the bot's actions", count, highest).astype(np.uint8)


cdef int ask_about_game(void *context, uint64_t index, int bot, const void *_game,
                        int player) noexcept with gil:
    cdef Run run = <Run>context
    try:
        return run.choosers[bot]([run.follow(index)], [player])[0]
    except BaseException as error:
        run.stopped_by = error
        return -1


cdef int ask_about_batch(void *context, int bot, c.gg_batch *lanes, const uint8_t *players,
                         uint8_t *actions) noexcept with gil:
    cdef Run run = <Run>context
    cdef Py_ssize_t count = c.gg_batch_size(lanes)
    try:
        batch = run.model.sibling(lanes)
        seats = copied(players, count, np.uint8).astype(np.int64)
        chosen = ask_users_bot(run.choosers[bot], batch, seats)
        memcpy(actions, data(chosen), count)
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None


cdef int follow_step(void *context, uint64_t index, const int *actions) noexcept with gil:
    cdef Run run = <Run>context
    cdef int player
    try:
        game = run.last_game = run.follow(index)
        if run.acting_together:
            game.play([actions[player] for player in range(run.acting_together)])
        else:
            game.play(actions[0])
        if game.over:
            del run.followed[index]
    except BaseException as error:
        run.stopped_by = error
    return run.stopped_by is not None
