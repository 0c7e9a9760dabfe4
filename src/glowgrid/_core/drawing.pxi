# The C core's painters and cursors. Each game supplies its own calls, as methods of its class.

cdef extern from "draw/view.h":
    enum: PALETTES, INKS, PALETTE_OF_INKS, BEAT, BLINK_CYCLE, CALL_TIME, REFUSAL_TIME
    const uint8_t gg_palettes[PALETTES][INKS][4]

    ctypedef struct square_grid:
        int left, top, columns, rows, side, pitch

    ctypedef struct zbot_drive:
        uint8_t player, start
        c.gg_zbot_move move

    ctypedef struct view_memory:
        uint8_t moves
        zbot_drive *drives

    view_memory *memory_of(const c.gg_view *view)
    void gg_view_clear(c.gg_view *view)
    int gg_view_animation_time(const c.gg_view *view)

MIN_PANEL = c.GG_MIN_PANEL
INKS_ALONE = PALETTE_OF_INKS
CALL_SECONDS, REFUSAL_SECONDS = CALL_TIME / 1000.0, REFUSAL_TIME / 1000.0

cdef dict CALL_CARDS = {"choose": c.GG_CARD_CHOOSE, "go": c.GG_CARD_GO}
cdef dict PRESSES = {
    "up": c.GG_PRESS_UP,
    "down": c.GG_PRESS_DOWN,
    "left": c.GG_PRESS_LEFT,
    "right": c.GG_PRESS_RIGHT,
    "main": c.GG_PRESS_MAIN,
}


def palette_colours(palette):
    """The sRGB colour of each ink."""
    cdef int number = whole_number(palette, "palette", 0, PALETTES - 1)
    table = (<const char *>gg_palettes[number])[:INKS * 4]
    return np.frombuffer(table, np.uint8).reshape(INKS, 4)[:, :3]


cpdef tuple panel_size(size, int most=c.GG_MAX_PANEL):
    try:
        across, down = size
        width, height = PyNumber_Index(across), PyNumber_Index(down)
    except (TypeError, ValueError):
        raise TypeError(f"size is (width, height) in pixels, not {shown(size)}") from None
    if not (c.GG_MIN_PANEL <= width <= most and c.GG_MIN_PANEL <= height <= most):
        raise ValueError(
            f"a panel's sides are each {c.GG_MIN_PANEL} to {most} pixels, "
            f"not {shown(width)} and {shown(height)}"
        )
    return width, height


def grid_on_panel(GameCore game not None, size):
    """Where the game's squares are on a panel."""
    width, height = panel_size(size)
    return game.grid(width, height)


cdef cnp.ndarray new_frame(c.gg_panel *panel, size, int palette):
    """Sets up a panel on a fresh array, which with INKS_ALONE has no axis of colours."""
    panel.width, panel.height = panel_size(size)
    cdef cnp.npy_intp[3] shape = [panel.height, panel.width, 3]
    cdef int axes = 2 if palette == PALETTE_OF_INKS else 3
    cdef cnp.ndarray pixels = cnp.PyArray_EMPTY(axes, shape, cnp.NPY_UINT8, False)
    panel.rgb, panel.palette = data(pixels), palette
    return pixels


