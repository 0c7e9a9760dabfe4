/* Iterative deepening over squares and velocities, cut off where no point is within reach. */
#include "games/zbot/bots/route.h"

#include "grid/stream.h"

/* A route's answer is its number of crashes, which stops counting at 2. */
enum { MOST_CRASHES = 2, NO_ROUTE = 3 };
enum { REMEMBER_FROM = 3, FLOOD_AT = 7, LAST_EPOCH = UINT16_MAX / 4 - ANY_MOVES };

void gg_route_prepare(route_finder *finder) {
    gg_path_masks_prepare(&finder->board);
    finder->epoch = LAST_EPOCH + 1;
}

/* ---- Routes ---- */

GG_INLINE int with_crash(int answer) { return answer + (answer < MOST_CRASHES); }

GG_INLINE int last_move(const route_finder *finder, motion bot) {
    uint64_t points = window(&finder->board.points, bot);
    if (!(masks_of(&finder->board, bot)->any_path & points)) return NO_ROUTE;
    unsigned aimed = steers_meeting(masks_of(&finder->board, bot)->paths, points);
    if (aimed & ~crashing_steers(&finder->board, bot)) return 0;
    motion rest;
    EACH_BIT(steer, aimed)
        if (before_crash(&finder->board, bot, steer, &rest) & points) return 1;
    return NO_ROUTE;
}

static int several_moves(route_finder *finder, motion bot, int moves);

/* Routes that score with their last move; shorter ones have been ruled out. */
GG_INLINE int best_route(route_finder *finder, motion bot, int moves) {
    return moves == 1 ? last_move(finder, bot) : several_moves(finder, bot, moves);
}

GG_INLINE int try_steers(route_finder *finder, motion bot, int moves) {
    unsigned crashing = crashing_steers(&finder->board, bot);
    int best = NO_ROUTE;
    EACH_BIT(steer, steers_in_reach(&finder->board, bot, moves - 1) & ~crashing) {
        int answer = best_route(finder, after_steer(bot, steer), moves - 1);
        if (!answer) return 0;
        if (answer < best) best = answer;
    }
    int tried = -1;
    EACH_BIT(steer, best > 1 && (bot.vx || bot.vy) ? crashing : 0) {
        motion rest;
        before_crash(&finder->board, bot, steer, &rest);
        if (square_at(rest.x, rest.y) == tried || !may_score(&finder->board, rest, moves - 1))
            continue;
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

/* Renumbers a set of steers so that bit 0 is steer `first`. */
GG_INLINE unsigned rotate_steers(unsigned steers, int first) {
    return (steers | steers << GG_ZBOT_STEERS) >> first & ((1u << GG_ZBOT_STEERS) - 1);
}

#define EACH_STEER(steer, move, steers)                                                            \
    EACH_BIT(steer##_rank, rotate_steers(steers, (move)->first))                                   \
        for (int steer = (steer##_rank + (move)->first) % GG_ZBOT_STEERS; steer >= 0; steer = -1)

static bool holds_rival(const gg_zbot *game, int square) {
    bool held = false;
    for (int p = 0; p < game->players; p++)
        held |= p != game->turn && game->racers[p].square == square;
    return held;
}

static motion landing(const first_move *move, int steer) {
    if (!(move->crashing >> steer & 1)) return after_steer(move->bot, steer);
    motion rest;
    before_crash(&move->finder->board, move->bot, steer, &rest);
    if (!holds_rival(move->game, square_at(rest.x, rest.y))) return rest;
    gg_zbot_move crash; /* the full rules back the bot off */
    gg_zbot_preview(move->game, steer, &crash);
    return (motion){square_x(crash.square), square_y(crash.square), 0, 0};
}

static int scoring_steer(const first_move *move) {
    const steer_masks *masks = masks_of(&move->finder->board, move->bot);
    uint64_t points = window(&move->finder->board.points, move->bot);
    if (!(masks->any_path & points)) return -1;
    int best = -1, best_merit = 0;
    EACH_STEER(steer, move, move->steers & steers_meeting(masks->paths, points)) {
        motion rest;
        bool crashes = move->crashing >> steer & 1;
        uint64_t taken =
            points & (crashes ? before_crash(&move->finder->board, move->bot, steer, &rest)
                              : masks->paths[steer]);
        int merit = taken && !crashes ? GG_ZBOT_MAX_PATH : 0;
        for (; taken; taken &= taken - 1) merit++;
        if (merit > best_merit) {
            best = steer;
            best_merit = merit;
        }
    }
    return best;
}

static int steer_of_route(const first_move *move, int moves) {
    route_finder *finder = move->finder;
    int best = -1, best_answer = NO_ROUTE;
    unsigned in_reach = steers_in_reach(&finder->board, move->bot, moves - 1);
    EACH_STEER(steer, move, move->steers & in_reach & ~move->crashing) {
        int answer = best_route(finder, after_steer(move->bot, steer), moves - 1);
        if (!answer) return steer;
        if (answer < best_answer) {
            best = steer;
            best_answer = answer;
        }
    }
    bool moving = move->bot.vx || move->bot.vy;
    EACH_STEER(steer, move, best_answer > 1 && moving ? move->steers & move->crashing : 0) {
        int answer = with_crash(best_route(finder, landing(move, steer), moves - 1));
        if (answer < best_answer) {
            best = steer;
            best_answer = answer;
        }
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
        bool can_score = gg_flood_meets(from, move->finder->board.open.squares, move->game->points,
                                        move->game->corners == GG_CORNERS_OPEN);
        steers |= (unsigned)can_score << steer;
    }
    return steers;
}

int gg_route_steer(route_finder *finder, const gg_zbot *game, int most_moves) {
    gg_path_masks_update(&finder->board, game);
    finder->effort = 0;
    const gg_racer *racer = &game->racers[game->turn];
    motion bot = {square_x(racer->square), square_y(racer->square), racer->vx, racer->vy};
    first_move move = {finder,
                       game,
                       bot,
                       gg_zbot_legal_steers(game),
                       crashing_steers(&finder->board, bot),
                       (int)(mix64((uint64_t)square_at(bot.x, bot.y)) % GG_ZBOT_STEERS)};
    if (finder->epoch > LAST_EPOCH) {
        __builtin_memset(finder->known, 0, sizeof finder->known);
        finder->epoch = 0;
    }
    int steer = scoring_steer(&move);
    int moves = 1;
    while (steer < 0 && move.steers && moves < most_moves) {
        moves++;
        if (moves == FLOOD_AT) move.steers = steers_that_can_score(&move);
        if (may_score(&finder->board, bot, moves)) steer = steer_of_route(&move, moves);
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
        if (cost < least) {
            best = steer;
            least = cost;
        }
    }
    return best;
}

int gg_greedy_steer(route_finder *finder, const gg_zbot *game) {
    int steer = gg_route_steer(finder, game, ANY_MOVES);
    return steer < 0 ? braking_steer(game) : steer;
}
