/* Leads here are red's, and `side` is 1 for red and -1 for green. */
#include "games/zbot/solver/analysis.h"

#include "games/zbot/lead.h"

enum {
    RED = 0,
    STALLED_MOVES = 12,      /* moves with no score, after which a winner takes the shortest way */
    LONGEST_STANDOFF = 1000, /* with no idle limit, a line gives up after so many */
    VISIT_SLOTS = 4096
};

GG_INLINE int side_of(int player) { return 1 - 2 * player; }

GG_INLINE int horizon_of(const gg_zbot *game) {
    return game->idle_limit ? game->idle_limit - game->idle : FOR_EVER;
}

GG_INLINE gg_zbot after_action(const gg_zbot *game, int action) {
    gg_zbot next = *game;
    gg_zbot_play(&next, action);
    return next;
}

static gg_lead_bounds plain_bounds(const gg_zbot *game) {
    int lead = lead_of(game, RED);
    int stake = points_at_stake(game);
    return (gg_lead_bounds){(int16_t)(lead - stake), (int16_t)(lead + stake)};
}

/* The least that a side is sure of, and the most that it may get, as its own lead. */
GG_INLINE int least_for(gg_lead_bounds bounds, int side) {
    return side > 0 ? bounds.least : -bounds.most;
}
GG_INLINE int most_for(gg_lead_bounds bounds, int side) { return -least_for(bounds, -side); }

/* Notes that a side is sure of this lead of its own. */
GG_INLINE void secure(gg_lead_bounds *bounds, int side, int lead) {
    if (side > 0)
        bounds->least = (int16_t)larger(bounds->least, lead);
    else
        bounds->most = (int16_t)smaller(bounds->most, -lead);
}

gg_status gg_check_solvable(const gg_zbot *game) {
    gg_status status = gg_zbot_check(game);
    if (status) return status;
    if (game->players != 2) return GG_NOT_TWO_PLAYERS;
    return game->phase == GG_PHASE_SHADE ? GG_WRONG_PHASE : GG_OK;
}

/* The lead is that of the mover's best action. */
static void draw_conclusions(gg_zbot_solution *solution, const gg_zbot *game) {
    int side = side_of(game->turn);
    int most = INT16_MIN;
    for (int i = 0; i < solution->action_count; i++) {
        secure(&solution->lead, side, least_for(solution->leads[i], side));
        most = larger(most, most_for(solution->leads[i], side));
    }
    secure(&solution->lead, -side, -most);
}

void gg_solution_begin(gg_zbot_solution *solution, const gg_zbot *game) {
    *solution = (gg_zbot_solution){.lead = plain_bounds(game)};
    solution->action_count = (uint16_t)gg_zbot_legal_actions(game, solution->actions);
    for (int i = 0; i < solution->action_count; i++) {
        gg_zbot next = after_action(game, solution->actions[i]);
        solution->leads[i] = plain_bounds(&next);
    }
    if (!game->end) draw_conclusions(solution, game);
}

/* ---- The order of actions ---- */

/* A start is the better for the player who picks it, the farther it lies from the points. */
static int score_start(const prover *proof, int square) {
    uint16_t start = graph_state_of(&proof->graph, &(gg_racer){.square = (uint8_t)square});
    return -gg_score_arrivals(&proof->orderer,
                              (position){graph_all_points(&proof->graph), start, start}, 0, 0, 0);
}

/* Writes the indices of these legal actions, the most promising first. */
static void order_actions(const prover *proof, const gg_zbot *game, const uint16_t *actions,
                          int count, uint8_t *order) {
    int scores[256], steers[GG_ZBOT_STEERS];
    if (game->phase == GG_PHASE_RACE)
        gg_score_steers(&proof->orderer, graph_position(&proof->graph, game, game->turn), steers);
    for (int i = 0; i < count; i++) {
        if (game->phase == GG_PHASE_RACE) {
            gg_zbot next = after_action(game, actions[i]);
            position after = graph_position(&proof->graph, &next, 1 - game->turn);
            int taken = bb_count(game->points) - bb_count(next.points);
            scores[i] = steers[actions[i]] +
                        gg_score_arrivals(&proof->orderer, after, taken, GG_MAX_SOLVED_POINTS, 0);
        } else {
            scores[i] = score_start(proof, actions[i] - GG_ZBOT_STEERS);
        }
        int at = i;
        for (; at && scores[order[at - 1]] < scores[i]; at--) order[at] = order[at - 1];
        order[at] = (uint8_t)i;
    }
}

