# Owns a C batch, and moves games in and out of it.
#
# Every call claims the batch first, because it runs without the GIL.

cdef enum:
    READER = 1
    WRITER = -1


cdef class BatchStore:
    cdef c.gg_batch *lanes
    cdef int users  # the number of readers, or WRITER
    cdef GameType game_type
    cdef const engine.gg_game_type *rules
    cdef engine.any_game new_game  # holds the options
    cdef Py_ssize_t games
    cdef readonly int players
    cdef readonly object seed, threads
    cdef readonly str kernel
    cdef int autoreset_mode, reward_kind, replaces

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
            0 if autoreset is None else choice(autoreset, "autoreset", names.AUTORESETS),
            choice(rewards, "rewards", REWARDS),
            choice(illegal, "illegal", names.ON_ILLEGAL),
        )
        cdef const engine.gg_game_type *rules = new_game.rules()
        cdef engine.any_options rule_options
        cdef c.gg_batch *lanes
        cdef c.gg_status status
        rules.options_of(new_game.state, &rule_options)
        with nogil:
            status = engine.gg_batch_new(rules, count, &rule_options, &options, &lanes)
        if status == c.GG_NO_MEMORY:
            raise MemoryError(f"no room for a batch of {count:,} games")
        check(status)
        self.adopt(lanes, new_game.game_type)
        self.threads, self.kernel = threads, kernel
        self.autoreset_mode, self.reward_kind, self.replaces = modes

    cdef int adopt(self, c.gg_batch *lanes, GameType game_type) except -1:
        if self.lanes:
            c.gg_batch_free(lanes)
            raise RuntimeError("a batch is initialised only once; use reset")
        self.lanes, self.game_type, self.rules = lanes, game_type, game_type.rules
        engine.gg_batch_new_game(lanes, &self.new_game)
        self.players = self.rules.summary(&self.new_game).players
        self.games, self.seed = c.gg_batch_size(lanes), c.gg_batch_seed(lanes)
        return 0

    cdef BatchStore sibling(self, c.gg_batch *lanes):
        """A batch with this one's class and settings, which takes over `lanes`."""
        cdef BatchStore twin
        try:
            twin = <BatchStore?>type(self).__new__(type(self))
        except BaseException:
            c.gg_batch_free(lanes)
            raise
        twin.adopt(lanes, self.game_type)
        twin.threads, twin.kernel = self.threads, self.kernel
        twin.autoreset_mode, twin.reward_kind = self.autoreset_mode, self.reward_kind
        twin.replaces = self.replaces
        if getattr(self, "__dict__", None):
            twin.__dict__.update(self.__dict__)
        return twin

    cdef inline int check_initialised(self) except -1:
        if not self.lanes:
            raise ValueError("the batch was never initialised")
        return 0

    cdef int claim(self, int share) except -1:
        """Lets in any number of readers, or one writer. The GIL guards the count."""
        self.check_initialised()
        if self.users == WRITER or (self.users and share == WRITER):
            raise RuntimeError("another thread is using this batch; give each thread its own")
        self.users += share
        return 0

    cdef c.gg_status get_game(self, size_t slot, void *game) noexcept:
        return engine.gg_batch_get(self.rules, self.lanes, slot, game)

    cdef void *state_of(self, object game) except NULL:
        """The struct of a game, which must be of the batch's kind."""
        if not isinstance(game, GameCore) or (<GameCore>game).game_type is not self.game_type:
            kind = self.game_type.core_class.__name__.removesuffix("Core")
            raise TypeError(f"this batch holds {kind} games, not {type(game).__name__}")
        return (<GameCore>game).state

    cdef object other_options(self, dict theirs):
        cdef engine.any_options options
        self.rules.options_of(&self.new_game, &options)
        differences = [
            f"{name} is {theirs[name]}, but the batch has {ours}"
            for name, ours in self.game_type.keywords(&options, False).items()
            if theirs[name] != ours
        ]
        return ValueError("; ".join(differences))

    cdef object refusal(self, size_t slot, action):
        """Plays the action in a single game, which knows how to say what is wrong."""
        cdef GameCore game = self.game_type.core_class()
        self.get_game(slot, game.state)
        try:
            game.play(action)
        except IllegalMove as cause:
            return illegal_in_batch(slot, cause)
        return RuntimeError(f"the kernel refused a legal action in {game.pack().hex()}: {action}")

    def __len__(self):
        return self.games

    @property
    def options(self):
        """The rule options, as keyword arguments."""
        self.check_initialised()
        return self.game_type.keywords_of(&self.new_game)

    @property
    def settings(self):
        """`autoreset`, `rewards`, `illegal` and `threads`, as keyword arguments."""
        return {
            "autoreset": names.AUTORESETS[self.autoreset_mode] if self.autoreset_mode else None,
            "rewards": REWARDS[self.reward_kind],
            "illegal": names.ON_ILLEGAL[self.replaces],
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
        return self.sibling(lanes)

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
        return self.sibling(lanes)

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
            raise self.other_options(batch.options)
        check(status)

    def _transform(self, k):
        cdef int action, symmetry = whole_number(k, "k", 0, c.GG_SYMMETRIES - 1)
        cdef c.gg_batch *lanes
        cdef c.gg_status status
        self.claim(READER)
        with nogil:
            status = c.gg_batch_transform(self.lanes, symmetry, &lanes)
        self.users -= READER
        check(status)
        known = range(self.rules.play_actions)
        actions = [self.rules.transform_action(action, symmetry) for action in known]
        return self.sibling(lanes), actions

    def _get(self, size_t slot, GameCore game not None):
        """Overwrites a new game."""
        self.claim(READER)
        try:
            check(self.get_game(slot, self.state_of(game)))
        finally:
            self.users -= READER

    def _dump(self):
        """The seed, the deals as little-endian bytes, and every game packed, end to end."""
        cdef engine.any_game game
        cdef uint8_t[c.GG_MAX_PACKED] sample
        cdef size_t slot, size
        cdef bytearray packed
        cdef cnp.ndarray deals
        self.claim(READER)
        try:
            size = self.rules.pack(&self.new_game, sample)
            packed = bytearray(size * self.games)
            deals = output(None, "deals", (self.games,), cnp.NPY_UINT64)
            c.gg_batch_read(self.lanes, c.GG_FIELD_DEALS, deals.data)
            for slot in range(<size_t>self.games):
                self.get_game(slot, &game)
                self.rules.pack(&game, <uint8_t *><char *>packed + slot * size)
            return self.seed, deals.astype("<u8").tobytes(), bytes(packed)
        finally:
            self.users -= READER

    def _load(self, deals, bytes packed not None):
        """Fills a new batch with what _dump gave."""
        cdef engine.any_game game
        self.check_initialised()
        cdef cnp.ndarray counts = output(deals, "deals", (self.games,), cnp.NPY_UINT64)
        cdef size_t slot, size = len(packed) // max(self.games, 1)
        self.claim(WRITER)
        try:
            c.gg_batch_reseed(self.lanes, self.seed, <uint64_t *>counts.data)
            for slot in range(<size_t>self.games):
                check(self.rules.unpack(&game, <uint8_t *><char *>packed + slot * size, size))
                check(engine.gg_batch_set(self.rules, self.lanes, slot, &game))
        finally:
            self.users -= WRITER


def set_game(BatchStore batch not None, size_t slot, game):
    cdef c.gg_status status
    batch.claim(WRITER)
    try:
        status = engine.gg_batch_set(batch.rules, batch.lanes, slot, batch.state_of(game))
    finally:
        batch.users -= WRITER
    if status == c.GG_WRONG_PHASE:
        raise ValueError("a batch holds races, so shade and place the game first")
    if status == c.GG_OTHER_OPTIONS:
        raise batch.other_options(game.options)
    check(status)
