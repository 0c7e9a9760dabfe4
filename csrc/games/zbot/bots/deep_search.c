/* A principal-variation search, deepened step by step, with a hash table.
 *
 * The network evaluates all of a position's steers at once, and their values shape the tree: a
 * steer costs more depth the further it lags behind the best one, and the best costs less the more
 * it stands out. A steer that does better than expected is searched again at full depth.
 *
 * With more than two players, the others all play against the searching one. But a steer's lag is
 * always in its own player's terms, so they do that only with steers that also suit themselves. */
#include "games/zbot/bots/deep_search.h"

DECLARE_KERNELS(deep_appraiser, gg_zbot_appraise);

/* Depths. A lag is how far a steer's value lies behind the best one's, in parts of DEEP_POINT. */
enum { PLY = 32, LEAST_PLY = 12, DEPTH_PER_LAG = 3, DEPTH_PER_RIVALS_LAG = 6 };

enum {
    ASPIRATION = DEEP_POINT / 8,
    MOST_PLIES = 64,
    INFINITE_VALUE = INT16_MAX,
    NODES_PER_MICROSECOND = 10,
    NODES_PER_BUCKET = 8,
    MOST_NODES_PER_PAYMENT = 256 /* a look at the budget takes as long as a node */
};

typedef struct {
    uint32_t check; /* 0 if it is empty */
    int16_t values[GG_ZBOT_STEERS];
    int16_t least, most, depth; /* what a search has found, if the depth is above 0 */
    uint8_t best;
} deep_entry;

typedef struct deep_bucket {
    deep_entry entries[2];
} deep_bucket;

_Static_assert(sizeof(deep_bucket) == GG_CACHE_LINE, "a probe reads one line");
_Static_assert(sizeof(deep_sight) + (16 << 10) <= BOT_LEAST_ARENA, "the buckets follow the sight");

uint32_t gg_deep_likely_nodes(const gg_bot *bot) {
    uint64_t in_time = (uint64_t)bot->options.microseconds * NODES_PER_MICROSECOND;
    uint32_t most = bot->options.nodes ? bot->options.nodes : GG_MAX_NODES;
    return in_time && in_time < most ? (uint32_t)in_time : most;
}

deep_search gg_deep_begin(zbot_search *base, int player) {
    const gg_bot *bot = base->bot;
    int nodes = (int)gg_deep_likely_nodes(bot);
    int room = (int)((bot->arena_bytes - sizeof(deep_sight)) / sizeof(deep_bucket));
    deep_search search = {.base = base,
                          .sight = bot->arena,
                          .appraise = KERNEL_FUNCTION(gg_zbot_appraise, bot->kernel),
                          .buckets = (deep_bucket *)((deep_sight *)bot->arena + 1),
                          .bucket_count = (uint32_t)smaller(16 + nodes / NODES_PER_BUCKET, room),
                          .nodes_per_payment =
                              (uint32_t)smaller(nodes / 128, MOST_NODES_PER_PAYMENT),
                          .player = player};
    __builtin_memset(search.buckets, 0, search.bucket_count * sizeof(deep_bucket));
    return search;
}

static void count_nodes(deep_search *search, int nodes) {
    search->unpaid_nodes += (uint32_t)nodes;
    if (search->unpaid_nodes < search->nodes_per_payment) return;
    budget_spend(&search->base->budget, search->unpaid_nodes * TICKS_PER_NODE);
    search->unpaid_nodes = 0;
}

GG_INLINE bool must_stop(const deep_search *search) {
    return search->base->budget.used >= search->until;
}

deep_race gg_deep_see(deep_search *search, const gg_zbot *game) {
    gg_deep_look(search->sight, &gg_zbot_deep.tables, &search->base->tables->routes.board, game,
                 MOST_SEEN_POINTS);
    deep_race race = deep_race_of(search->sight, game);
    EACH_WORD(i) race.walls_key = mix64(race.walls_key) ^ game->points.words[i];
    return race;
}

/* ---- The hash table ---- */

