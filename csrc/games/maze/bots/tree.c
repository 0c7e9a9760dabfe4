/* Grows the tree along the lines that the solutions make likely, and that might improve them. */
#include "games/maze/bots/deep.h"

enum {
    ITERATIONS = 32,   /* of regret matching, for a click */
    EXPLORATION = 300, /* scales the bonus of little-tried options */
    GROW_UNTIL = WHOLE_BUDGET / 8 * 7
};
enum { DEEPEST = 24, UNBIASED_ROUNDS = 3, FINAL_ITERATIONS = 4000 };
enum { ENDING_ITERATIONS = 600, ENDING_UNTIL = WHOLE_BUDGET / 4 * 3 };

/* One player, by turns, tries an option that is good or little tried. The rest play as solved. */
static joint_choice choose_line(maze_search *search, maze_node *node) {
    int players = node->game.players;
    int explorer = search->order[node->visits % (unsigned)players];
    node->visits++;
    joint_choice choice = 0;
    for (int p = 0; p < players; p++) {
        maze_option *options = options_of(node, p);
        int best = gg_maze_draw_option(node, p, search->stream);
        if (p == explorer) {
            uint32_t exploration = EXPLORATION * square_root(16 * node->visits);
            uint32_t best_score = 0;
            for (int k = 0, from = best; k < node->count[p]; k++) {
                int i = (from + k) % node->count[p];
                uint32_t score = options[i].value + exploration / (1 + options[i].visits);
                if (score > best_score) {
                    best = i;
                    best_score = score;
                }
            }
        }
        options[best].visits++;
        choice |= (joint_choice)best << 8 * p;
    }
    return choice;
}

static void solve(maze_search *search, maze_node *node) {
    int iterations = is_guided(search) ? search->guide->iterations : ITERATIONS;
    if (node->game.phase == GG_PHASE_PUSH) iterations /= 4;
    gg_maze_solve_step(search, node, iterations, iterations);
}

/* Adds one round below the node. Returns whether any of its outcomes changed. */
static bool deepen(maze_search *search, maze_node *node, int depth) {
    joint_choice choice = choose_line(search, node);
    maze_outcome *outcome = gg_maze_outcome(search, node, choice);
    budget_spend(&search->budget, TICKS_PER_NODE / 4);
    if (outcome == &search->spare || depth == DEEPEST || !search_lasts(search)) return false;
    maze_node *child = (maze_node *)(search->arena + outcome->child);
    bool is_new = !outcome->child;
    if (is_new) {
        gg_maze next = gg_maze_after(node, choice);
        if (next.end) return false;
        child = gg_maze_new_node(search, &next);
        if (!child) return false;
        outcome->child = (uint32_t)((uint8_t *)child - search->arena);
        solve(search, child);
    }
    if ((!is_new || child->game.phase == GG_PHASE_PUSH) && deepen(search, child, depth + 1))
        solve(search, child);
    bool changed = __builtin_memcmp(&outcome->value, &child->value, sizeof child->value);
    outcome->value = child->value;
    return changed;
}

/* A rough solution favours whoever answers last, so that is `player`, and no seat is favoured. */
static void draw_order(maze_search *search, int players, int player) {
    int count = 0;
    for (int p = 0; p < players; p++) {
        if (p == player) continue;
        count++;
        int place = stream_below(search->stream, (unsigned)count);
        search->order[count - 1] = search->order[place];
        search->order[place] = (uint8_t)p;
    }
    if (count < players) search->order[count] = (uint8_t)player;
}

static maze_node *new_root(maze_search *search, const gg_maze *game, bool is_exact,
                           unsigned until) {
    search->is_exact = is_exact;
    search->until = until;
    search->spare.parent = 0;
    gg_maze_tree_begin(search);
    return gg_maze_new_node(search, game);
}

/* NULL if the budget is too small for it. */
static maze_node *solve_ending(maze_search *search, const gg_maze *game) {
    maze_node *root = new_root(search, game, true, ENDING_UNTIL);
    gg_maze_solve_step(search, root, ENDING_ITERATIONS, ENDING_ITERATIONS);
    return search_lasts(search) ? root : NULL;
}

static maze_node *grow(maze_search *search, const gg_maze *game) {
    maze_node *root = new_root(search, game, false, WHOLE_BUDGET);
    solve(search, root);
    while (search->budget.used < GROW_UNTIL)
        if (deepen(search, root, 0)) solve(search, root);
    gg_maze_solve_step(search, root, ITERATIONS, FINAL_ITERATIONS);
    return root;
}

maze_node *gg_maze_search(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                          gg_status *status) {
    uint32_t rounds_left = game->round_limit ? game->round_limit - game->round : UINT32_MAX;
    maze_search search = {.stream = stream,
                          .budget = gg_budget_begin(&bot->options),
                          .round = game->round,
                          .is_ending = rounds_left <= UNBIASED_ROUNDS,
                          .arena = bot->arena,
                          .arena_bytes = bot->arena_bytes};
    maze_guide guide;
    if (DEEP_IS_BUILT && is_deep(bot)) {
        guide = gg_maze_deep_guide(bot, game);
        search.guide = &guide;
    }
    draw_order(&search, game->players, player);
    bool can_be_exact = rounds_left <= 2 && game->players == 2;
    maze_node *root = can_be_exact ? solve_ending(&search, game) : NULL;
    if (!root) root = grow(&search, game);
    *status = search.budget.stopped ? GG_STOPPED : GG_OK;
    return root;
}
