# A batch in which each game has a learner in one seat and an opponent in the others.
#
# This is the environments' bookkeeping. In NumPy it took longer than the moves and the planes.

# Leads from the seed of one deal or bot's move to the next. It is 2**64 over the golden ratio, so
# that slots whose seeds are neighbours stay apart for billions of moves.
cdef uint64_t STRIDE = 0x9E3779B97F4A7C15ULL
SEED_STRIDE = STRIDE

cdef enum:
    RAISE
    REPLACE
    FORFEIT

cdef struct Slot:
    int64_t steps
    uint8_t seat
    uint8_t done
    uint8_t stopped  # done, and not just by the count of steps


cpdef Py_ssize_t board_for(uint64_t seed, Py_ssize_t boards) except -1:
    """Which of the given boards a deal takes. The product keeps it apart from the seat."""
    return (seed * STRIDE >> 32) % <uint64_t>boards


cdef class VectorEnvCore:
    """With no `seat`, the learner's rotates. Deals come from `boards`, if that is a batch.

    `opponent` is a built-in bot's recipe, or a function of a batch and its players, which uses up
    no seed. With None the learners play each other: every seat of a game is then a slot, with its
    own copy of that game.

    A batch of one may have `listeners`, which are `on_deal(seed)` and `on_move(actions)`.
    """

    cdef BatchStore batch, boards
    cdef BotCore bot
    cdef object on_deal, on_move, opponent
    cdef bint simultaneous, self_play
    cdef Py_ssize_t games, width, known  # `width` actions a game, each below `known`
    cdef int fixed_seat, reward_kind, on_illegal
    cdef int64_t most_steps
    cdef list arrays
    cdef Slot *slots
    cdef uint64_t *seeds
    # The rest is scratch space for one call.
    cdef float *points
    cdef uint8_t *actions
    cdef cnp.ndarray action_array  # the same memory
    cdef uint8_t *marks
    cdef uint8_t *moving
    cdef uint8_t *masks
    cdef int8_t *movers

    def __cinit__(self, BatchStore batch not None, opponent, seat, rewards, illegal, most_steps,
                  BatchStore boards=None, tuple listeners=None):
        batch.check_initialised()
        if listeners is not None:
            if batch.games != 1:
                raise ValueError("only a batch of one can have listeners")
            self.on_deal, self.on_move = listeners
        if opponent is None and batch.games % batch.players:
            raise ValueError(
                f"in self-play each seat is an environment, so num_envs must be a multiple of "
                f"{batch.players}, not {batch.games:,}"
            )
        if boards is not None and (boards.rules != batch.rules or not boards.games):
            raise ValueError("the boards must be some games of the batch's kind")
        self.opponent, self.self_play = opponent, opponent is None
        self.boards = None if boards is None else boards.take(slice(None))
        self.batch, self.games, self.arrays = batch, batch.games, []
        self.bot = BotCore(opponent, 0) if isinstance(opponent, tuple) else None
        self.simultaneous, self.known = batch.rules.simultaneous, batch.rules.play_actions
        self.width = batch.players if self.simultaneous else 1
        self.fixed_seat = -1 if seat is None else whole_number(seat, "seat", 0, batch.players - 1)
        self.reward_kind = choice(rewards, "rewards", REWARDS)
        self.on_illegal = choice(illegal, "illegal", (*names.ON_ILLEGAL, "forfeit"))
        self.most_steps = INT64_MAX if most_steps is None else most_steps
        self.slots = <Slot *>self.allocate(sizeof(Slot))
        self.seeds = <uint64_t *>self.allocate(sizeof(uint64_t))
        self.points = <float *>self.allocate(batch.players * sizeof(float))
        self.actions = self.allocate(self.width)
        self.action_array = self.arrays[-1]
        self.marks = self.allocate(self.width)
        self.moving, self.masks = self.allocate(1), self.allocate(self.width * self.known)
        self.movers = <int8_t *>self.allocate(1)

    cdef uint8_t *allocate(self, size_t bytes_a_game) except NULL:
        self.arrays.append(np.zeros(self.games * bytes_a_game + 1, np.uint8))
        return data(self.arrays[-1])

    cdef cnp.ndarray column(self, int type_number):
        return output(None, "", (self.games,), type_number)

    @property
    def players(self):
        """Each learner's seat."""
        cdef cnp.ndarray seats = self.column(cnp.NPY_INT64)
        cdef Py_ssize_t i
        for i in range(self.games):
            (<int64_t *>seats.data)[i] = self.slots[i].seat
        return seats

    @property
    def done(self):
        cdef cnp.ndarray done = self.column(cnp.NPY_BOOL)
        cdef Py_ssize_t i
        for i in range(self.games):
            done.data[i] = self.slots[i].done
        return done

    def seed(self, mask, seeds):
        """Seeds the next deal, which will move a rotating seat on to `seed % players`."""
        cdef cnp.ndarray picked = truth_values(mask, self.games)
        cdef cnp.ndarray given = one_each(seeds, "seeds", self.games, UINT64_MAX)
        cdef uint64_t players = self.batch.players
        cdef Py_ssize_t i
        for i in range(self.games):
            if picked.data[i]:
                self.seeds[i] = (<uint64_t *>given.data)[i - self.self_play * (i % players)]
                self.slots[i].seat = (self.seeds[i] % players + players - 1) % players

    def deal(self, mask, int attempts):
        """Begins new games, and returns whether every learner has a turn in its own."""
        cdef cnp.ndarray own_mask = truth_values(mask, self.games)
        cdef uint8_t *picked = data(own_mask)
        cdef Py_ssize_t i, left = 0
        cdef int seat = self.fixed_seat
        self.batch.claim(WRITER)
        try:
            for i in range(self.games):
                if picked[i]:
                    if self.self_play:
                        seat = i % self.batch.players
                    elif self.fixed_seat < 0:
                        seat = (self.slots[i].seat + 1) % self.batch.players
                    self.slots[i] = Slot(0, seat, False, False)
                    picked[i], left = True, left + 1
            while left and attempts > 0:
                self.deal_games(picked)
                if self.on_deal is not None:
                    self.on_deal(self.seeds[0])
                self.use_seeds(picked)
                if self.simultaneous or self.self_play:
                    return True
                self.await_turns(picked)
                c.gg_batch_read(self.batch.lanes, c.GG_FIELD_OVER, self.marks)
                left = engine.gg_keep_flags(picked, self.marks, True, self.games)
                attempts -= 1
            return not left
        finally:
            self.batch.users -= WRITER

    cdef int deal_games(self, const uint8_t *picked) except -1:
        cdef engine.any_game game
        cdef Py_ssize_t i
        if self.boards is None:
            with nogil:
                c.gg_batch_deal(self.batch.lanes, picked, self.seeds)
            return 0
        for i in range(self.games):
            if picked[i]:
                self.boards.get_game(board_for(self.seeds[i], self.boards.games), &game)
                check(engine.gg_batch_set(self.batch.rules, self.batch.lanes, i, &game))
        return 0

    def play(self, actions):
        """A step of each game that is not done: rewards, terminated, truncated, illegal, outcome.

        If it refuses the actions, nothing has changed.
        """
        cdef cnp.ndarray own = self.checked(actions), illegal = self.column(cnp.NPY_BOOL)
        cdef cnp.ndarray rewards = self.column(cnp.NPY_FLOAT64), outcomes = np.zeros(self.games)
        cdef cnp.ndarray terminated = self.column(cnp.NPY_BOOL)
        cdef cnp.ndarray truncated = self.column(cnp.NPY_BOOL)
        self.batch.claim(WRITER)
        try:
            self.move(<int64_t *>own.data, data(illegal))
            if not (self.simultaneous or self.self_play):
                self.await_turns(self.moving)
            self.settle(data(illegal), data(terminated), data(truncated),
                        <double *>rewards.data, <double *>outcomes.data)
            return rewards, terminated, truncated, illegal, outcomes
        finally:
            self.batch.users -= WRITER

    cdef cnp.ndarray checked(self, actions):
        cdef cnp.ndarray given = whole_numbers(actions, "actions")
        cdef cnp.ndarray own = np.array(given, np.int64, order="C")
        check_length(own, "actions", self.games)
        cdef Py_ssize_t i
        for i in range(self.games):
            if (<uint64_t *>own.data)[i] >= <uint64_t>self.known:
                raise out_of_range(given, self.known)
        return own

    cdef inline Py_ssize_t place(self, Py_ssize_t game) noexcept:
        """Where a learner's action lies among all of them."""
        return game * self.width + (self.slots[game].seat if self.simultaneous else 0)

    cdef int move(self, const int64_t *own, uint8_t *illegal) except -1:
        """Plays the learners' actions, and where all act at once, the opponents' with them."""
        cdef Py_ssize_t i
        for i in range(self.games):
            self.moving[i], self.actions[self.place(i)] = not self.slots[i].done, own[i]
        if self.self_play:
            self.share_actions(own)
        memset(illegal, False, self.games)
        if self.on_illegal == FORFEIT:
            engine.gg_batch_validate(self.batch.rules, self.batch.lanes, self.actions, self.marks,
                                     NULL, NULL, NULL)
            for i in range(self.games):
                illegal[i] = self.moving[i] and not self.marks[self.place(i)]
                self.moving[i] -= illegal[i]
        if self.simultaneous and not self.self_play:
            memset(self.marks, True, self.games * self.width)
            for i in range(self.games):
                self.marks[self.place(i)] = False
            self.ask_opponents(self.moving, self.marks)

        cdef c.gg_step_options options = masked_step(self.moving)
        options.rewards = self.points
        if self.on_illegal == REPLACE:
            options.played, options.replaced = self.actions, self.marks
        self.step(&options)
        for i in range(self.games if self.on_illegal == REPLACE else 0):
            illegal[i] = self.marks[self.place(i)] and not self.is_waiting(i)
        if self.simultaneous and self.bot is not None:
            self.use_seeds(self.moving)
        return 0

    cdef void read_movers(self) noexcept:
        if not self.simultaneous:
            c.gg_batch_read(self.batch.lanes, c.GG_FIELD_TO_MOVE, self.movers)

    cdef inline bint is_waiting(self, Py_ssize_t i) noexcept:
        """Whether it is another learner's turn, as of `read_movers`."""
        return self.self_play and not self.simultaneous and self.movers[i] != self.slots[i].seat

    cdef void share_actions(self, const int64_t *own) noexcept:
        """Gives each copy of a game the actions of the seats that act in it."""
        cdef Py_ssize_t i, k, first
        self.read_movers()
        for i in range(self.games):
            first = i - i % self.batch.players + max(0, self.movers[i])
            for k in range(self.width):
                self.actions[i * self.width + k] = own[first + k]

    cdef int await_turns(self, const uint8_t *picked) except -1:
        """Lets the opponents move until it is each learner's turn."""
        cdef uint8_t *waiting = self.masks
        cdef int8_t *movers = <int8_t *>self.marks
        cdef c.gg_step_options options = masked_step(waiting)
        cdef const Slot *slots = self.slots
        cdef Py_ssize_t i, games = self.games
        memcpy(waiting, picked, games)
        while True:
            c.gg_batch_read(self.batch.lanes, c.GG_FIELD_TO_MOVE, movers)
            for i in range(games):
                movers[i] = (movers[i] >= 0) & (movers[i] != slots[i].seat)
            if not engine.gg_keep_flags(waiting, self.marks, True, games):
                return 0
            self.ask_opponents(waiting, waiting)
            self.step(&options)
            if self.bot is not None:
                self.use_seeds(waiting)

    cdef int ask_opponents(self, const uint8_t *moving, const uint8_t *wanted) except -1:
        """`moving` marks the games that will move, and `wanted` is shaped like the actions."""
        if self.bot is not None:
            return self.bot.choose_in_batch(self.batch.lanes, self.seeds, wanted, self.actions)
        asked = np.frombuffer(wanted[:self.games * self.width], bool).reshape(self.games, -1)
        cdef cnp.ndarray slots, seats
        slots, seats = np.nonzero(asked & np.frombuffer(moving[:self.games], bool)[:, None])
        slots, seats = slots.copy(), seats.astype(np.int64)
        cdef Py_ssize_t count = len(slots)
        if not count:
            return 0
        places = slots * self.width + seats
        if not self.simultaneous:
            self.read_movers()
            seats += np.frombuffer((<char *>self.movers)[:self.games], np.int8)[slots]
        cdef c.gg_batch *lanes
        check(c.gg_batch_take(self.batch.lanes, <size_t *>slots.data, count, &lanes))
        self.action_array[places] = ask_users_bot(self.opponent, self.batch.sibling(lanes), seats)
        return 0

    cdef int step(self, const c.gg_step_options *options) except -1:
        cdef size_t culprit
        cdef c.gg_status status
        with nogil:
            status = c.gg_batch_step(self.batch.lanes, self.actions, options, &culprit)
        if status:
            raise self.batch.refusal(culprit, self.actions_of(culprit))
        if self.on_move is not None and options.mask[0]:
            self.on_move(self.actions_of(0))
        return 0

    cdef object actions_of(self, Py_ssize_t game):
        """As a single game's `play` takes them."""
        actions = list(self.actions[game * self.width:(game + 1) * self.width])
        return actions if self.simultaneous else actions[0]

    cdef void use_seeds(self, const uint8_t *picked) noexcept:
        cdef uint64_t *seeds = self.seeds
        cdef uint64_t stride = STRIDE
        cdef Py_ssize_t i
        for i in range(self.games):
            seeds[i] += stride * picked[i]

    cdef void settle(self, const uint8_t *illegal, uint8_t *terminated, uint8_t *truncated,
                     double *rewards, double *outcomes) noexcept:
        cdef uint8_t *ends = self.marks
        cdef Slot *slot
        cdef unsigned winners
        cdef bint is_paid
        cdef Py_ssize_t i
        c.gg_batch_read(self.batch.lanes, c.GG_FIELD_END, ends)
        for i in range(self.games):
            slot = &self.slots[i]
            terminated[i] = truncated[i] = False
            rewards[i] = self.points[i * self.batch.players + slot.seat]
            if slot.done:
                continue
            if illegal[i] and self.on_illegal == FORFEIT:
                terminated[i], outcomes[i], rewards[i] = True, -1, -1
            elif ends[i]:
                winners = self.winners(i)
                # A learner values what would follow a truncation, and would add that to the result.
                is_paid = winners != 0 and self.reward_kind == c.GG_REWARD_OUTCOME
                truncated[i] = engine.end_is_cut_short(ends[i]) and not is_paid
                terminated[i] = not truncated[i]
                outcomes[i] = engine.outcome_reward(winners, slot.seat)
            if self.reward_kind == c.GG_REWARD_OUTCOME:
                rewards[i] = outcomes[i]
            slot.stopped = terminated[i] | truncated[i]
            slot.steps += 1
            truncated[i] |= slot.steps >= self.most_steps
            slot.done = terminated[i] | truncated[i]

    cdef unsigned winners(self, Py_ssize_t game) noexcept:
        cdef engine.any_game state
        self.batch.get_game(game, &state)
        return self.batch.rules.winners(&state)

    def legal(self):
        """Each learner's mask. It is all ones once the game has stopped, and has only action 0
        while it is another learner's turn.
        """
        cdef cnp.ndarray legal = output(None, "", (self.games, self.known), cnp.NPY_INT8)
        cdef uint8_t *masks = self.masks if self.simultaneous else data(legal)
        cdef Py_ssize_t i
        self.batch.claim(WRITER)  # of the scratch space
        with nogil:
            c.gg_batch_legal_mask(self.batch.lanes, masks)
        if self.self_play:
            self.read_movers()
        for i in range(self.games):
            if self.slots[i].stopped:
                memset(legal.data + i * self.known, True, self.known)
            elif self.is_waiting(i):
                memset(legal.data + i * self.known, False, self.known)
                legal.data[i * self.known] = True
            elif self.simultaneous:
                memcpy(legal.data + i * self.known, masks + self.place(i) * self.known, self.known)
        self.batch.users -= WRITER
        return legal

    def dump(self):
        """Rows of the seed, the steps so far, the seat, and whether it is done and has stopped."""
        cdef Py_ssize_t i
        return [
            (self.seeds[i], self.slots[i].steps, self.slots[i].seat, self.slots[i].done,
             self.slots[i].stopped) for i in range(self.games)
        ]

    def load(self, rows):
        cdef Py_ssize_t i
        if len(rows) != self.games:
            raise ValueError(f"there are {len(rows):,} seats for {self.games:,} games")
        for i, (seed, steps, seat, done, stopped) in zip(range(self.games), rows):
            self.seeds[i] = whole_number(seed, "seed", 0, UINT64_MAX)
            seat = whole_number(seat, "seat", 0, self.batch.players - 1)
            steps = whole_number(steps, "steps", 0, INT64_MAX // 2)
            self.slots[i] = Slot(steps, seat, bool(done), bool(stopped))


cdef c.gg_step_options masked_step(const uint8_t *mask) noexcept:
    cdef c.gg_step_options options
    c.gg_step_defaults(&options, sizeof(options))
    options.mask = mask
    return options
