/* Z-Bot Racers on a panel. */
#include "games/zbot/picture.h"

/* ---- Where things go ---- */

typedef struct {
    square_grid grid;
    box margin; /* for the scores; it has no height if there is no room */
} race_layout;

static bool has_margin(const race_layout *layout) { return layout->margin.height > 0; }

/* The board is as large as fits. What is spare, below or on the right, takes the scores, after a
 * line for the board's edge. */
static race_layout largest_layout(const gg_zbot *game, int width, int height) {
    int side = smaller(width / game->width, height / game->height);
    int across = game->width * side, down = game->height * side;
    int left = (width - across) / 2, top = (height - down) / 2;
    box margin = {0};
    if (height - down > larger(1, width - across)) {
        top = height - down > TEXT_HEIGHT + 2 || left > 0;
        margin = (box){0, top + down + 1, width, height - top - down - 1};
    } else if (width - across > 1) {
        left = top > 0;
        int spare = width - left - across - 1;
        if (spare) margin = (box){width - spare, 0, spare, height};
    }
    return (race_layout){{left, top, game->width, game->height, side, side}, margin};
}

/* Squares that can spare a pixel give it up to make a margin. */
static race_layout layout_of(const gg_zbot *game, int width, int height) {
    race_layout layout = largest_layout(game, width, height);
    if (has_margin(&layout) || layout.grid.side <= 2) return layout;
    int narrower = game->width * (layout.grid.side - 1) + 2;
    layout = largest_layout(game, narrower, height);
    layout.grid.left += (width - narrower) / 2;
    layout.margin.left += (width - narrower) / 2;
    return layout;
}

square_grid gg_zbot_grid(const gg_zbot *game, int width, int height) {
    return layout_of(game, width, height).grid;
}

int gg_zbot_square_at(const gg_zbot *game, const gg_panel *panel, int x, int y) {
    if (!zbot_is_addressable(game) || !panel_holds(panel, game->width, game->height))
        return GG_NONE;
    square_grid grid = gg_zbot_grid(game, panel->width, panel->height);
    return gg_grid_square_at(&grid, x, y, GG_ZBOT_MAX_SIDE);
}

gg_status gg_zbot_fit(gg_zbot_options *options, const gg_panel *panel) {
    if (!panel_holds(panel, 0, 0)) return GG_BAD_PANEL;
    if (options->struct_size < offsetof(gg_zbot_options, corners)) return GG_BAD_ARGUMENT;
    if (!within(options->players, 2, GG_MAX_PLAYERS)) return GG_BAD_PLAYERS;
    gg_zbot_options full;
    gg_zbot_defaults(&full, sizeof full);
    options->width = smaller(panel->width, full.width);
    options->height = smaller(panel->height, full.height);
    /* The shade goes with the square root of the area, and takes at most a third of the board. */
    int area = options->width * options->height;
    int shade = 1;
    while ((2 * shade + 1) * (2 * shade + 1) * full.width * full.height <=
           4 * full.shade * full.shade * area)
        shade++;
    options->shade = larger(1, smaller(shade, area / (3 * options->players)));
    return GG_OK;
}

/* ---- The painter ---- */

enum { IMPACT = GG_CERTAIN * 6 / 10 }; /* the progress at which a crashing move hits */

typedef struct {
    picture frame;
    const gg_zbot *game;
    const view_memory *memory;
    race_layout layout;
    unsigned winners;
    const zbot_drive *moving; /* the last move, while it is on its way */
    int travelled, way;       /* how far that has come, and how far it goes */
    gg_bitboard ahead;        /* the points that it has yet to reach */
} race_painter;

static pixel corner_of(const race_painter *painter, int square) {
    return grid_corner(&painter->layout.grid, square_x(square), square_y(square));
}

static bool is_fine(const race_painter *painter) { return painter->layout.grid.side > 1; }

static void mark(const race_painter *painter, int shape, int square, int ink) {
    pixel corner = corner_of(painter, square);
    if (is_fine(painter))
        gg_stamp(&painter->frame.on, shape, corner, painter->layout.grid.side, ink);
    else
        plot(&painter->frame.on, corner.x, corner.y, ink);
}

