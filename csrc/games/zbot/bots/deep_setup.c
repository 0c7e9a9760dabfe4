/* How the deep bot shades and places. It judges a pick by the race that would follow if the shading
 * ended there, and each player then gave the next the worst of a few bad starts. */
#include "games/zbot/bots/deep_search.h"

enum {
    BAD_STARTS = 6,
    NODES_PER_RANKED_START = 40,
    NODES_PER_PLACING = 500,
    NODES_PER_SHADING = 400, /* for each player */
    NODES_PER_LOOK = 64      /* as long as it takes to see a new board */
};

typedef struct {
    deep_search search;
    pick_candidate starts[256]; /* the worst first */
    int start_count;
} planner;

/* The set-up as it would be with no more shading. */
static gg_zbot at_placing(gg_zbot game) {
    if (game.phase == GG_PHASE_SHADE) {
        game.phase = GG_PHASE_PLACE;
        game.to_shade = 0;
        game.turn = 0;
    }
    return game;
}

/* The race once the others are placed, each on the worst of the starts that is still free. */
static gg_zbot placed_roughly(const planner *plan, gg_zbot game) {
    for (int i = 0; i < plan->start_count && game.phase == GG_PHASE_PLACE; i++)
        gg_zbot_play(&game, plan->starts[i].action);
    while (game.phase == GG_PHASE_PLACE)
        gg_zbot_play(&game, gg_greedy_pick(&game, plan->search.base->stream));
    return game;
}

/* What the network expects of a player. Red moves first, and in a duel its value tells all. */
static int static_value_for(planner *plan, const deep_race *race, int player) {
    bool is_duel = plan->search.sight->game.players == 2;
    int value = gg_deep_static_value(&plan->search, *race, is_duel ? 0 : player);
    return is_duel && player ? -value : value;
}

/* How well it suits the mover to give the next player this start. The points are in sight. */
static int harm_of_start(planner *plan, const gg_zbot *game, int action) {
    gg_zbot placed = *game;
    if (gg_zbot_play(&placed, action)) return INT32_MIN;
    placed = placed_roughly(plan, placed);
    deep_race race = deep_race_of(plan->search.sight, &placed);
    return -static_value_for(plan, &race, zbot_next_player(game, game->turn));
}

/* Ranks as many squares as the budget allows, from those that are remotest from the points. */
static void rank_starts(planner *plan, const gg_zbot *game, int nodes) {
    gg_bitboard left = zbot_free_squares(game);
    int count = smaller(game->players + nodes / NODES_PER_RANKED_START, bb_count(left));
    pick_candidate ranked[256];
    for (int i = 0; i < count; i++) {
        int square = gg_remotest_square(left, game->points, plan->search.base->stream);
        bb_remove(&left, square);
        ranked[i] = (pick_candidate){.action = GG_ZBOT_STEERS + square};
        plan->starts[i] = ranked[i];
    }
    plan->start_count = count;
    gg_zbot race = placed_roughly(plan, *game);
    gg_deep_see(&plan->search, &race);
    for (int i = 0; i < count; i++) ranked[i].lead = harm_of_start(plan, game, ranked[i].action);
    gg_sort_best_first(ranked, count);
    __builtin_memcpy(plan->starts, ranked, (size_t)count * sizeof *ranked);
}

static gg_zbot placed_well(planner *plan, gg_zbot game) {
    while (game.phase == GG_PHASE_PLACE) {
        pick_candidate best = {gg_greedy_pick(&game, plan->search.base->stream), INT32_MIN};
        for (int i = 0; i < smaller(BAD_STARTS + game.players, plan->start_count); i++) {
            int harm = harm_of_start(plan, &game, plan->starts[i].action);
            if (harm > best.lead) best = (pick_candidate){plan->starts[i].action, harm};
        }
        gg_zbot_play(&game, best.action);
    }
    return game;
}

/* Puts the race that follows an action in sight. */
static deep_race race_after(planner *plan, const gg_zbot *game, int action) {
    gg_zbot picked = *game;
    gg_zbot_play(&picked, action);
    picked = at_placing(picked);
    gg_zbot rough = placed_roughly(plan, picked);
    uint64_t walls_key = gg_deep_see(&plan->search, &rough).walls_key;
    budget_spend(&plan->search.base->budget, NODES_PER_LOOK * TICKS_PER_NODE);
    gg_zbot placed = placed_well(plan, picked);
    deep_race race = deep_race_of(plan->search.sight, &placed);
    race.walls_key = walls_key;
    return race;
}

static int value_of_pick(void *context, const gg_zbot *game, int action, unsigned until) {
    planner *plan = context;
    deep_race race = race_after(plan, game, action);
    return gg_deep_value(&plan->search, &race, until);
}

/* To shade, it tries the worst start, which helps whoever would get it, and random squares. */
static int list_candidates(planner *plan, const gg_zbot *game, int nodes,
                           pick_candidate *candidates) {
    bool is_shading = game->phase == GG_PHASE_SHADE;
    int each = is_shading ? NODES_PER_SHADING * game->players : NODES_PER_PLACING;
    gg_bitboard left = zbot_free_squares(game);
    int count = smaller(1 + nodes / each, is_shading ? bb_count(left) : plan->start_count);
    count = smaller(count, MOST_PICK_CANDIDATES);
    for (int i = 0; i < count; i++) {
        int square = is_shading && i ? gg_random_square(left, plan->search.base->stream)
                                     : plan->starts[i].action - GG_ZBOT_STEERS;
        bb_remove(&left, square);
        candidates[i] = (pick_candidate){.action = GG_ZBOT_STEERS + square};
    }
    return count;
}

int gg_deep_pick(zbot_search *base, const gg_zbot *game, lead_range proven,
                 deep_prospects *prospects) {
    planner plan = {.search = gg_deep_begin(base, game->turn)};
    int nodes = (int)gg_deep_likely_nodes(base->bot);
    gg_zbot placing = at_placing(*game);
    rank_starts(&plan, &placing, game->phase == GG_PHASE_SHADE ? nodes / 4 : nodes);
    pick_candidate candidates[MOST_PICK_CANDIDATES];
    int count = list_candidates(&plan, game, nodes, candidates);
    bool is_judged = count > 1 && budget_lasts(&base->budget);
    if (is_judged)
        gg_halve_candidates(&base->budget, game, candidates, count, value_of_pick, &plan);
    if (!prospects) return candidates->action;

    deep_race race = race_after(&plan, game, candidates->action);
    int value = is_judged ? candidates->lead : gg_deep_value(&plan.search, &race, WHOLE_BUDGET);
    deep_line line = gg_deep_line(&plan.search, &race, -1);
    line.open_points += game->to_shade;
    /* While the set-up is open, the others can still undo most of what a pick gains. */
    if (game->players == 2) value /= 1 + game->to_shade / 2;
    *prospects = gg_deep_prospects(game, &line, value, proven);
    return candidates->action;
}
