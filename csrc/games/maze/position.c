/* Maze options, which positions are possible, and their symmetries and packed bytes. */
#include "games/common/packing.h"
#include "games/maze/rules.h"
#include "grid/symmetry.h"

_Static_assert(sizeof(gg_maze) == 64, "this size is public");

/* ---- Options ---- */

static const gg_option OPTIONS[] = {
    {"players", "number", 4, 2, GG_MAZE_MAX_PLAYERS, GG_BAD_PLAYERS, KEPT_IN(gg_maze, players),
     .about = "how many play"},
    {"clicks", "word", GG_CLICKS_ADD, 0, 1, GG_BAD_CLICKS, KEPT_IN(gg_maze, clicks),
     .about = "whether clicks on one column add up", .words = "add once"},
    {"round_limit", "limit", 100, 0, GG_MAX_LIMIT, GG_BAD_LIMIT, KEPT_IN(gg_maze, round_limit),
     .about = "rounds in a game"},
    {"guard", "switch", false, 0, 1, GG_BAD_GUARD, KEPT_IN(gg_maze, guard),
     .about = "no clicks on c3, under another's cube, or on one column twice running"},
};

const gg_option_list gg_maze_option_list = {OPTIONS, sizeof OPTIONS / sizeof *OPTIONS,
                                            sizeof(gg_maze_options)};

static const uint8_t STANDARD_FIELD[GG_MAZE_SIDE][GG_MAZE_SIDE] = {
    {0, 1, 2, 1, 0}, {1, 1, 0, 1, 1}, {2, 0, 0, 0, 2}, {1, 1, 0, 1, 1}, {0, 1, 2, 1, 0},
};

static const uint8_t CORNERS[GG_MAZE_MAX_PLAYERS] = {0, 24, 20, 4}; /* a1 e5 a5 e1 */

void gg_maze_defaults(gg_maze_options *options, size_t struct_size) {
    gg_maze_options defaults;
    options_fill_defaults(&gg_maze_option_list, &defaults);
    write_defaults(options, struct_size, &defaults, sizeof defaults);
}

gg_status gg_maze_init(gg_maze *game, const gg_maze_options *given) {
    gg_maze_options options;
    gg_status status = options_read(&gg_maze_option_list, &options, given);
    if (status) return status;
    *game = (gg_maze){.phase = GG_PHASE_CLICK};
    options_to_game(&gg_maze_option_list, &options, game);
    __builtin_memcpy(game->heights, STANDARD_FIELD, sizeof game->heights);
    for (int p = 0; p < game->players; p++) game->cubes[p] = CORNERS[p];
    return GG_OK;
}

/* ---- Possible positions ---- */

/* Builds `built` from the fields of `game` that matter, so that equal games have equal bytes. */
static gg_status build(const gg_maze *game, gg_maze *built) {
    gg_maze_options options;
    options_from_game(&gg_maze_option_list, game, &options);
    gg_status status = gg_maze_init(built, &options);
    if (status) return status;
    for (int s = 0; s < GG_MAZE_SQUARES; s++) {
        built->heights[s] = game->heights[s];
        if (built->heights[s] > GG_MAZE_MAX_HEIGHT) return GG_BAD_BOARD;
    }
    for (int p = 0; p < game->players; p++) {
        built->cubes[p] = game->cubes[p];
        if (built->cubes[p] >= GG_MAZE_SQUARES) return GG_BAD_SQUARE;
    }
    for (int p = 0; p < game->players && game->guard; p++) {
        built->clicked[p] = game->clicked[p];
        int column = built->clicked[p] - 1;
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

/* ---- Symmetries ---- */

enum { SIDE = GG_MAZE_SIDE };

GG_INLINE int moved_square(int symmetry, int square) {
    gg_cell to = transform_cell(symmetry, square % SIDE, square / SIDE, SIDE, SIDE);
    return SIDE * to.y + to.x;
}

void gg_maze_apply_symmetry(gg_maze *game, int symmetry) {
    gg_maze before = *game;
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        game->heights[moved_square(symmetry, s)] = before.heights[s];
    for (int p = 0; p < game->players; p++)
        game->cubes[p] = (uint8_t)moved_square(symmetry, before.cubes[p]);
    for (int p = 0; p < game->players; p++)
        if (before.clicked[p])
            game->clicked[p] = (uint8_t)(1 + moved_square(symmetry, before.clicked[p] - 1));
}

gg_status gg_maze_transform(gg_maze *game, int symmetry) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_status status = gg_maze_check(game);
    if (!status) gg_maze_apply_symmetry(game, symmetry);
    return status;
}

int gg_maze_transform_action(int action, int symmetry) {
    if (!within(action, 0, GG_MAZE_ACTIONS - 1) || !within(symmetry, 0, GG_SYMMETRIES - 1))
        return -1;
    if (action < GG_MAZE_CLICKS) return 2 * moved_square(symmetry, action / 2) + action % 2;
    return GG_MAZE_CLICKS + moved_square(symmetry, action - GG_MAZE_CLICKS);
}

/* ---- Bytes. The order and sizes of the fields are a stored format. ---- */

/* Only a game with guard needs the later format. */
enum { PLAIN_FORMAT = 1, GUARD_FORMAT = 2 };

static void pass_fields(packer *pack, gg_maze *game) {
    PASS(pack, game->players);
    PASS(pack, game->clicks);
    PASS(pack, game->round_limit);
    PASS(pack, game->phase);
    PASS(pack, game->end);
    PASS(pack, game->round);
    for (int s = 0; s < GG_MAZE_SQUARES; s++) PASS(pack, game->heights[s]);
    for (int p = 0; p < game->players && p < GG_MAZE_MAX_PLAYERS; p++) PASS(pack, game->cubes[p]);
    if (packed_format(pack) < GUARD_FORMAT) return;
    PASS(pack, game->guard);
    for (int p = 0; p < game->players && p < GG_MAZE_MAX_PLAYERS; p++) PASS(pack, game->clicked[p]);
}

size_t gg_maze_pack(const gg_maze *game, uint8_t *bytes) {
    if (gg_maze_check(game)) return 0;
    gg_maze fields = *game;
    packer pack = begin_packing('M', game->guard ? GUARD_FORMAT : PLAIN_FORMAT);
    pass_fields(&pack, &fields);
    return end_packing(&pack, bytes);
}

gg_status gg_maze_unpack(gg_maze *game, const uint8_t *bytes, size_t length) {
    packer pack;
    gg_status status = begin_unpacking(&pack, 'M', GUARD_FORMAT, bytes, length);
    if (status) return status;
    gg_maze fields = {0};
    pass_fields(&pack, &fields);
    status = end_unpacking(&pack, length);
    if (!status) status = gg_maze_check(&fields);
    if (!status) *game = fields;
    return status;
}
