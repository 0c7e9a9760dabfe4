/* Z-Bot options, which positions are possible, and their symmetries and packed bytes. */
#include "games/common/packing.h"
#include "games/zbot/rules.h"
#include "grid/symmetry.h"

_Static_assert(sizeof(gg_zbot) == 160 && sizeof(gg_zbot_move) == 32, "these sizes are public");

/* ---- Options ---- */

static const gg_option OPTIONS[] = {
    {"players", "number", 2, 2, GG_MAX_PLAYERS, GG_BAD_PLAYERS, KEPT_IN(gg_zbot, players),
     .about = "how many play"},
    {"size", "size", 16, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE, GG_BAD_SIZE, KEPT_IN(gg_zbot, width),
     .about = "each side is 4 to 16"},
    {"size", "size", 16, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE, GG_BAD_SIZE, KEPT_IN(gg_zbot, height),
     .about = ""},
    {"shade", "number", 10, 1, 256, GG_BAD_SHADE, NOT_KEPT_IN(gg_zbot, shade),
     .about = "squares that each player shades"},
    {"corners", "word", GG_CORNERS_OPEN, 0, 1, GG_BAD_CORNERS, KEPT_IN(gg_zbot, corners),
     .about = "open lets a bot slip between walls", .words = "open solid"},
    {"idle_limit", "limit", 200, 0, GG_MAX_LIMIT, GG_BAD_LIMIT, KEPT_IN(gg_zbot, idle_limit),
     .about = "moves with no score"},
};

const gg_option_list gg_zbot_option_list = {OPTIONS, sizeof OPTIONS / sizeof *OPTIONS,
                                            sizeof(gg_zbot_options)};

void gg_zbot_defaults(gg_zbot_options *options, size_t struct_size) {
    gg_zbot_options defaults;
    options_fill_defaults(&gg_zbot_option_list, &defaults);
    write_defaults(options, struct_size, &defaults, sizeof defaults);
}

gg_status gg_zbot_init(gg_zbot *game, const gg_zbot_options *given) {
    gg_zbot_options options;
    gg_status status = options_read(&gg_zbot_option_list, &options, given);
    if (status) return status;
    if (options.shade > zbot_largest_shade(options.width, options.height, options.players))
        return GG_BAD_SHADE;
    *game =
        (gg_zbot){.to_shade = (uint16_t)(options.players * options.shade), .phase = GG_PHASE_SHADE};
    options_to_game(&gg_zbot_option_list, &options, game);
    return GG_OK;
}

void gg_zbot_options_of(const gg_zbot *game, gg_zbot_options *options) {
    options_from_game(&gg_zbot_option_list, game, options);
    if (game->phase < GG_PHASE_RACE)
        options->shade = (bb_count(game->points) + game->to_shade) / game->players;
    else
        options->shade =
            smaller(options->shade, zbot_largest_shade(game->width, game->height, game->players));
}

/* ---- Possible positions ---- */

static bool had_run_up(int speed, int coordinate, int side) {
    int behind = speed > 0 ? coordinate : side - 1 - coordinate;
    if (speed < 0) speed = -speed;
    return speed * (speed + 1) / 2 <= behind;
}

static gg_status check_racer(const gg_zbot *game, int player) {
    const gg_racer *racer = &game->racers[player];
    int x = square_x(racer->square), y = square_y(racer->square);
    if (!zbot_on_board(game, x, y) || bb_has(&game->points, racer->square)) return GG_BAD_SQUARE;
    for (int p = 0; p < player; p++)
        if (game->racers[p].square == racer->square) return GG_BAD_SQUARE;
    if (!had_run_up(racer->vx, x, game->width) || !had_run_up(racer->vy, y, game->height))
        return GG_BAD_VELOCITY;
    return racer->stunned && (racer->vx || racer->vy) ? GG_STUNNED_MOVING : GG_OK;
}

/* Builds `race` from the fields of `game` that matter, so that equal games have equal bytes. */
static gg_status build_race(const gg_zbot *game, gg_zbot *race, int *culprit) {
    gg_zbot_options options;
    options_from_game(&gg_zbot_option_list, game, &options);
    options.shade = 1; /* fits any board */
    gg_status status = gg_zbot_init(race, &options);
    if (status) return status;
    gg_bitboard board = bb_board(game->width, game->height);
    if (bb_any(bb_without(bb_or(game->points, game->walls), board)) ||
        bb_any(bb_and(game->points, game->walls)))
        return GG_BAD_BOARD;

    int counted = bb_count(game->points);
    for (int p = 0; p < game->players; p++) {
        gg_racer racer = game->racers[p];
        status = check_racer(game, p);
        if (status) {
            *culprit = p;
            return status;
        }
        racer.placed = true;
        racer.stunned = racer.stunned != 0;
        racer.reserved = 0;
        race->racers[p] = racer;
        counted += racer.score;
    }
    if (counted > game->width * game->height) return GG_BAD_SCORE;
    if (game->turn >= game->players) return GG_BAD_TURN;
    if (game->idle > GG_MAX_LIMIT) return GG_BAD_IDLE;

    race->points = game->points;
    race->walls = game->walls;
    race->turn = game->turn;
    race->idle = game->idle;
    race->to_shade = 0;
    gg_zbot_open_race(race);
    if (!race->end && race->racers[race->turn].stunned) {
        *culprit = race->turn;
        return GG_STUNNED_TO_MOVE;
    }
    return GG_OK;
}

