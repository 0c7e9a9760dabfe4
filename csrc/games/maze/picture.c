/* Maze to the Middle on a panel. Columns are tiles, and level neighbours are joined. */
#include "games/maze/picture.h"

enum { SIDE = GG_MAZE_SIDE };

/* ---- Where things go ---- */

square_grid gg_maze_grid(int width, int height) {
    int room = smaller(width, height);
    int gap = room >= 16 ? larger(1, room / 48) : 0;
    int pitch = (room - gap) / SIDE;
    int extent = SIDE * pitch - gap;
    return (square_grid){
        (width - extent) / 2, (height - extent) / 2, SIDE, SIDE, pitch - gap, pitch};
}

int gg_maze_square_at(const gg_maze *game, const gg_panel *panel, int x, int y) {
    (void)game; /* every field has one size */
    if (!panel_holds(panel, SIDE, SIDE)) return GG_NONE;
    square_grid grid = gg_maze_grid(panel->width, panel->height);
    return gg_grid_square_at(&grid, x, y, SIDE);
}

typedef struct {
    picture frame;
    const gg_maze *game;
    square_grid grid;
    int gap, cube; /* between tiles, and the side of a cube */
    bool has_rim;  /* whether there is room for one round the field */
    box rim;       /* otherwise it lies on the field's outer pixels */
} maze_painter;

static void lay_out(maze_painter *painter) {
    square_grid grid = gg_maze_grid(painter->frame.on.width, painter->frame.on.height);
    painter->grid = grid;
    painter->gap = grid.pitch - grid.side;
    painter->cube = grid.side < 3 ? grid.side : grid.side - 2 * larger(1, grid.side / 6);
    painter->has_rim = grid.left && grid.top;
    int extent = SIDE * grid.pitch - painter->gap;
    painter->rim = grown((box){grid.left, grid.top, extent, extent}, painter->has_rim);
}

static pixel corner_of(const maze_painter *painter, int square) {
    return grid_corner(&painter->grid, square % SIDE, square / SIDE);
}

static box tile_of(const maze_painter *painter, int square) {
    return square_box(corner_of(painter, square), painter->grid.side);
}

/* In the middle of the bottom, top, left and right of the rim: each beside its player's corner. */
static box lamp_of(box rim, int player) {
    int length = rim.width / 4 | rim.width % 2;
    int along = (rim.width - length) / 2;
    int last = rim.width - 1;
    if (player < 2) return (box){rim.left + along, rim.top + (player == 0 ? last : 0), length, 1};
    return (box){rim.left + (player == 3 ? last : 0), rim.top + along, 1, length};
}

/* ---- The field ---- */

static void paint_columns(const maze_painter *painter) {
    const canvas *on = &painter->frame.on;
    const uint8_t *heights = painter->game->heights;
    int side = painter->grid.side;
    int gap = painter->gap;
    int inset = side / 4;
    int joint = side - 2 * inset;
    for (int square = 0; square < GG_MAZE_SQUARES; square++) {
        box tile = tile_of(painter, square);
        int ink = INK_HEIGHT + heights[square];
        gg_fill(on, tile, ink);
        if (square % SIDE < SIDE - 1 && heights[square + 1] == heights[square])
            gg_fill(on, (box){tile.left + side, tile.top + inset, gap, joint}, ink);
        if (square / SIDE < SIDE - 1 && heights[square + SIDE] == heights[square])
            gg_fill(on, (box){tile.left + inset, tile.top - gap, joint, gap}, ink);
    }
    pixel centre = shifted(corner_of(painter, GG_MAZE_CENTRE), -gap);
    for (int i = 0; i < 4; i++) {
        pixel mark = {centre.x + i % 2 * painter->grid.pitch,
                      centre.y + i / 2 * painter->grid.pitch};
        gg_fill(on, square_box(mark, gap), INK_POINT);
    }
}

static bool same_pixel(pixel a, pixel b) { return a.x == b.x && a.y == b.y; }

static void paint_numerals(const maze_painter *painter, const pixel *cubes) {
    int room = painter->grid.side - 2;
    int scale = (gg_text_scale("10", room, room) + 1) / 2;
    for (int square = 0; scale && square < GG_MAZE_SQUARES; square++) {
        bool is_covered = false;
        for (int p = 0; p < painter->game->players; p++)
            is_covered |= same_pixel(cubes[p], corner_of(painter, square));
        if (is_covered && painter->cube <= TEXT_HEIGHT * scale + 1) continue;
        int height = painter->game->heights[square];
        gg_write_number(&painter->frame.on, height, tile_of(painter, square), scale,
                        is_covered ? INK_DARK : INK_NUMERAL + height);
    }
}

