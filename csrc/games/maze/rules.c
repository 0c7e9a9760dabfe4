/* Maze to the Middle, one game at a time. lanes.h holds the same rules for many games at once. */
#include "games/maze/rules.h"

#include "grid/stream.h"

enum { SIDE = GG_MAZE_SIDE };

static unsigned cubes_on_centre(const gg_maze *game) {
    unsigned players = 0;
    for (int p = 0; p < game->players; p++)
        players |= (unsigned)(game->cubes[p] == GG_MAZE_CENTRE) << p;
    return players;
}

void gg_maze_check_ends(gg_maze *game) {
    if (cubes_on_centre(game))
        game->end = GG_END_CENTRE;
    else if (game->round_limit && game->round >= game->round_limit)
        game->end = GG_END_ROUNDS;
    if (game->end) game->phase = GG_PHASE_OVER;
}

unsigned gg_maze_winners(const gg_maze *game) {
    return maze_is_addressable(game) && game->end == GG_END_CENTRE ? cubes_on_centre(game) : 0;
}

uint32_t gg_maze_guarded(const gg_maze *game, int player) {
    if (!game->guard) return 0;
    uint32_t cubes = 0;
    /* `clicked` counts from 1, and is 0 for no column. */
    uint32_t last = UINT32_C(1) << (game->clicked[player] & 31) >> 1;
    for (int p = 0; p < game->players; p++) cubes |= UINT32_C(1) << game->cubes[p];
    uint32_t other_cubes = cubes ^ UINT32_C(1) << game->cubes[player];
    return UINT32_C(1) << GG_MAZE_CENTRE | other_cubes | last;
}

static gg_status check_click(const gg_maze *game, int player, int column) {
    if (!(gg_maze_guarded(game, player) >> column & 1)) return GG_OK;
    if (column == GG_MAZE_CENTRE) return GG_GUARDED_CENTRE;
    return column == game->clicked[player] - 1 ? GG_GUARDED_REPEAT : GG_GUARDED_CUBE;
}

uint32_t gg_maze_push_targets(const gg_maze *game, int from) {
    const uint8_t *heights = game->heights;
    int level = heights[from];
    int row = from - from % SIDE;
    uint32_t targets = UINT32_C(1) << from;
    for (int s = from + 1; s < row + SIDE && heights[s] == level; s++) targets |= 1u << s;
    for (int s = from - 1; s >= row && heights[s] == level; s--) targets |= 1u << s;
    for (int s = from + SIDE; s < GG_MAZE_SQUARES && heights[s] == level; s += SIDE)
        targets |= 1u << s;
    for (int s = from - SIDE; s >= 0 && heights[s] == level; s -= SIDE) targets |= 1u << s;
    return targets;
}

GG_INLINE gg_status check_action(const gg_maze *game, int player, int action) {
    if (!within(action, 0, GG_MAZE_ACTIONS - 1)) return GG_UNKNOWN_ACTION;
    if (game->phase == GG_PHASE_OVER) return GG_GAME_OVER;
    if ((action < GG_MAZE_CLICKS) != (game->phase == GG_PHASE_CLICK)) return GG_WRONG_PHASE;
    if (action < GG_MAZE_CLICKS) return game->guard ? check_click(game, player, action / 2) : GG_OK;
    int from = game->cubes[player];
    int to = action - GG_MAZE_CLICKS;
    if (to == from || gg_maze_push_targets(game, from) >> to & 1) return GG_OK;
    return to / SIDE == from / SIDE || to % SIDE == from % SIDE ? GG_NOT_LEVEL : GG_NOT_IN_LINE;
}

gg_status gg_maze_validate(const gg_maze *game, int player, int action) {
    if (!maze_is_addressable(game)) return GG_BAD_STATE;
    if (!within(player, 0, game->players - 1)) return GG_BAD_ARGUMENT;
    return check_action(game, player, action);
}

int gg_maze_legal_actions(const gg_maze *game, int player, uint16_t *actions) {
    if (!maze_is_addressable(game) || !within(player, 0, game->players - 1)) return 0;
    int count = 0;
    if (game->phase == GG_PHASE_CLICK && !game->guard)
        for (; count < GG_MAZE_CLICKS; count++) actions[count] = (uint16_t)count;
    if (game->phase == GG_PHASE_CLICK && game->guard) {
        uint32_t guarded = gg_maze_guarded(game, player);
        for (int click = 0; click < GG_MAZE_CLICKS; click++)
            if (!(guarded >> click / 2 & 1)) actions[count++] = (uint16_t)click;
    }
    if (game->phase == GG_PHASE_PUSH)
        for (uint32_t left = gg_maze_push_targets(game, game->cubes[player]); left;
             left &= left - 1)
            actions[count++] = (uint16_t)(GG_MAZE_CLICKS + __builtin_ctz(left));
    return count;
}

/* One draw picks from the legal actions in rising order. */
int gg_maze_random_action(const gg_maze *game, int player, gg_stream *stream) {
    uint16_t legal[GG_MAZE_CLICKS];
    int count = gg_maze_legal_actions(game, player, legal);
    return count ? legal[stream_below(stream, (unsigned)count)] : -1;
}

/* An even click raises its column, and an odd one lowers it. */
static void click(gg_maze *game, const int *actions) {
    int8_t votes[GG_MAZE_SQUARES] = {0};
    for (int p = 0; p < game->players; p++) votes[actions[p] >> 1] += 1 - 2 * (actions[p] & 1);
    for (int p = 0; p < game->players; p++) {
        int column = actions[p] >> 1;
        int change = game->clicks == GG_CLICKS_ONCE ? clamped(votes[column], -1, 1) : votes[column];
        game->heights[column] =
            (uint8_t)clamped(game->heights[column] + change, 0, GG_MAZE_MAX_HEIGHT);
        votes[column] = 0;
        if (game->guard) game->clicked[p] = (uint8_t)(column + 1);
    }
    game->phase = GG_PHASE_PUSH;
}

static void push(gg_maze *game, const int *actions) {
    for (int p = 0; p < game->players; p++) game->cubes[p] = (uint8_t)(actions[p] - GG_MAZE_CLICKS);
    game->round += game->round < UINT32_MAX;
    game->phase = GG_PHASE_CLICK;
    gg_maze_check_ends(game);
}

void gg_maze_apply(gg_maze *game, const int *actions) {
    void (*step)(gg_maze *, const int *) = game->phase == GG_PHASE_CLICK ? click : push;
    step(game, actions);
}

gg_status gg_maze_play(gg_maze *game, const int *actions) {
    if (!maze_is_addressable(game)) return GG_BAD_STATE;
    for (int p = 0; p < game->players; p++) {
        gg_status status = check_action(game, p, actions[p]);
        if (status) return status;
    }
    gg_maze_apply(game, actions);
    return GG_OK;
}
