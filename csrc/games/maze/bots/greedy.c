/* Shortest ways. Estimates point them out, and the rules confirm them. */
#include "games/maze/bots/greedy.h"

/* A way that takes more to confirm is long, and the estimates are followed until it is nearer. */
enum { MOST_ROUNDS = 8, MOST_POSITIONS = 2000 };

static bool arrives_within(const gg_maze *game, int rounds, int *allowance);

/* Bit s: the player may click column s, or in the push step push to square s. */
static uint32_t open_squares(const gg_maze *game) {
    if (game->phase == GG_PHASE_PUSH) return gg_maze_push_targets(game, game->cubes[0]);
    return MAZE_FIELD & ~gg_maze_guarded(game, 0);
}

/* Bit a: after the step's action a, which for a push is its square, the cube can still arrive in
 * time. With `all` false, only the first. */
static uint64_t timely_actions(const gg_maze *game, int rounds, bool all, int *allowance) {
    uint32_t on_route = gg_maze_route_squares(game, 0, rounds);
    if (!on_route) return 0;
    bool clicking = game->phase == GG_PHASE_CLICK;
    uint32_t open = open_squares(game);
    uint32_t spare = clicking ? open & ~on_route : 0; /* clicks that touch no route are all alike */
    uint64_t timely = 0;
    uint32_t first_spare = spare & -spare;
    EACH_BIT(square, (open & on_route) | first_spare) {
        bool is_spare = spare >> square & 1;
        int first = clicking ? 2 * square : square;
        int last = first + (clicking && !is_spare);
        for (int action = first; action <= last; action++) {
            gg_maze next = maze_after_own(game, clicking ? action : GG_MAZE_CLICKS + action);
            if (!arrives_within(&next, rounds - clicking, allowance)) continue;
            timely |= UINT64_C(1) << action;
            if (!all) return timely;
            EACH_BIT(alike, is_spare ? spare : 0) timely |= UINT64_C(3) << 2 * alike;
        }
    }
    return timely;
}

static bool arrives_within(const gg_maze *game, int rounds, int *allowance) {
    if (game->end) return true;
    *allowance -= 1;
    return *allowance >= 0 && timely_actions(game, rounds, false, allowance);
}

/* Writes the actions after which the estimate is least, and returns their number. */
static int best_by_estimate(const gg_maze *game, uint16_t *actions) {
    int count = gg_maze_legal_actions(game, 0, actions);
    int kept = 0, least = INT32_MAX;
    for (int i = 0; i < count; i++) {
        gg_maze next = maze_after_own(game, actions[i]);
        int estimate = gg_maze_lone_estimate(&next, 0);
        if (estimate < least) kept = 0;
        if (estimate <= least) actions[kept++] = actions[i];
        least = smaller(least, estimate);
    }
    return kept;
}

int gg_maze_greedy_actions(const gg_maze *game, int player, uint16_t *actions) {
    gg_maze own = maze_seen_by(game, player);
    int allowance = MOST_POSITIONS;
    uint64_t best = 0;
    for (int rounds = gg_maze_lone_estimate(&own, 0) / ROUND_WEIGHT;
         !best && rounds <= MOST_ROUNDS && allowance > 0; rounds++)
        best = timely_actions(&own, rounds, true, &allowance);
    if (!best) return best_by_estimate(&own, actions);
    int count = 0;
    int first = own.phase == GG_PHASE_PUSH ? GG_MAZE_CLICKS : 0;
    EACH_BIT(action, best) actions[count++] = (uint16_t)(first + action);
    return count;
}
