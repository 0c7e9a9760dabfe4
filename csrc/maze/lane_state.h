/* How Maze games lie in byte lanes, and the way in and out for one game. */
#ifndef GG_MAZE_LANE_STATE_H
#define GG_MAZE_LANE_STATE_H

#include "maze/rules.h"
#include "simd/simd.h"

/* The options that all lanes share. */
typedef struct {
    int players, round_limit;
    bool one_step_at_most;
} maze_rules;

typedef struct {
    bytes heights[GG_MAZE_SIDE][GG_MAZE_SIDE]; /* by y, then x */
    bytes cube_x[GG_MAZE_MAX_PLAYERS], cube_y[GG_MAZE_MAX_PLAYERS];
    bytes round[4]; /* lowest byte first */
    bytes phase;
} maze_lanes;

GG_INLINE maze_rules maze_rules_of(const gg_maze *game) {
    return (maze_rules){game->players, game->round_limit, game->clicks == GG_CLICKS_ONCE};
}

GG_INLINE void maze_lane_put(maze_lanes *lanes, uint64_t lane, const gg_maze *game) {
    GG_UNROLL for (int s = 0; s < GG_MAZE_SQUARES; s++) {
        B_LANE(lanes->heights[s / GG_MAZE_SIDE][s % GG_MAZE_SIDE], lane) = game->heights[s];
    }
    for (int p = 0; p < game->players; p++) {
        B_LANE(lanes->cube_x[p], lane) = game->cubes[p] % GG_MAZE_SIDE;
        B_LANE(lanes->cube_y[p], lane) = game->cubes[p] / GG_MAZE_SIDE;
    }
    GG_UNROLL for (int i = 0; i < 4; i++) {
        B_LANE(lanes->round[i], lane) = (uint8_t)(game->round >> 8 * i);
    }
    B_LANE(lanes->phase, lane) = game->phase;
}

/* Bit p: player p's cube is on the centre. */
GG_INLINE unsigned maze_lane_winners(const maze_lanes *lanes, int players, uint64_t lane) {
    unsigned winners = 0;
    for (int p = 0; p < players; p++) {
        int square = GG_MAZE_SIDE * B_LANE(lanes->cube_y[p], lane) + B_LANE(lanes->cube_x[p], lane);
        winners |= (unsigned)(square == GG_MAZE_CENTRE) << p;
    }
    return winners;
}

#endif