static uint64_t key_of(const deep_search *search, const deep_race *race) {
    const gg_zbot *game = &search->sight->game;
    bool idle_matters = game->idle_limit && race->idle + MOST_PLIES >= game->idle_limit;
    uint64_t status = (uint64_t)(idle_matters ? race->idle + 1 : 0) << 16 |
                      (uint64_t)(race->turn << 8 | race->stunned);
    uint64_t key = race->walls_key + status * UINT64_C(0x9e3779b97f4a7c15);
    for (int p = 0; p < game->players; p += 2) {
        uint64_t two_racers;
        __builtin_memcpy(&two_racers, &race->racers[p], sizeof two_racers);
        key = mix64(key ^ two_racers);
    }
    return key;
}

/* Finds a position's place, where another position may stand. Shallow entries give way first. */
static deep_entry *place_for(const deep_search *search, uint64_t key) {
    deep_entry *pair = search->buckets[(key >> 32) * search->bucket_count >> 32].entries;
    uint32_t check = (uint32_t)key | 1;
    if (pair[0].check == check) return pair;
    bool takes_second = pair[1].check == check || !pair[1].check || pair[1].depth < pair[0].depth;
    return pair + takes_second;
}

static int best_of(const int16_t *values) {
    int best = 0;
    GG_UNROLL for (int steer = 1; steer < GG_ZBOT_STEERS; steer++) {
        best = values[steer] > values[best] ? steer : best;
    }
    return best;
}

static int second_best(const int16_t *values) {
    int best = NO_VALUE, second = NO_VALUE;
    GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        second = larger(second, smaller(best, values[steer]));
        best = larger(best, values[steer]);
    }
    return second;
}

static deep_entry *entry_for(deep_search *search, const deep_race *race, uint64_t key) {
    deep_entry *entry = place_for(search, key);
    uint32_t check = (uint32_t)key | 1;
    int nodes = 1;
    if (entry->check != check) {
        *entry = (deep_entry){.check = check};
        nodes = search->appraise(search->sight, race, entry->values);
        entry->best = (uint8_t)best_of(entry->values);
    }
    count_nodes(search, nodes);
    return entry;
}

/* ---- The search ---- */

/* Whether the mover's own values are those of the search. */
GG_INLINE bool has_own_values(const deep_search *search, const deep_race *race) {
    return search->sight->game.players == 2 || race->turn == search->player;
}

static int value_of_race(deep_search *search, const deep_race *race, int depth, int alpha, int beta,
                         int ply);

/* Every value is for the side that moves: the searching player, or all the others. */
static int value_of_steer(deep_search *search, const deep_race *race, int steer, int depth,
                          int alpha, int beta, int ply) {
    deep_sight *sight = search->sight;
    deep_move move;
    deep_plan(sight, race, steer, &move);
    deep_race after = deep_after(sight, race, &move);
    int gain = has_own_values(search, race) ? deep_gain(&move) : 0;
    if (!ply) gain += search->root_noise[steer];
    if (deep_is_over(sight, after.points, after.idle)) return gain;
    deep_flip_walls(sight, &move);
    int value;
    if ((race->turn == search->player) == (after.turn == search->player))
        value = value_of_race(search, &after, depth, alpha - gain, beta - gain, ply + 1);
    else
        value = -value_of_race(search, &after, depth, gain - beta, gain - alpha, ply + 1);
    deep_flip_walls(sight, &move);
    return gain + value;
}

/* A steer that is not expected to be the best. `reduced` is its first depth. */
static int value_of_later_steer(deep_search *search, const deep_race *race, int steer, int guess,
                                int reduced, int depth, int alpha, int beta, int ply) {
    int value = guess;
    if (reduced > 0) value = value_of_steer(search, race, steer, reduced, alpha, alpha + 1, ply);
    if (value > alpha && reduced < depth)
        value = value_of_steer(search, race, steer, depth, alpha, alpha + 1, ply);
    if (value > alpha && value < beta)
        value = value_of_steer(search, race, steer, depth, alpha, beta, ply);
    return value;
}