static void mark_all(const race_painter *painter, int shape, gg_bitboard squares, int ink) {
    EACH_SQUARE(square, squares) mark(painter, shape, square, ink);
}

/* From the middle of one square to that of another, given their corners. */
static void join(const race_painter *painter, pixel start, pixel end, int ink) {
    int side = painter->layout.grid.side;
    int thickness = 1 + side / 8;
    int inset = (side - thickness) / 2;
    gg_line(&painter->frame.on, shifted(start, inset), shifted(end, inset), thickness, ink);
}

static bool is_driving(const race_painter *painter, const zbot_drive *drive) {
    return drive == painter->moving && painter->travelled < painter->way;
}

/* How many squares of its path a move has behind it. */
static int squares_passed(const race_painter *painter, const zbot_drive *drive) {
    if (!is_driving(painter, drive)) return drive->move.length;
    return gg_share_of(drive->move.length, painter->travelled, painter->way);
}

/* The corner of a bot, which may be on its way. */
static pixel head_of(const race_painter *painter, const zbot_drive *drive) {
    pixel start = corner_of(painter, drive->start);
    pixel end = corner_of(painter, drive->move.square);
    if (!is_driving(painter, drive)) return end;
    if (is_fine(painter)) return gg_between(start, end, painter->travelled, painter->way);
    int passed = squares_passed(painter, drive);
    return passed ? corner_of(painter, drive->move.path[passed - 1]) : start;
}

static void set_moving(race_painter *painter, const zbot_drive *drive) {
    painter->moving = drive;
    painter->way = drive->move.crashed ? IMPACT : GG_CERTAIN;
    painter->travelled = painter->frame.view.progress;
    for (int i = squares_passed(painter, drive); i < drive->move.length; i++)
        if (drive->move.scoring >> i & 1) bb_add(&painter->ahead, drive->move.path[i]);
}

static void paint_scores(const race_painter *painter, box area, gg_bitboard uncounted) {
    const gg_zbot *game = painter->game;
    int scores[GG_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++) {
        bool is_moving = painter->moving && painter->moving->player == p;
        scores[p] = larger(0, game->racers[p].score - (is_moving ? bb_count(uncounted) : 0));
    }
    gg_paint_scores(&painter->frame.on, area, scores, game->players,
                    painter->winners ? painter->winners : ~0u);
}

/* With no margin the scores take the last line of pixels, which is spare or half of a square. */
static void paint_score_line(const race_painter *painter) {
    const square_grid *grid = &painter->layout.grid;
    int width = painter->frame.on.width, height = painter->frame.on.height;
    if (painter->game->end || (width == grid->columns && height == grid->rows)) return;
    bool upright = height == grid->side * grid->rows && width > grid->side * grid->columns;
    paint_scores(painter, upright ? (box){width - 1, 0, 1, height} : (box){0, height - 1, width, 1},
                 (gg_bitboard){{0}});
}

static void paint_trail(const race_painter *painter, const zbot_drive *drive) {
    if (is_fine(painter)) {
        join(painter, corner_of(painter, drive->start), head_of(painter, drive),
             INK_SOFT + drive->player);
    } else if (drive->move.length) {
        mark(painter, SHAPE_DOT, drive->start, INK_TRAIL + drive->player);
        for (int i = squares_passed(painter, drive) - 1; i >= 0; i--)
            mark(painter, SHAPE_DOT, drive->move.path[i], INK_TRAIL + drive->player);
    }
}

/* A crash bursts on impact. A still picture, which cannot blink, keeps the burst. */
static void paint_sparks(const race_painter *painter) {
    const zbot_drive *last = painter->memory->drives;
    bool bursts = painter->moving ? !is_driving(painter, last) : painter->frame.view.still;
    if (!bursts || !painter->memory->moves || !last->move.crashed) return;
    int crash_x = square_x(last->move.square), crash_y = square_y(last->move.square);
    for (int x = crash_x - 1; x <= crash_x + 1; x += 2)
        for (int y = crash_y - 1; y <= crash_y + 1; y += 2)
            if (zbot_on_board(painter->game, x, y))
                mark(painter, SHAPE_DOT, square_at(x, y), INK_CRASH_ON_WALL);
}

