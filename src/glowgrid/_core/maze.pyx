"""One game of Maze to the Middle."""

from libc.stdint cimport UINT32_MAX, uint8_t, uint16_t, uint32_t

cimport libglowgrid as c
from glowgrid._core.action_lists cimport SPARE_SLOTS, action_list
from glowgrid._core.arguments cimport (
    action_number,
    choice,
    plain_int_below,
    sequence,
    switch,
    whole_number,
)
from glowgrid._core.game cimport GameCore

from glowgrid._core.errors import BadArgument, IllegalMove, shown
from glowgrid._core.names import CLICKS, COLOURS, MAZE_ACTIONS, MAZE_SQUARES, numbered

MAX_PLAYERS = c.GG_MAZE_MAX_PLAYERS

cdef dict ACTION_NUMBERS = numbered(MAZE_ACTIONS)
cdef dict SQUARE_NUMBERS = numbered(MAZE_SQUARES)
cdef tuple NUMBERS = tuple(range(c.GG_MAZE_ACTIONS))
cdef list SPARES = [[] for _ in range(SPARE_SLOTS)]
cdef str ADVICE = "write a click such as b2+ or b2-, or a push such as b2, from a1 to e5"


cdef inline int number_of(object action) except -1:
    return action_number(action, ACTION_NUMBERS, c.GG_MAZE_ACTIONS, ADVICE)


cdef class MazeCore(GameCore):
    """The history packs a step into 32 bits, a byte per player."""

    def __cinit__(self):
        self.state, self.state_size = &self.game, sizeof(self.game)
        c.gg_maze_init(&self.game, NULL)

    def __init__(self, players=4, *, clicks="add", round_limit=100, guard=False):
        cdef c.gg_maze_options options
        c.gg_maze_defaults(&options, sizeof(options))
        options.players = whole_number(players, "players", 2, c.GG_MAZE_MAX_PLAYERS)
        options.clicks = choice(clicks, "clicks", CLICKS)
        options.round_limit = whole_number(round_limit, "round_limit", 0, c.GG_MAX_LIMIT)
        options.guard = switch(guard, "guard")
        check(c.gg_maze_init(&self.game, &options))
        self.steps = 0

    def _start(self, heights, cubes, rounds, step, clicked):
        """Moves a new game to this position. Heights, cubes and clicked may be None."""
        cdef c.gg_maze game = self.game
        cdef int player
        if heights is not None:
            set_heights(&game, heights)
        if cubes is not None:
            for player, square in enumerate(sequence(cubes, "cubes", game.players, game.players)):
                game.cubes[player] = square_number(square, "cubes")
        if clicked is not None:
            set_clicked(&game, clicked)
        game.round = whole_number(rounds, "round", 0, UINT32_MAX)
        game.phase = c.GG_PHASE_CLICK + choice(step, "step", ("click", "push"))
        check(c.gg_maze_start(&game))
        self.game = game
        self.steps = 0

    cdef int phase_number(self) noexcept:
        return self.game.phase

    cdef int end_number(self) noexcept:
        return self.game.end

    cdef unsigned winner_bits(self) noexcept:
        return c.gg_maze_winners(&self.game)

    cdef void apply(self, uint32_t step) noexcept:
        play_step(&self.game, step)

    cdef uint32_t random_step(self, c.gg_stream *stream) noexcept:
        cdef uint32_t step = 0
        cdef int player
        for player in range(self.game.players):
            step |= c.gg_maze_random_action(&self.game, player, stream) << 8 * player
        return step

    cdef object step_actions(self, uint32_t step):
        cdef int player
        return tuple([step >> 8 * player & 255 for player in range(self.game.players)])

    cdef size_t write_bytes(self, uint8_t *data) noexcept:
        return c.gg_maze_pack(&self.game, data)

    cdef c.gg_status read_bytes(self, const uint8_t *data, size_t length) noexcept:
        return c.gg_maze_unpack(&self.game, data, length)

    def legal_actions(self, player=None):
        """The numbers of the actions that a player may choose now, in rising order."""
        cdef uint16_t[c.GG_MAZE_CLICKS] actions
        cdef int seat = plain_int_below(player, self.game.players)
        if seat < 0:
            if player is None:
                player = getattr(self, "to_move", None)  # the copy that a user's bot gets has one
            seat = whole_number(player, "player", 0, self.game.players - 1)
        cdef int count = c.gg_maze_legal_actions(&self.game, seat, actions)
        return action_list(actions, count, NUMBERS, SPARES)

    def play(self, actions):
        """Plays the clicks or the pushes, an action per player, or raises IllegalMove."""
        if type(actions) is not list and type(actions) is not tuple:
            actions = in_player_order(actions)
        cdef int player, players = self.game.players
        if len(actions) != players:
            raise IllegalMove(f"a step takes {players} actions, one per player, not {len(actions)}")
        cdef uint32_t step = 0
        for player in range(players):
            step |= number_of(actions[player]) << 8 * player
        self.before_step()
        if play_step(&self.game, step):
            for player in range(players):
                check_action(&self.game, player, step >> 8 * player & 255)
        self.after_step(step)

    def _legal_number(self, player, action):
        """The number of one player's action, or IllegalMove if they may not choose it."""
        cdef int seat = whole_number(player, "player", 0, self.game.players - 1)
        cdef int number = number_of(action)
        check_action(&self.game, seat, number)
        return number

    @staticmethod
    def action_name(action):
        """The name of an action: 12 is "b2+"."""
        return MAZE_ACTIONS[number_of(action)]

    @staticmethod
    def action_number(action):
        """The number of an action: "b2+" is 12."""
        return number_of(action)

    @property
    def players(self):
        """The number of players."""
        return self.game.players

    @property
    def options(self):
        """The options, as keyword arguments."""
        return {
            "players": self.game.players,
            "clicks": CLICKS[self.game.clicks],
            "round_limit": self.game.round_limit,
            "guard": bool(self.game.guard),
        }

    @property
    def round(self):
        """The number of rounds completed."""
        return self.game.round

    @property
    def heights(self):
        """Five rows of five heights, top row first."""
        cdef int x, y
        return [[self.game.heights[5 * y + x] for x in range(5)] for y in reversed(range(5))]

    @property
    def cubes(self):
        """The square of each player's cube."""
        return [MAZE_SQUARES[self.game.cubes[player]] for player in range(self.game.players)]

    @property
    def clicked(self):
        """With guard, the column of each player's latest click. None where there is none."""
        return [
            MAZE_SQUARES[self.game.clicked[player] - 1] if self.game.clicked[player] else None
            for player in range(self.game.players)
        ]


