# What all games share: a state, the history that led to it, and how it ended.

cdef enum:
    PAGE_STEPS = 16

# The history keeps one state a page, and replays from there to undo. A step is the mover's action,
# or where players act simultaneously, a byte for each.
cdef struct Page:
    engine.any_game before
    uint32_t steps[PAGE_STEPS]

cdef object NOT_GIVEN = object()
cdef tuple PHASES = names.PHASES, ENDS = names.ENDS, REWARDS = names.REWARDS
cdef tuple ACTION_OBJECTS = tuple(range(max([each.actions for each in GAME_TYPES.values()])))


cdef class GameCore:
    # In the instance's dict this would slow every method call.
    cdef public object seed
    # Each game sets these two. The state is its struct.
    cdef GameType game_type
    cdef void *state
    cdef Page *pages
    cdef size_t steps, page_capacity

    def __init__(self, players=NOT_GIVEN, **options):
        cdef const engine.gg_game_type *rules = self.rules()
        cdef engine.any_options values
        if players is not NOT_GIVEN:
            options["players"] = players
        self.game_type.read_keywords(options, &values)
        cdef c.gg_status status = rules.init(self.state, &values)
        if status:
            raise self.options_error(status, &values)
        self.steps = 0

    def __dealloc__(self):
        PyMem_Free(self.pages)

    cdef inline const engine.gg_game_type *rules(self) except NULL:
        if self.game_type is None:
            raise TypeError(f"{type(self).__name__} is only a base class, and no game in itself")
        return self.game_type.rules

    cdef inline engine.game_summary summary(self) except *:
        return self.rules().summary(self.state)

    cdef inline const void *start(self) noexcept:
        return <void *>&self.pages[0].before if self.steps else self.state

    cdef int player_number(self, object player) except -1:
        return whole_number(player, "player", 0, self.summary().players - 1)

    # A game may override these.

    cdef object options_error(self, c.gg_status status, const void *options):
        return BadArgument(status_message(status))

    cdef dict forgotten_options(self):
        return {}

    cdef int check_action(self, int player, object action) except -1:
        raise NotImplementedError

    cdef object advice(self, BotCore bot):
        raise NotImplementedError

    # These are the game's calls for drawing.pxi.

    cdef square_grid grid(self, int width, int height) except *:
        raise NotImplementedError

    cdef c.gg_status draw(self, const c.gg_view *view, const c.gg_panel *panel,
                          int32_t *wait) except -1:
        raise NotImplementedError

    cdef c.gg_status follow(self, c.gg_view *view, void *state, uint32_t step) except -1:
        raise NotImplementedError

    cdef c.gg_status ask(self, c.gg_view *view, int player) except -1:
        raise NotImplementedError

    cdef int work_cursor(self, c.gg_view *view, int press) except? -1:
        raise NotImplementedError

    cdef int marked_action(self, object action) except -1:
        raise NotImplementedError

    cdef int mark_route(self, c.gg_view *view, object squares) except -1:
        return 0

    # To play, call before_step, change the state, and call after_step if that worked.

    cdef inline int before_step(self) except -1:
        return 0 if self.steps % PAGE_STEPS else self.open_page()

    cdef inline void after_step(self, uint32_t step) noexcept:
        self.pages[self.steps // PAGE_STEPS].steps[self.steps % PAGE_STEPS] = step
        self.steps += 1

    cdef int reserve(self, size_t pages) except -1:
        if pages <= self.page_capacity:
            return 0
        pages = max(pages, 2 * self.page_capacity)
        cdef Page *grown = <Page *>PyMem_Realloc(self.pages, pages * sizeof(Page))
        if not grown:
            raise MemoryError("no room for the game's history")
        self.pages, self.page_capacity = grown, pages
        return 0

    cdef int open_page(self) except -1:
        self.reserve(self.steps // PAGE_STEPS + 1)
        memcpy(&self.pages[self.steps // PAGE_STEPS].before, self.state, self.rules().state_size)
        return 0

    cdef int acting_together(self) except -1:
        """The number of actions in a step, or 0 where players take turns."""
        return self.summary().players if self.rules().simultaneous else 0

    @property
    def players(self):
        """The number of players."""
        return self.summary().players

    @property
    def options(self):
        """The options that still matter, as keyword arguments: `shade` only before the race."""
        self.rules()
        return self.game_type.keywords_of(self.state)

    @property
    def phase(self):
        """Z-Bot: shade, place, race or over. Maze: click, push or over."""
        return PHASES[self.summary().phase]

    @property
    def over(self):
        """Whether the game has ended."""
        return self.summary().end != c.GG_END_NONE

    @property
    def end(self):
        """None, or why the game ended: collected, sealed or idle; in Maze, centre or rounds."""
        return ENDS[self.summary().end]

    @property
    def winners(self):
        """The players who won: none until the game is over, and several in a tie."""
        return players_in(self.rules().winners(self.state))

    @property
    def size(self):
        """The board's (width, height)."""
        cdef engine.game_summary summary = self.summary()
        return summary.width, summary.height

    @property
    def history(self):
        """What `play` was given since the start, as action numbers."""
        cdef size_t i = 0
        cdef int together = self.acting_together()
        played = []
        while i < self.steps:
            played.append(step_actions(self.pages[i // PAGE_STEPS].steps[i % PAGE_STEPS], together))
            i += 1
        return played

    def undo(self):
        """Takes back the last `play` and returns its actions. IndexError if there was none."""
        if not self.steps:
            raise IndexError("there is no move to undo")
        self.steps -= 1
        cdef uint32_t step = replay_up_to(self.rules(), self.state, self.pages, self.steps)
        return step_actions(step, self.acting_together())

    def clear_history(self):
        """Makes the present position the start, with nothing to undo."""
        self.steps = 0

    def copy(self, history=True):
        """An independent game in the same state; with history=False it has nothing to undo."""
        cdef bint with_history = history
        cdef GameCore twin = blank_like(self)
        cdef size_t pages = (self.steps + PAGE_STEPS - 1) // PAGE_STEPS
        if with_history and pages:
            twin.reserve(pages)
            memcpy(twin.pages, self.pages, pages * sizeof(Page))
            twin.steps = self.steps
        memcpy(twin.state, self.state, self.rules().state_size)
        return twin

    def root(self):
        """A copy of the game as it stood before the first move of its history."""
        cdef GameCore twin = blank_like(self)
        memcpy(twin.state, self.start(), self.rules().state_size)
        return twin

    def pack(self):
        """The position as a few bytes, which `unpack` and the C library read on any machine."""
        cdef uint8_t[c.GG_MAX_PACKED] packed
        return (<char *>packed)[:self.rules().pack(self.state, packed)]

    @classmethod
    def unpack(cls, data):
        """The game that `pack` wrote, with no history. ValueError if the bytes are damaged."""
        cdef bytes packed = memoryview(data).tobytes()
        cdef GameCore game = <GameCore?>cls.__new__(cls)
        check(game.rules().unpack(game.state, packed, len(packed)))
        game.steps = 0
        return game

    def __eq__(self, other):
        if not isinstance(other, GameCore):
            return NotImplemented
        cdef GameCore theirs = other
        return self.game_type is theirs.game_type and not memcmp(
            self.state, theirs.state, self.rules().state_size
        )


# These are for the package itself. As methods, they would be public.

def acting_players(GameCore game not None):
    """The players who must choose an action now."""
    return players_in(game.summary().acting)


def in_setup(GameCore game not None):
    return game.summary().in_setup


def legal_number(GameCore game not None, player, action):
    """The number of a player's action, or IllegalMove if they may not choose it now."""
    return game.check_action(game.player_number(player), action)


def options_like(GameCore game not None):
    """The options for new games like this one, with any that it has forgotten."""
    return game.forgotten_options() | game.options


def reward_so_far(GameCore game not None, kind, player):
    """The sum of a player's rewards so far, of the kind "points" or "outcome"."""
    cdef int reward = choice(kind, "rewards", REWARDS), seat = game.player_number(player)
    if reward == c.GG_REWARD_POINTS:
        return <double>game.rules().points(game.state, seat)
    return <double>engine.outcome_reward(game.rules().winners(game.state), seat)


def planes_for(GameCore game not None, player, version=1, bint scaled=False):
    """The planes that a batch would show this player. Version 1 takes any phase."""
    cdef int observer = game.player_number(player), known = planes_version(version)
    cdef engine.any_game state  # a copy, which nothing can change once the array is sized
    memcpy(&state, game.state, game.rules().state_size)
    cdef engine.game_summary summary = game.rules().summary(&state)
    if summary.in_setup and known > 1:
        raise ValueError(f"version {known} of the planes shows no set-up; use version 1")
    cdef engine.plane_layout layout = game.rules().layout(&state, known)
    cdef cnp.npy_intp[3] shape = [layout.planes, layout.height, layout.width]
    cdef cnp.ndarray planes = cnp.PyArray_ZEROS(3, shape, cnp.NPY_UINT8, False)
    game.rules().observe(&state, known, observer % summary.players, data(planes))
    return scaled_planes(planes, layout) if scaled else planes


cdef cnp.ndarray scaled_planes(cnp.ndarray planes, engine.plane_layout layout):
    cdef cnp.ndarray scaled = cnp.PyArray_EMPTY(3, planes.shape, cnp.NPY_FLOAT32, False)
    cdef const uint8_t *values = data(planes)
    cdef float *shares = <float *>scaled.data
    cdef int plane, i, area = layout.height * layout.width
    cdef float scale
    for plane in range(layout.planes):
        scale = <float>1 / layout.highest[plane]
        for i in range(plane * area, (plane + 1) * area):
            shares[i] = values[i] * scale
    return scaled


def highest_planes(GameCore game not None, version):
    """Planes that hold the highest value that each square can have."""
    cdef engine.plane_layout layout = game.rules().layout(game.state, planes_version(version))
    highest = np.frombuffer(layout.highest[:layout.planes], np.uint8)
    return np.tile(highest[:, None, None], (layout.height, layout.width))


def step_back(GameCore game not None):
    """The position before the last `play`, and its actions, however long the history is."""
    if not game.steps:
        return None
    cdef GameCore before = blank_like(game)
    cdef uint32_t step = replay_up_to(game.rules(), before.state, game.pages, game.steps - 1)
    return before, step_actions(step, game.acting_together())


def transformed(GameCore game not None, symmetry):
    """A copy under a symmetry, and the number that each action of play has in that copy."""
    cdef int action, k = whole_number(symmetry, "symmetry", 0, c.GG_SYMMETRIES - 1)
    cdef GameCore twin = GameCore.copy(game, False)
    cdef const engine.gg_game_type *rules = twin.rules()
    rules.transform(twin.state, k)
    return twin, [rules.transform_action(action, k) for action in range(rules.play_actions)]


def play_at_random(GameCore game not None, uint64_t seed, uint64_t index, bint setup_only):
    """Plays on as game `index` of `seed` does in a simulation."""
    cdef const engine.gg_game_type *rules = game.rules()
    cdef c.gg_stream stream = c.gg_stream_for(seed, index)
    cdef uint32_t step
    cdef int player
    while game.summary().in_setup if setup_only else not game.summary().end:
        game.before_step()
        step = 0
        for player in range(game.acting_together() or 1):
            step |= rules.random_action(game.state, player, &stream) << 8 * player
        play_step(rules, game.state, step)
        game.after_step(step)
        PyErr_CheckSignals()


def write_record(GameCore game not None):
    """The text of the record of this game and its history."""
    cdef const engine.gg_game_type *rules = game.rules()
    cdef size_t i, player, together = game.acting_together()
    cdef uint32_t step
    cdef engine.text_writer writer = engine.text_writer(NULL, 0, 0)
    cdef c.gg_history history
    history.count = game.steps * (together or 1)
    history.actions = <uint16_t *>allocate(history.count * sizeof(uint16_t))
    try:
        for i in range(game.steps):
            step = game.pages[i // PAGE_STEPS].steps[i % PAGE_STEPS]
            if not together:
                history.actions[i] = step
            for player in range(together):
                history.actions[i * together + player] = step >> 8 * player & 255
        engine.gg_put_record(rules.record, &writer, game.start(), &history)
        writer = engine.text_writer(<char *>allocate(writer.length), writer.length, 0)
        engine.gg_put_record(rules.record, &writer, game.start(), &history)
        return writer.text[:writer.length].decode()
    finally:
        PyMem_Free(history.actions)
        PyMem_Free(writer.text)


def read_record(GameCore game not None, str text not None, bint game_is_known):
    """Makes `game` the one that the text leads to."""
    cdef const engine.gg_game_type *rules = game.rules()
    cdef bytes data = text.encode(errors="replace")
    cdef char[c.GG_MAX_MESSAGE] message
    cdef engine.record_reader reader
    memset(&reader, 0, sizeof(reader))
    reader.form = rules.record
    reader.game_is_known = game_is_known
    reader.message = engine.gg_begin_message(message)
    cdef engine.any_game start
    engine.gg_read_head(&reader, data, len(data), &start)
    if not reader.status:
        memcpy(game.state, &start, rules.state_size)
        game.steps = 0
        play_recorded_moves(game, &reader)
    if reader.status:
        raise RecordError(printable(message.decode()), reader.faulty_line)


cdef int play_recorded_moves(GameCore game, engine.record_reader *reader) except -1:
    cdef int[c.GG_MAX_PLAYERS] actions
    cdef int player, count = game.acting_together() or 1
    cdef uint32_t step
    game.before_step()
    while engine.gg_play_recorded_step(reader, game.state, actions):
        step = 0
        for player in range(count):
            step |= actions[player] << 8 * player
        game.after_step(step)
        game.before_step()
    return 0


cdef void *allocate(size_t size) except NULL:
    cdef void *memory = PyMem_Malloc(size)
    if not memory:
        raise MemoryError("no room for the game's record")
    return memory


cdef list players_in(unsigned bits):
    cdef int player
    return [player for player in range(c.GG_MAX_PLAYERS) if bits >> player & 1]


cdef inline object step_actions(uint32_t step, int together):
    if not together:
        return step
    cdef tuple actions = PyTuple_New(together)
    cdef int player
    for player in range(together):
        number = <object>(step >> 8 * player & 255)
        Py_INCREF(number)
        PyTuple_SET_ITEM(actions, player, number)
    return actions


cdef list action_list(const uint16_t *actions, int count):
    cdef list listed = PyList_New(count)
    cdef int i
    for i in range(count):
        number = <object>PyTuple_GET_ITEM(ACTION_OBJECTS, actions[i])
        Py_INCREF(number)
        PyList_SET_ITEM(listed, i, number)
    return listed


cdef inline c.gg_status play_step(const engine.gg_game_type *rules, void *state,
                                  uint32_t step) noexcept:
    cdef int[4] actions = [step & 255, step >> 8 & 255, step >> 16 & 255, step >> 24]
    if not rules.simultaneous:
        actions[0] = step
    return rules.play(state, actions)


cdef inline uint32_t replay_up_to(const engine.gg_game_type *rules, void *state, const Page *pages,
                                  size_t number) noexcept:
    """Writes the state before this step of a history, and returns the step."""
    cdef const Page *page = &pages[number // PAGE_STEPS]
    cdef size_t i, last = number % PAGE_STEPS
    memcpy(state, &page.before, rules.state_size)
    for i in range(last):
        play_step(rules, state, page.steps[i])
    return page.steps[last]


cdef GameCore blank_like(GameCore game):
    """A new game of the same class, with any attributes that its user added."""
    cdef GameCore twin = type(game).__new__(type(game))
    if twin is None or twin is game or twin.rules() != game.rules():
        raise TypeError(f"{type(game).__name__}.__new__ did not make a new game")
    attributes = getattr(game, "__dict__", None)
    if attributes:
        twin.__dict__.update(attributes)
    twin.seed, twin.steps = game.seed, 0
    return twin
