/* Which actions a node considers, and what their outcomes seem to be worth. */
#include "maze/bots/greedy.h"
#include "maze/bots/tree.h"

/* Routes this many rounds longer than a player's best still count. */
enum { SLACK = 1, ROOT_SLACK = 1 };
enum { ODDS = 16, DECISIVE = 14, EFFORT = 1, FADE = 2 };
enum { MOST_OUTCOMES = 1 << 20 };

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

/* Each round that a cube lags costs it a share of its odds. The farther the leader still has to
 * go, the more the others can do about it. */
static shares judge(const maze_search *search, const gg_maze *game) {
    if (game->end) return final_shares(search, game, gg_maze_winners(game));
    int estimates[GG_MAZE_MAX_PLAYERS], least = INT32_MAX, soonest = INT32_MAX;
    unsigned arriving = 0;
    for (int p = 0; p < game->players; p++) {
        int estimate = gg_maze_estimate(game, p), rounds = estimate / ROUND_WEIGHT;
        arriving |= (unsigned)!rounds << p;
        estimates[p] = 16 * rounds + EFFORT * (estimate % ROUND_WEIGHT);
        if (estimates[p] < least) least = estimates[p];
        if (rounds < soonest) soonest = rounds;
    }
    uint32_t rounds_left = game->round_limit - game->round - (game->phase == GG_PHASE_PUSH);
    if (arriving || (game->round_limit && (uint32_t)soonest > rounds_left))
        return final_shares(search, game, arriving);

    shares value = {{0}};
    if (search->aims.blockers) {
        int danger = 0;
        for (int p = 0; p < game->players; p++)
            if (!(search->aims.blockers >> p & 1)) danger += SURE * 16 / (16 + estimates[p]);
        for (int p = 0; p < game->players; p++)
            value.of[p] = (uint16_t)(search->aims.blockers >> p & 1 ? SURE - danger : danger);
        return value;
    }
    int odds[GG_MAZE_MAX_PLAYERS], all_odds = 0;
    for (int p = 0; p < game->players; p++) {
        int handicap = 256 * ODDS / (ODDS + estimates[p] - least);
        all_odds += odds[p] = handicap * handicap / 16;
    }
    int even = SURE / game->players;
    for (int p = 0; p < game->players; p++)
        value.of[p] = (uint16_t)(even + (SURE * odds[p] / all_odds - even) * DECISIVE /
                                            (16 + FADE * (soonest - 1)));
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
static uint32_t columns_of_interest(const gg_maze *game, int slack) {
    uint32_t columns = 0;
    for (int p = 0; p < game->players; p++)
        columns |= gg_maze_route_squares(game, p, gg_maze_estimate(game, p) / ROUND_WEIGHT + slack);
    return columns;
}

/* Of the clicks elsewhere, one stands for all. */
static int list_actions(const gg_maze *game, int player, uint32_t columns, uint16_t *actions) {
    int legal = gg_maze_legal_actions(game, player, actions), count = 0;
    bool has_spare = false;
    for (int i = 0; i < legal; i++) {
        if (actions[i] == GG_MAZE_CLICKS + GG_MAZE_CENTRE) return actions[0] = actions[i], 1;
        bool spare = actions[i] < GG_MAZE_CLICKS && !(columns >> actions[i] / 2 & 1);
        if (!spare || !has_spare) actions[count++] = actions[i];
        has_spare |= spare;
    }
    return count;
}

static void note_habits(maze_node *node, int player) {
    maze_option *options = options_of(node, player);
    int least = INT32_MAX, equals = 0;
    for (int i = 0; i < node->count[player]; i++) {
        gg_maze next = node->game;
        int action = options[i].action;
        next.cubes[0] = next.cubes[player], next.players = 1, next.round_limit = 0;
        gg_maze_apply(&next, &action);
        int rounds = options[i].habit = next.end ? 0 : gg_maze_estimate(&next, 0) / ROUND_WEIGHT;
        if (rounds < least) least = rounds, equals = 0;
        equals += rounds == least;
    }
    for (int i = 0; i < node->count[player]; i++)
        options[i].habit = options[i].habit == least ? SURE / equals : 0;
}

maze_node *gg_maze_new_node(maze_search *search, const gg_maze *game, bool is_root) {
    size_t most_bytes = sizeof(maze_node) + game->players * GG_MAZE_CLICKS * sizeof(maze_option);
    if (search->room_bytes - search->used_bytes < most_bytes) return NULL;
    maze_node *node = (maze_node *)(search->room + search->used_bytes);
    *node = (maze_node){.game = *game};
    uint32_t columns =
        game->phase == GG_PHASE_CLICK ? columns_of_interest(game, is_root ? ROOT_SLACK : SLACK) : 0;
    int total = 0;
    for (int p = 0; p < game->players; p++) {
        uint16_t actions[GG_MAZE_CLICKS];
        bool greedy = search->aims.greedy_players >> p & 1;
        int count = greedy ? gg_maze_greedy_actions(game, p, actions)
                           : list_actions(game, p, columns, actions);
        node->first[p] = (uint8_t)total, node->count[p] = (uint8_t)count;
        for (int i = 0; i < count; i++)
            node->options[total++] = (maze_option){actions[i], (uint16_t)(SURE / count), 0, 0, 0};
        if (!greedy) note_habits(node, p);
    }
    budget_spend(&search->budget, total * TICKS_PER_NODE / game->players);
    search->used_bytes += sizeof *node + total * sizeof *node->options;
    return node;
}
