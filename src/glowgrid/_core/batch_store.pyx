"""Owns a C batch, and moves games in and out of it.

Every call claims the batch first, because it runs without the GIL.
"""

cimport libglowgrid as c
cimport numpy as cnp
from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t

from glowgrid._core.arguments cimport choice, whole_number
from glowgrid._core.arrays cimport one_each, output, own_indices, truth_values
from glowgrid._core.game cimport AnyState, GameCore
from glowgrid._core.maze cimport MazeCore
from glowgrid._core.zbot cimport ZBotCore

from glowgrid._core.names import AUTORESETS, ON_ILLEGAL, REWARDS

cnp.import_array()


cdef class BatchStore:
    def __dealloc__(self):
        c.gg_batch_free(self.lanes)

    def _create(self, GameCore new_game not None, games, uint64_t seed, threads,
                str kernel not None, autoreset, rewards, illegal):
        cdef size_t count = whole_number(games, "the size of a batch", 0, c.GG_MAX_BATCH)
        cdef bytes kernel_name = kernel.encode()
        cdef c.gg_batch_options options
        c.gg_batch_defaults(&options, sizeof(options))
        options.seed, options.kernel = seed, kernel_name
        if threads is not None:
            options.threads = threads = whole_number(threads, "threads", 1, c.GG_MAX_THREADS)
        modes = (
            0 if autoreset is None else choice(autoreset, "autoreset", AUTORESETS),
            choice(rewards, "rewards", REWARDS),
            choice(illegal, "illegal", ON_ILLEGAL),
        )
        new_game = private_copy(new_game)
        self.adopt(new_lanes(new_game, count, &options), new_game)
        self.threads, self.kernel = threads, kernel
        self.autoreset_mode, self.reward_kind, self.replaces = modes

    cdef int adopt(self, c.gg_batch *lanes, GameCore new_game) except -1:
        if self.lanes:
            c.gg_batch_free(lanes)
            raise RuntimeError("a batch is initialised only once; use reset")
        cdef AnyState *state = <AnyState *>new_game.state
        self.lanes, self.new_game, self.games = lanes, new_game, c.gg_batch_size(lanes)
        self.seed = c.gg_batch_seed(lanes)
        self.is_zbot = isinstance(new_game, ZBotCore)
        self.players = state.zbot.players if self.is_zbot else state.maze.players
        self.known_actions = c.GG_ZBOT_STEERS if self.is_zbot else c.GG_MAZE_ACTIONS
        return 0

    cdef BatchStore sibling(self, c.gg_batch *lanes, GameCore new_game):
        """A batch with this one's class and settings, which takes over `lanes`."""
        cdef BatchStore twin
        try:
            twin = <BatchStore?>type(self).__new__(type(self))
        except BaseException:
            c.gg_batch_free(lanes)
            raise
        twin.adopt(lanes, new_game)
        twin.threads, twin.kernel = self.threads, self.kernel
        twin.autoreset_mode, twin.reward_kind = self.autoreset_mode, self.reward_kind
        twin.replaces = self.replaces
        if getattr(self, "__dict__", None):
            twin.__dict__.update(self.__dict__)
        return twin

    cdef int claim(self, int share) except -1:
        """Lets in any number of readers, or one writer. The GIL guards the count."""
        if not self.lanes:
            raise ValueError("the batch was never initialised")
        if self.users == WRITER or (self.users and share == WRITER):
            raise RuntimeError("another thread is using this batch; give each thread its own")
        self.users += share
        return 0

    cdef c.gg_status get_game(self, size_t slot, void *game) noexcept nogil:
        if self.is_zbot:
            return c.gg_zbot_batch_get(self.lanes, slot, <c.gg_zbot *>game)
        return c.gg_maze_batch_get(self.lanes, slot, <c.gg_maze *>game)

    cdef c.gg_status set_game(self, size_t slot, const void *game) noexcept nogil:
        if self.is_zbot:
            return c.gg_zbot_batch_set(self.lanes, slot, <c.gg_zbot *>game)
        return c.gg_maze_batch_set(self.lanes, slot, <c.gg_maze *>game)

    def __len__(self):
        return self.games

    @property
    def options(self):
        """The rule options, as keyword arguments."""
        return self.new_game.options

    @property
    def settings(self):
        """`autoreset`, `rewards`, `illegal` and `threads`, as keyword arguments."""
        return {
            "autoreset": AUTORESETS[self.autoreset_mode] if self.autoreset_mode else None,
            "rewards": REWARDS[self.reward_kind],
            "illegal": ON_ILLEGAL[self.replaces],
            "threads": self.threads,
        }

    @property
    def nbytes(self):
        """The memory that the batch holds."""
        return c.gg_batch_bytes(self.lanes) if self.lanes else 0

    def reset(self, mask=None, *, seed=None, seeds=None):
        """Deals a new game to every slot, or to those where `mask` is True.

        With a `seed`, the set-ups begin again as in a new batch with that seed. With `seeds`,
        one for every slot, slot i gets ZBot.random(seeds[i]) this time.
        """
        cdef cnp.ndarray picked, own_seeds
        cdef const uint8_t *picks = NULL
        cdef const uint64_t *slot_seeds = NULL
        if seed is not None and seeds is not None:
            raise ValueError("give seed or seeds, not both")
        if seed is not None:
            seed = whole_number(seed, "seed", 0, UINT64_MAX)
        self.claim(WRITER)
        try:
            if mask is not None:
                picked = truth_values(mask, self.games)
                picks = <uint8_t *>picked.data
            if seeds is not None:
                own_seeds = one_each(seeds, "seeds", self.games, UINT64_MAX)
                slot_seeds = <uint64_t *>own_seeds.data
            if seed is not None:
                c.gg_batch_reseed(self.lanes, seed, NULL)
                self.seed = seed
            with nogil:
                c.gg_batch_deal(self.lanes, picks, slot_seeds)
        finally:
            self.users -= WRITER

    def copy(self):
        """An independent batch that goes on exactly as this one would."""
        cdef c.gg_batch *lanes
        cdef c.gg_status status
        self.claim(READER)
        with nogil:
            status = c.gg_batch_copy(self.lanes, &lanes)
        self.users -= READER
        check(status)
        return self.sibling(lanes, self.new_game)

    def take(self, indices):
        """A new batch of the games at `indices`: integers, which may repeat, a slice or a mask."""
        cdef cnp.ndarray slots = own_indices(indices, self.games)
        cdef size_t count = len(slots)
        cdef c.gg_batch *lanes
        cdef c.gg_status status
        self.claim(READER)
        with nogil:
            status = c.gg_batch_take(self.lanes, <size_t *>slots.data, count, &lanes)
        self.users -= READER
        check(status)
        return self.sibling(lanes, self.new_game)

    def put(self, indices, BatchStore batch not None):
        """Copies the games of `batch` to the slots at `indices`. If one repeats, the last wins."""
        cdef cnp.ndarray slots = own_indices(indices, self.games)
        cdef c.gg_status status
        if batch is self:
            batch = BatchStore.copy(self)
        batch.claim(READER)
        try:
            if len(slots) != batch.games:
                raise ValueError(f"there are {len(slots):,} indices for {batch.games:,} games")
            self.claim(WRITER)
            with nogil:
                status = c.gg_batch_put(self.lanes, <size_t *>slots.data, batch.lanes)
            self.users -= WRITER
        finally:
            batch.users -= READER
        if status == c.GG_OTHER_OPTIONS:
            raise other_options(self.options, batch.options)
        check(status)

    def _transform(self, k):
        cdef int action, symmetry = whole_number(k, "k", 0, c.GG_SYMMETRIES - 1)
        cdef c.gg_batch *lanes
        cdef c.gg_status status
        cdef GameCore new_game = private_copy(self.new_game)
        known = range(self.known_actions)
        if self.is_zbot:
            c.gg_zbot_transform(<c.gg_zbot *>new_game.state, symmetry)
            actions = [c.gg_zbot_transform_steer(action, symmetry) for action in known]
        else:
            actions = [c.gg_maze_transform_action(action, symmetry) for action in known]
        self.claim(READER)
        with nogil:
            status = c.gg_batch_transform(self.lanes, symmetry, &lanes)
        self.users -= READER
        check(status)
        return self.sibling(lanes, new_game), actions

    def _get(self, size_t slot, GameCore game not None):
        """Overwrites a new game."""
        self.claim(READER)
        try:
            check_kind(self, game)
            check(self.get_game(slot, game.state))
        finally:
            self.users -= READER

    def _set(self, size_t slot, game):
        cdef c.gg_status status
        self.claim(WRITER)
        try:
            check_kind(self, game)
            status = self.set_game(slot, (<GameCore>game).state)
        finally:
            self.users -= WRITER
        if status == c.GG_WRONG_PHASE:
            raise ValueError("a batch holds races, so shade and place the game first")
        if status == c.GG_OTHER_OPTIONS:
            raise other_options(self.options, game.options)
        check(status)

    def _dump(self):
        """The seed, the deals as little-endian bytes, and every game packed, end to end."""
        cdef GameCore game = private_copy(self.new_game)
        cdef uint8_t[c.GG_MAX_PACKED] sample
        cdef size_t slot, size = game.write_bytes(sample)
        cdef bytearray packed
        cdef cnp.ndarray deals
        self.claim(READER)
        try:
            packed = bytearray(size * self.games)
            deals = output(None, "deals", (self.games,), cnp.NPY_UINT64)
            c.gg_batch_read(self.lanes, c.GG_FIELD_DEALS, deals.data)
            for slot in range(<size_t>self.games):
                self.get_game(slot, game.state)
                game.write_bytes(<uint8_t *><char *>packed + slot * size)
            return self.seed, deals.astype("<u8").tobytes(), bytes(packed)
        finally:
            self.users -= READER

    def _load(self, deals, bytes packed not None):
        """Fills a new batch with what _dump gave."""
        cdef GameCore game = private_copy(self.new_game)
        cdef cnp.ndarray counts = output(deals, "deals", (self.games,), cnp.NPY_UINT64)
        cdef size_t slot, size = len(packed) // max(self.games, 1)
        self.claim(WRITER)
        try:
            c.gg_batch_reseed(self.lanes, self.seed, <uint64_t *>counts.data)
            for slot in range(<size_t>self.games):
                check(game.read_bytes(<uint8_t *><char *>packed + slot * size, size))
                check(self.set_game(slot, game.state))
        finally:
            self.users -= WRITER