/* The winners share out the walls. */
static void paint_walls(const race_painter *painter) {
    uint8_t inks[GG_MAX_PLAYERS] = {INK_WALL};
    int count = 0, turn = 0;
    EACH_BIT(winner, painter->winners) inks[count++] = (uint8_t)(INK_SOFT + winner);
    EACH_SQUARE(wall, bb_without(painter->game->walls, painter->ahead)) {
        mark(painter, SHAPE_BRICK, wall, inks[turn]);
        turn = turn + 1 < count ? turn + 1 : 0;
    }
}

/* The points and the walls, and the squares that the steers aim at. */
static void paint_squares(const race_painter *painter) {
    const gg_zbot *game = painter->game;
    gg_bitboard safe = {{0}}, crashes = {{0}};
    bool is_steering = game->phase == GG_PHASE_RACE && !painter->moving;
    for (int steer = 0; is_steering && steer < GG_ZBOT_STEERS; steer++) {
        gg_zbot_move move;
        if (gg_zbot_preview(game, steer, &move) == GG_OK)
            bb_add(move.crashed ? &crashes : &safe, gg_zbot_aimed_square(game, steer));
    }
    crashes = bb_without(crashes, safe);
    mark_all(painter, SHAPE_DOT, safe, INK_SOFT + game->turn);
    mark_all(painter, SHAPE_CROSS, crashes, INK_CRASH);
    paint_walls(painter);
    mark_all(painter, SHAPE_GEM, bb_or(game->points, painter->ahead), INK_POINT);
    mark_all(painter, SHAPE_CROSS, bb_and(crashes, game->walls), INK_CRASH_ON_WALL);
    mark_all(painter, SHAPE_GEM, bb_and(safe, game->points), INK_POINT_IN_REACH);
    mark_all(painter, SHAPE_GEM, bb_and(crashes, game->points), INK_CRASH_ON_POINT);
}

static void paint_stun(race_painter *painter, int player, int square) {
    if (painter->layout.grid.side > 2)
        mark(painter, SHAPE_CROSS, square, INK_CRASH_ON_WALL);
    else if (painter->frame.view.still)
        mark(painter, SHAPE_DISC, square, INK_PALE + player);
    else if (!gg_blink(&painter->frame, 2, 2))
        mark(painter, SHAPE_DISC, square, INK_CRASH_ON_WALL);
}

static void paint_bots(race_painter *painter) {
    const gg_zbot *game = painter->game;
    const zbot_drive *moving = painter->moving;
    for (int p = 0; p < game->players; p++) {
        const gg_racer *racer = &game->racers[p];
        if (!racer->placed || (moving && moving->player == p)) continue;
        mark(painter, SHAPE_DISC, racer->square, INK_PLAYER + p);
        if (racer->stunned && !game->end) paint_stun(painter, p, racer->square);
    }
    if (moving)
        gg_stamp(&painter->frame.on, SHAPE_DISC, head_of(painter, moving),
                 painter->layout.grid.side,
                 (is_driving(painter, moving) ? INK_PLAYER : INK_PALE) + moving->player);
}

static int target_of(const gg_zbot *game, int action) {
    return action < GG_ZBOT_STEERS ? gg_zbot_aimed_square(game, action) : action - GG_ZBOT_STEERS;
}

static void paint_hint(race_painter *painter) {
    const gg_zbot *game = painter->game;
    gg_bitboard route = painter->frame.view.route;
    int hint = painter->frame.view.hint;
    if ((hint == GG_NONE && !bb_any(route)) || !gg_blink(&painter->frame, 1, 1)) return;
    for (int p = 0; p < game->players; p++)
        if (game->racers[p].placed) bb_remove(&route, game->racers[p].square);
    mark_all(painter, SHAPE_RING, route, INK_ROUTE);
    if (hint != GG_NONE) mark(painter, SHAPE_RING, target_of(game, hint), INK_HINT);
}

