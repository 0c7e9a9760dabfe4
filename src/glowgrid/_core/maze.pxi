# Maze to the Middle: one game, and what is particular to its batches and its hints.

cdef extern from "games/maze/picture.h":
    square_grid gg_maze_grid(int width, int height)
    int gg_maze_work_cursor(c.gg_view *view, const c.gg_maze *game, int press)

cdef tuple MAZE_SQUARES = names.MAZE_SQUARES
cdef dict MAZE_ACTION_NUMBERS = names.numbered(names.MAZE_ACTIONS)
cdef dict MAZE_SQUARE_NUMBERS = names.numbered(MAZE_SQUARES)

cdef GameType MAZE = register("maze", MazeCore, {
    "heights": (c.GG_FIELD_HEIGHTS, cnp.NPY_INT8, (5, 5)),
    "round": (c.GG_FIELD_ROUND, cnp.NPY_UINT32, ()),
    "clicked": (c.GG_FIELD_CLICKED, cnp.NPY_INT8, (0,)),
    "pushing": (c.GG_FIELD_PUSHING, cnp.NPY_BOOL, ()),
})
cdef str MAZE_ADVICE = MAZE.rules.record.action_advice.decode()


cdef inline int maze_action(object action) except -1:
    return action_number(action, MAZE_ACTION_NUMBERS, c.GG_MAZE_ACTIONS, MAZE_ADVICE)


cdef class MazeCore(GameCore):
    """MazeCore(players=4, *, clicks='add', round_limit=100, guard=False)\n--\n\n"""
    # Python reads the signature of Maze from that line.

    cdef c.gg_maze game

    def __cinit__(self):
        self.game_type, self.state = MAZE, &self.game
        c.gg_maze_init(&self.game, NULL)

    def _start(self, heights, cubes, rounds, step, clicked):
        """Moves a new game to this position. Heights, cubes and clicked may be None."""
        cdef c.gg_maze game = self.game
        cdef int player
        if heights is not None:
            set_heights(&game, heights)
        if cubes is not None:
            for player, square in enumerate(sequence(cubes, "cubes", game.players, game.players)):
                game.cubes[player] = maze_square(square, "cubes")
        if clicked is not None:
            set_clicked(&game, clicked)
        game.round = whole_number(rounds, "round", 0, UINT32_MAX)
        game.phase = c.GG_PHASE_CLICK + choice(step, "step", ("click", "push"))
        cdef c.gg_status status = c.gg_maze_start(&game)
        if status:
            raise BadArgument(status_message(status))
        self.game = game
        self.steps = 0

    def legal_actions(self, player=None):
        """The numbers of the actions that a player may choose now, in rising order."""
        cdef uint16_t[c.GG_MAZE_CLICKS] actions
        cdef int seat = plain_int_below(player, self.game.players)
        if seat < 0:
            if player is None:
                player = getattr(self, "to_move", None)  # the copy that a user's bot gets has one
            seat = self.player_number(player)
        return action_list(actions, c.gg_maze_legal_actions(&self.game, seat, actions))

    def play(self, actions):
        """Plays the clicks or the pushes, an action per player, or raises IllegalMove."""
        if type(actions) is not list and type(actions) is not tuple:
            actions = in_player_order(actions)
        cdef int player, players = self.game.players
        cdef Py_ssize_t given = PySequence_Fast_GET_SIZE(actions)
        if given != players:
            raise IllegalMove(f"a step takes {players} actions, one per player, not {given}")
        cdef int[c.GG_MAZE_MAX_PLAYERS] numbers
        cdef uint32_t step = 0
        for player in range(players):
            if PySequence_Fast_GET_SIZE(actions) != players:  # by an action's __index__
                raise IndexError("the list of actions changed while it was read")
            numbers[player] = maze_action(<object>PySequence_Fast_GET_ITEM(actions, player))
            step |= numbers[player] << 8 * player
        self.before_step()
        if c.gg_maze_play(&self.game, numbers):
            for player in range(players):
                check_maze_action(&self.game, player, numbers[player])
        self.after_step(step)

    cdef int check_action(self, int seat, object action) except -1:
        cdef int number = maze_action(action)
        check_maze_action(&self.game, seat, number)
        return number

    cdef square_grid grid(self, int width, int height) except *:
        return gg_maze_grid(width, height)

    cdef c.gg_status draw(self, const c.gg_view *view, const c.gg_panel *panel,
                          int32_t *wait) except -1:
        return c.gg_maze_draw(&self.game, view, panel, wait)

    cdef c.gg_status follow(self, c.gg_view *view, void *state, uint32_t step) except -1:
        cdef int[4] actions = [step & 255, step >> 8 & 255, step >> 16 & 255, step >> 24]
        return c.gg_maze_follow(view, <c.gg_maze *>state, actions)

    cdef c.gg_status ask(self, c.gg_view *view, int player) except -1:
        return c.gg_maze_ask(view, &self.game, player)

    cdef int work_cursor(self, c.gg_view *view, int press) except? -1:
        return gg_maze_work_cursor(view, &self.game, press)

    cdef int marked_action(self, object action) except -1:
        return maze_action(action)

    cdef object advice(self, BotCore bot):
        """For each player, the probability of every action by its number; and their values."""
        cdef c.gg_maze game
        cdef c.gg_status status
        cdef c.gg_maze_advice advice
        cdef int player, i
        bot.begin(self, &game)
        with nogil:
            status = c.gg_maze_hint(bot.bot, &game, &bot.stream, &advice)
        bot.end(status)
        probabilities = [
            [share(advice.probabilities[player][i]) for i in range(c.GG_MAZE_ACTIONS)]
            for player in range(game.players)
        ]
        return probabilities, [share(advice.values[player]) for player in range(game.players)]

    @staticmethod
    def action_name(action):
        """The name of an action: 12 is "b2+"."""
        return names.MAZE_ACTIONS[maze_action(action)]

    @staticmethod
    def action_number(action):
        """The number of an action: "b2+" is 12."""
        return maze_action(action)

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


cdef int maze_square(square, str name) except -1:
    number = MAZE_SQUARE_NUMBERS.get(square.lower()) if isinstance(square, str) else None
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
        game.clicked[player] = 1 + maze_square(square, "clicked")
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

cdef int check_maze_action(const c.gg_maze *game, int player, int action) except -1:
    cdef char[c.GG_MAX_MESSAGE] message
    if c.gg_maze_validate(game, player, action):
        c.gg_maze_explain_action(game, player, action, message)
        raise IllegalMove(message.decode())
    return 0
