"""One game of Z-Bot Racers."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

cimport libglowgrid as c
from glowgrid._core.action_lists cimport SPARE_SLOTS, action_list
from glowgrid._core.arguments cimport action_number, choice, sequence, sides, whole_number
from glowgrid._core.game cimport PAGE_STEPS, GameCore

from glowgrid._core.errors import BadArgument, IllegalMove, shown
from glowgrid._core.names import COLOURS, CORNERS, ZBOT_ACTIONS, ZBOT_SQUARES, numbered
from glowgrid._core.views import Drive, Preview, Racer

MAX_PLAYERS = c.GG_MAX_PLAYERS

cdef dict ACTION_NUMBERS = numbered(ZBOT_ACTIONS)
cdef dict SQUARE_NUMBERS = numbered(ZBOT_SQUARES)
cdef tuple SQUARES = tuple(ZBOT_SQUARES)
cdef object new_tuple = tuple.__new__  # a NamedTuple's own is Python code, and far slower
cdef tuple NUMBERS = tuple(range(c.GG_ZBOT_ACTIONS))
cdef list SPARES = [[] for _ in range(SPARE_SLOTS)]
cdef str ADVICE = "write a steer (N, NE, E, SE, S, SW, W, NW, coast) or a square such as e7"


cdef inline int number_of(object action) except -1:
    return action_number(action, ACTION_NUMBERS, c.GG_ZBOT_ACTIONS, ADVICE)


cdef class ZBotCore(GameCore):
    def __cinit__(self):
        self.state, self.state_size = &self.game, sizeof(self.game)
        c.gg_zbot_init(&self.game, NULL)

    def __init__(self, players=2, *, size=(16, 16), shade=10, corners="open", idle_limit=200):
        self.game = new_game(players, size, shade, corners, idle_limit)
        self.steps = 0

    def _start_race(self, bots, points, walls, velocities, scores, stunned, turn, idle):
        """Replaces a new game with a race from this position. One value per bot, or None."""
        cdef c.gg_zbot game = self.game
        cdef int player, culprit
        game.points = bitboard(&game, points, "points")
        game.walls = bitboard(&game, walls, "walls")
        for player, square in enumerate(sequence(bots, "bots", game.players, game.players)):
            game.racers[player].square = square_number(&game, square, "bots")
        if velocities is not None:
            set_velocities(&game, velocities)
        if scores is not None:
            for player, score in enumerate(sequence(scores, "scores", game.players, game.players)):
                game.racers[player].score = whole_number(score, "scores", 0, 256)
        for seat in sequence(stunned, "stunned", 0, game.players):
            player = whole_number(seat, "stunned", 0, game.players - 1)
            game.racers[player].stunned = True
        game.turn = whole_number(turn, "turn", 0, game.players - 1)
        game.idle = whole_number(idle, "idle", 0, c.GG_MAX_LIMIT)
        cdef c.gg_status status = c.gg_zbot_start_race(&game, &culprit)
        if status:
            raise impossible(&game, status, culprit)
        self.game = game
        self.steps = 0

    def _picks(self):
        """Before the race: squares that lead from a new game to this position."""
        return self.points + [racer.at for racer in self.bots if racer.at]

    cdef int phase_number(self) noexcept:
        return self.game.phase

    cdef int end_number(self) noexcept:
        return self.game.end

    cdef unsigned winner_bits(self) noexcept:
        return c.gg_zbot_winners(&self.game)

    cdef void apply(self, uint32_t step) noexcept:
        c.gg_zbot_play(&self.game, step)

    cdef uint32_t random_step(self, c.gg_stream *stream) noexcept:
        return c.gg_zbot_random_action(&self.game, stream)

    cdef size_t write_bytes(self, uint8_t *data) noexcept:
        return c.gg_zbot_pack(&self.game, data)

    cdef c.gg_status read_bytes(self, const uint8_t *data, size_t length) noexcept:
        return c.gg_zbot_unpack(&self.game, data, length)

    def legal_actions(self, player=None, /):
        """The numbers of the mover's legal actions, in rising order. Other players have none."""
        cdef uint16_t[256] actions
        if player is not None:
            if whole_number(player, "player", 0, self.game.players - 1) != self.game.turn:
                return []
        cdef int count = c.gg_zbot_legal_actions(&self.game, actions)
        return action_list(actions, count, NUMBERS, SPARES)

    def play(self, action):
        """Plays an action, by name ("NE", "e7") or number, or raises IllegalMove."""
        cdef int number = number_of(action)
        self.before_step()
        cdef c.gg_status status = c.gg_zbot_play(&self.game, number)
        if status:
            raise illegal(&self.game, number, status)
        self.after_step(number)

    def preview(self, steer):
        """What a steer would do, legal or not. IllegalMove outside the race."""
        cdef int number = number_of(steer)
        cdef c.gg_zbot_move move
        if number >= c.GG_ZBOT_STEERS:
            raise IllegalMove(f"{ZBOT_ACTIONS[number]} is a square; only a steer has a preview")
        cdef c.gg_status status = c.gg_zbot_preview(&self.game, number, &move)
        if status not in (c.GG_OK, c.GG_OCCUPIED):
            raise illegal(&self.game, number, status)
        return move_view(&move, status == c.GG_OK)

    def _last_drives(self):
        """Each bot's last move, if the history has it, the newest first."""
        if not self.steps:
            return []
        # Nobody loses two turns in a row, so two rounds hold a move of everybody.
        cdef size_t i, first = self.steps - min(self.steps, 2 * <size_t>self.game.players)
        cdef c.gg_zbot game = self.pages[first // PAGE_STEPS].before.zbot
        cdef c.gg_zbot_move[c.GG_MAX_PLAYERS] moves
        cdef int action, player
        starts = {}
        for i in range(first - first % PAGE_STEPS, self.steps):
            action = self.pages[i // PAGE_STEPS].steps[i % PAGE_STEPS]
            if i >= first and action < c.GG_ZBOT_STEERS:
                c.gg_zbot_preview(&game, action, &moves[game.turn])
                starts.pop(game.turn, None)
                starts[game.turn] = SQUARES[game.racers[game.turn].square]
            c.gg_zbot_play(&game, action)
        return [
            new_tuple(Drive, (player, starts[player], move_view(&moves[player], True)))
            for player in reversed(starts)
        ]

    @staticmethod
    def action_name(action):
        """The name of an action: 8 is "NE"."""
        return ZBOT_ACTIONS[number_of(action)]

    @staticmethod
    def action_number(action):
        """The number of an action: "NE" is 8."""
        return number_of(action)

    @property
    def players(self):
        """The number of players."""
        return self.game.players

    @property
    def size(self):
        """The board's (width, height)."""
        return self.game.width, self.game.height

    @property
    def options(self):
        """The options that still matter, as keyword arguments: `shade` only before the race."""
        options = {"players": self.players, "size": self.size}
        if self.game.phase < c.GG_PHASE_RACE:
            options["shade"] = (len(self.points) + self.game.to_shade) // self.game.players
        return options | {"corners": CORNERS[self.game.corners], "idle_limit": self.game.idle_limit}

    @property
    def to_move(self):
        """The player to move, or None once the game is over."""
        return None if self.game.end else self.game.turn

    @property
    def idle(self):
        """Race moves since anybody scored, up to 10,000."""
        return self.game.idle

    @property
    def points(self):
        """The squares that still score, by row and then column."""
        return square_names(self.game.points)

    @property
    def walls(self):
        """The squares that are walls, by row and then column."""
        return square_names(self.game.walls)

    @property
    def scores(self):
        """Each player's score."""
        return [self.game.racers[player].score for player in range(self.game.players)]

    @property
    def bots(self):
        """Each player's Racer: where it is, its velocity and score, and whether it is stunned."""
        return [racer_view(self.game.racers[player]) for player in range(self.game.players)]


cdef object racer_view(c.gg_racer racer):
    at = SQUARES[racer.square] if racer.placed else None
    return new_tuple(Racer, (at, (racer.vx, racer.vy), racer.score, bool(racer.stunned)))


cdef object move_view(const c.gg_zbot_move *move, bint legal):
    cdef int i
    path = tuple([SQUARES[move.path[i]] for i in range(move.length)])
    scored = tuple([path[i] for i in range(move.length) if move.scoring >> i & 1])
    end, velocity = SQUARES[move.square], (move.vx, move.vy)
    return new_tuple(Preview, (legal, path, move.points, scored, bool(move.crashed), end, velocity))


cdef list square_names(c.gg_bitboard squares):
    cdef int s
    return [SQUARES[s] for s in range(256) if squares.words[s >> 6] >> (s & 63) & 1]


# From a caller's values to a game

cdef c.gg_zbot new_game(players, size, shade, corners, idle_limit) except *:
    cdef c.gg_zbot_options options
    cdef c.gg_zbot game
    c.gg_zbot_defaults(&options, sizeof(options))
    options.players = whole_number(players, "players", 2, c.GG_MAX_PLAYERS)
    options.width, options.height = [
        whole_number(side, "size", c.GG_ZBOT_MIN_SIDE, c.GG_ZBOT_MAX_SIDE) for side in sides(size)
    ]
    options.shade = whole_number(shade, "shade", 1, 256)
    options.corners = choice(corners, "corners", CORNERS)
    options.idle_limit = whole_number(idle_limit, "idle_limit", 0, c.GG_MAX_LIMIT)
    if c.gg_zbot_init(&game, &options):
        raise BadArgument(
            f"{options.players} players cannot each shade {options.shade} squares and start on "
            f"another on a {options.width}x{options.height} board; choose a smaller shade",
            "shade",
        )
    return game


cdef int square_number(const c.gg_zbot *game, square, str name) except -1:
    number = SQUARE_NUMBERS.get(square.lower()) if isinstance(square, str) else None
    if number is None or number % 16 >= game.width or number // 16 >= game.height:
        raise BadArgument(
            f"{name}: {shown(square)} is not a square of the {game.width}x{game.height} board", name
        )
    return number


cdef c.gg_bitboard bitboard(const c.gg_zbot *game, squares, str name) except *:
    cdef c.gg_bitboard found
    cdef int number
    found.words = [0, 0, 0, 0]
    for square in sequence(squares, name, 0, 256):
        number = square_number(game, square, name)
        found.words[number >> 6] |= <uint64_t>1 << (number & 63)
    return found


cdef int set_velocities(c.gg_zbot *game, velocities) except -1:
    cdef int player
    for player, pair in enumerate(sequence(velocities, "velocities", game.players, game.players)):
        game.racers[player].vx, game.racers[player].vy = [
            whole_number(speed, "velocities", -c.GG_ZBOT_MAX_SPEED, c.GG_ZBOT_MAX_SPEED)
            for speed in sequence(pair, "velocities", 2, 2)
        ]
    return 0


# From a status to an error that says why

cdef object impossible(const c.gg_zbot *game, c.gg_status status, int culprit):
    rule = c.gg_status_message(status).decode()
    if status == c.GG_BAD_BOARD:
        return BadArgument("a square cannot be both a point and a wall", "walls")
    if culprit < 0:
        return BadArgument(rule, "scores")
    colour, racer = COLOURS[culprit], racer_view(game.racers[culprit])
    square = SQUARES[game.racers[culprit].square]
    if status == c.GG_BAD_SQUARE:
        return BadArgument(f"{colour} cannot be on {square}, a point or another's square", "bots")
    if status == c.GG_BAD_VELOCITY:
        return BadArgument(
            f"{colour} cannot have velocity {racer.velocity} on {square}: {rule}", "velocities"
        )
    return BadArgument(f"{colour} is stunned, and {rule}", "stunned")


cdef str colour_on(const c.gg_zbot *game, int square):
    for player in range(game.players):
        if game.racers[player].placed and game.racers[player].square == square:
            return COLOURS[player]


cdef object illegal(const c.gg_zbot *game, int action, c.gg_status status):
    cdef c.gg_zbot_move move
    name, mover = ZBOT_ACTIONS[action], COLOURS[game.turn]
    if status == c.GG_WRONG_PHASE and game.phase == c.GG_PHASE_RACE:
        why = f"is a square, but the race is on and {mover} must steer"
    elif status == c.GG_WRONG_PHASE:
        task = "shade" if game.phase == c.GG_PHASE_SHADE else "start the next player on"
        why = f"is a steer, but {mover} must pick a square to {task}"
    elif status == c.GG_OFF_BOARD:
        why = f"is off the {game.width}x{game.height} board"
    elif status == c.GG_SHADED:
        why = "is already shaded" if game.phase == c.GG_PHASE_SHADE else "is shaded, so is no start"
    elif status == c.GG_OCCUPIED and action >= c.GG_ZBOT_STEERS:
        why = f"is already {colour_on(game, action - c.GG_ZBOT_STEERS)}'s start"
    elif status == c.GG_OCCUPIED:
        c.gg_zbot_preview(game, action, &move)
        why = f"ends on {colour_on(game, move.square)}'s square {SQUARES[move.square]}"
    else:
        why = f"cannot be played: {c.gg_status_message(status).decode()}"
    return IllegalMove(f"{name} {why}")
