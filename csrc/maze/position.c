/* Maze options, and which positions are possible. */
#include "maze/rules.h"

_Static_assert(sizeof(gg_maze) == 64, "this size is public");

static const gg_maze_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS,
    .players = 4,
    .clicks = GG_CLICKS_ADD,
    .round_limit = 100,
};

static const uint8_t STANDARD_FIELD[GG_MAZE_SIDE][GG_MAZE_SIDE] = {
    {0, 1, 2, 1, 0}, {1, 1, 0, 1, 1}, {2, 0, 0, 0, 2}, {1, 1, 0, 1, 1}, {0, 1, 2, 1, 0},
};

static const uint8_t CORNERS[GG_MAZE_MAX_PLAYERS] = {0, 24, 20, 4}; /* a1 e5 a5 e1 */

void gg_maze_defaults(gg_maze_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

gg_status gg_maze_init(gg_maze *game, const gg_maze_options *given) {
    gg_maze_options options = DEFAULTS;
    if (!read_options(&options, sizeof options, given)) return GG_BAD_ARGUMENT;
    if (!within(options.players, 2, GG_MAZE_MAX_PLAYERS)) return GG_BAD_PLAYERS;
    if (!within(options.clicks, GG_CLICKS_ADD, GG_CLICKS_ONCE)) return GG_BAD_CLICKS;
    if (!within(options.round_limit, 0, GG_MAX_LIMIT)) return GG_BAD_LIMIT;
    if (!within(options.guard, 0, 1)) return GG_BAD_GUARD;
    *game = (gg_maze){
        .round_limit = (uint16_t)options.round_limit,
        .players = (uint8_t)options.players,
        .clicks = (uint8_t)options.clicks,
        .phase = GG_PHASE_CLICK,
        .guard = (uint8_t)options.guard,
    };
    __builtin_memcpy(game->heights, STANDARD_FIELD, sizeof game->heights);
    for (int p = 0; p < game->players; p++) game->cubes[p] = CORNERS[p];
    return GG_OK;
}

/* Builds `built` from the fields of `game` that matter, so that equal games have equal bytes. */
static gg_status build(const gg_maze *game, gg_maze *built) {
    gg_maze_options options = {sizeof options, game->players, game->clicks, game->round_limit,
                               game->guard};
    gg_status status = gg_maze_init(built, &options);
    if (status) return status;
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        if ((built->heights[s] = game->heights[s]) > GG_MAZE_MAX_HEIGHT) return GG_BAD_BOARD;
    for (int p = 0; p < game->players; p++)
        if ((built->cubes[p] = game->cubes[p]) >= GG_MAZE_SQUARES) return GG_BAD_SQUARE;
    for (int p = 0; p < game->players && game->guard; p++) {
        int column = (built->clicked[p] = game->clicked[p]) - 1;
        if (column >= GG_MAZE_SQUARES) return GG_BAD_SQUARE;
        if (column == GG_MAZE_CENTRE) return GG_GUARDED_CENTRE;
    }
    if (!within(game->phase, GG_PHASE_CLICK, GG_PHASE_OVER)) return GG_BAD_STATE;
    built->round = game->round;
    built->phase = game->phase == GG_PHASE_PUSH ? GG_PHASE_PUSH : GG_PHASE_CLICK;
    gg_maze_check_ends(built);
    return GG_OK;
}

gg_status gg_maze_start(gg_maze *game) {
    gg_maze built;
    gg_status status = build(game, &built);
    if (!status) *game = built;
    return status;
}

gg_status gg_maze_check(const gg_maze *game) {
    gg_maze built;
    gg_status status = build(game, &built);
    if (status) return status;
    return __builtin_memcmp(game, &built, sizeof built) ? GG_BAD_STATE : GG_OK;
}
