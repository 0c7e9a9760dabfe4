"""A batch in which each game has a learner in one seat and a built-in bot in the others.

This is a vector environment's bookkeeping. In NumPy it took longer than the moves and the planes.
"""

cimport libglowgrid as c
cimport numpy as cnp
from libc.stdint cimport INT64_MAX, UINT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from glowgrid._core.arguments cimport choice, whole_number
from glowgrid._core.arrays cimport data, one_each, output, truth_values
from glowgrid._core.batch_chooser cimport Chooser
from glowgrid._core.batch_store cimport WRITER, BatchStore, check
from glowgrid._core.game cimport AnyState

import numpy as np

from glowgrid._core.errors import IllegalMove
from glowgrid._core.names import ON_ILLEGAL, REWARDS

cnp.import_array()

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


cdef class Seats:
    cdef BatchStore batch
    cdef Chooser bot
    cdef Py_ssize_t games, width, known  # `width` actions a game, each below `known`
    cdef int fixed_seat, reward_kind, on_illegal
    cdef int64_t most_steps
    cdef list arrays
    cdef Slot *slots
    cdef uint64_t *seeds
    # The rest is room for one call.
    cdef float *points
    cdef uint8_t *actions
    cdef uint8_t *marks
    cdef uint8_t *moving
    cdef uint8_t *masks

    def __cinit__(self, BatchStore batch not None, recipe, seat, rewards, illegal, most_steps):
        """With no `seat`, it rotates."""
        batch.claim(WRITER)  # which proves that it is initialised
        batch.users -= WRITER
        self.batch, self.bot, self.games, self.arrays = batch, Chooser(recipe), batch.games, []
        self.width = 1 if batch.is_zbot else batch.players
        self.known = batch.known_actions
        self.fixed_seat = -1 if seat is None else whole_number(seat, "seat", 0, batch.players - 1)
        self.reward_kind = choice(rewards, "rewards", REWARDS)
        self.on_illegal = choice(illegal, "illegal", (*ON_ILLEGAL, "forfeit"))
        self.most_steps = INT64_MAX if most_steps is None else most_steps
        self.slots, self.seeds = <Slot *>self.room(sizeof(Slot)), <uint64_t *>self.room(8)
        self.points = <float *>self.room(batch.players * sizeof(float))
        self.actions, self.marks = self.room(self.width), self.room(self.width)
        self.moving, self.masks = self.room(1), self.room(self.width * self.known)

    cdef uint8_t *room(self, size_t bytes_a_game) except NULL:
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

    def sow(self, mask, seeds):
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
                self.use_seeds(picked)
                if not self.batch.is_zbot:
                    return True
                self.await_turns(picked)
                c.gg_batch_read(self.batch.lanes, c.GG_FIELD_OVER, self.marks)
                left, attempts = keep_where(picked, self.marks, self.games), attempts - 1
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
        cdef c.gg_status status
        self.batch.claim(WRITER)
        try:
            status = self.move(<int64_t *>own.data, data(illegal))
            if not status:
                if self.batch.is_zbot:
                    self.await_turns(self.moving)
                self.settle(data(illegal), data(terminated), data(truncated),
                            <double *>rewards.data, <double *>outcomes.data)
                return rewards, terminated, truncated, illegal, outcomes
            shape = [self.games] if self.batch.is_zbot else [self.games, self.width]
            refused = np.frombuffer(self.actions[:self.games * self.width], np.uint8).reshape(shape)
        finally:
            self.batch.users -= WRITER
        self.batch.copy().step(refused, mask=~self.done, illegal="raise")  # it says what is wrong
        check(status)

    cdef cnp.ndarray checked(self, actions):
        cdef cnp.ndarray given = np.asarray(actions)
        if not cnp.PyArray_ISINTEGER(given):
            raise TypeError(f"actions must hold whole numbers, not {given.dtype}")
        cdef cnp.ndarray own = np.array(given, np.int64, order="C")
        if cnp.PyArray_NDIM(own) != 1 or cnp.PyArray_DIM(own, 0) != self.games:
            raise ValueError(f"actions must have shape ({self.games},), not {(<object>own).shape}")
        cdef Py_ssize_t i
        for i in range(self.games):
            if (<uint64_t *>own.data)[i] >= <uint64_t>self.known:
                error = IllegalMove(
                    f"game {i}: {given[i]} is out of range; actions here are 0 to {self.known - 1}"
                )
                error.index = i
                raise error
        return own

    cdef inline Py_ssize_t place(self, Py_ssize_t game) noexcept:
        """Where a learner's action lies among all of them."""
        return game * self.width + (self.slots[game].seat if self.width > 1 else 0)

    cdef c.gg_status move(self, const int64_t *own, uint8_t *illegal) except -1:
        """Plays the learners' actions, and in Maze the bot's with them."""
        cdef c.gg_batch *lanes = self.batch.lanes
        cdef Py_ssize_t i
        memset(self.marks, True, self.games * self.width)
        for i in range(self.games):
            self.moving[i] = not self.slots[i].done
            self.actions[self.place(i)], self.marks[self.place(i)] = own[i], False
        if not self.batch.is_zbot:
            self.bot.choose(lanes, self.seeds, self.marks, self.actions)
        memset(illegal, False, self.games)
        if self.on_illegal == FORFEIT:
            if self.batch.is_zbot:
                c.gg_zbot_batch_validate(lanes, self.actions, self.marks, NULL, NULL, NULL)
            else:
                c.gg_maze_batch_validate(lanes, self.actions, self.marks)
            for i in range(self.games):
                illegal[i] = self.moving[i] and not self.marks[self.place(i)]
                self.moving[i] -= illegal[i]

        cdef c.gg_step_options options = masked_step(self.moving)
        cdef c.gg_status status
        options.rewards = self.points
        if self.on_illegal == REPLACE:
            options.played, options.replaced = self.actions, self.marks
        with nogil:
            status = c.gg_batch_step(lanes, self.actions, &options, NULL)
        for i in range(self.games if self.on_illegal == REPLACE else 0):
            illegal[i] = self.marks[self.place(i)]
        if not status and not self.batch.is_zbot:
            self.use_seeds(self.moving)
        return status

    cdef int await_turns(self, const uint8_t *picked) except -1:
        """Lets the bot race until it is each learner's turn."""
        cdef c.gg_batch *lanes = self.batch.lanes
        cdef uint8_t *waiting = self.masks
        cdef int8_t *movers = <int8_t *>self.marks
        cdef c.gg_step_options options = masked_step(waiting)
        cdef const Slot *slots = self.slots
        cdef Py_ssize_t i, games = self.games
        memcpy(waiting, picked, games)
        while True:
            c.gg_batch_read(lanes, c.GG_FIELD_TO_MOVE, movers)
            for i in range(games):
                movers[i] = (movers[i] >= 0) & (movers[i] != slots[i].seat)
            if not keep_where(waiting, self.marks, games):
                return 0
            self.bot.choose(lanes, self.seeds, waiting, self.actions)
            with nogil:
                c.gg_batch_step(lanes, self.actions, &options, NULL)
            self.use_seeds(waiting)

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
                truncated[i] = ends[i] == c.GG_END_IDLE or ends[i] == c.GG_END_ROUNDS
                terminated[i], outcomes[i] = not truncated[i], self.outcome(i)
            if self.reward_kind == c.GG_REWARD_OUTCOME:
                rewards[i] = outcomes[i]
            slot.stopped = terminated[i] | truncated[i]
            slot.steps += 1
            truncated[i] |= slot.steps >= self.most_steps
            slot.done = terminated[i] | truncated[i]

    cdef double outcome(self, Py_ssize_t game) noexcept:
        cdef AnyState state
        cdef unsigned winners, own = 1 << self.slots[game].seat
        self.batch.get_game(game, &state)
        if self.batch.is_zbot:
            winners = c.gg_zbot_winners(&state.zbot)
        else:
            winners = c.gg_maze_winners(&state.maze)
        return 1 if winners == own else 0 if winners & own or not winners else -1

    def legal(self):
        """Each learner's mask. It is all ones once the game has stopped."""
        cdef cnp.ndarray legal = output(None, "", (self.games, self.known), cnp.NPY_INT8)
        cdef uint8_t *masks = data(legal) if self.batch.is_zbot else self.masks
        cdef Py_ssize_t i
        self.batch.claim(WRITER)  # of the room
        with nogil:
            c.gg_batch_legal_mask(self.batch.lanes, masks)
        for i in range(self.games):
            if self.slots[i].stopped:
                memset(legal.data + i * self.known, True, self.known)
            elif self.width > 1:
                memcpy(legal.data + i * c.GG_MAZE_ACTIONS,
                       masks + self.place(i) * c.GG_MAZE_ACTIONS, c.GG_MAZE_ACTIONS)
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


cdef Py_ssize_t keep_where(uint8_t *flags, const uint8_t *mask, Py_ssize_t count) noexcept:
    """Returns how many are left."""
    cdef Py_ssize_t i
    cdef unsigned left = 0
    for i in range(count):
        flags[i] &= mask[i]
        left += flags[i]
    return left
