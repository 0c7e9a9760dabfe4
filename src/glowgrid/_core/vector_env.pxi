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


cdef class VectorEnvCore:
    """With no `seat`, the learner's rotates.

    A batch of one may have a `listener`, which is told `_on_deal(seed)` and `_on_move(actions)`.
    With no `recipe`, it is also asked `_opponent_action(player)`, which uses up no seed.
    """

    cdef BatchStore batch
    cdef BotCore bot
    cdef object listener
    cdef bint simultaneous
    cdef Py_ssize_t games, width, known  # `width` actions a game, each below `known`
    cdef int fixed_seat, reward_kind, on_illegal
    cdef int64_t most_steps
    cdef list arrays
    cdef Slot *slots
    cdef uint64_t *seeds
    # The rest is scratch space for one call.
    cdef float *points
    cdef uint8_t *actions
    cdef uint8_t *marks
    cdef uint8_t *moving
    cdef uint8_t *masks

    def __cinit__(self, BatchStore batch not None, recipe, seat, rewards, illegal, most_steps,
                  listener=None):
        batch.check_initialised()
        if (listener is not None or recipe is None) and batch.games != 1:
            raise ValueError("only a batch of one can have a listener")
        self.batch, self.games, self.listener, self.arrays = batch, batch.games, listener, []
        self.bot = None if recipe is None else BotCore(recipe, 0)
        self.simultaneous, self.known = batch.rules.simultaneous, batch.rules.play_actions
        self.width = batch.players if self.simultaneous else 1
        self.fixed_seat = -1 if seat is None else whole_number(seat, "seat", 0, batch.players - 1)
        self.reward_kind = choice(rewards, "rewards", REWARDS)
        self.on_illegal = choice(illegal, "illegal", (*names.ON_ILLEGAL, "forfeit"))
        self.most_steps = INT64_MAX if most_steps is None else most_steps
        self.slots = <Slot *>self.allocate(sizeof(Slot))
        self.seeds = <uint64_t *>self.allocate(sizeof(uint64_t))
        self.points = <float *>self.allocate(batch.players * sizeof(float))
        self.actions, self.marks = self.allocate(self.width), self.allocate(self.width)
        self.moving, self.masks = self.allocate(1), self.allocate(self.width * self.known)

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
                self.seeds[i] = (<uint64_t *>given.data)[i]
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
                    if self.fixed_seat < 0:
                        seat = (self.slots[i].seat + 1) % self.batch.players
                    self.slots[i] = Slot(0, seat, False, False)
                    picked[i], left = True, left + 1
            while left and attempts > 0:
                with nogil:
                    c.gg_batch_deal(self.batch.lanes, picked, self.seeds)
                if self.listener is not None:
                    self.listener._on_deal(self.seeds[0])
                self.use_seeds(picked)
                if self.simultaneous:
                    return True
                self.await_turns(picked)
                c.gg_batch_read(self.batch.lanes, c.GG_FIELD_OVER, self.marks)
                left = engine.gg_keep_flags(picked, self.marks, True, self.games)
                attempts -= 1
            return not left
        finally:
            self.batch.users -= WRITER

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
            if not self.simultaneous:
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
        memset(illegal, False, self.games)
        if self.on_illegal == FORFEIT:
            engine.gg_batch_validate(self.batch.rules, self.batch.lanes, self.actions, self.marks,
                                     NULL, NULL, NULL)
            for i in range(self.games):
                illegal[i] = self.moving[i] and not self.marks[self.place(i)]
                self.moving[i] -= illegal[i]
        if self.simultaneous:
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
            illegal[i] = self.marks[self.place(i)]
        if self.simultaneous and self.bot is not None:
            self.use_seeds(self.moving)
        return 0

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
        cdef engine.any_game game
        if self.bot is not None:
            return self.bot.choose_in_batch(self.batch.lanes, self.seeds, wanted, self.actions)
        self.batch.get_game(0, &game)
        for player in players_in(self.batch.rules.summary(&game).acting if moving[0] else 0):
            if player != self.slots[0].seat:
                action = self.listener._opponent_action(player)
                action = whole_number(action, "the opponent's action", 0, self.known - 1)
                self.actions[player if self.simultaneous else 0] = action
        return 0

    cdef int step(self, const c.gg_step_options *options) except -1:
        cdef size_t culprit
        cdef c.gg_status status
        with nogil:
            status = c.gg_batch_step(self.batch.lanes, self.actions, options, &culprit)
        if status:
            raise self.batch.refusal(culprit, self.actions_of(culprit))
        if self.listener is not None and options.mask[0]:
            self.listener._on_move(self.actions_of(0))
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
                truncated[i] = engine.end_is_cut_short(ends[i])
                terminated[i], outcomes[i] = not truncated[i], self.outcome(i)
            if self.reward_kind == c.GG_REWARD_OUTCOME:
                rewards[i] = outcomes[i]
            slot.stopped = terminated[i] | truncated[i]
            slot.steps += 1
            truncated[i] |= slot.steps >= self.most_steps
            slot.done = terminated[i] | truncated[i]

    cdef double outcome(self, Py_ssize_t game) noexcept:
        cdef engine.any_game state
        self.batch.get_game(game, &state)
        return engine.outcome_reward(self.batch.rules.winners(&state), self.slots[game].seat)

    def legal(self):
        """Each learner's mask. It is all ones once the game has stopped."""
        cdef cnp.ndarray legal = output(None, "", (self.games, self.known), cnp.NPY_INT8)
        cdef uint8_t *masks = self.masks if self.simultaneous else data(legal)
        cdef Py_ssize_t i
        self.batch.claim(WRITER)  # of the scratch space
        with nogil:
            c.gg_batch_legal_mask(self.batch.lanes, masks)
        for i in range(self.games):
            if self.slots[i].stopped:
                memset(legal.data + i * self.known, True, self.known)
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
