/* The Z-Bot bots as callers see them. A search first proves what it can, then estimates. */
#include "games/zbot/bots/deep_search.h"
#include "games/zbot/bots/quick.h"
#include "games/zbot/solver/analysis.h"
#include "grid/symmetry.h"

_Static_assert(sizeof(zbot_tables) <= BOT_TABLE_BYTES, "a bot has room for its tables");
_Static_assert(sizeof(gg_zbot_advice) == 128, "this size is public");

/* How much of the budget may be gone when proving ends, and when a proof's line is traced. */
enum { PROOFS_UNTIL = WHOLE_BUDGET / 2, LINE_UNTIL = 3 * WHOLE_BUDGET / 4 };
enum { SOLVER_UNTIL = 3 * WHOLE_BUDGET / 4 }; /* in a hint, which tries the solver first */

static zbot_tables *tables_of(gg_bot *bot) {
    zbot_tables *tables = bot->tables;
    if (!bot->tables_are_ready) {
        gg_route_prepare(&tables->routes);
        tables->times.across.side = tables->times.up.side = 0;
    }
    bot->tables_are_ready = true;
    return tables;
}

zbot_search gg_zbot_begin_search(gg_bot *bot, gg_stream *stream) {
    bot_budget budget = gg_budget_begin(&bot->options);
    return (zbot_search){bot, tables_of(bot), stream, budget};
}

/* The greedy steer as the only one, if it is among `steers`. */
static unsigned preferring_greedy(zbot_search *search, const gg_zbot *game, unsigned steers) {
    unsigned greedy = 1u << gg_greedy_steer(&search->tables->routes, game);
    return steers & greedy ? greedy : steers;
}

/* Follows best play for as long as it is proven. Among equal steers, players are greedy. */
static void trace_proof(zbot_search *search, gg_zbot game, steer_bounds bounds,
                        gg_zbot_advice *advice) {
    while (bounds.settled && advice->line_length < GG_ZBOT_MAX_LINE) {
        int steer = __builtin_ctz(preferring_greedy(search, &game, bounds.undominated));
        advice->line[advice->line_length++] = (uint8_t)steer;
        gg_zbot_play(&game, steer);
        if (game.end) return;
        bounds = gg_prove(search, &game, LINE_UNTIL, false);
    }
}

static void trace_tree(const zbot_node *step, gg_zbot game, gg_zbot_advice *advice) {
    for (advice->line_length = 0; step && advice->line_length < GG_ZBOT_MAX_LINE;) {
        advice->line[advice->line_length++] = step->steer;
        gg_zbot_play(&game, step->steer);
        step = gg_best_child(step, game.turn, ~0u);
    }
}

static void value_steers(const zbot_node *root, const gg_zbot *game, const steer_bounds *bounds,
                         gg_zbot_advice *advice) {
    for (int i = 0; i < root->child_count; i++) {
        const zbot_node *child = root + root->children + i;
        int value = gg_value_of_lead(child->leads[game->turn], bb_count(game->points));
        int least = value_of_result(bounds->least[child->steer]);
        int most = value_of_result(bounds->most[child->steer]);
        advice->values[child->steer] = (uint16_t)clamped(value, least, most);
        advice->proven_steers |= (uint16_t)((least == most) << child->steer);
    }
}

/* A tie in hand beats a gamble that is worth less. */
static unsigned best_valued(const gg_zbot_advice *advice, unsigned steers) {
    unsigned best = 0, most = 0;
    EACH_BIT(steer, steers) {
        if (advice->values[steer] > most) {
            most = advice->values[steer];
            best = 0;
        }
        best |= (unsigned)(advice->values[steer] == most) << steer;
    }
    return best;
}

unsigned gg_steers_to_search(zbot_search *search, const gg_zbot *game, unsigned until, bool explain,
                             steer_bounds *bounds) {
    bool proving = gg_proof_is_likely(game);
    if (proving) gg_proof_begin(search);
    *bounds = gg_prove(search, game, proving ? until : 0, explain);
    if (explain || !has_stalled(game)) return bounds->undominated;
    return preferring_greedy(search, game,
                             gives_up_standoff(game) ? bounds->legal : bounds->undominated);
}

/* Whether the mover's result is the same whoever takes the points that are left. */
static bool score_decides(const gg_zbot *game) {
    int lead = lead_of(game, game->turn);
    int stake = points_at_stake(game);
    return result_of_lead(lead - stake) == result_of_lead(lead + stake);
}

