/* Exact endgames: can a player secure a result within some moves, whatever the others do? */
#include "games/zbot/bots/search.h"

enum { DEEPEST = 24, NEAR_POINTS = 3, NEAR_IDLE = 16, TICKS_PER_POSITION = 1 };

/* An entry is a position's hash, with the most moves that have failed, or SECURED, in a byte. */
enum { SECURED = 255, MOST_ENTRIES = 1 << 20 };

typedef struct {
    zbot_search *search;
    unsigned until;
    int player, result;
} claim;

static uint32_t count_entries(const zbot_search *search) {
    unsigned part = search->bot->options.kind == GG_BOT_MCTS ? 256 : 8; /* its arena is larger */
    uint32_t entries = power_of_two_within(search->bot->arena_bytes / part / sizeof(uint64_t));
    return entries < MOST_ENTRIES ? entries : MOST_ENTRIES;
}

void gg_proof_begin(zbot_search *search) {
    __builtin_memset(search->bot->arena, 0, count_entries(search) * sizeof(uint64_t));
}

GG_INLINE bool idle_end_is_within(const gg_zbot *game, int moves) {
    return game->idle_limit && game->idle + moves >= game->idle_limit;
}

bool gg_proof_is_likely(const gg_zbot *game) {
    int best_lead = 0;
    for (int p = 0; p < game->players; p++)
        if (lead_of(game, p) > best_lead) best_lead = lead_of(game, p);
    return points_at_stake(game) - best_lead < 2 * NEAR_POINTS ||
           idle_end_is_within(game, NEAR_IDLE);
}

/* Walls follow from the points, within one search. */
static uint64_t hash_claim(const claim *goal, const gg_zbot *game) {
    uint64_t hash = (uint64_t)game->idle << 24 | (uint64_t)(game->turn << 16) |
                    (uint64_t)(goal->player << 8 | goal->result);
    EACH_WORD(i) hash = mix64(hash) ^ game->points.words[i];
    for (int p = 0; p < game->players; p++) {
        const gg_racer *racer = &game->racers[p];
        hash = mix64(hash) ^
               ((uint64_t)racer->score << 32 | (uint64_t)racer->stunned << 24 |
                (uint64_t)((uint8_t)racer->vx << 16 | (uint8_t)racer->vy << 8) | racer->square);
    }
    return mix64(hash);
}

GG_INLINE bool has_budget(const claim *goal) { return goal->search->budget.used < goal->until; }

static bool secures(const claim *goal, const gg_zbot *game, int moves);

/* The claimant needs one steer that works, and the others need one that does not. */
static bool secures_by_steering(const claim *goal, const gg_zbot *game, int moves) {
    bool own_turn = game->turn == goal->player;
    /* Between two moves of one player, each other has two at most. */
    bool must_score = own_turn && !idle_end_is_within(game, 2 * moves * game->players);
    route_finder *routes = &goal->search->tables->routes;
    int likeliest = gg_route_steer(routes, game, moves + !must_score);
    budget_spend(&goal->search->budget, TICKS_PER_POSITION + routes->effort / 2);
    if (likeliest < 0 && must_score) return false;
    unsigned steers = gg_zbot_legal_steers(game);
    int steer = likeliest;
    while (steers) {
        if (steer < 0) steer = __builtin_ctz(steers);
        gg_zbot next = *game;
        gg_zbot_play(&next, steer);
        if (secures(goal, &next, moves - own_turn) == own_turn) return own_turn;
        steers ^= 1u << steer;
        steer = -1;
    }
    return !own_turn;
}

/* True is a proof. False says only that none was found. */
static bool secures(const claim *goal, const gg_zbot *game, int moves) {
    int lead = lead_of(game, goal->player);
    int stake = points_at_stake(game);
    if (result_of_lead(lead - stake) >= goal->result) return true;
    if (result_of_lead(lead + stake) < goal->result || !has_budget(goal)) return false;
    budget_spend(&goal->search->budget, TICKS_PER_POSITION);
    if (!moves) return false;

    uint64_t hash = hash_claim(goal, game);
    uint64_t *entry =
        (uint64_t *)goal->search->bot->arena + (hash & (count_entries(goal->search) - 1));
    uint8_t known = (uint8_t)*entry;
    if (*entry >> 8 == hash >> 8 && known >= moves) return known == SECURED;
    bool secured = secures_by_steering(goal, game, moves);
    if (secured || has_budget(goal))
        *entry = (hash & ~UINT64_C(255)) | (secured ? SECURED : (unsigned)moves);
    return secured;
}

/* With more than two players, the others need not join forces, so only the score caps a result. */
static void tighten(steer_bounds *bounds, claim goal, const gg_zbot *game, int steer, int moves) {
    gg_zbot next = *game;
    gg_zbot_play(&next, steer);
    uint8_t *least = &bounds->least[steer], *most = &bounds->most[steer];
    if (!moves)
        *most = (uint8_t)result_of_lead(lead_of(&next, game->turn) + points_at_stake(&next));
    goal.player = game->turn;
    while (*least < *most) {
        goal.result = *least + 1;
        if (!secures(&goal, &next, moves)) break;
        *least += 1;
        bounds->moves[steer] = (uint8_t)moves;
    }
    goal.player = 1 - game->turn;
    while (game->players == 2 && *least < *most) {
        goal.result = WIN - *most + 1;
        if (!secures(&goal, &next, moves)) break;
        *most -= 1;
    }
}

static void draw_conclusions(steer_bounds *bounds) {
    unsigned may_do_better = 0, quickest = 0;
    int fewest = DEEPEST;
    EACH_BIT(steer, bounds->legal) {
        if (bounds->least[steer] > bounds->secured) bounds->secured = bounds->least[steer];
    }
    EACH_BIT(steer, bounds->legal) {
        may_do_better |= (unsigned)(bounds->most[steer] > bounds->secured) << steer;
        if (bounds->least[steer] < bounds->secured || bounds->moves[steer] > fewest) continue;
        quickest = (bounds->moves[steer] == fewest ? quickest : 0) | 1u << steer;
        fewest = bounds->moves[steer];
    }
    bounds->settled = !may_do_better;
    bounds->undominated = may_do_better | (bounds->secured > LOSS || !may_do_better ? quickest : 0);
}

steer_bounds gg_prove(zbot_search *search, const gg_zbot *game, unsigned until, bool every_steer) {
    steer_bounds bounds = {.legal = gg_zbot_legal_steers(game)};
    claim goal = {.search = search, .until = until};
    unsigned open = bounds.legal;
    for (int moves = 0; open && moves <= DEEPEST && (!moves || has_budget(&goal)); moves++) {
        EACH_BIT(steer, open) {
            tighten(&bounds, goal, game, steer, moves);
            open ^= (unsigned)(bounds.least[steer] == bounds.most[steer]) << steer;
        }
        draw_conclusions(&bounds);
        if (bounds.settled && !every_steer) break;
    }
    return bounds;
}