/* ---- The rim, and the step ---- */

static const char *step_sign(const gg_maze *game) {
    return game->phase == GG_PHASE_CLICK ? "click" : "push";
}

/* A still picture is of the position, and not of a choice that is being made. */
static bool shows_step(const maze_painter *painter) {
    return !painter->frame.view.still && !painter->game->end;
}

static void paint_dotted_rim(const maze_painter *painter, int ink) {
    const canvas *on = &painter->frame.on;
    box rim = painter->rim;
    int last = rim.width - 1;
    int dot = 1 + rim.width / 32;
    for (int along = 0; along <= last; along++) {
        if (smaller(along, last - along) / dot % 2) continue;
        plot(on, rim.left + along, rim.top, ink);
        plot(on, rim.left + along, rim.top + last, ink);
        plot(on, rim.left, rim.top + along, ink);
        plot(on, rim.left + last, rim.top + along, ink);
    }
}

/* It has the colour of the one who looks, and is solid for a click and dotted for a push. */
static void paint_plain_rim(const maze_painter *painter) {
    int player = painter->frame.view.player;
    if (shows_step(painter) && painter->game->phase == GG_PHASE_PUSH)
        paint_dotted_rim(painter, player == GG_NONE ? INK_WALL : INK_SOFT + player);
    else if (player != GG_NONE)
        gg_outline(&painter->frame.on, painter->rim, INK_TRAIL + player);
    else if (shows_step(painter))
        gg_outline(&painter->frame.on, painter->rim, INK_EDGE);
}

/* The place of one of a set's bits, which are ranked from 0 up. GG_NONE if there are too few. */
static int bit_of_rank(unsigned bits, int rank) {
    for (int i = 0; i < rank; i++) bits &= bits - 1;
    return bits ? __builtin_ctz(bits) : GG_NONE;
}

static void paint_winners_rim(maze_painter *painter, unsigned winners) {
    if (!painter->has_rim && !gg_blink(&painter->frame, 4, 4)) return;
    int turn = gg_blink_turn(&painter->frame, 8, 8 * __builtin_popcount(winners));
    gg_outline(&painter->frame.on, painter->rim, INK_PLAYER + bit_of_rank(winners, turn));
}

static void paint_rim(maze_painter *painter) {
    unsigned winners = gg_maze_winners(painter->game);
    if (winners) paint_winners_rim(painter, winners);
    if (!painter->has_rim) return;
    if (!winners) paint_plain_rim(painter);
    EACH_BIT(player, winners ? winners : painter->frame.view.ready)
        gg_fill(&painter->frame.on, lamp_of(painter->rim, player), INK_PLAYER + player);
}

/* The place for the step's sign, beside or above the field. It has no width if there is no room. */
static box sign_area(const maze_painter *painter) {
    box rim = painter->rim;
    if (rim.left > SIGN_SIDE) return (box){0, 0, rim.left - 1, painter->frame.on.height};
    if (rim.top > SIGN_SIDE) return (box){0, 0, painter->frame.on.width, rim.top - 1};
    return (box){0};
}

/* ---- Cubes ---- */

/* For a tile with one pixel to spare: the ink of each of these bits in turn, then the height. */
static void take_turns(maze_painter *painter, pixel at, int first_ink, unsigned bits) {
    int turn = gg_blink_turn(&painter->frame, 4, 4 * __builtin_popcount(bits) + 1);
    int bit = bit_of_rank(bits, turn);
    if (bit != GG_NONE) plot(&painter->frame.on, at.x, at.y, first_ink + bit);
}

/* Each player's dot is in the corner of the tile that matches their own. */
static void paint_slide_dot(const maze_painter *painter, pixel corner, int player) {
    int dot = larger(1, painter->grid.side / 4);
    int last = painter->grid.side - dot;
    bool is_right = player % 2;
    bool is_low = player == 0 || player == 3;
    gg_fill(&painter->frame.on,
            (box){corner.x + is_right * last, corner.y + is_low * last, dot, dot},
            INK_PLAYER + player);
}

