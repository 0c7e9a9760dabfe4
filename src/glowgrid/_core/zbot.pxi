# Z-Bot Racers: one game, and what is particular to its batches and its hints.

cdef extern from "games/zbot/rules.h":
    void bb_add(c.gg_bitboard *squares, int square)
    int zbot_largest_shade(int width, int height, int players)
    int gg_zbot_aimed_square(const c.gg_zbot *game, int steer)
    int gg_zbot_lost_turns(const c.gg_zbot *game, int action, int *players)

cdef extern from "games/zbot/messages.h":
    void gg_zbot_put_impossible(const c.gg_zbot *race, c.gg_status status, int culprit,
                                engine.text_writer *why)
    void gg_zbot_put_crowded(const c.gg_zbot_options *options, engine.text_writer *why)

cdef extern from "games/zbot/picture.h":
    square_grid gg_zbot_grid(const c.gg_zbot *game, int width, int height)
    int gg_zbot_steer_to(const c.gg_zbot *game, int square)
    int gg_zbot_work_cursor(c.gg_view *view, const c.gg_zbot *game, int press)
    bint zbot_may_mark(const c.gg_zbot *game, int action)

cdef dict ZBOT_ACTION_NUMBERS = names.numbered(names.ZBOT_ACTIONS)
cdef dict ZBOT_SQUARE_NUMBERS = names.numbered(names.ZBOT_SQUARES)
cdef tuple SQUARES = names.ZBOT_SQUARES
cdef object new_tuple = tuple.__new__  # a NamedTuple's own is Python code, and far slower

cdef GameType ZBOT = register("zbot", ZBotCore, {
    "to_move": (c.GG_FIELD_TO_MOVE, cnp.NPY_INT8, ()),
    "velocities": (c.GG_FIELD_VELOCITIES, cnp.NPY_INT8, (0, 2)),
    "scores": (c.GG_FIELD_SCORES, cnp.NPY_INT16, (0,)),
    "stunned": (c.GG_FIELD_STUNNED, cnp.NPY_BOOL, (0,)),
    "idle": (c.GG_FIELD_IDLE, cnp.NPY_INT16, ()),
    "points": (c.GG_FIELD_POINTS, cnp.NPY_UINT16, (16,)),
    "walls": (c.GG_FIELD_WALLS, cnp.NPY_UINT16, (16,)),
})
cdef str ZBOT_ADVICE = ZBOT.rules.record.action_advice.decode()


cdef inline int zbot_action(object action) except -1:
    return action_number(action, ZBOT_ACTION_NUMBERS, c.GG_ZBOT_ACTIONS, ZBOT_ADVICE)


