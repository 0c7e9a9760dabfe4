/* Z-Bot options, and which positions are possible. */
#include "zbot/rules.h"

_Static_assert(sizeof(gg_zbot) == 160 && sizeof(gg_zbot_move) == 32, "these sizes are public");

static const gg_zbot_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS,
    .players = 2,
    .width = 16,
    .height = 16,
    .shade = 10,
    .corners = GG_CORNERS_OPEN,
    .idle_limit = 200,
};

void gg_zbot_defaults(gg_zbot_options *options, size_t struct_size) {
    write_defaults(options, struct_size, &DEFAULTS, sizeof DEFAULTS);
}

static gg_status check_options(const gg_zbot_options *options) {
    if (!within(options->players, 2, GG_MAX_PLAYERS)) return GG_BAD_PLAYERS;
    if (!within(options->width, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE) ||
        !within(options->height, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE))
        return GG_BAD_SIZE;
    if (!within(options->shade, 1, options->width * options->height / options->players - 1))
        return GG_BAD_SHADE;
    if (!within(options->corners, GG_CORNERS_OPEN, GG_CORNERS_SOLID)) return GG_BAD_CORNERS;
    return within(options->idle_limit, 0, GG_MAX_LIMIT) ? GG_OK : GG_BAD_LIMIT;
}

gg_status gg_zbot_init(gg_zbot *game, const gg_zbot_options *given) {
    gg_zbot_options options = DEFAULTS;
    if (!read_options(&options, sizeof options, given)) return GG_BAD_ARGUMENT;
    gg_status status = check_options(&options);
    if (status) return status;
    *game = (gg_zbot){
        .to_shade = (uint16_t)(options.players * options.shade),
        .idle_limit = (uint16_t)options.idle_limit,
        .players = (uint8_t)options.players,
        .width = (uint8_t)options.width,
        .height = (uint8_t)options.height,
        .corners = (uint8_t)options.corners,
        .phase = GG_PHASE_SHADE,
    };
    return GG_OK;
}

/* A new game with this one's options. */
static gg_status restart(const gg_zbot *game, int shade, gg_zbot *fresh) {
    gg_zbot_options options = {sizeof options, game->players, game->width,     game->height,
                               shade,          game->corners, game->idle_limit};
    return gg_zbot_init(fresh, &options);
}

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
    gg_status status = restart(game, 1, race);
    if (status) return status;
    gg_bitboard board = bb_board(game->width, game->height);
    if (bb_any(bb_without(bb_or(game->points, game->walls), board)) ||
        bb_any(bb_and(game->points, game->walls)))
        return GG_BAD_BOARD;

    int counted = bb_count(game->points);
    for (int p = 0; p < game->players; p++) {
        gg_racer racer = game->racers[p];
        status = check_racer(game, p);
        if (status) return *culprit = p, status;
        racer.placed = true, racer.stunned = racer.stunned != 0, racer.reserved = 0;
        race->racers[p] = racer;
        counted += racer.score;
    }
    if (counted > game->width * game->height) return GG_BAD_SCORE;
    if (game->turn >= game->players) return GG_BAD_TURN;
    if (game->idle > GG_MAX_LIMIT) return GG_BAD_IDLE;

    race->points = game->points, race->walls = game->walls;
    race->turn = game->turn, race->idle = game->idle, race->to_shade = 0;
    gg_zbot_open_race(race);
    if (!race->end && race->racers[race->turn].stunned)
        return *culprit = race->turn, GG_STUNNED_TO_MOVE;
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
    gg_status status =
        restart(game, (bb_count(game->points) + game->to_shade) / game->players, replayed);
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