static void search_race(zbot_search *search, const gg_zbot *game, bool explain,
                        gg_zbot_advice *advice) {
    steer_bounds bounds;
    unsigned steers = gg_steers_to_search(search, game, PROOFS_UNTIL, explain, &bounds);
    advice->action = (uint16_t)__builtin_ctz(steers);
    if (!explain && steers == 1u << advice->action) return;

    /* Once the score itself decides the game, the tree plays for points. */
    if (explain && gg_proof_is_likely(game) && !score_decides(game))
        trace_proof(search, *game, bounds, advice);
    const zbot_node *root =
        gg_grow_tree(search, game, explain ? bounds.legal : steers, UINT32_MAX, WHOLE_BUDGET);
    value_steers(root, game, &bounds, advice);
    if (!advice->line_length)
        trace_tree(gg_best_child(root, game->turn, best_valued(advice, steers)), *game, advice);
    advice->action = advice->line[0];
    advice->value = advice->values[advice->action];
    advice->legal = (uint16_t)bounds.legal;
    advice->proven = bounds.settled;
}

static gg_zbot_advice search_advice(zbot_search *search, const gg_zbot *game, bool explain) {
    gg_zbot_advice advice = {0};
    if (game->phase == GG_PHASE_RACE)
        search_race(search, game, explain, &advice);
    else
        gg_search_pick(search, game, &advice);
    return advice;
}

/* Only in a hint does the search bot try the solver. */
static gg_zbot_advice search_hint(zbot_search *search, const gg_zbot *game) {
    gg_zbot_solution solution;
    uint16_t actions[GG_ZBOT_MAX_LINE];
    gg_history line = {actions, 0, GG_ZBOT_MAX_LINE};
    bool was_tried = QUICK_IS_BUILT && gg_solve_for_bot(search->bot, &search->budget, SOLVER_UNTIL,
                                                        game, ANY_RESULT, true, &solution, &line);
    gg_zbot_advice advice = search_advice(search, game, true);
    if (QUICK_IS_BUILT && was_tried) gg_advise_by_solution(&advice, game, &solution, &line);
    return advice;
}

static gg_status choose_as_seen(gg_bot *bot, const gg_zbot *game, gg_stream *stream, int *action) {
    if (bot_gives_hints(&bot->options)) {
        zbot_search search = gg_zbot_begin_search(bot, stream);
        *action = DEEP_IS_BUILT && is_deep(bot) ? gg_deep_choose(&search, game)
                                                : search_advice(&search, game, false).action;
        return search.budget.stopped ? GG_STOPPED : GG_OK;
    }
    if (game->phase != GG_PHASE_RACE)
        *action = gg_greedy_pick(game, stream);
    else if (QUICK_IS_BUILT && bot->options.kind == GG_BOT_MCTS)
        return gg_tree_choose(gg_zbot_grow_mcts, bot, game, 0, stream, action);
    else if (QUICK_IS_BUILT && bot->options.kind == GG_BOT_QUICK)
        *action =
            KERNEL_FUNCTION(gg_zbot_quick_steer, bot->kernel)(&gg_zbot_quick.tables, game, stream);
    else
        *action = gg_greedy_steer(&tables_of(bot)->routes, game);
    return GG_OK;
}

gg_status gg_zbot_choose_unchecked(gg_bot *bot, const gg_zbot *game, gg_stream *stream,
                                   int *action) {
    if (stream_chance(stream, bot_slip(&bot->options))) {
        *action = gg_zbot_random_action(game, stream);
        return GG_OK;
    }
    if (!bot_sees_turned(&bot->options)) return choose_as_seen(bot, game, stream, action);
    int symmetry = stream_below(stream, GG_SYMMETRIES);
    gg_zbot turned = *game;
    gg_zbot_apply_symmetry(&turned, symmetry);
    gg_status status = choose_as_seen(bot, &turned, stream, action);
    *action = gg_zbot_moved_action(&turned, inverse_symmetry(symmetry), *action);
    return status;
}

gg_status gg_zbot_choose(gg_bot *bot, const gg_zbot *game, gg_stream *stream, int *action) {
    gg_zbot own = *game; /* a callback may touch the caller's */
    gg_status status = zbot_check_unfinished(&own);
    return status ? status : gg_zbot_choose_unchecked(bot, &own, stream, action);
}

gg_status gg_zbot_hint(gg_bot *bot, const gg_zbot *game, gg_stream *stream,
                       gg_zbot_advice *advice) {
    gg_zbot own = *game;
    gg_status status =
        bot_gives_hints(&bot->options) ? zbot_check_unfinished(&own) : GG_BAD_ARGUMENT;
    if (status) return status;
    zbot_search search = gg_zbot_begin_search(bot, stream);
    if (DEEP_IS_BUILT && is_deep(bot))
        *advice = gg_deep_hint(&search, &own);
    else
        *advice = search_hint(&search, &own);
    return search.budget.stopped ? GG_STOPPED : GG_OK;
}
