/* Iterative deepening over squares and velocities, cut off where no point is within reach. */
#include "zbot/bots/route.h"

#include "grid/stream.h"
#include "grid/walk.h"

/* A route's answer is its number of crashes, which stops counting at 2. */
enum { MOST_CRASHES = 2, NO_ROUTE = 3 };
enum { REMEMBER_FROM = 3, FLOOD_AT = 7, LAST_EPOCH = UINT16_MAX / 4 - ANY_MOVES };

typedef struct {
    int x, y, vx, vy;
} motion;

GG_INLINE int velocity_number(int vx, int vy) {
    return (vy + GG_ZBOT_MAX_SPEED) * SPEEDS + vx + GG_ZBOT_MAX_SPEED;
}

/* Where a bot stands in its window, on one axis. */
GG_INLINE int place_in_window(int speed) { return speed < 0 ? MARGIN : 1; }

GG_INLINE uint64_t window_bit(int x, int y) { return UINT64_C(1) << (8 * y + x); }

/* ---- Tables ---- */

static void trace_fan(steer_fan *fan, int vx, int vy) {
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        line_walk walk = walk_from(place_in_window(vx), place_in_window(vy), vx + steer % 3 - 1,
                                   vy + steer / 3 - 1);
        uint64_t path = 0, beside = 0;
        while (walk.remaining) {
            if (walk_turns_corner(&walk))
                beside |= window_bit(walk.x + walk.x_step, walk.y) |
                          window_bit(walk.x, walk.y + walk.y_step);
            walk_step(&walk);
            path |= window_bit(walk.x, walk.y);
        }
        fan->any_path |= fan->paths[steer] = fan->needs[GG_CORNERS_OPEN][steer] = path;
        fan->needs[GG_CORNERS_SOLID][steer] = path | beside;
    }
}

void gg_route_prepare(route_finder *finder) {
    __builtin_memset(finder, 0, sizeof *finder);
    for (int vy = -GG_ZBOT_MAX_SPEED; vy <= GG_ZBOT_MAX_SPEED; vy++)
        for (int vx = -GG_ZBOT_MAX_SPEED; vx <= GG_ZBOT_MAX_SPEED; vx++)
            trace_fan(&finder->fans[velocity_number(vx, vy)], vx, vy);
}

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the bots need a little-endian CPU"
#endif

typedef uint16_t board_rows __attribute__((vector_size(32)));
typedef uint8_t strip_rows __attribute__((vector_size(16)));

/* Returns whether anything changed. */
GG_INLINE bool update_strips(strip_board *board, gg_bitboard squares) {
    if (!__builtin_memcmp(&board->squares, &squares, sizeof squares)) return false;
    board->squares = squares;
    board_rows rows;
    __builtin_memcpy(&rows, &squares, sizeof rows);
    GG_UNROLL for (int x = 0; x < STRIPS; x++) {
        board_rows shifted = x < MARGIN ? rows << (MARGIN - x) : rows >> (x - MARGIN);
        strip_rows strip = __builtin_convertvector(shifted, strip_rows);
        __builtin_memcpy(&board->strips[x][MARGIN], &strip, sizeof strip);
    }
    return true;
}

static void update_board(route_finder *finder, const gg_zbot *game) {
    finder->corners = game->corners;
    update_strips(&finder->open, zbot_open_squares(game));
    if (!update_strips(&finder->points, game->points)) return;
    uint16_t rows[32] = {0};
    __builtin_memcpy(rows, &game->points, sizeof game->points);
    board_rows seen = {0}, further;
    GG_UNROLL for (int n = 0; n < 16; n++) {
        __builtin_memcpy(&further, rows + n, sizeof further);
        seen |= further;
        __builtin_memcpy(finder->points_in_rows[n], &seen, sizeof seen);
    }
}