cdef int check(c.gg_status status) except -1:
    if status:
        failure = MemoryError if status == c.GG_NO_MEMORY else ValueError
        raise failure(c.gg_status_message(status).decode())
    return 0


cdef int check_kind(BatchStore batch, game) except -1:
    if not (isinstance(game, ZBotCore) if batch.is_zbot else isinstance(game, MazeCore)):
        kind = "ZBot" if batch.is_zbot else "Maze"
        raise TypeError(f"this batch holds {kind} games, not {type(game).__name__}")
    return 0


cdef object other_options(dict ours, dict theirs):
    differences = [
        f"{name} is {theirs[name]}, but the batch has {ours[name]}"
        for name in ours
        if name != "shade" and theirs[name] != ours[name]
    ]
    return ValueError("; ".join(differences))


cdef GameCore private_copy(GameCore game):
    """Of the core's own class, so that no subclass can reach it."""
    cdef ZBotCore zbot
    cdef MazeCore maze
    if isinstance(game, ZBotCore):
        zbot = ZBotCore.__new__(ZBotCore)
        zbot.game = (<ZBotCore>game).game
        return zbot
    if not isinstance(game, MazeCore):
        raise ValueError("the batch was never initialised")
    maze = MazeCore.__new__(MazeCore)
    maze.game = (<MazeCore>game).game
    return maze