/* ---- Leads ---- */

static gg_lead_bounds test_lead(prover *proof, const gg_zbot *game, int side, int target);

/* The same for a race, with `horizon` moves left for a score. */
static gg_lead_bounds test_race(prover *proof, const gg_zbot *game, int side, int target,
                                int horizon) {
    gg_lead_bounds bounds = plain_bounds(game);
    if (game->end) return bounds;
    int mover = side_of(game->turn);
    int so_far = mover * lead_of(game, RED);
    int further = (side == mover ? target : 1 - target) - so_far;
    position at = graph_position(&proof->graph, game, game->turn);
    if (proof->solved && horizon == proof->idle_limit && is_solved(proof->solved, at)) {
        int16_t lead = (int16_t)(mover * (so_far + solved_value(proof->solved, at)));
        return (gg_lead_bounds){lead, lead};
    }
    bound found = gg_prove_target(proof, at, further, horizon);
    if (proof->stopped) return bounds;
    if (found.value >= further)
        secure(&bounds, mover, so_far + found.value);
    else
        secure(&bounds, -mover, -(so_far + found.value));
    return bounds;
}

/* Narrows a solution until it shows whether a side gets a lead of `target`. */
static void test_actions(prover *proof, const gg_zbot *game, int side, int target,
                         gg_zbot_solution *solution) {
    uint8_t order[256];
    order_actions(proof, game, solution->actions, solution->action_count, order);
    for (int i = 0; i < solution->action_count && !proof->stopped; i++) {
        if (least_for(solution->lead, side) >= target || most_for(solution->lead, side) < target)
            return;
        gg_lead_bounds *own = &solution->leads[order[i]];
        if (least_for(*own, side) >= target || most_for(*own, side) < target) continue;
        gg_zbot next = after_action(game, solution->actions[order[i]]);
        gg_lead_bounds found = test_lead(proof, &next, side, target);
        secure(own, 1, found.least);
        secure(own, -1, -found.most);
        draw_conclusions(solution, game);
    }
}

/* Bounds that show whether a side gets a lead of `target`, unless the prover was stopped. */
static gg_lead_bounds test_lead(prover *proof, const gg_zbot *game, int side, int target) {
    if (game->phase != GG_PHASE_PLACE)
        return test_race(proof, game, side, target, horizon_of(game));
    gg_zbot_solution starts;
    gg_solution_begin(&starts, game);
    test_actions(proof, game, side, target, &starts);
    return starts.lead;
}

GG_INLINE bool is_open(gg_lead_bounds bounds, gg_lead_bounds wanted) {
    return larger(bounds.least, wanted.least) < smaller(bounds.most, wanted.most);
}

/* The next lead for a side to try for, above what it has. Those that are possible if every point
 * gets taken come first, because a proof of one also covers the lead just below. */
static int next_target(const gg_zbot *game, gg_lead_bounds bounds, gg_lead_bounds wanted,
                       int side) {
    int target = larger(least_for(bounds, side), least_for(wanted, side)) + 1;
    int whole = target + ((lead_of(game, RED) + bb_count(game->points) - target) & 1);
    return whole <= most_for(bounds, side) ? whole : target;
}

/* The players raise their claims by turns. The modest ones cost little, and leave useful bounds if
 * time runs out. */
void gg_solve_lead(prover *proof, const gg_zbot *game, gg_lead_bounds wanted,
                   gg_zbot_solution *solution) {
    for (int side = 1; is_open(solution->lead, wanted) && !proof->stopped; side = -side) {
        int target = next_target(game, solution->lead, wanted, side);
        if (target > most_for(wanted, side)) target--;
        test_actions(proof, game, side, target, solution);
    }
}