cdef inline c.gg_status play_step(c.gg_maze *game, uint32_t step) noexcept:
    cdef int[c.GG_MAZE_MAX_PLAYERS] actions
    cdef int player
    for player in range(c.GG_MAZE_MAX_PLAYERS):
        actions[player] = step >> 8 * player & 255
    return c.gg_maze_play(game, actions)


# From a caller's values to a game

cdef tuple in_player_order(actions):
    if isinstance(actions, str):
        return tuple(actions.split())
    if isinstance(actions, (set, frozenset)):
        raise TypeError("actions takes a list in player order, and a set has no order")
    try:
        return sequence(actions, "actions", 0, c.GG_MAX_PLAYERS)
    except BadArgument:
        raise IllegalMove("a step takes one action per player, and there are too many") from None


cdef int square_number(square, str name) except -1:
    number = SQUARE_NUMBERS.get(square.lower()) if isinstance(square, str) else None
    if number is None:
        raise BadArgument(f"{name}: {shown(square)} is not a square from a1 to e5", name)
    return number


cdef int set_clicked(c.gg_maze *game, clicked) except -1:
    cdef int player
    for player, square in enumerate(sequence(clicked, "clicked", game.players, game.players)):
        if square is None:
            continue
        if not game.guard:
            raise BadArgument("clicked matters only with guard; turn guard on", "clicked")
        game.clicked[player] = 1 + square_number(square, "clicked")
        if game.clicked[player] == 1 + c.GG_MAZE_CENTRE:
            raise BadArgument("clicked: with guard, nobody can have clicked c3", "clicked")
    return 0


cdef int set_heights(c.gg_maze *game, heights) except -1:
    cdef int x, y
    for y, row in enumerate(reversed(sequence(heights, "heights", 5, 5))):
        for x, height in enumerate(sequence(row, "heights", 5, 5)):
            game.heights[5 * y + x] = whole_number(height, "heights", 0, c.GG_MAZE_MAX_HEIGHT)
    return 0


# From a status to an error that says why

cdef int check(c.gg_status status) except -1:
    if status:
        raise BadArgument(c.gg_status_message(status).decode())
    return 0


cdef int check_action(const c.gg_maze *game, int player, int action) except -1:
    cdef c.gg_status status = c.gg_maze_validate(game, player, action)
    if not status:
        return 0
    cube = MAZE_SQUARES[game.cubes[player]]
    if status == c.GG_WRONG_PHASE and game.phase == c.GG_PHASE_CLICK:
        why = "is a push, but in this step every player clicks, as in b2+ or b2-"
    elif status == c.GG_WRONG_PHASE:
        why = f"is a click, but in this step every player pushes ({cube} stays put)"
    elif status == c.GG_NOT_IN_LINE:
        why = f"is not in the row or column of its cube on {cube}"
    elif status == c.GG_NOT_LEVEL:
        level = game.heights[game.cubes[player]]
        why = f"is out of reach: the way from {cube} is not all at height {level}"
    else:
        why = f"cannot be played: {c.gg_status_message(status).decode()}"
    raise IllegalMove(f"{COLOURS[player]}'s {MAZE_ACTIONS[action]} {why}")