static void paint_slides(maze_painter *painter) {
    const gg_maze *game = painter->game;
    int looking = painter->frame.view.player;
    uint8_t sliders[GG_MAZE_SQUARES] = {0};
    for (int p = 0; p < game->players; p++)
        if (looking == GG_NONE || looking == p)
            EACH_BIT(square, gg_maze_push_targets(game, game->cubes[p]) ^ 1u << game->cubes[p])
                sliders[square] |= (uint8_t)(1 << p);
    for (int square = 0; square < GG_MAZE_SQUARES; square++) {
        if (!sliders[square]) continue;
        pixel corner = corner_of(painter, square);
        if (painter->grid.side == 1)
            take_turns(painter, corner, INK_PALE, sliders[square]);
        else
            EACH_BIT(player, sliders[square]) paint_slide_dot(painter, corner, player);
    }
}

/* Cubes that share a square take its quarters in turn, clockwise. */
static void paint_quarters(const maze_painter *painter, pixel at, const int *inks, int count) {
    const canvas *on = &painter->frame.on;
    int first = (painter->cube + 1) / 2;
    int second = painter->cube / 2;
    gg_fill(on, (box){at.x, at.y, first, first}, inks[0]);
    gg_fill(on, (box){at.x + first, at.y, second, first}, inks[1 % count]);
    gg_fill(on, (box){at.x + first, at.y + first, second, second}, inks[2 % count]);
    gg_fill(on, (box){at.x, at.y + first, first, second}, inks[3 % count]);
}

static void paint_cubes(maze_painter *painter, const pixel *cubes, bool moving) {
    int side = painter->grid.side, players = painter->game->players;
    /* Cubes that fill their tiles wink, to show the heights. */
    if (painter->cube == side && side > 1 && !moving && !gg_blink(&painter->frame, 7, 1)) return;
    unsigned dimmed = painter->has_rim ? 0 : painter->frame.view.ready;
    unsigned painted = 0;
    for (int first = 0; first < players; first++) {
        if (painted >> first & 1) continue;
        int inks[GG_MAZE_MAX_PLAYERS] = {0};
        int count = 0;
        unsigned ink_bits = 0;
        for (int p = first; p < players; p++) {
            if (!same_pixel(cubes[p], cubes[first])) continue;
            painted |= 1u << p;
            inks[count] = (dimmed >> p & 1 ? INK_SOFT : INK_PLAYER) + p;
            ink_bits |= 1u << (inks[count] - INK_PLAYER);
            count++;
        }
        pixel at = shifted(cubes[first], (side - painter->cube) / 2);
        if (painter->cube == 1 && !moving)
            take_turns(painter, at, INK_PLAYER, ink_bits);
        else
            paint_quarters(painter, at, inks, count);
    }
}

/* ---- Choices ---- */

static bool is_click(int action) { return action < GG_MAZE_CLICKS; }
static int square_of(int action) { return is_click(action) ? action / 2 : action - GG_MAZE_CLICKS; }
static int without_direction(int action) { return GG_MAZE_CLICKS + square_of(action); }

/* A ring round the tile, white above to raise it and white below to lower it. */
static void paint_choice(const maze_painter *painter, int action, int ink) {
    const canvas *on = &painter->frame.on;
    box tile = tile_of(painter, square_of(action));
    bool lowers = action % 2;
    if (tile.width == 1) {
        plot(on, tile.left, tile.top, !is_click(action) ? ink : lowers ? INK_DARK : INK_WHITE);
        return;
    }
    if (!painter->gap) gg_fill(on, tile, ink);
    for (int out = 1; out <= painter->gap; out++) gg_outline(on, grown(tile, out), ink);
    if (!is_click(action)) return;
    box ring = grown(tile, painter->gap);
    int thickness = larger(1, painter->gap);
    int top = lowers ? ring.top + ring.height - thickness : ring.top;
    gg_fill(on, (box){ring.left, top, ring.width, thickness}, INK_WHITE);
}

/* One pixel shows the square first, and then whether to raise or lower it. */
static void paint_hint(maze_painter *painter) {
    int hint = painter->frame.view.hint;
    int lit_beats = painter->grid.side == 1 ? 2 : 1;
    if (hint == GG_NONE) return;
    int beat = gg_blink_turn(&painter->frame, 1, lit_beats + 1);
    if (beat < lit_beats)
        paint_choice(painter, beat < lit_beats - 1 ? without_direction(hint) : hint, INK_HINT);
}