/* No action is better than the best, so each one's lead is sought from there down. */
void gg_solve_actions(prover *proof, const gg_zbot *game, gg_lead_bounds wanted,
                      gg_zbot_solution *solution) {
    int rival = -side_of(game->turn);
    for (int i = 0; i < solution->action_count; i++) {
        gg_lead_bounds *own = &solution->leads[i];
        gg_zbot next = after_action(game, solution->actions[i]);
        secure(own, rival, least_for(solution->lead, rival));
        while (is_open(*own, wanted) && !proof->stopped) {
            int target = larger(least_for(*own, rival), least_for(wanted, rival)) + 1;
            gg_lead_bounds found = test_lead(proof, &next, rival, target);
            secure(own, 1, found.least);
            secure(own, -1, -found.most);
        }
    }
}

/* ---- Best play ---- */

/* The horizon within which the mover must make good its lead: the shortest possible one, if it
 * needs a score and has waited long enough, and otherwise the true one. */
static int deadline(prover *proof, const gg_zbot *game, int lead) {
    int horizon = horizon_of(game);
    int further = side_of(game->turn) * (lead - lead_of(game, RED));
    if (further <= 0 || game->idle < STALLED_MOVES) return horizon;
    position at = graph_position(&proof->graph, game, game->turn);
    for (bound found = gg_prove_target(proof, at, further, horizon);
         found.value >= further && !proof->stopped;
         found = gg_prove_target(proof, at, further, horizon - 1))
        horizon = found.moves;
    return horizon;
}

static uint8_t *visits_of(const prover *proof, const gg_zbot *game, uint8_t *visits) {
    if (game->phase == GG_PHASE_PLACE) return visits;
    position at = graph_position(&proof->graph, game, 0);
    uint64_t key = (uint64_t)game->turn << 32 | (uint32_t)at.mover << 16 | at.other;
    return &visits[spread_key(key, VISIT_SLOTS)];
}

/* Among the actions that keep the lead, the most promising of those to the least visited positions,
 * so that a line gets out of any circle that it can. Gives -1 if the prover was stopped. */
static int best_action(prover *proof, const gg_zbot *game, int lead, uint8_t *visits) {
    uint16_t actions[256];
    uint8_t order[256];
    int count = gg_zbot_legal_actions(game, actions);
    int side = side_of(game->turn);
    int horizon = deadline(proof, game, lead);
    int best = -1, fewest = INT16_MAX;
    order_actions(proof, game, actions, count, order);
    for (int i = 0; i < count && fewest && !proof->stopped; i++) {
        gg_zbot next = after_action(game, actions[order[i]]);
        int visited = *visits_of(proof, &next, visits);
        if (visited >= fewest) continue;
        gg_lead_bounds found =
            next.idle && game->idle >= STALLED_MOVES && horizon < horizon_of(game)
                ? test_race(proof, &next, side, side * lead, horizon - 1)
                : test_lead(proof, &next, side, side * lead);
        if (least_for(found, side) < side * lead) continue;
        best = actions[order[i]];
        fewest = visited;
    }
    return proof->stopped ? -1 : best;
}

void gg_solve_line(prover *proof, const gg_zbot *start, int lead, gg_history *line) {
    gg_zbot game = *start;
    uint8_t visits[VISIT_SLOTS] = {0};
    size_t up_to_score = 1; /* a standoff keeps its first move */
    for (line->count = 0; !game.end && line->count < line->capacity;) {
        int action = best_action(proof, &game, lead, visits);
        int points = bb_count(game.points);
        if (action < 0) return;
        line->actions[line->count++] = (uint16_t)action;
        gg_zbot_play(&game, action);
        if (action >= GG_ZBOT_STEERS || bb_count(game.points) < points) {
            __builtin_memset(visits, 0, sizeof visits);
            up_to_score = line->count;
        }
        uint8_t *visited = visits_of(proof, &game, visits);
        *visited += *visited < UINT8_MAX && game.phase == GG_PHASE_RACE;
        if (!game.idle_limit && line->count > up_to_score + LONGEST_STANDOFF) {
            line->count = up_to_score;
            return;
        }
    }
}

/* ---- For bots ---- */

