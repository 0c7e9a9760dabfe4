/* What the deep bot can prove within its budget: leads with two players, and results with more. */
#include "games/zbot/bots/deep_search.h"
#include "games/zbot/solver/analysis.h"

enum { SOLVER_UNTIL = WHOLE_BUDGET / 2, PROOFS_UNTIL = WHOLE_BUDGET / 4 };

/* The solver counts in the nodes of GG_BOT_SEARCH, and one of its ticks takes as long as a node of
 * deep. So it gets a budget of its own, whose cost is carried over. */
static bool try_solver(zbot_search *base, const gg_zbot *game, bool every_action,
                       gg_zbot_solution *solution, gg_history *line) {
    gg_bot slower = *base->bot;
    if (slower.options.nodes) {
        slower.options.nodes /= TICKS_PER_NODE;
        slower.likely_nodes = slower.options.nodes;
    }
    bot_budget budget = base->budget;
    budget.options = &slower.options;
    if (slower.shuns_solver || !gg_solve_for_bot(&slower, &budget, SOLVER_UNTIL, game, ANY_LEAD,
                                                 every_action, solution, line))
        return false;
    base->budget.ticks += budget.ticks * TICKS_PER_NODE;
    base->budget.stopped = budget.stopped;
    gg_budget_look(&base->budget);
    return true;
}

static lead_range for_mover(const gg_zbot *game, gg_lead_bounds red) {
    return game->turn ? (lead_range){-red.most, -red.least} : (lead_range){red.least, red.most};
}

static bool prove_leads(zbot_search *base, const gg_zbot *game, bool explain, deep_proofs *proven) {
    gg_zbot_solution solution;
    gg_history line = {proven->line, 0, explain ? GG_ZBOT_MAX_LINE : 1};
    if (!try_solver(base, game, explain, &solution, &line)) return false;
    proven->line_length = (int)line.count;
    proven->lead = for_mover(game, solution.lead);
    for (int i = 0; game->phase == GG_PHASE_RACE && i < solution.action_count; i++) {
        int steer = solution.actions[i];
        proven->leads[steer] = for_mover(game, solution.leads[i]);
        if (line.count && steer == line.actions[0]) proven->leads[steer] = proven->lead;
        proven->undominated |= (unsigned)(proven->leads[steer].most >= proven->lead.least) << steer;
    }
    return true;
}

/* With two players, this gives only what the score shows. */
static void prove_results(zbot_search *base, const gg_zbot *game, bool explain,
                          deep_proofs *proven) {
    bool proving = game->players > 2 && gg_proof_is_likely(game);
    if (proving) gg_proof_begin(base);
    steer_bounds bounds = gg_prove(base, game, proving ? PROOFS_UNTIL : 0, explain);
    lead_range any = proven->lead;
    proven->lead.most = any.least;
    proven->undominated = bounds.undominated;
    EACH_BIT(steer, bounds.legal) {
        lead_range *after = &proven->leads[steer];
        *after = any;
        if (bounds.least[steer] > LOSS) after->least = larger(any.least, bounds.least[steer] - TIE);
        if (bounds.most[steer] < WIN) after->most = smaller(any.most, bounds.most[steer] - TIE);
        proven->lead.least = larger(proven->lead.least, after->least);
        proven->lead.most = larger(proven->lead.most, after->most);
    }
}

deep_proofs gg_deep_prove(zbot_search *base, const gg_zbot *game, bool explain) {
    int lead = lead_of(game, game->turn);
    int stake = points_at_stake(game) + game->to_shade;
    deep_proofs proven = {.lead = {lead - stake, lead + stake}};
    if (!prove_leads(base, game, explain, &proven) && game->phase == GG_PHASE_RACE)
        prove_results(base, game, explain, &proven);
    return proven;
}
