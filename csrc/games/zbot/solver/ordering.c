#include "games/zbot/solver/ordering.h"

#include "games/zbot/bots/quick.h"

enum { NEVER = 120, LANES = 16 };

enum { FAR = 12, MOST_BEHIND = 2, MOST_AHEAD = 3 };

/* These weights were tuned, by random steps, to make the proofs of endings small. A point is safe
 * if the bot can be there first. The last two go by the points that it still needs: 1, 2 or more.
 */
enum {
    QUICK_WEIGHT = 2,
    PER_POINT = 260,
    SCORING_CRASH = 50,
    PER_TURN = 13,
    PER_SQUARED_SPEED = 3,
    PER_IDLE_MOVE = 13
};
static const int BY_TURNS_AHEAD[MOST_BEHIND + 1 + MOST_AHEAD] = {-33, -33, -9, 29, 60, 84};
static const int PER_TURN_TO_SAFE[3] = {46, 26, 26};
static const int PER_TURN_TO_NEAREST[3] = {35, 30, 5};

typedef uint8_t point_lanes[LANES];

/* Returns whether any of these 16 points has come nearer. */
GG_INLINE bool update_arrivals(const move_orderer *orderer, int state, int first_point) {
    const state_graph *graph = orderer->graph;
    const bot_state *from = &graph->states[state];
    uint8_t *lanes = orderer->arrivals + first_point;
    uint8_t *own = lanes + state * orderer->lanes;
    point_lanes soonest;
    point_set taken = 0;
    __builtin_memset(soonest, NEVER - 1, LANES);
    for (int m = 0; m < from->move_count; m++) {
        const outcome *move = graph_outcome(graph, from->moves[m], graph_all_points(graph));
        const uint8_t *next = lanes + move->state * orderer->lanes;
        GG_ROLLED for (int i = 0; i < LANES; i++) {
            soonest[i] = next[i] < soonest[i] ? next[i] : soonest[i];
        }
        taken |= move->taken;
    }
    GG_ROLLED for (int i = 0; i < LANES; i++) soonest[i]++;
    EACH_BIT(point, (uint16_t)(taken >> first_point)) soonest[point] = 1;
    if (!__builtin_memcmp(own, soonest, LANES)) return false;
    __builtin_memcpy(own, soonest, LANES);
    return true;
}

bool gg_ordering_begin(move_orderer *orderer, const state_graph *graph, const gg_zbot *game,
                       int kernel, arena *memory) {
    *orderer =
        (move_orderer){graph, *game, NULL, graph->points > LANES ? 2 * LANES : LANES, kernel};
    orderer->board.walls = bb_or(game->walls, game->points);
    orderer->board.points = (gg_bitboard){{0}};
    orderer->arrivals = arena_take_filled(memory, (size_t)graph->count * orderer->lanes, NEVER);
    if (!orderer->arrivals) return false;
    for (int first_point = 0; first_point < orderer->lanes; first_point += LANES) {
        for (bool changed = true; changed;) {
            changed = false;
            for (int state = graph->count - 1; state >= 0; state--)
                changed |= update_arrivals(orderer, state, first_point);
        }
    }
    return true;
}

GG_INLINE gg_racer racer_in(const state_graph *graph, int state) {
    const bot_state *own = &graph->states[state];
    return (gg_racer){
        .square = own->square, .vx = own->vx, .vy = own->vy, .stunned = state < graph->stunned};
}

void gg_score_steers(const move_orderer *orderer, position at, int *scores) {
    gg_zbot game = orderer->board;
    game.racers[0] = racer_in(orderer->graph, at.mover);
    game.racers[1] = racer_in(orderer->graph, at.other);
    EACH_BIT(point, at.points) {
        bb_add(&game.points, orderer->graph->point_squares[point]);
        bb_remove(&game.walls, orderer->graph->point_squares[point]);
    }
    KERNEL_FUNCTION(gg_zbot_quick_scores, orderer->kernel)(&gg_zbot_quick.tables, &game, 0, 0,
                                                           scores);
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) scores[steer] *= QUICK_WEIGHT;
}

int gg_score_arrivals(const move_orderer *orderer, position after, int taken, int needed,
                      int idle) {
    const uint8_t *own = orderer->arrivals + after.other * orderer->lanes;
    const uint8_t *rival = orderer->arrivals + after.mover * orderer->lanes;
    int score = PER_POINT * taken;
    int nearest = after.points ? NEVER : 0;
    int nearest_safe = FAR;
    EACH_BIT(point, after.points) {
        int ahead = clamped(rival[point] - own[point], -MOST_BEHIND, MOST_AHEAD);
        score += BY_TURNS_AHEAD[MOST_BEHIND + ahead] - PER_TURN * smaller(own[point], FAR);
        nearest = smaller(nearest, own[point]);
        if (ahead > 0) nearest_safe = smaller(nearest_safe, own[point]);
    }
    const bot_state *state = &orderer->graph->states[after.other];
    if (taken && after.other < orderer->graph->stunned) score += SCORING_CRASH;
    score -= PER_SQUARED_SPEED * (state->vx * state->vx + state->vy * state->vy);
    int urgency = clamped(needed, 1, 3) - 1;
    int idle_cost = taken ? 0 : PER_IDLE_MOVE * idle;
    return score - PER_TURN_TO_SAFE[urgency] * nearest_safe -
           (PER_TURN_TO_NEAREST[urgency] + idle_cost) * nearest;
}