enum { TICKS_PER_STATE = 6, TICKS_PER_POSITION = 16 };

typedef struct {
    bot_budget *budget;
    unsigned until;
    uint64_t paid; /* positions */
} bot_allowance;

static bool allowance_is_spent(prover *proof) {
    bot_allowance *allowance = proof->context;
    budget_spend(allowance->budget,
                 (unsigned)(proof->positions - allowance->paid) * TICKS_PER_POSITION);
    allowance->paid = proof->positions;
    return allowance->budget->used >= allowance->until;
}

/* What a typical proof costs, in ticks: it doubles with each point. */
static uint64_t likely_ticks(const gg_zbot *game) {
    uint64_t states = (uint64_t)gg_most_states(game);
    return states * TICKS_PER_STATE + (states * TICKS_PER_POSITION << bb_count(game->points)) / 128;
}

bool gg_solve_for_bot(gg_bot *bot, bot_budget *budget, unsigned until, const gg_zbot *game,
                      gg_lead_bounds wanted, bool every_action, gg_zbot_solution *solution,
                      gg_history *line) {
    if (line) line->count = 0;
    if (gg_check_solvable(game) || bb_count(game->points) > GG_MAX_SOLVED_POINTS ||
        until <= budget->used)
        return false;
    uint64_t ticks =
        (uint64_t)bot->likely_nodes * TICKS_PER_NODE * (until - budget->used) / WHOLE_BUDGET;
    prover proof;
    arena memory = {bot->arena, (uint8_t *)bot->arena + bot->arena_bytes};
    if (likely_ticks(game) > ticks || !gg_prover_begin(&proof, game, bot->kernel, &memory) ||
        !gg_prover_use(&proof, memory))
        return false;
    budget_spend(budget, (unsigned)proof.graph.count * TICKS_PER_STATE);
    bot_allowance allowance = {budget, until, 0};
    proof.must_stop = allowance_is_spent;
    proof.context = &allowance;

    gg_solution_begin(solution, game);
    gg_solve_lead(&proof, game, wanted, solution);
    if (every_action) gg_solve_actions(&proof, game, wanted, solution);
    if (!line) return true;
    gg_solve_lead(&proof, game, ANY_LEAD, solution);
    if (!proof.stopped) gg_solve_line(&proof, game, solution->lead.least, line);
    return true;
}

/* Keeps an estimate within what is proven, and returns whether that leaves only one value. */
static bool clamp_value(uint16_t *value, gg_lead_bounds bounds, int side) {
    int least = value_of_result(result_of_lead(least_for(bounds, side)));
    int most = value_of_result(result_of_lead(most_for(bounds, side)));
    *value = (uint16_t)clamped(*value, least, most);
    return least == most;
}

void gg_advise_by_solution(gg_zbot_advice *advice, const gg_zbot *game,
                           const gg_zbot_solution *solution, const gg_history *line) {
    int side = side_of(game->turn);
    int advised = advice->action;
    int best_merit = -1;
    bool is_race = game->phase == GG_PHASE_RACE;
    uint16_t advised_value = advice->value;
    for (int i = 0; i < solution->action_count; i++) {
        int action = solution->actions[i];
        uint16_t value = is_race ? advice->values[action] : action == advised ? advised_value : 0;
        bool is_proven = clamp_value(&value, solution->leads[i], side);
        if (is_race) {
            advice->values[action] = value;
            advice->proven_steers |= (uint16_t)(is_proven << action);
        }
        int merit = 4 * value + 2 * is_proven + (action == advised);
        if (line->count ? action != line->actions[0] : merit <= best_merit) continue;
        best_merit = merit;
        advice->action = (uint16_t)action;
        advice->value = value;
    }
    advice->proven |= clamp_value(&advice->value, solution->lead, side);
    if (!is_race || (!line->count && advice->action == advised)) return;
    advice->line[0] = (uint8_t)advice->action;
    advice->line_length = (uint8_t)clamped((int)line->count, 1, GG_ZBOT_MAX_LINE);
    for (int i = 1; i < advice->line_length; i++) advice->line[i] = (uint8_t)line->actions[i];
}