GG_INLINE uint64_t window(const strip_board *board, motion bot) {
    const uint8_t *rows = &board->strips[bot.x + MARGIN - place_in_window(bot.vx)]
                                        [bot.y + MARGIN - place_in_window(bot.vy)];
    uint64_t squares;
    __builtin_memcpy(&squares, rows, sizeof squares);
    return squares;
}

/* ---- What is within reach ---- */

typedef struct {
    int low, high;
} stretch;

/* Holds every coordinate that the moves can cover. A crash may stop the bot in the first. */
GG_INLINE stretch reach_on_axis(int at, int speed, int moves) {
    int from_rest = moves * (moves + 1) / 2, turning = from_rest - moves;
    int low = at + (speed > 0 ? -turning : speed * moves - from_rest);
    int high = at + (speed < 0 ? turning : speed * moves + from_rest);
    return (stretch){low < 0 ? 0 : low > 15 ? 15 : low, high > 15 ? 15 : high < 0 ? 0 : high};
}

GG_INLINE unsigned columns_in_reach(int x, int vx, int moves) {
    stretch reach = reach_on_axis(x, vx, moves);
    return (2u << reach.high) - (1u << reach.low);
}

GG_INLINE unsigned points_in_reach(const route_finder *finder, int y, int vy, int moves) {
    stretch reach = reach_on_axis(y, vy, moves);
    return finder->points_in_rows[reach.high - reach.low][reach.low];
}

GG_INLINE bool may_score(const route_finder *finder, motion bot, int moves) {
    return points_in_reach(finder, bot.y, bot.vy, moves) & columns_in_reach(bot.x, bot.vx, moves);
}

/* Bit s: if steer s does not crash, a point may be within `moves` further moves. */
GG_INLINE unsigned hopeful_steers(const route_finder *finder, motion bot, int moves) {
    unsigned columns[3], steers = 0;
    GG_UNROLL for (int i = 0; i < 3; i++) {
        columns[i] = columns_in_reach(bot.x + bot.vx + i - 1, bot.vx + i - 1, moves);
    }
    GG_UNROLL for (int j = 0; j < 3; j++) {
        unsigned points = points_in_reach(finder, bot.y + bot.vy + j - 1, bot.vy + j - 1, moves);
        GG_UNROLL for (int i = 0; i < 3; i++) {
            steers |= (unsigned)((points & columns[i]) != 0) << (3 * j + i);
        }
    }
    return steers;
}

/* ---- One move ---- */

GG_INLINE const steer_fan *fan_of(const route_finder *finder, motion bot) {
    return &finder->fans[velocity_number(bot.vx, bot.vy)];
}

GG_INLINE unsigned steers_meeting(const uint64_t masks[GG_ZBOT_STEERS], uint64_t squares) {
    unsigned steers = 0;
    GG_UNROLL for (int s = 0; s < GG_ZBOT_STEERS; s++) {
        steers |= (unsigned)((masks[s] & squares) != 0) << s;
    }
    return steers;
}

GG_INLINE unsigned crashing_steers(const route_finder *finder, motion bot) {
    return steers_meeting(fan_of(finder, bot)->needs[finder->corners], ~window(&finder->open, bot));
}

GG_INLINE motion after_steer(motion bot, int steer) {
    int vx = bot.vx + steer % 3 - 1, vy = bot.vy + steer / 3 - 1;
    return (motion){bot.x + vx, bot.y + vy, vx, vy};
}

/* The squares that a crashing steer follows, and where it stops. With rows that run the same way
 * as the columns, the order of the bits is that of the path, or its reverse. */