static void paint_cursor(race_painter *painter) {
    const gg_zbot *game = painter->game;
    int action = painter->frame.view.cursor;
    int pale = INK_PALE + game->turn;
    if (action == GG_NONE || !gg_blink(&painter->frame, 2, 1)) return;
    int target = target_of(game, action);
    if (action >= GG_ZBOT_STEERS) {
        mark(painter, SHAPE_RING, target, pale);
        return;
    }
    gg_zbot_move move;
    bool is_safe = gg_zbot_preview(game, action, &move) == GG_OK && !move.crashed;
    if (is_fine(painter))
        join(painter, corner_of(painter, game->racers[game->turn].square),
             corner_of(painter, move.square), pale);
    else
        for (int i = 0; i < move.length; i++)
            if (!(move.scoring >> i & 1)) mark(painter, SHAPE_DOT, move.path[i], pale);
    mark(painter, is_safe ? SHAPE_RING : SHAPE_CROSS, target, is_safe ? INK_WHITE : INK_ALARM);
}

/* Without a margin, the scores cover the board after a point, and by turns at the end. */
static bool scores_cover_board(race_painter *painter) {
    int card = painter->frame.view.card;
    if (card == GG_CARD_SCORES) return true;
    if (has_margin(&painter->layout)) return false;
    return card == CARD_SCORED || (painter->winners && !gg_blink(&painter->frame, 10, 8));
}

static void paint(race_painter *painter) {
    const canvas *on = &painter->frame.on;
    const view_memory *memory = painter->memory;
    if (memory->moves && painter->frame.view.progress < GG_CERTAIN)
        set_moving(painter, memory->drives);
    else
        painter->winners = gg_zbot_winners(painter->game);
    if (scores_cover_board(painter)) {
        paint_scores(painter, whole_of(on), painter->ahead);
        return;
    }
    const square_grid *grid = &painter->layout.grid;
    box board = {grid->left, grid->top, grid->columns * grid->side, grid->rows * grid->side};
    gg_outline(on, grown(board, 1), INK_EDGE);
    if (has_margin(&painter->layout)) paint_scores(painter, painter->layout.margin, painter->ahead);
    for (int i = memory->moves - 1; i >= 0; i--) paint_trail(painter, &memory->drives[i]);
    paint_sparks(painter);
    paint_squares(painter);
    paint_bots(painter);
    if (!painter->moving && !painter->game->end) {
        paint_hint(painter);
        paint_cursor(painter);
    }
    if (!has_margin(&painter->layout)) paint_score_line(painter);
}

static bool view_suits(const gg_view *view, const gg_zbot *game) {
    const view_memory *memory = memory_of(view);
    if (memory->moves > game->players) return false;
    for (int i = 0; i < memory->moves; i++)
        if (memory->drives[i].player >= game->players ||
            memory->drives[i].move.length > GG_ZBOT_MAX_PATH)
            return false;
    return zbot_may_mark(game, view->cursor) && zbot_may_mark(game, view->hint) &&
           !bb_any(bb_without(view->route, bb_board(game->width, game->height)));
}

gg_status gg_zbot_draw(const gg_zbot *game, const gg_view *view, const gg_panel *panel,
                       int32_t *wait) {
    gg_status status = gg_zbot_check(game);
    if (!status) status = gg_picture_check(view, panel, game->players, game->width, game->height);
    if (status) return status;
    if (!view_suits(view, game)) return GG_BAD_VIEW;
    race_painter painter = {.game = game,
                            .memory = memory_of(view),
                            .layout = layout_of(game, panel->width, panel->height)};
    gg_picture_begin(&painter.frame, view, panel);
    if (!gg_paint_card(&painter.frame)) paint(&painter);
    gg_picture_finish(&painter.frame, panel, wait);
    return GG_OK;
}
