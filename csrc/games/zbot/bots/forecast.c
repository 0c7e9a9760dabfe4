#include "games/zbot/bots/forecast.h"

#include "games/common/bot.h"

enum { QUARTERS = 4, MOVES_TABLED = 8 };

/* A delay is the time until a bot can score a point, in half turns. */
enum { DELAYS = 20, LONGEST = 250, NEVER = 255 };

/* A bot's forecast is its score, plus for each point left its WEIGHTS[delay] as a share of all the
 * bots' weights, plus NEAREST and NEXT_NEAREST of its two least delays, in parts of ONE_POINT.
 *
 * The tables are a least-squares fit, smoothed, to the values that the search finds in games
 * against itself. The fitting program is not kept: judge new tables by playing them against these.
 * Only the strength of play depends on them, and no proof does. */
static const int16_t WEIGHTS[DELAYS] = {8000, 5120, 3180, 2720, 2230, 2160, 2000, 1990, 1960, 1930,
                                        1900, 1890, 1880, 1860, 1850, 1840, 1830, 1800, 1720, 1630};
static const int8_t NEAREST[DELAYS] = {0,   9,   6,   6,   2,   -3,  -10, -14, -20, -22,
                                       -23, -24, -27, -29, -32, -35, -38, -40, -42, -44};
static const int8_t NEXT_NEAREST[DELAYS] = {0,   6,   5,   6,   5,   1,   -5,  -8,  -12, -13,
                                            -15, -16, -18, -20, -21, -23, -24, -26, -27, -28};

/* ---- Tables ---- */

/* The quarters of a move in which it is inside square `to`. Lengths count in eighths here. */
static uint32_t quarters_inside(int from, int speed, int to) {
    uint32_t quarters = 0;
    for (int q = 0; q < QUARTERS; q++) {
        int begin = 8 * (from - to) + 2 * speed * q;
        int end = begin + 2 * speed;
        quarters |= (uint32_t)((begin < 4 || end < 4) && (begin > -4 || end > -4)) << q;
    }
    return quarters;
}

static void add_steer(timetable *table, int speed, int from, int steered) {
    int landing = from + steered;
    int last = table->side - 1;
    bool crashes = !within(landing, 0, last);
    if (!crashes && !within(steered, -GG_ZBOT_MAX_SPEED, GG_ZBOT_MAX_SPEED)) return;
    const uint32_t *then = crashes ? table->moments[GG_ZBOT_MAX_SPEED][landing < 0 ? 0 : last]
                                   : table->moments[GG_ZBOT_MAX_SPEED + steered][landing];
    uint32_t *now = table->moments[GG_ZBOT_MAX_SPEED + speed][from];
    for (int to = 0; to <= last; to++)
        now[to] |= quarters_inside(from, steered, to) | then[to] << QUARTERS * (1 + crashes);
}

static void fill_timetable(timetable *table, int side) {
    if (table->side == side) return;
    __builtin_memset(table, 0, sizeof *table);
    table->side = side;
    for (int move = 0; move < MOVES_TABLED; move++)
        for (int speed = -GG_ZBOT_MAX_SPEED; speed <= GG_ZBOT_MAX_SPEED; speed++)
            for (int from = 0; from < side; from++)
                for (int steer = -1; steer <= 1; steer++)
                    add_steer(table, speed, from, speed + steer);
}

/* Squares that walls put farther from the point get a delay, from the length of the way round. */
static void measure_detours(uint8_t *least_delays, int point, const gg_zbot *game) {
    bool diagonally = game->corners == GG_CORNERS_OPEN;
    gg_bitboard open = zbot_open_squares(game);
    gg_bitboard reached = {{0}};
    bb_add(&reached, point);
    gg_bitboard direct = reached, front = reached;
    __builtin_memset(least_delays, 0, 256);
    for (int steps = 1; bb_any(front); steps++) {
        gg_bitboard fresh = bb_without(bb_spread(front, diagonally), reached);
        EACH_SQUARE(square, bb_and(fresh, direct)) {
            least_delays[square] = (uint8_t)smaller(4 + 3 * steps / 4, LONGEST);
        }
        direct = bb_spread(direct, diagonally);
        reached = bb_or(reached, fresh);
        front = bb_and(fresh, open);
    }
    EACH_SQUARE(square, bb_without(bb_board(game->width, game->height), reached)) {
        least_delays[square] = NEVER;
    }
}