cdef class ZBotCore(GameCore):
    """ZBotCore(players=2, *, size=(16, 16), shade=10, corners='open', idle_limit=200)\n--\n\n"""
    # Python reads the signature of ZBot from that line.

    cdef c.gg_zbot game

    def __cinit__(self):
        self.game_type, self.state = ZBOT, &self.game
        c.gg_zbot_init(&self.game, NULL)

    cdef object options_error(self, c.gg_status status, const void *given):
        """Each option is in its range, so the shade is too large for the board."""
        cdef char[c.GG_MAX_MESSAGE] message
        cdef engine.text_writer why = engine.gg_begin_message(message)
        gg_zbot_put_crowded(<const c.gg_zbot_options *>given, &why)
        return BadArgument(message.decode(), "shade")

    def _start_race(self, bots, points, walls, velocities, scores, stunned, turn, idle):
        """Replaces a new game with a race from this position. One value per bot, or None."""
        cdef c.gg_zbot game = self.game
        cdef int player, culprit
        game.points = bitboard(&game, points, "points")
        game.walls = bitboard(&game, walls, "walls")
        for player, square in enumerate(sequence(bots, "bots", game.players, game.players)):
            game.racers[player].square = zbot_square(&game, square, "bots")
        if velocities is not None:
            set_velocities(&game, velocities)
        if scores is not None:
            for player, score in enumerate(sequence(scores, "scores", game.players, game.players)):
                game.racers[player].score = whole_number(score, "scores", 0, 256)
        for player in player_numbers(stunned, "stunned", game.players):
            game.racers[player].stunned = True
        game.turn = whole_number(turn, "turn", 0, game.players - 1)
        game.idle = whole_number(idle, "idle", 0, c.GG_MAX_LIMIT)
        cdef c.gg_status status = c.gg_zbot_start_race(&game, &culprit)
        if status:
            raise impossible_race(&game, status, culprit)
        self.game = game
        self.steps = 0

    def _picks(self):
        """Before the race: squares that lead from a new game to this position."""
        return self.points + [racer.at for racer in self.bots if racer.at]

    def legal_actions(self, player=None, /):
        """The numbers of the mover's legal actions, in rising order. Other players have none."""
        cdef uint16_t[256] actions
        if player is not None and self.player_number(player) != self.game.turn:
            return []
        return action_list(actions, c.gg_zbot_legal_actions(&self.game, actions))

    def play(self, action):
        """Plays an action, by name ("NE", "e7") or number, or raises IllegalMove."""
        cdef int number = zbot_action(action)
        self.before_step()
        if c.gg_zbot_play(&self.game, number):
            raise zbot_illegal(&self.game, number)
        self.after_step(number)

    cdef int check_action(self, int seat, object action) except -1:
        cdef int number = zbot_action(action)
        if seat != self.game.turn and not self.game.end:
            mover = names.COLOURS[self.game.turn]
            raise IllegalMove(f"it is {mover}'s turn, not {names.COLOURS[seat]}'s")
        check_zbot_action(&self.game, number)
        return number

    def preview(self, steer):
        """What a steer would do, legal or not. IllegalMove outside the race."""
        cdef int number = zbot_action(steer)
        cdef c.gg_zbot_move move
        if number >= c.GG_ZBOT_STEERS:
            name = names.ZBOT_ACTIONS[number]
            raise IllegalMove(f"{name} is a square; only a steer has a preview")
        cdef c.gg_status status = c.gg_zbot_preview(&self.game, number, &move)
        if status not in (c.GG_OK, c.GG_OCCUPIED):
            raise zbot_illegal(&self.game, number)
        return move_view(&move, status == c.GG_OK)

    cdef square_grid grid(self, int width, int height) except *:
        return gg_zbot_grid(&self.game, width, height)

    cdef c.gg_status draw(self, const c.gg_view *view, const c.gg_panel *panel,
                          int32_t *wait) except -1:
        return c.gg_zbot_draw(&self.game, view, panel, wait)

    cdef c.gg_status follow(self, c.gg_view *view, void *state, uint32_t step) except -1:
        return c.gg_zbot_follow(view, <c.gg_zbot *>state, step)

    cdef c.gg_status ask(self, c.gg_view *view, int player) except -1:
        return c.gg_zbot_ask(view, &self.game)

    cdef int work_cursor(self, c.gg_view *view, int press) except? -1:
        return gg_zbot_work_cursor(view, &self.game, press)

    cdef int marked_action(self, object action) except -1:
        cdef int number = zbot_action(action)
        if zbot_may_mark(&self.game, number):
            return number
        name = names.ZBOT_ACTIONS[number]
        if number < c.GG_ZBOT_STEERS:
            raise ValueError(f"the view has the steer {name}, but the race has not begun")
        raise ValueError(f"{name} is off the {self.game.width}x{self.game.height} board")

    cdef int mark_route(self, c.gg_view *view, object squares) except -1:
        for square in squares:
            bb_add(&view.route, zbot_square(&self.game, square, "route"))
        return 0

    cdef object advice(self, BotCore bot):
        """The fields of gg_zbot_advice, in shares of 1 and in points, with only those it wrote."""
        cdef c.gg_zbot game
        cdef c.gg_status status
        cdef c.gg_zbot_advice advice
        cdef int i
        bot.begin(self, &game)
        with nogil:
            status = c.gg_zbot_hint(bot.bot, &game, &bot.stream, &advice)
        bot.end(status)
        steers = [i for i in range(c.GG_ZBOT_STEERS) if advice.legal >> i & 1]
        fields = {
            "action": advice.action,
            "value": share(advice.value),
            "proven": bool(advice.proven),
            "values": {i: share(advice.values[i]) for i in steers},
            "proven_steers": [i for i in steers if advice.proven_steers >> i & 1],
            "line": [advice.line[i] for i in range(advice.line_length)],
        }
        if not advice.win + advice.tie + advice.loss:  # only deep gives chances
            return fields
        return fields | {
            "win": share(advice.win),
            "tie": share(advice.tie),
            "loss": share(advice.loss),
            "lead": advice.lead / 100.0,
            "proven_lead": bool(advice.proven_lead),
            "leads": {i: advice.leads[i] / 100.0 for i in steers},
        }

    @staticmethod
    def action_name(action):
        """The name of an action: 8 is "NE"."""
        return names.ZBOT_ACTIONS[zbot_action(action)]

    @staticmethod
    def action_number(action):
        """The number of an action: "NE" is 8."""
        return zbot_action(action)

    cdef dict forgotten_options(self):
        """A race does not know its shade. This is the default, or the most that fits."""
        cdef int most = zbot_largest_shade(self.game.width, self.game.height, self.game.players)
        return {"shade": min((<c.gg_zbot_options *>&ZBOT.defaults).shade, most)}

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


