/* Which actions a node considers, and what their outcomes seem to be worth. */
#include "maze/bots/greedy.h"
#include "maze/bots/tree.h"

enum { MOST_OUTCOMES = 1 << 20 };
enum { SLACK = 1 }; /* routes this many rounds longer than a player's best still count */

/* Distances count in sixteenths of a round, and each click or slide on the way adds one. A cube
 * that lags by HANDICAP has a quarter of the leader's odds. */
enum { ROUND = 16, HANDICAP = 16 };
/* Odds count for DECISIVE sixteenths, and for less with each further round: others can interfere.
 */
enum { DECISIVE = 14, FADE = 2 };
/* Blocking and advancing are often worth the same, and two searches would block each other for
 * ever. So each round until the end costs some 1,024ths, the more the longer the game has lasted.
 */
enum { IMPATIENCE = 6, MOST_IMPATIENCE = 60, MOST_WAITED = 12 };

void gg_maze_tree_begin(maze_search *search) {
    uint32_t size = power_of_two_within(search->room_bytes / 2 / sizeof(maze_outcome));
    search->table_size = size < MOST_OUTCOMES ? size : MOST_OUTCOMES;
    search->used_bytes = search->table_size * sizeof(maze_outcome);
    __builtin_memset(search->room, 0, search->used_bytes);
}

/* ---- Values ---- */

static shares final_shares(const maze_search *search, const gg_maze *game, unsigned winners) {
    unsigned everybody = (1u << game->players) - 1, blockers = search->aims.blockers;
    if (blockers) winners = winners & ~blockers ? everybody & ~blockers : blockers;
    if (!winners) winners = everybody;
    shares value = {{0}};
    EACH_BIT(p, winners) value.of[p] = (uint16_t)(SURE / __builtin_popcount(winners));
    return value;
}

typedef struct {
    int distances[GG_MAZE_MAX_PLAYERS], least_distance, fewest_rounds;
    unsigned arriving; /* bits: with this push */
} race;

static race measure_race(const gg_maze *game) {
    race cubes = {.least_distance = INT32_MAX, .fewest_rounds = INT32_MAX};
    for (int p = 0; p < game->players; p++) {
        int estimate = gg_maze_estimate(game, p), rounds = estimate / ROUND_WEIGHT;
        cubes.distances[p] = ROUND * rounds + estimate % ROUND_WEIGHT;
        cubes.arriving |= (unsigned)!rounds << p;
        cubes.least_distance = smaller(cubes.least_distance, cubes.distances[p]);
        cubes.fewest_rounds = smaller(cubes.fewest_rounds, rounds);
    }
    return cubes;
}

static shares likely_shares(const race *cubes, int players) {
    int odds[GG_MAZE_MAX_PLAYERS], all_odds = 0, even = SURE / players;
    for (int p = 0; p < players; p++) {
        int root = 256 * HANDICAP / (HANDICAP + cubes->distances[p] - cubes->least_distance);
        all_odds += odds[p] = root * root / 16;
    }
    shares value = {{0}};
    for (int p = 0; p < players; p++)
        value.of[p] = (uint16_t)(even + (SURE * odds[p] / all_odds - even) * DECISIVE /
                                            (16 + FADE * (cubes->fewest_rounds - 1)));
    return value;
}

/* For two players. */
static shares shares_with_blocker(const race *cubes, int blocker) {
    shares value = {{0}};
    value.of[!blocker] = (uint16_t)(SURE * ROUND / (ROUND + cubes->distances[!blocker]));
    value.of[blocker] = SURE - value.of[!blocker];
    return value;
}

static shares judge(const maze_search *search, const gg_maze *game) {
    race cubes = {.arriving = gg_maze_winners(game)};
    if (!game->end) cubes = measure_race(game);
    uint32_t ends_at = game->round + (game->phase == GG_PHASE_PUSH) + (uint32_t)cubes.fewest_rounds;
    bool is_decided =
        game->end || cubes.arriving || (game->round_limit && ends_at > game->round_limit);
    if (search->aims.blockers)
        return is_decided ? final_shares(search, game, cubes.arriving)
                          : shares_with_blocker(&cubes, __builtin_ctz(search->aims.blockers));
    shares value = is_decided ? final_shares(search, game, cubes.arriving)
                              : likely_shares(&cubes, game->players);
    int wait =
        search->is_ending ? 0 : larger(0, smaller((int)(ends_at - search->round - 1), MOST_WAITED));
    int cost = search->round < MOST_IMPATIENCE / IMPATIENCE ? IMPATIENCE * (int)search->round
                                                            : MOST_IMPATIENCE;
    for (int p = 0; p < game->players; p++) value.of[p] -= value.of[p] * cost * wait / 1024;
    return value;
}

