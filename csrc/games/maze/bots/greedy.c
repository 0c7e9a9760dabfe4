/* Shortest ways. Estimates point them out, and the rules confirm them. */
#include "games/maze/bots/greedy.h"

/* A way that takes more to confirm is long, and the estimates are followed until it is nearer. */
enum { MOST_ROUNDS = 8, MOST_POSITIONS = 2000 };

static bool arrives_within(const gg_maze *game, int rounds, int *allowance);

/* Bit i: after actions[i] the cube can still arrive in time. With `all` false, only the first. */
static uint64_t timely_actions(const gg_maze *game, const uint16_t *actions, int count, int rounds,
                               bool all, int *allowance) {
    uint32_t on_route = gg_maze_route_squares(game, 0, rounds);
    bool clicking = game->phase == GG_PHASE_CLICK;
    int spare_click_arrives = -1; /* clicks that touch no route are all alike */
    uint64_t timely = 0;
    for (int i = 0; i < count && on_route && (all || !timely); i++) {
        int square = clicking ? actions[i] / 2 : actions[i] - GG_MAZE_CLICKS;
        bool spare = !(on_route >> square & 1), arrives = spare && spare_click_arrives > 0;
        if (!spare || (clicking && spare_click_arrives < 0)) {
            gg_maze next = maze_after_own(game, actions[i]);
            arrives = arrives_within(&next, rounds - clicking, allowance);
            if (spare) spare_click_arrives = arrives;
        }
        timely |= (uint64_t)arrives << i;
    }
    return timely;
}

static bool arrives_within(const gg_maze *game, int rounds, int *allowance) {
    if (game->end) return true;
    if (--*allowance < 0) return false;
    uint16_t actions[GG_MAZE_CLICKS];
    int count = gg_maze_legal_actions(game, 0, actions);
    return timely_actions(game, actions, count, rounds, false, allowance);
}

static uint64_t best_by_estimate(const gg_maze *game, const uint16_t *actions, int count) {
    uint64_t best = 0;
    for (int i = 0, least = INT32_MAX; i < count; i++) {
        gg_maze next = maze_after_own(game, actions[i]);
        int estimate = gg_maze_lone_estimate(&next, 0);
        if (estimate < least) least = estimate, best = 0;
        best |= (uint64_t)(estimate == least) << i;
    }
    return best;
}

int gg_maze_greedy_actions(const gg_maze *game, int player, uint16_t *actions) {
    gg_maze own = maze_seen_by(game, player);
    int count = gg_maze_legal_actions(&own, 0, actions), allowance = MOST_POSITIONS;
    uint64_t best = 0;
    for (int rounds = gg_maze_lone_estimate(&own, 0) / ROUND_WEIGHT;
         !best && rounds <= MOST_ROUNDS && allowance > 0; rounds++)
        best = timely_actions(&own, actions, count, rounds, true, &allowance);
    if (!best) best = best_by_estimate(&own, actions, count);
    count = 0;
    EACH_BIT(i, best) actions[count++] = actions[i];
    return count;
}
