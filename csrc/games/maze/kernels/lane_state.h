/* How Maze games lie in byte lanes, and the way in and out for one game. */
#ifndef GG_GAMES_MAZE_KERNELS_LANE_STATE_H
#define GG_GAMES_MAZE_KERNELS_LANE_STATE_H

#include "games/maze/rules.h"
#include "simd/simd.h"

/* The options that all lanes share. */
typedef struct {
    int players, round_limit;
    bool one_step_at_most, guard;
} maze_rules;

typedef struct {
    bytes heights[GG_MAZE_SIDE][GG_MAZE_SIDE]; /* by y, then x */
    bytes cube_x[GG_MAZE_MAX_PLAYERS], cube_y[GG_MAZE_MAX_PLAYERS];
    bytes round[4]; /* lowest byte first */
    bytes phase;
    bytes clicked[GG_MAZE_MAX_PLAYERS]; /* as in gg_maze */
} maze_lanes;

GG_INLINE maze_rules maze_rules_of(const gg_maze *game) {
    return (maze_rules){game->players, game->round_limit, game->clicks == GG_CLICKS_ONCE,
                        game->guard};
}

/* Where `players` is a constant, the loops over them unroll. */
GG_INLINE maze_rules maze_rules_for(maze_rules rules, int players) {
    rules.players = players;
    return rules;
}

GG_INLINE void maze_lane_put(maze_lanes *lanes, uint64_t lane, const gg_maze *game) {
    GG_UNROLL for (int s = 0; s < GG_MAZE_SQUARES; s++) {
        B_LANE(lanes->heights[s / GG_MAZE_SIDE][s % GG_MAZE_SIDE], lane) = game->heights[s];
    }
    for (int p = 0; p < game->players; p++) {
        B_LANE(lanes->cube_x[p], lane) = game->cubes[p] % GG_MAZE_SIDE;
        B_LANE(lanes->cube_y[p], lane) = game->cubes[p] / GG_MAZE_SIDE;
        B_LANE(lanes->clicked[p], lane) = game->clicked[p];
    }
    GG_UNROLL for (int i = 0; i < 4; i++) {
        B_LANE(lanes->round[i], lane) = (uint8_t)(game->round >> 8 * i);
    }
    B_LANE(lanes->phase, lane) = game->phase;
}

GG_INLINE uint32_t maze_lane_round(const maze_lanes *lanes, uint64_t lane) {
    uint32_t round = 0;
    GG_UNROLL for (int i = 0; i < 4; i++) round |= (uint32_t)B_LANE(lanes->round[i], lane) << 8 * i;
    return round;
}

GG_INLINE void maze_lane_heights(const maze_lanes *lanes, uint64_t lane, uint8_t *heights) {
    GG_UNROLL for (int s = 0; s < GG_MAZE_SQUARES; s++) {
        heights[s] = B_LANE(lanes->heights[s / GG_MAZE_SIDE][s % GG_MAZE_SIDE], lane);
    }
}

GG_INLINE int maze_lane_cube(const maze_lanes *lanes, int player, uint64_t lane) {
    return GG_MAZE_SIDE * B_LANE(lanes->cube_y[player], lane) + B_LANE(lanes->cube_x[player], lane);
}

/* `game` comes as a new game with the lanes' options. */
GG_INLINE void maze_lane_get(const maze_lanes *lanes, uint64_t lane, gg_maze *game) {
    maze_lane_heights(lanes, lane, game->heights);
    for (int p = 0; p < game->players; p++) {
        game->cubes[p] = (uint8_t)maze_lane_cube(lanes, p, lane);
        game->clicked[p] = B_LANE(lanes->clicked[p], lane);
    }
    game->round = maze_lane_round(lanes, lane);
    game->phase = B_LANE(lanes->phase, lane);
    gg_maze_check_ends(game);
}

GG_INLINE byte_mask maze_on_centre(const maze_lanes *lanes, int players) {
    byte_mask arrived = {0};
    for (int p = 0; p < players; p++)
        arrived |= b_is(lanes->cube_x[p], 2) & b_is(lanes->cube_y[p], 2);
    return arrived;
}

/* Bit p: player p's cube is on the centre. */
GG_INLINE unsigned maze_lane_winners(const maze_lanes *lanes, int players, uint64_t lane) {
    unsigned winners = 0;
    for (int p = 0; p < players; p++)
        winners |= (unsigned)(maze_lane_cube(lanes, p, lane) == GG_MAZE_CENTRE) << p;
    return winners;
}

#endif