cdef c.gg_batch *new_lanes(GameCore game, size_t count, c.gg_batch_options *options) except NULL:
    cdef c.gg_batch *lanes = NULL
    cdef c.gg_status status
    cdef c.gg_zbot_options zbot
    cdef c.gg_maze_options maze
    cdef AnyState *state = <AnyState *>game.state
    if isinstance(game, ZBotCore):
        c.gg_zbot_defaults(&zbot, sizeof(zbot))
        zbot.players, zbot.shade = state.zbot.players, state.zbot.to_shade // state.zbot.players
        zbot.width, zbot.height = state.zbot.width, state.zbot.height
        zbot.corners, zbot.idle_limit = state.zbot.corners, state.zbot.idle_limit
        with nogil:
            status = c.gg_zbot_batch_new(count, &zbot, options, &lanes)
    else:
        c.gg_maze_defaults(&maze, sizeof(maze))
        maze.players, maze.clicks = state.maze.players, state.maze.clicks
        maze.round_limit, maze.guard = state.maze.round_limit, state.maze.guard
        with nogil:
            status = c.gg_maze_batch_new(count, &maze, options, &lanes)
    if status == c.GG_NO_MEMORY:
        raise MemoryError(f"no room for a batch of {count:,} games")
    check(status)
    return lanes