static int value_of_race(deep_search *search, const deep_race *race, int depth, int alpha, int beta,
                         int ply) {
    uint64_t key = key_of(search, race);
    deep_entry entry = *entry_for(search, race, key); /* a copy, since the table will change */
    if (entry.depth > 0 && entry.depth >= depth) {
        if (entry.least >= beta || entry.least == entry.most) return entry.least;
        if (entry.most <= alpha) return entry.most;
    }
    bool is_own = has_own_values(search, race);
    int top = entry.values[best_of(entry.values)];
    int left = depth - larger(PLY - (top - second_best(entry.values)) * 3 / 4, LEAST_PLY);
    if (is_own && (left <= 0 || ply >= MOST_PLIES)) return top;

    int16_t untried[GG_ZBOT_STEERS];
    __builtin_memcpy(untried, entry.values, sizeof untried);
    int steer = entry.best;
    int best = value_of_steer(search, race, steer, left, alpha, beta, ply);
    while (best < beta && !must_stop(search)) {
        untried[steer] = NO_VALUE;
        steer = best_of(untried);
        if (untried[steer] == NO_VALUE) break;
        int floor = larger(alpha, best);
        int guess = is_own ? untried[steer] : -INFINITE_VALUE;
        int lag = top - untried[steer];
        int reduced = left - lag * (is_own ? DEPTH_PER_LAG : DEPTH_PER_RIVALS_LAG);
        int value =
            value_of_later_steer(search, race, steer, guess, reduced, left, floor, beta, ply);
        if (value > floor) entry.best = (uint8_t)steer;
        best = larger(best, value);
        if (reduced <= 0 && guess <= floor) break; /* the rest lag further */
    }
    if (must_stop(search)) return best;
    entry.least = (int16_t)(best > alpha ? best : -INFINITE_VALUE);
    entry.most = (int16_t)(best < beta ? best : INFINITE_VALUE);
    entry.depth = (int16_t)larger(depth, 0);
    *place_for(search, key) = entry;
    return best;
}

/* ---- The root ---- */

int gg_deep_static_value(deep_search *search, deep_race race, int player) {
    if (deep_is_over(search->sight, race.points, race.idle)) return 0;
    race.turn = (uint8_t)player;
    int16_t values[GG_ZBOT_STEERS];
    count_nodes(search, search->appraise(search->sight, &race, values));
    return values[best_of(values)];
}

int gg_deep_value(deep_search *search, const deep_race *race, unsigned until) {
    search->until = until;
    int value = value_of_race(search, race, 0, -INFINITE_VALUE, INFINITE_VALUE, 0);
    for (int depth = 2 * PLY; depth <= MOST_PLIES * PLY && !must_stop(search); depth += PLY) {
        int deeper = value_of_race(search, race, depth, -INFINITE_VALUE, INFINITE_VALUE, 0);
        if (!must_stop(search)) value = deeper;
    }
    return race->turn == search->player ? value : -value;
}

/* A steer's exact value, by windows that widen from round a guess. */
static int aspiration_search(deep_search *search, const deep_race *race, int steer, int depth,
                             int guess) {
    int alpha = guess - ASPIRATION, beta = guess + ASPIRATION;
    for (int margin = 2 * ASPIRATION;; margin *= 2) {
        int value = value_of_steer(search, race, steer, depth, alpha, beta, 0);
        if (must_stop(search) || (value > alpha && value < beta)) return value;
        if (value <= alpha) alpha = value - margin;
        if (value >= beta) beta = value + margin;
    }
}

static int highest(const int *values, unsigned steers) {
    int best = __builtin_ctz(steers);
    EACH_BIT(steer, steers) best = values[steer] > values[best] ? steer : best;
    return best;
}

/* Searches each steer one step deeper, for as long as the budget lasts. Returns the best so far. */
static int deepen(deep_search *search, const deep_race *race, unsigned steers, int best, int depth,
                  bool every_steer, const int *lags, int *values) {
    for (int steer = best;; steer = highest(values, steers)) {
        int value;
        if (every_steer || steer == best) {
            value = aspiration_search(search, race, steer, depth, values[steer]);
        } else {
            int reduced = larger(depth - lags[steer] * DEPTH_PER_LAG, 1);
            value = value_of_later_steer(search, race, steer, 0, reduced, depth, values[best],
                                         values[best] + 1, 0);
            if (!must_stop(search) && value > values[best]) {
                best = steer;
                values[best] = value;
                value = aspiration_search(search, race, steer, depth, value);
            }
        }
        if (must_stop(search)) return best;
        values[steer] = value;
        if (value > values[best]) best = steer;
        steers ^= 1u << steer;
        if (!steers) return best;
    }
}

