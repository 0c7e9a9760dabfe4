/* Shading and placing with a purpose. */
#include "games/zbot/bots/search.h"

enum { NODES_PER_CANDIDATE = 128, NODES_PER_SAMPLE = 16 };

/* Those of `squares` that are farthest from every point. */
static gg_bitboard most_remote(gg_bitboard squares, gg_bitboard points) {
    for (gg_bitboard near = points; bb_any(near);) {
        near = bb_spread(near, true);
        gg_bitboard farther = bb_without(squares, near);
        if (!bb_any(farther)) break;
        squares = farther;
    }
    return squares;
}

int gg_random_square(gg_bitboard squares, gg_stream *stream) {
    int rank = stream_below(stream, (unsigned)bb_count(squares));
    EACH_SQUARE(square, squares) {
        if (rank == 0) return square;
        rank--;
    }
    __builtin_unreachable();
}

int gg_remotest_square(gg_bitboard squares, gg_bitboard points, gg_stream *stream) {
    return gg_random_square(most_remote(squares, points), stream);
}

/* It starts the next player as far from the points as it can. Others will do the same to it, so
 * it shades the remotest square, where it would least like to start. */
int gg_greedy_pick(const gg_zbot *game, gg_stream *stream) {
    return GG_ZBOT_STEERS + gg_remotest_square(zbot_free_squares(game), game->points, stream);
}

/* Remote starts are the likeliest to be bad. Shading has no such guide beyond the greedy pick. */
static int list_candidates(zbot_search *search, const gg_zbot *game, pick_candidate *candidates) {
    int wanted = 2 + (int)(search->bot->likely_nodes / NODES_PER_CANDIDATE);
    int count = 0;
    gg_bitboard left = zbot_free_squares(game);
    while (count < wanted && count < MOST_PICK_CANDIDATES && bb_any(left)) {
        bool guided = !count || game->phase == GG_PHASE_PLACE;
        int square =
            gg_random_square(guided ? most_remote(left, game->points) : left, search->stream);
        bb_remove(&left, square);
        candidates[count++] = (pick_candidate){.action = GG_ZBOT_STEERS + square};
    }
    return count;
}

/* The mover's lead in the race, over set-ups that greedy players finish. */
static int lead_after(void *context, const gg_zbot *game, int action, unsigned until) {
    zbot_search *search = context;
    int64_t total = 0, samples = 0;
    do {
        gg_zbot race = *game;
        gg_zbot_play(&race, action);
        uint32_t nodes = race.phase < GG_PHASE_RACE ? NODES_PER_SAMPLE : UINT32_MAX;
        while (race.phase < GG_PHASE_RACE) {
            gg_zbot_play(&race, gg_greedy_pick(&race, search->stream));
            budget_spend(&search->budget, TICKS_PER_NODE / 16);
        }
        /* No set-up has walls, so no race is over before it starts. */
        unsigned steers = gg_zbot_legal_steers(&race);
        total += gg_grow_tree(search, &race, steers, nodes, until)->leads[game->turn];
        samples++;
    } while (search->budget.used < until);
    return (int)(total / samples);
}

void gg_sort_best_first(pick_candidate *candidates, int count) {
    for (int i = 1; i < count; i++) {
        pick_candidate moved = candidates[i];
        int at = i;
        for (; at && candidates[at - 1].lead < moved.lead; at--)
            candidates[at] = candidates[at - 1];
        candidates[at] = moved;
    }
}

void gg_halve_candidates(const bot_budget *budget, const gg_zbot *game, pick_candidate *candidates,
                         int count, pick_judge *judge, void *context) {
    int stages = 1 + floor_log2((unsigned)(count - 1) | 1);
    for (int stage = 0; stage < stages && budget_lasts(budget); stage++) {
        int tried = 0;
        for (; tried < count && budget_lasts(budget); tried++) {
            int until = WHOLE_BUDGET * (stage * count + tried + 1) / (stages * count);
            candidates[tried].lead =
                judge(context, game, candidates[tried].action, (unsigned)until);
        }
        gg_sort_best_first(candidates, tried);
        count = (count + 1) / 2;
    }
}

void gg_search_pick(zbot_search *search, const gg_zbot *game, gg_zbot_advice *advice) {
    pick_candidate candidates[MOST_PICK_CANDIDATES];
    int count = list_candidates(search, game, candidates);
    gg_halve_candidates(&search->budget, game, candidates, count, lead_after, search);
    int points = bb_count(game->points) + game->to_shade;
    advice->action = (uint16_t)candidates->action;
    advice->value = (uint16_t)gg_value_of_lead(candidates->lead, points);
}
