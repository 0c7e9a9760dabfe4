/* One bot's states on one board, and the moves between them, for any set of the points.
 *
 * A board's shaded squares never move, and those that are no longer points are walls. So a
 * two-player position is a set of points and two states. Every outcome here comes from rules.c. */
#ifndef GG_GAMES_ZBOT_SOLVER_GRAPH_H
#define GG_GAMES_ZBOT_SOLVER_GRAPH_H

#include "games/zbot/bots/path_masks.h"

/* Memory that is handed out in order, and given back all at once. */
typedef struct {
    uint8_t *next, *end;
} arena;

GG_INLINE size_t arena_left(const arena *memory) { return (size_t)(memory->end - memory->next); }

/* Room for `size` bytes on a cache line, or NULL. */
GG_INLINE void *arena_take(arena *memory, size_t size) {
    size_t padding = padding_after(memory->next, GG_CACHE_LINE);
    if (padding + size > arena_left(memory)) return NULL;
    memory->next += padding + size;
    return memory->next - size;
}

GG_INLINE void *arena_take_filled(arena *memory, size_t size, int byte) {
    void *taken = arena_take(memory, size);
    return taken ? __builtin_memset(taken, byte, size) : NULL;
}

/* Splits off the first `size` bytes, which must be there. */
GG_INLINE arena arena_split(arena *memory, size_t size) {
    memory->next += size;
    return (arena){memory->next - size, memory->next};
}

/* Bit i: the board's point i. */
typedef uint32_t point_set;

enum { NO_STATE = UINT16_MAX, STATE_BLOCK = 64 };

typedef struct {
    point_set wall; /* this outcome needs that point to be a wall by now; 0 for any board */
    point_set taken;
    uint16_t state;
    uint16_t backed_off; /* the state if the other bot is on that square; NO_STATE if illegal */
} outcome;

typedef struct {
    /* Where the outcomes of each distinct steer begin. The first outcome that fits counts. */
    uint16_t moves[GG_ZBOT_STEERS];
    uint8_t steers[GG_ZBOT_STEERS]; /* one for each move */
    uint8_t move_count, square;
    int8_t vx, vy;
} bot_state;

/* States come in three runs, each padded to whole blocks:
 *
 *   stunned     its one move is the lost turn, from state s to state s + `stunned`
 *   recurring   first those at rest, and then those that a bot can reach without scoring
 *   scoring     those that only a move over a point leads to */
typedef struct {
    int width, height;
    int stunned, recurring_end, count, outcome_count;
    bot_state *states;
    point_set *scored; /* per state, the points that the move to it crosses */
    outcome *outcomes;
    uint16_t (*numbers)[VELOCITIES + 1]; /* by square and velocity; the last column is stunned */
    int points;
    uint8_t point_squares[GG_MAX_SOLVED_POINTS];
} state_graph;

typedef struct {
    point_set points;
    uint16_t mover, other; /* states */
} position;

/* For a game that is being placed or raced, with at most GG_MAX_SOLVED_POINTS. Returns false if
 * memory runs out. */
bool gg_graph_build(state_graph *graph, const gg_zbot *game, arena *memory);

/* The most states that the graph of such a board can have. */
int gg_most_states(const gg_zbot *game);

GG_INLINE point_set graph_all_points(const state_graph *graph) {
    return (point_set)((UINT64_C(1) << graph->points) - 1);
}

GG_INLINE point_set graph_points_of(const state_graph *graph, const gg_zbot *game) {
    point_set points = 0;
    for (int i = 0; i < graph->points; i++)
        points |= (point_set)bb_has(&game->points, graph->point_squares[i]) << i;
    return points;
}

GG_INLINE int velocity_column(const gg_racer *racer) {
    return racer->stunned ? VELOCITIES : velocity_number(racer->vx, racer->vy);
}

GG_INLINE uint16_t graph_state_of(const state_graph *graph, const gg_racer *racer) {
    return graph->numbers[racer->square][velocity_column(racer)];
}

GG_INLINE position graph_position(const state_graph *graph, const gg_zbot *game, int mover) {
    return (position){graph_points_of(graph, game), graph_state_of(graph, &game->racers[mover]),
                      graph_state_of(graph, &game->racers[1 - mover])};
}

GG_INLINE const outcome *graph_outcome(const state_graph *graph, int move, point_set points) {
    const outcome *result = &graph->outcomes[move];
    while (result->wall & points) result++;
    return result;
}

/* Without a POPCNT instruction, the compiler's own would be a call. */
GG_INLINE int count_points(point_set points) {
    points -= points >> 1 & 0x55555555;
    points = (points & 0x33333333) + (points >> 2 & 0x33333333);
    return (int)(((points + (points >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}

/* A hash of a key, from 0 to `count` - 1. */
GG_INLINE size_t spread_key(uint64_t key, uint32_t count) {
    uint64_t hash = (key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return (size_t)(hash * count >> 32);
}

#endif