static bool is_allowed(const gg_maze *game, int player, int action) {
    if (game->phase == GG_PHASE_CLICK) action = 2 * square_of(action);
    return gg_maze_validate(game, player, action) == GG_OK;
}

static void paint_cursor(maze_painter *painter) {
    const gg_view *view = &painter->frame.view;
    int action = view->cursor, player = view->player;
    if (action == GG_NONE) return;
    if (view->gripped) action = 2 * square_of(action) + gg_blink_turn(&painter->frame, 3, 6);
    int ink = player == GG_NONE ? INK_POINT : INK_PLAYER + player;
    if (player != GG_NONE && !is_allowed(painter->game, player, action)) {
        action = without_direction(action);
        ink = INK_WALL;
    } else if (!painter->gap && !is_click(action)) { /* or it would not show on the player's cube */
        ink = player == GG_NONE || painter->game->phase == GG_PHASE_PUSH ? INK_WHITE
                                                                         : INK_PALE + player;
    }
    /* A ring in the gaps hides nothing, so it blinks only to let a hint show. */
    if ((painter->gap && view->hint == GG_NONE) || gg_blink(&painter->frame, 2, 1))
        paint_choice(painter, action, ink);
}

/* ---- The whole picture ---- */

static void paint_last_step(maze_painter *painter, const view_memory *last) {
    const gg_maze *game = painter->game;
    pixel cubes[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++)
        cubes[p] =
            gg_between(corner_of(painter, last->cubes[p]), corner_of(painter, game->cubes[p]),
                       painter->frame.view.progress, GG_CERTAIN);
    paint_columns(painter);
    paint_cubes(painter, cubes, true);
    paint_numerals(painter, cubes);
    for (int p = 0; p < game->players; p++)
        if (is_click(last->actions[p])) paint_choice(painter, last->actions[p], INK_PLAYER + p);
}

static void paint_position(maze_painter *painter) {
    const gg_maze *game = painter->game;
    const canvas *on = &painter->frame.on;
    int player = painter->frame.view.player;
    box beside = sign_area(painter);
    /* With room for neither the sign nor the rim, the sign covers the field now and then. */
    if (shows_step(painter) && !beside.width && !painter->has_rim &&
        gg_blink(&painter->frame, 2, 14)) {
        gg_paint_sign(on, step_sign(game), whole_of(on), player);
        return;
    }
    pixel cubes[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++) cubes[p] = corner_of(painter, game->cubes[p]);
    paint_columns(painter);
    paint_rim(painter);
    if (game->phase == GG_PHASE_PUSH) paint_slides(painter);
    paint_cubes(painter, cubes, false);
    paint_numerals(painter, cubes);
    paint_hint(painter);
    paint_cursor(painter);
    if (shows_step(painter) && beside.width) gg_paint_sign(on, step_sign(game), beside, player);
}

static void paint(maze_painter *painter, const view_memory *memory) {
    const picture *frame = &painter->frame;
    if (frame->view.card == GG_CARD_CHOOSE && !painter->game->end) {
        gg_paint_sign(&frame->on, step_sign(painter->game), whole_of(&frame->on),
                      frame->view.player);
        return;
    }
    if (gg_paint_card(frame)) return;
    lay_out(painter);
    if (memory->moves && frame->view.progress < GG_CERTAIN)
        paint_last_step(painter, memory);
    else
        paint_position(painter);
}

static bool view_suits(const gg_view *view) {
    for (int p = 0; p < GG_MAZE_MAX_PLAYERS; p++)
        if (memory_of(view)->cubes[p] >= GG_MAZE_SQUARES) return false;
    return within(view->cursor, GG_NONE, GG_MAZE_ACTIONS - 1) &&
           within(view->hint, GG_NONE, GG_MAZE_ACTIONS - 1);
}

gg_status gg_maze_draw(const gg_maze *game, const gg_view *view, const gg_panel *panel,
                       int32_t *wait) {
    gg_status status = gg_maze_check(game);
    if (!status) status = gg_picture_check(view, panel, game->players, SIDE, SIDE);
    if (status) return status;
    if (!view_suits(view)) return GG_BAD_VIEW;
    maze_painter painter = {.game = game};
    gg_picture_begin(&painter.frame, view, panel);
    paint(&painter, memory_of(view));
    gg_picture_finish(&painter.frame, panel, wait);
    return GG_OK;
}