cdef int follow_history(c.gg_view *view, GameCore game) except -1:
    """Starts a view that has seen the last moves of a game."""
    cdef const engine.gg_game_type *rules = game.rules()
    c.gg_view_init(view)
    if not game.steps:
        return 0
    # Nobody loses two turns in a row, so two rounds hold a move of everybody.
    cdef size_t i, recent = 1 if rules.simultaneous else 2 * game.summary().players
    cdef size_t first = game.steps - min(game.steps, recent)
    cdef engine.any_game state
    replay_up_to(rules, &state, game.pages, first)
    for i in range(first, game.steps):
        game.follow(view, &state, game.pages[i // PAGE_STEPS].steps[i % PAGE_STEPS])
    return 0


cdef int read_marks(c.gg_view *view, GameCore game, marks) except -1:
    """Copies all but the clock from a draw.View."""
    selected = marks.cursor if marks.action is None else marks.action
    if selected is not None:
        view.cursor = game.marked_action(selected)
    if marks.hint is not None:
        view.hint = game.marked_action(marks.hint)
    game.mark_route(view, marks.route)
    if marks.player is not None:
        view.player = game.player_number(marks.player)
    for player in marks.ready:
        view.ready |= 1 << whole_number(player, "ready", 0, game.summary().players - 1)
    view.gripped = bool(marks.gripped)
    view.card = CALL_CARDS.get(marks.call, c.GG_CARD_SCORES if marks.scores else c.GG_CARD_NONE)
    cdef double progress = marks.progress
    if 0 <= progress < 1:
        view.progress = min(<int>(progress * c.GG_CERTAIN + 0.5), c.GG_CERTAIN - 1)
    return 0


cdef tuple painted(GameCore game, const c.gg_view *view, size, int palette, double now):
    cdef c.gg_panel panel
    cdef int32_t wait
    pixels = new_frame(&panel, size, palette)
    check(game.draw(view, &panel, &wait))
    return pixels, INFINITY if wait == c.GG_NONE else now + wait / 1000.0


def paint_position(GameCore game not None, size, marks, int palette):
    """A frame with the marks of a draw.View, and the time on its clock at which that changes."""
    cdef c.gg_view view
    follow_history(&view, game)
    gg_view_clear(&view)
    read_marks(&view, game, marks)
    if marks.clock is None:
        return painted(game, &view, size, palette, 0)
    cdef double beat = floor(<double>marks.clock * (1000 // BEAT)), cycle = BLINK_CYCLE // BEAT
    c.gg_view_tick(&view, <uint32_t>(fmod(beat, cycle) + cycle) * BEAT)
    return painted(game, &view, size, palette, beat / (1000 // BEAT))


def move_seconds(GameCore game not None):
    """How long the animation of the game's last move takes."""
    cdef c.gg_view view
    follow_history(&view, game)
    return gg_view_animation_time(&view) / 1000.0


def paint_move(GameCore game not None, size, seconds, int palette):
    """The frame at this time into that animation, and the seconds for which it holds."""
    cdef c.gg_view view
    follow_history(&view, game)
    c.gg_view_tick(&view, 0)
    c.gg_view_tick(&view, max(0, min(round(seconds * 1000), gg_view_animation_time(&view) - 1)))
    return painted(game, &view, size, palette, 0)


def paint_sign(str name not None, size, player, page, int palette):
    """`page` is an item of a menu, and the number of items."""
    cdef c.gg_panel panel
    cdef int colour = c.GG_NONE if player is None else player
    pixels = new_frame(&panel, size, palette)
    check(c.gg_sign_draw(name.encode(), colour, page[0], page[1], &panel))
    return pixels


cdef class Cursor:
    """Turns one player's presses into an action, which may be illegal."""

    cdef GameCore game
    cdef c.gg_view view

    def __cinit__(self, GameCore game not None, player):
        self.game = GameCore.copy(game, False)
        follow_history(&self.view, game)
        check(game.ask(&self.view, game.player_number(player)))

    def press(self, key):
        """A direction or "main". Returns the name of the action, once there is one."""
        return self.work(PRESSES[key])

    def touch(self, x, y, held):
        """The button under a square was tapped or held."""
        cdef engine.game_summary board = self.game.summary()
        cdef int row = whole_number(y, "y", 0, board.height - 1)
        cdef int column = whole_number(x, "x", 0, board.width - 1)
        cdef int square = row * self.game.rules().row_stride + column
        return self.work((c.GG_PRESS_HOLD if held else c.GG_PRESS_TAP) + square)

    cdef object work(self, int press):
        cdef int action = self.game.work_cursor(&self.view, press)
        return None if action == c.GG_NONE else self.game.action_name(action)

    @property
    def holds(self):
        """Whether holding a square's button is an action, and so does not open the menu."""
        return self.game.summary().phase == c.GG_PHASE_CLICK

    @property
    def action(self):
        """The number of the action that is selected."""
        return self.view.cursor

    @property
    def gripped(self):
        return bool(self.view.gripped)
