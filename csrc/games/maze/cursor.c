/* How a view follows a Maze game, and how presses choose its actions. */
#include "games/maze/picture.h"

enum { SIDE = GG_MAZE_SIDE, STEP_TIME = 800 };

gg_status gg_maze_follow(gg_view *view, gg_maze *game, const int *actions) {
    gg_maze before = *game;
    gg_status status = gg_maze_play(game, actions);
    if (status) return status;
    gg_view_clear(view);
    view_memory *memory = memory_of(view);
    memory->moves = 1;
    for (int p = 0; p < game->players; p++) {
        memory->actions[p] = (uint8_t)actions[p];
        memory->cubes[p] = before.cubes[p];
    }
    gg_view_add_clip(view, GG_CARD_GO, CALL_TIME);
    gg_view_add_clip(view, GG_CARD_NONE, STEP_TIME);
    return GG_OK;
}

static void hand_over(gg_view *view, int player, int cursor) {
    view->player = (int8_t)player;
    view->cursor = (int16_t)cursor;
    view->hint = GG_NONE;
    view->gripped = false;
}

gg_status gg_maze_ask(gg_view *view, const gg_maze *game, int player) {
    gg_status status = maze_check_unfinished(game);
    if (status) return status;
    if (!within(player, 0, game->players - 1)) return GG_BAD_ARGUMENT;
    hand_over(view, player, GG_MAZE_CLICKS + game->cubes[player]);
    view->ready &= (uint8_t)~(1 << player);
    gg_view_add_clip(view, GG_CARD_CHOOSE, CALL_TIME);
    return GG_OK;
}

/* The neighbour in a direction, or at the edge the same square. */
static int neighbour(int square, int press) {
    return SIDE * clamped(square / SIDE + press_dy(press), 0, SIDE - 1) +
           clamped(square % SIDE + press_dx(press), 0, SIDE - 1);
}

/* The button takes hold of a column. Up then raises it, down lowers it, and the rest let go. */
static int press_to_click(gg_view *view, int square, int press) {
    if (press >= GG_PRESS_TAP) return 2 * pressed_square(press) + (press >= GG_PRESS_HOLD);
    bool was_gripped = view->gripped;
    view->gripped = !was_gripped && press == GG_PRESS_MAIN;
    if (was_gripped) return press_dy(press) ? 2 * square + (press == GG_PRESS_DOWN) : GG_NONE;
    view->cursor = (int16_t)(GG_MAZE_CLICKS + neighbour(square, press));
    return GG_NONE;
}

/* The cursor goes only where the cube can, so counting presses is enough to push blind. */
static int press_to_push(gg_view *view, const gg_maze *game, int square, int press) {
    if (press >= GG_PRESS_TAP) return GG_MAZE_CLICKS + pressed_square(press);
    if (press == GG_PRESS_MAIN) return view->cursor;
    int cube = game->cubes[view->player];
    bool in_line = press_dx(press) ? square / SIDE == cube / SIDE : square % SIDE == cube % SIDE;
    int from = in_line ? square : cube;
    int to = neighbour(from, press);
    if (to != from && gg_maze_push_targets(game, cube) >> to & 1)
        view->cursor = (int16_t)(GG_MAZE_CLICKS + to);
    return GG_NONE;
}

int gg_maze_work_cursor(gg_view *view, const gg_maze *game, int press) {
    if (!gg_view_take_press(view, press, GG_MAZE_SQUARES) || maze_check_unfinished(game))
        return GG_NONE;
    int square = view->cursor - GG_MAZE_CLICKS;
    int player = view->player;
    if (!within(square, 0, GG_MAZE_SQUARES - 1) || !within(player, 0, game->players - 1))
        return GG_NONE;
    if (game->phase == GG_PHASE_CLICK) return press_to_click(view, square, press);
    return press_to_push(view, game, square, press);
}

int gg_maze_press(gg_view *view, const gg_maze *game, int press) {
    int action = gg_maze_work_cursor(view, game, press);
    int player = view->player;
    if (action == GG_NONE) return GG_NONE;
    if (gg_maze_validate(game, player, action)) return gg_view_refuse(view);
    view->ready |= (uint8_t)(1 << player);
    hand_over(view, GG_NONE, GG_NONE);
    return action;
}
