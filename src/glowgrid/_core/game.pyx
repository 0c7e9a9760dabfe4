"""What both games share: a state, the history that led to it, and how it ended."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp, memcpy

from libglowgrid cimport (
    GG_DAMAGED,
    GG_MAX_PACKED,
    GG_MAX_PLAYERS,
    GG_PHASE_OVER,
    GG_PHASE_RACE,
    gg_status,
    gg_status_message,
    gg_stream,
    gg_stream_for,
)

from glowgrid._core.names import ENDS, PHASES


cdef class GameCore:
    def __cinit__(self):
        self.state = &self.state  # a game points this at its struct; until then it has no bytes

    def __dealloc__(self):
        PyMem_Free(self.pages)

    cdef int make_room(self, size_t pages) except -1:
        if pages <= self.page_room:
            return 0
        pages = max(pages, 2 * self.page_room)
        cdef Page *grown = <Page *>PyMem_Realloc(self.pages, pages * sizeof(Page))
        if not grown:
            raise MemoryError("no room for the game's history")
        self.pages, self.page_room = grown, pages
        return 0

    cdef int open_page(self) except -1:
        self.make_room(self.steps // PAGE_STEPS + 1)
        memcpy(&self.pages[self.steps // PAGE_STEPS].before, self.state, self.state_size)
        return 0

    cdef int phase_number(self) noexcept:
        return GG_PHASE_OVER

    cdef int end_number(self) noexcept:
        return 0

    cdef unsigned winner_bits(self) noexcept:
        return 0

    cdef void apply(self, uint32_t step) noexcept:
        pass

    cdef uint32_t random_step(self, gg_stream *stream) noexcept:
        return 0

    cdef object step_actions(self, uint32_t step):
        return step

    cdef size_t write_bytes(self, uint8_t *data) noexcept:
        return 0

    cdef gg_status read_bytes(self, const uint8_t *data, size_t length) noexcept:
        return GG_DAMAGED

    @property
    def phase(self):
        """Z-Bot: shade, place, race or over. Maze: click, push or over."""
        return PHASES[self.phase_number()]

    @property
    def over(self):
        """Whether the game has ended."""
        return self.phase_number() == GG_PHASE_OVER

    @property
    def end(self):
        """None, or why the game ended: collected, sealed or idle; in Maze, centre or rounds."""
        return ENDS[self.end_number()]

    @property
    def winners(self):
        """The players who won: none until the game is over, and several in a tie."""
        cdef unsigned bits = self.winner_bits()
        return [player for player in range(GG_MAX_PLAYERS) if bits >> <int>player & 1]

    @property
    def history(self):
        """What `play` was given since the start, as action numbers."""
        cdef size_t i = 0
        played = []
        while i < self.steps:
            played.append(self.step_actions(self.pages[i // PAGE_STEPS].steps[i % PAGE_STEPS]))
            i += 1
        return played

    @property
    def _steps(self):
        """The length of the history, without the cost of listing it."""
        return self.steps

    def undo(self):
        """Takes back the last `play` and returns its actions. IndexError if there was none."""
        if not self.steps:
            raise IndexError("there is no move to undo")
        self.steps -= 1
        return self.step_actions(replay_up_to(self, self.pages, self.steps))

    def _step_back(self):
        """The position before the last `play`, and its actions, however long the history is."""
        if not self.steps:
            return None
        cdef GameCore before = blank_like(self)
        return before, self.step_actions(replay_up_to(before, self.pages, self.steps - 1))

    def clear_history(self):
        """Makes the present position the start, with nothing to undo."""
        self.steps = 0

    def copy(self, history=True):
        """An independent game in the same state; with history=False it has nothing to undo."""
        cdef bint with_history = history
        cdef GameCore twin = blank_like(self)
        cdef size_t pages = (self.steps + PAGE_STEPS - 1) // PAGE_STEPS
        if with_history and pages:
            twin.make_room(pages)
            memcpy(twin.pages, self.pages, pages * sizeof(Page))
            twin.steps = self.steps
        memcpy(twin.state, self.state, self.state_size)
        return twin

    def root(self):
        """A copy of the game as it stood before the first move of its history."""
        cdef GameCore twin = blank_like(self)
        memcpy(twin.state, &self.pages[0].before if self.steps else self.state, self.state_size)
        return twin

    def pack(self):
        """The position as a few bytes, which `unpack` and the C library read on any machine."""
        cdef uint8_t[GG_MAX_PACKED] data
        return (<char *>data)[:self.write_bytes(data)]

    @classmethod
    def unpack(cls, data):
        """The game that `pack` wrote, with no history. ValueError if the bytes are damaged."""
        cdef bytes packed = memoryview(data).tobytes()
        cdef GameCore game = <GameCore?>cls.__new__(cls)
        cdef gg_status status = game.read_bytes(packed, len(packed))
        if status:
            raise ValueError(gg_status_message(status).decode())
        game.steps = 0
        return game

    def __eq__(self, other):
        if not isinstance(other, GameCore):
            return NotImplemented
        cdef GameCore theirs = other
        return self.state_size == theirs.state_size and not memcmp(
            self.state, theirs.state, self.state_size
        )

    def _play_at_random(self, uint64_t seed, uint64_t index, bint setup_only):
        """Plays on as game `index` of `seed` does in a simulation."""
        cdef gg_stream stream = gg_stream_for(seed, index)
        cdef int stop_phase = GG_PHASE_RACE if setup_only else GG_PHASE_OVER
        cdef uint32_t step
        while self.phase_number() < stop_phase:
            self.before_step()
            step = self.random_step(&stream)
            self.apply(step)
            self.after_step(step)
            PyErr_CheckSignals()


cdef inline uint32_t replay_up_to(GameCore game, const Page *pages, size_t number) noexcept:
    """Gives a game the state before this step of a history, and returns the step."""
    cdef const Page *page = &pages[number // PAGE_STEPS]
    cdef size_t i, last = number % PAGE_STEPS
    memcpy(game.state, &page.before, game.state_size)
    for i in range(last):
        game.apply(page.steps[i])
    return page.steps[last]


cdef GameCore blank_like(GameCore game):
    """A new game of the same class, with any attributes that its user added."""
    cdef GameCore twin = type(game).__new__(type(game))
    if twin is None or twin is game or twin.state_size != game.state_size:
        raise TypeError(f"{type(game).__name__}.__new__ did not make a new game")
    attributes = getattr(game, "__dict__", None)
    if attributes:
        twin.__dict__.update(attributes)
    twin.seed, twin.steps = game.seed, 0
    return twin