void gg_forecast_begin(zbot_forecaster *forecaster, timetables *tables, const gg_zbot *game) {
    fill_timetable(&tables->across, game->width);
    fill_timetable(&tables->up, game->height);
    forecaster->tables = tables;
    forecaster->count = 0;
    EACH_SQUARE(point, game->points) {
        measure_detours(forecaster->least_delays[forecaster->count], point, game);
        forecaster->points[forecaster->count++] = (uint8_t)point;
    }
}

/* ---- Forecasts ---- */

typedef struct {
    const uint32_t *across, *up;
    int square, wait, nearest, next_nearest;
    int shares; /* of the points, in 65,536ths */
} prospect;

GG_INLINE prospect prospect_of(const timetables *tables, const gg_zbot *game, int player) {
    const gg_racer *racer = &game->racers[player];
    return (prospect){
        .across = tables->across.moments[GG_ZBOT_MAX_SPEED + racer->vx][square_x(racer->square)],
        .up = tables->up.moments[GG_ZBOT_MAX_SPEED + racer->vy][square_y(racer->square)],
        .square = racer->square,
        .wait = (player != game->turn) + 2 * racer->stunned,
        .nearest = DELAYS - 1,
        .next_nearest = DELAYS - 1,
    };
}

GG_INLINE int weigh_point(prospect *bot, int point, const uint8_t *least_delays) {
    uint32_t moments = bot->across[square_x(point)] & bot->up[square_y(point)];
    int delay = __builtin_ctz(moments | UINT32_C(1) << 31) / QUARTERS * 2;
    delay = smaller(larger(delay, least_delays[bot->square]) + bot->wait, DELAYS - 1);
    bot->next_nearest = smaller(bot->next_nearest, larger(bot->nearest, delay));
    bot->nearest = smaller(bot->nearest, delay);
    return least_delays[bot->square] == NEVER ? 0 : WEIGHTS[delay];
}

GG_INLINE void add_prospects(const zbot_forecaster *forecaster, const gg_zbot *game, int players,
                             int *scores) {
    prospect bots[GG_MAX_PLAYERS];
    for (int p = 0; p < players; p++) bots[p] = prospect_of(forecaster->tables, game, p);
    for (int i = 0; i < forecaster->count; i++) {
        if (!bb_has(&game->points, forecaster->points[i])) continue;
        int weights[GG_MAX_PLAYERS], total_weight = 1;
        for (int p = 0; p < players; p++) {
            weights[p] = weigh_point(&bots[p], forecaster->points[i], forecaster->least_delays[i]);
            total_weight += weights[p];
        }
        int per_weight = (1 << 28) / total_weight;
        for (int p = 0; p < players; p++) bots[p].shares += weights[p] * per_weight >> 12;
    }
    for (int p = 0; p < players; p++)
        scores[p] += bots[p].shares / (65536 / ONE_POINT) + NEAREST[bots[p].nearest] +
                     NEXT_NEAREST[bots[p].next_nearest];
}

GG_INLINE void forecast(const zbot_forecaster *forecaster, const gg_zbot *game, int players,
                        int16_t *leads) {
    int scores[GG_MAX_PLAYERS], best = INT32_MIN, second = INT32_MIN;
    for (int p = 0; p < players; p++) scores[p] = ONE_POINT * game->racers[p].score;
    if (!game->end) add_prospects(forecaster, game, players, scores);
    for (int p = 0; p < players; p++) {
        second = larger(second, smaller(best, scores[p]));
        best = larger(best, scores[p]);
    }
    for (int p = 0; p < players; p++)
        leads[p] = (int16_t)(scores[p] - (scores[p] == best ? second : best));
}

void gg_forecast(const zbot_forecaster *forecaster, const gg_zbot *game, int16_t *leads) {
    if (game->players == 2)
        forecast(forecaster, game, 2, leads); /* the loops unroll */
    else
        forecast(forecaster, game, game->players, leads);
}

/* An S-curve, whose width grows as the chances of the points add up. */
int gg_value_of_lead(int lead, int points) {
    int size = (int)square_root((uint32_t)(lead * lead + ONE_POINT * ONE_POINT * (points + 3) / 4));
    return GG_CERTAIN / 2 + (GG_CERTAIN / 2 - 1) * lead / size;
}