gg_status gg_zbot_start_race(gg_zbot *game, int *culprit) {
    gg_zbot race;
    int player = -1;
    gg_status status = build_race(game, &race, &player);
    if (culprit) *culprit = player;
    if (!status) *game = race;
    return status;
}

/* Plays the shading and placing that would have led to `game`. */
static gg_status replay_setup(const gg_zbot *game, gg_zbot *replayed) {
    if (!zbot_is_addressable(game)) return GG_BAD_STATE;
    gg_zbot_options options;
    gg_zbot_options_of(game, &options);
    gg_status status = gg_zbot_init(replayed, &options);
    for (int square = 0; square < 256 && !status; square++)
        if (bb_has(&game->points, square)) status = gg_zbot_play(replayed, GG_ZBOT_STEERS + square);
    for (int p = 1; p < game->players && game->racers[p].placed && !status; p++)
        status = gg_zbot_play(replayed, GG_ZBOT_STEERS + game->racers[p].square);
    return status;
}

gg_status gg_zbot_check(const gg_zbot *game) {
    gg_zbot rebuilt;
    int culprit;
    gg_status status = game->phase < GG_PHASE_RACE ? replay_setup(game, &rebuilt)
                                                   : build_race(game, &rebuilt, &culprit);
    if (status) return status;
    return __builtin_memcmp(game, &rebuilt, sizeof rebuilt) ? GG_BAD_STATE : GG_OK;
}

/* ---- Symmetries ---- */

GG_INLINE int moved_square(const gg_zbot *game, int symmetry, int square) {
    gg_cell to =
        transform_cell(symmetry, square_x(square), square_y(square), game->width, game->height);
    return square_at(to.x, to.y);
}

static gg_bitboard moved_squares(const gg_zbot *game, int symmetry, gg_bitboard squares) {
    gg_bitboard moved = {{0}};
    for (int i = 0; i < 4; i++)
        for (uint64_t left = squares.words[i]; left; left &= left - 1)
            bb_add(&moved, moved_square(game, symmetry, 64 * i + __builtin_ctzll(left)));
    return moved;
}

void gg_zbot_apply_symmetry(gg_zbot *game, int symmetry) {
    game->points = moved_squares(game, symmetry, game->points);
    game->walls = moved_squares(game, symmetry, game->walls);
    for (gg_racer *racer = game->racers; racer < game->racers + game->players; racer++) {
        if (!racer->placed) continue;
        gg_cell velocity = transform_cell(symmetry, racer->vx, racer->vy, 1, 1);
        racer->square = (uint8_t)moved_square(game, symmetry, racer->square);
        racer->vx = (int8_t)velocity.x;
        racer->vy = (int8_t)velocity.y;
    }
    uint8_t width = game->width;
    if (symmetry % 2) {
        game->width = game->height;
        game->height = width;
    }
}

int gg_zbot_moved_action(const gg_zbot *game, int symmetry, int action) {
    if (action < GG_ZBOT_STEERS) return gg_zbot_transform_steer(action, symmetry);
    return GG_ZBOT_STEERS + moved_square(game, symmetry, action - GG_ZBOT_STEERS);
}

gg_status gg_zbot_transform(gg_zbot *game, int symmetry) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_status status = gg_zbot_check(game);
    if (!status) gg_zbot_apply_symmetry(game, symmetry);
    return status;
}

int gg_zbot_transform_steer(int steer, int symmetry) {
    if (!within(steer, 0, GG_ZBOT_STEERS - 1) || !within(symmetry, 0, GG_SYMMETRIES - 1)) return -1;
    gg_cell to = transform_cell(symmetry, steer % 3, steer / 3, 3, 3);
    return 3 * to.y + to.x;
}

/* ---- Bytes. The order and sizes of the fields are a stored format. ---- */

enum { FORMAT = 1 };

static void pass_fields(packer *pack, gg_zbot *game) {
    PASS(pack, game->players);
    PASS(pack, game->width);
    PASS(pack, game->height);
    PASS(pack, game->corners);
    PASS(pack, game->idle_limit);
    PASS(pack, game->phase);
    PASS(pack, game->end);
    PASS(pack, game->turn);
    PASS(pack, game->to_shade);
    PASS(pack, game->idle);
    for (int i = 0; i < 4; i++) PASS(pack, game->points.words[i]);
    for (int i = 0; i < 4; i++) PASS(pack, game->walls.words[i]);
    for (int p = 0; p < game->players && p < GG_MAX_PLAYERS; p++) {
        gg_racer *racer = &game->racers[p];
        PASS(pack, racer->placed);
        PASS(pack, racer->square);
        PASS(pack, racer->vx);
        PASS(pack, racer->vy);
        PASS(pack, racer->score);
        PASS(pack, racer->stunned);
    }
}

size_t gg_zbot_pack(const gg_zbot *game, uint8_t *bytes) {
    if (gg_zbot_check(game)) return 0;
    gg_zbot fields = *game;
    packer pack = begin_packing('Z', FORMAT);
    pass_fields(&pack, &fields);
    return end_packing(&pack, bytes);
}

gg_status gg_zbot_unpack(gg_zbot *game, const uint8_t *bytes, size_t length) {
    packer pack;
    gg_status status = begin_unpacking(&pack, 'Z', FORMAT, bytes, length);
    if (status) return status;
    gg_zbot fields = {0};
    pass_fields(&pack, &fields);
    status = end_unpacking(&pack, length);
    if (!status) status = gg_zbot_check(&fields);
    if (!status) *game = fields;
    return status;
}