gg_maze gg_maze_after(maze_node *node, joint_choice choice) {
    gg_maze next = node->game;
    int actions[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < next.players; p++)
        actions[p] = options_of(node, p)[choice_of(choice, p)].action;
    gg_maze_apply(&next, actions);
    return next;
}

maze_outcome *gg_maze_outcome(maze_search *search, maze_node *node, joint_choice choice) {
    maze_outcome *table = (maze_outcome *)search->room, *found;
    uint32_t parent = (uint32_t)((uint8_t *)node - search->room);
    uint32_t slot = (parent * UINT32_C(0x85ebca6b) ^ choice) * UINT32_C(0x9e3779b1) >> 12;
    for (; (found = &table[slot & (search->table_size - 1)])->parent; slot++)
        if (found->parent == parent && found->choice == choice) return found;
    if (search->outcomes < search->table_size / 4 * 3)
        search->outcomes++;
    else
        found = &search->spare;
    gg_maze next = gg_maze_after(node, choice);
    *found = (maze_outcome){parent, choice, 0, judge(search, &next)};
    budget_spend(&search->budget, TICKS_PER_NODE);
    return found;
}

/* ---- Options ---- */

/* Columns on anybody's better routes. */
static uint32_t columns_of_interest(const gg_maze *game) {
    uint32_t columns = 0;
    for (int p = 0; p < game->players; p++)
        columns |= gg_maze_route_squares(game, p, gg_maze_estimate(game, p) / ROUND_WEIGHT + SLACK);
    return columns;
}

/* Of the clicks elsewhere, one that is drawn at random stands for all. */
static int list_actions(const gg_maze *game, int player, uint32_t columns, gg_stream *stream,
                        uint16_t *actions) {
    uint16_t spares[GG_MAZE_CLICKS];
    int legal = gg_maze_legal_actions(game, player, actions), count = 0, spare_count = 0;
    for (int i = 0; i < legal; i++) {
        if (actions[i] == GG_MAZE_CLICKS + GG_MAZE_CENTRE) return actions[0] = actions[i], 1;
        if (actions[i] < GG_MAZE_CLICKS && !(columns >> actions[i] / 2 & 1))
            spares[spare_count++] = actions[i];
        else
            actions[count++] = actions[i];
    }
    if (spare_count) actions[count++] = spares[stream_below(stream, (unsigned)spare_count)];
    return count;
}

/* As the greedy bot would choose, by the estimates alone. */
static void note_habits(maze_node *node, int player) {
    maze_option *options = options_of(node, player);
    gg_maze own = maze_seen_by(&node->game, player);
    int least = INT32_MAX, equals = 0;
    for (int i = 0; i < node->count[player]; i++) {
        gg_maze next = maze_after_own(&own, options[i].action);
        int rounds = options[i].habit = (uint16_t)(gg_maze_estimate(&next, 0) / ROUND_WEIGHT);
        if (rounds < least) least = rounds, equals = 0;
        equals += rounds == least;
    }
    for (int i = 0; i < node->count[player]; i++)
        options[i].habit = options[i].habit == least ? SURE / equals : 0;
}

maze_node *gg_maze_new_node(maze_search *search, const gg_maze *game) {
    size_t most_bytes = sizeof(maze_node) + game->players * GG_MAZE_CLICKS * sizeof(maze_option);
    if (search->room_bytes - search->used_bytes < most_bytes) return NULL;
    maze_node *node = (maze_node *)(search->room + search->used_bytes);
    *node = (maze_node){.game = *game};
    uint32_t columns = game->phase == GG_PHASE_CLICK ? columns_of_interest(game) : 0;
    int total = 0;
    for (int p = 0; p < game->players; p++) {
        uint16_t actions[GG_MAZE_CLICKS];
        bool greedy = search->aims.greedy_players >> p & 1;
        int count = greedy ? gg_maze_greedy_actions(game, p, actions)
                           : list_actions(game, p, columns, search->stream, actions);
        node->first[p] = (uint8_t)total, node->count[p] = (uint8_t)count;
        for (int i = 0; i < count; i++)
            node->options[total++] = (maze_option){actions[i], (uint16_t)(SURE / count), 0, 0, 0};
        if (!greedy) note_habits(node, p);
    }
    budget_spend(&search->budget, total * TICKS_PER_NODE / game->players);
    search->used_bytes += sizeof *node + total * sizeof *node->options;
    return node;
}