/* The first steer that does just what this one does. */
static int twin_of(const deep_sight *sight, const deep_race *race, int steer) {
    deep_move move, other;
    deep_plan(sight, race, steer, &move);
    for (int twin = 0;; twin++)
        if (deep_plan(sight, race, twin, &other) && deep_moves_agree(&move, &other)) return twin;
}

int gg_deep_best_steer(deep_search *search, const deep_race *race, unsigned steers,
                       bool every_steer, unsigned until, int values[GG_ZBOT_STEERS]) {
    search->until = until;
    const deep_entry *entry = entry_for(search, race, key_of(search, race));
    unsigned distinct = 0;
    EACH_BIT(steer, steers) distinct |= 1u << twin_of(search->sight, race, steer);
    EACH_BIT(steer, distinct) values[steer] = entry->values[steer] + search->root_noise[steer];
    int best = highest(values, distinct);
    int lags[GG_ZBOT_STEERS];
    EACH_BIT(steer, distinct) lags[steer] = values[best] - values[steer];

    int everything = DEEP_POINT * bb_count(search->sight->game.points);
    for (int depth = PLY; depth <= MOST_PLIES * PLY && !must_stop(search); depth += PLY) {
        if (!every_steer && (distinct == 1u << best || values[best] == everything)) break;
        best = deepen(search, race, distinct, best, depth, every_steer, lags, values);
    }
    if (every_steer && values[highest(values, distinct)] > values[best])
        best = highest(values, distinct);

    int chosen = -1;
    EACH_BIT(steer, steers) {
        int twin = twin_of(search->sight, race, steer);
        values[steer] = values[twin];
        if (twin == best && chosen < 0) chosen = steer;
    }
    return chosen;
}

/* ---- The expected line ---- */

/* Shares out the points that are left, by what the network expects of each player. */
static void add_outlook(deep_search *search, const deep_race *race, int *gains) {
    int players = search->sight->game.players;
    int shares[GG_MAX_PLAYERS];
    int total = 0;
    int left = deep_is_over(search->sight, race->points, race->idle)
                   ? 0
                   : DEEP_POINT * __builtin_popcountll(race->points);
    for (int p = 0; p < players; p++) {
        int value = gg_deep_static_value(search, *race, p);
        shares[p] = 1 + larger(players == 2 ? left + value : value, 0);
        total += shares[p];
    }
    for (int p = 0; p < players; p++) gains[p] += left * shares[p] / total;
}

deep_line gg_deep_line(deep_search *search, const deep_race *start, int steer) {
    deep_sight *sight = search->sight;
    strip_board open = sight->board->open;
    deep_line line = {.length = 0};
    deep_race race = *start;
    if (steer < 0) steer = entry_for(search, start, key_of(search, start))->best;
    for (bool is_searched = true;;) {
        deep_move move;
        deep_plan(sight, &race, steer, &move);
        line.steers[line.length++] = (uint16_t)steer;
        if (is_searched) line.gains[race.turn] += deep_gain(&move);
        race = deep_after(sight, &race, &move);
        deep_flip_walls(sight, &move);
        bool is_over = deep_is_over(sight, race.points, race.idle);
        bool goes_on = !is_over && line.length < GG_ZBOT_MAX_LINE;
        const deep_entry *entry = goes_on ? entry_for(search, &race, key_of(search, &race)) : NULL;
        if (is_searched && !(entry && entry->depth)) {
            is_searched = false;
            line.open_points = is_over ? 0 : __builtin_popcountll(race.points);
            add_outlook(search, &race, line.gains);
        }
        if (!entry) break;
        steer = entry->best;
    }
    sight->board->open = open;
    return line;
}