GG_INLINE uint64_t before_crash(const route_finder *finder, motion bot, int steer, motion *rest) {
    const steer_fan *fan = fan_of(finder, bot);
    uint64_t path = fan->paths[steer];
    uint64_t blocks = fan->needs[finder->corners][steer] & ~window(&finder->open, bot);
    motion aim = after_steer(bot, steer);
    bool backward = aim.vx < 0, flipped = backward != (aim.vy < 0);
    if (flipped) path = __builtin_bswap64(path), blocks = __builtin_bswap64(blocks);
    path &= backward ? -(UINT64_C(2) << (63 - __builtin_clzll(blocks))) : (blocks & -blocks) - 1;
    *rest = (motion){bot.x, bot.y, 0, 0};
    if (!path) return 0;
    int last = (backward ? __builtin_ctzll(path) : 63 - __builtin_clzll(path)) ^ (flipped ? 56 : 0);
    rest->x += last % 8 - place_in_window(bot.vx), rest->y += last / 8 - place_in_window(bot.vy);
    return flipped ? __builtin_bswap64(path) : path;
}

/* ---- Routes ---- */

GG_INLINE int with_crash(int answer) { return answer + (answer < MOST_CRASHES); }

GG_INLINE int last_move(const route_finder *finder, motion bot) {
    uint64_t points = window(&finder->points, bot);
    if (!(fan_of(finder, bot)->any_path & points)) return NO_ROUTE;
    unsigned aimed = steers_meeting(fan_of(finder, bot)->paths, points);
    if (aimed & ~crashing_steers(finder, bot)) return 0;
    motion rest;
    EACH_BIT(steer, aimed)
        if (before_crash(finder, bot, steer, &rest) & points) return 1;
    return NO_ROUTE;
}

static int several_moves(route_finder *finder, motion bot, int moves);

/* Routes that score with their last move; shorter ones have been ruled out. */
GG_INLINE int best_route(route_finder *finder, motion bot, int moves) {
    return moves == 1 ? last_move(finder, bot) : several_moves(finder, bot, moves);
}

GG_INLINE int try_steers(route_finder *finder, motion bot, int moves) {
    unsigned crashing = crashing_steers(finder, bot);
    int best = NO_ROUTE;
    EACH_BIT(steer, hopeful_steers(finder, bot, moves - 1) & ~crashing) {
        int answer = best_route(finder, after_steer(bot, steer), moves - 1);
        if (!answer) return 0;
        if (answer < best) best = answer;
    }
    int tried = -1;
    EACH_BIT(steer, best > 1 && (bot.vx || bot.vy) ? crashing : 0) {
        motion rest;
        before_crash(finder, bot, steer, &rest);
        if (square_at(rest.x, rest.y) == tried || !may_score(finder, rest, moves - 1)) continue;
        tried = square_at(rest.x, rest.y);
        int answer = with_crash(best_route(finder, rest, moves - 1));
        if (answer < best) best = answer;
    }
    return best;
}

static int several_moves(route_finder *finder, motion bot, int moves) {
    finder->effort++;
    if (moves < REMEMBER_FROM) return try_steers(finder, bot, REMEMBER_FROM - 1);
    uint16_t *known = &finder->known[velocity_number(bot.vx, bot.vy)][square_at(bot.x, bot.y)];
    unsigned stamp = finder->epoch + (unsigned)moves;
    if (*known / 4u >= stamp) return *known / 4u == stamp ? *known % 4 : NO_ROUTE;
    int answer = try_steers(finder, bot, moves);
    *known = (uint16_t)(4 * stamp + (unsigned)answer);
    return answer;
}

/* ---- The first move ---- */

typedef struct {
    route_finder *finder;
    const gg_zbot *game;
    motion bot;
    unsigned steers, crashing;
    int first; /* the steers are tried from this one on, so that no direction is favoured */
} first_move;