def aimed_squares(ZBotCore race not None):
    """The square that each steer aims at, or the nearest on the board. Only a race has any."""
    cdef int steer, steers = c.GG_ZBOT_STEERS if race.game.phase == c.GG_PHASE_RACE else 0
    return [SQUARES[gg_zbot_aimed_square(&race.game, steer)] for steer in range(steers)]


def steer_to(ZBotCore race not None, square):
    """In a race, the name of the best steer that aims at a square, or None."""
    cdef int steer = gg_zbot_steer_to(&race.game, zbot_square(&race.game, square, "square"))
    return None if steer == c.GG_NONE else names.STEERS[steer]


def lost_turns(ZBotCore race not None, action):
    """The players who would lose a turn if this action were played, in order."""
    cdef int[c.GG_MAX_PLAYERS] players
    cdef int i, number = zbot_action(action)
    check_zbot_action(&race.game, number)
    return [players[i] for i in range(gg_zbot_lost_turns(&race.game, number, players))]


def last_drives(ZBotCore race not None):
    """Each bot's last move, if the history has it, the newest first."""
    cdef c.gg_view view
    follow_history(&view, race)
    cdef const zbot_drive *drive = memory_of(&view).drives
    return [drive_view(&drive[i]) for i in range(memory_of(&view).moves)]


def zbot_fit(size, players):
    """The width, height and shade of a race that suits a panel."""
    cdef c.gg_zbot_options options
    cdef c.gg_panel panel
    c.gg_zbot_defaults(&options, sizeof(options))
    options.players = whole_number(players, "players", 2, c.GG_MAX_PLAYERS)
    panel.width, panel.height = panel_size(size)
    check(c.gg_zbot_fit(&options, &panel))
    return options.width, options.height, options.shade


cdef object racer_view(c.gg_racer racer):
    at = SQUARES[racer.square] if racer.placed else None
    return new_tuple(Racer, (at, (racer.vx, racer.vy), racer.score, bool(racer.stunned)))


cdef object move_view(const c.gg_zbot_move *move, bint legal):
    cdef int i
    path = tuple([SQUARES[move.path[i]] for i in range(move.length)])
    scored = tuple([path[i] for i in range(move.length) if move.scoring >> i & 1])
    end, velocity = SQUARES[move.square], (move.vx, move.vy)
    return new_tuple(Preview, (legal, path, move.points, scored, bool(move.crashed), end, velocity))


cdef object drive_view(const zbot_drive *drive):
    return new_tuple(Drive, (drive.player, SQUARES[drive.start], move_view(&drive.move, True)))


cdef list square_names(c.gg_bitboard squares):
    cdef int s
    return [SQUARES[s] for s in range(256) if squares.words[s >> 6] >> (s & 63) & 1]


# From a caller's values to a game

cdef int zbot_square(const c.gg_zbot *game, square, str name) except -1:
    number = ZBOT_SQUARE_NUMBERS.get(square.lower()) if isinstance(square, str) else None
    if number is None or number % 16 >= game.width or number // 16 >= game.height:
        raise BadArgument(
            f"{name}: {shown(square)} is not a square of the {game.width}x{game.height} board", name
        )
    return number


cdef c.gg_bitboard bitboard(const c.gg_zbot *game, squares, str name) except *:
    cdef c.gg_bitboard found
    found.words = [0, 0, 0, 0]
    for square in sequence(squares, name, 0, 256):
        bb_add(&found, zbot_square(game, square, name))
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

cdef object impossible_race(const c.gg_zbot *game, c.gg_status status, int culprit):
    cdef char[c.GG_MAX_MESSAGE] message
    cdef engine.text_writer why = engine.gg_begin_message(message)
    gg_zbot_put_impossible(game, status, culprit, &why)
    return BadArgument(message.decode())


cdef int check_zbot_action(const c.gg_zbot *game, int action) except -1:
    cdef c.gg_zbot trial = game[0]
    if c.gg_zbot_play(&trial, action):
        raise zbot_illegal(game, action)
    return 0


cdef object zbot_illegal(const c.gg_zbot *game, int action):
    cdef char[c.GG_MAX_MESSAGE] message
    c.gg_zbot_explain_action(game, action, message)
    return IllegalMove(message.decode())