#define EACH_STEER(steer, move, steers)                                                            \
    EACH_BIT(steer##_rank, ((steers) * 513 >> (move)->first) & 511)                                \
        for (int steer = (steer##_rank + (move)->first) % GG_ZBOT_STEERS; steer >= 0; steer = -1)

/* A crash goes by the full rules here, because the bot may have to back off another. */
static motion landing(const first_move *move, int steer) {
    if (!(move->crashing >> steer & 1)) return after_steer(move->bot, steer);
    gg_zbot_move crash;
    gg_zbot_preview(move->game, steer, &crash);
    return (motion){square_x(crash.square), square_y(crash.square), 0, 0};
}

static int scoring_steer(const first_move *move) {
    const steer_fan *fan = fan_of(move->finder, move->bot);
    uint64_t points = window(&move->finder->points, move->bot);
    if (!(fan->any_path & points)) return -1;
    int best = -1, best_merit = 0;
    EACH_STEER(steer, move, move->steers & steers_meeting(fan->paths, points)) {
        motion rest;
        bool crashes = move->crashing >> steer & 1;
        uint64_t taken = points & (crashes ? before_crash(move->finder, move->bot, steer, &rest)
                                           : fan->paths[steer]);
        int merit = taken && !crashes ? GG_ZBOT_MAX_PATH : 0;
        for (; taken; taken &= taken - 1) merit++;
        if (merit > best_merit) best = steer, best_merit = merit;
    }
    return best;
}

static int steer_of_route(const first_move *move, int moves) {
    route_finder *finder = move->finder;
    int best = -1, best_answer = NO_ROUTE;
    unsigned hopeful = hopeful_steers(finder, move->bot, moves - 1);
    EACH_STEER(steer, move, move->steers & hopeful & ~move->crashing) {
        int answer = best_route(finder, after_steer(move->bot, steer), moves - 1);
        if (!answer) return steer;
        if (answer < best_answer) best = steer, best_answer = answer;
    }
    bool moving = move->bot.vx || move->bot.vy;
    EACH_STEER(steer, move, best_answer > 1 && moving ? move->steers & move->crashing : 0) {
        int answer = with_crash(best_route(finder, landing(move, steer), moves - 1));
        if (answer < best_answer) best = steer, best_answer = answer;
    }
    return best;
}

/* After any of these a route exists, so the deepening ends. */
static unsigned steers_that_can_score(const first_move *move) {
    unsigned steers = 0;
    EACH_BIT(steer, move->steers) {
        motion bot = landing(move, steer);
        gg_bitboard from = {{0}};
        bb_add(&from, square_at(bot.x, bot.y));
        steers |= (unsigned)gg_flood_meets(from, move->finder->open.squares, move->game->points,
                                           move->game->corners == GG_CORNERS_OPEN)
                  << steer;
    }
    return steers;
}

int gg_route_steer(route_finder *finder, const gg_zbot *game, int most_moves) {
    update_board(finder, game);
    finder->effort = 0;
    const gg_racer *racer = &game->racers[game->turn];
    motion bot = {square_x(racer->square), square_y(racer->square), racer->vx, racer->vy};
    first_move move = {finder,
                       game,
                       bot,
                       gg_zbot_legal_steers(game),
                       crashing_steers(finder, bot),
                       (int)(mix64((uint64_t)square_at(bot.x, bot.y)) % GG_ZBOT_STEERS)};
    if (finder->epoch > LAST_EPOCH) {
        __builtin_memset(finder->known, 0, sizeof finder->known);
        finder->epoch = 0;
    }
    int steer = scoring_steer(&move), moves = 1;
    while (steer < 0 && move.steers && moves < most_moves) {
        if (++moves == FLOOD_AT) move.steers = steers_that_can_score(&move);
        if (may_score(finder, bot, moves)) steer = steer_of_route(&move, moves);
    }
    finder->epoch += (unsigned)moves;
    return steer;
}

static int braking_steer(const gg_zbot *game) {
    int best = 0, least = INT32_MAX;
    EACH_BIT(steer, gg_zbot_legal_steers(game)) {
        gg_zbot_move move;
        gg_zbot_preview(game, steer, &move);
        int cost = move.crashed * VELOCITIES + move.vx * move.vx + move.vy * move.vy;
        if (cost < least) best = steer, least = cost;
    }
    return best;
}

int gg_greedy_steer(route_finder *finder, const gg_zbot *game) {
    int steer = gg_route_steer(finder, game, ANY_MOVES);
    return steer < 0 ? braking_steer(game) : steer;
}
