/* Branch and bound over the routes that never come back beside themselves. */
#include "games/maze/bots/routes.h"

enum { SIDE = GG_MAZE_SIDE, RIGHT_EDGE = MAZE_LEFT_EDGE << (SIDE - 1) };

typedef struct {
    const uint8_t *heights;
    int bound;        /* the worst estimate that is still of interest */
    bool lists;       /* whether to gather all routes within it, or to tighten it */
    uint32_t fixed;   /* columns that the player cannot click */
    int per_square;   /* what each square of a route adds to its estimate */
    uint32_t squares; /* of the routes found */
} route_search;

/* A gap closes as cheaply from either side, so at its cheapest the cube may be at any height from
 * `low` to `high`. */
typedef struct {
    int square, heading, low, high;
    int clicks, rounds, travel;
    uint32_t squares, closed;
} route;

GG_INLINE uint32_t neighbours_of(int square) {
    uint32_t bit = UINT32_C(1) << square;
    return ((bit & ~MAZE_LEFT_EDGE) >> 1 | (bit & ~RIGHT_EDGE) << 1 | bit >> SIDE | bit << SIDE) &
           MAZE_FIELD;
}

GG_INLINE int gap_to(const route *way, int height) {
    return height < way->low ? way->low - height : height > way->high ? height - way->high : 0;
}

GG_INLINE route step_to(const route_search *search, const route *way, int square,
                        uint32_t neighbours) {
    int height = search->heights[square];
    bool is_fixed = search->fixed >> square & 1;
    route next = *way;
    bool turns = square - way->square != way->heading;
    next.square = square;
    next.heading = square - way->square;
    next.low = height > way->high && !is_fixed ? way->high : height;
    next.high = height < way->low && !is_fixed ? way->low : height;
    next.clicks += gap_to(way, height);
    next.travel += turns + search->per_square;
    next.rounds = larger(way->rounds + turns, next.clicks);
    next.squares |= UINT32_C(1) << square;
    next.closed |= neighbours;
    return next;
}

static void extend(route_search *search, const route *way) {
    /* By distance from the centre, so that good routes come first and cut off the rest. */
    static const uint32_t RINGS[] = {0x0001000, 0x0022880, 0x0454544, 0x1b8823b};
    uint32_t neighbours = neighbours_of(way->square);
    uint32_t steps = neighbours & ~way->closed;
    int rings = steps & RINGS[0] ? 1 : 4;
    for (int ring = 0; ring < rings; ring++)
        EACH_BIT(square, steps & RINGS[ring]) {
            route next = step_to(search, way, square, neighbours);
            int ahead = GG_MAZE_CENTRE - square;
            bool straight = !ahead || ahead == next.heading || ahead == 2 * next.heading;
            int clicks = next.clicks + gap_to(&next, search->heights[GG_MAZE_CENTRE]);
            int estimate = ROUND_WEIGHT * larger(next.rounds + !straight, clicks) + clicks +
                           next.travel + !straight;
            if (estimate > search->bound) continue;
            if (ahead)
                extend(search, &next);
            else if (search->lists)
                search->squares |= next.squares;
            else
                search->bound = estimate - 1;
        }
}

static void explore(route_search *search, const gg_maze *game, int player) {
    int square = game->cubes[player];
    int height = game->heights[square];
    uint32_t own = UINT32_C(1) << square;
    extend(search, &(route){.square = square,
                            .low = height,
                            .high = height,
                            .rounds = -(game->phase == GG_PHASE_PUSH),
                            .squares = own,
                            .closed = own});
}

static int best_estimate(route_search search, const gg_maze *game, int player) {
    if (game->cubes[player] == GG_MAZE_CENTRE) return 0;
    search.bound = INT32_MAX;
    explore(&search, game, player);
    return search.bound + 1;
}

int gg_maze_estimate(const gg_maze *game, int player) {
    return best_estimate((route_search){.heights = game->heights}, game, player);
}

int gg_maze_lone_estimate(const gg_maze *game, int player) {
    gg_maze rested = *game;
    rested.clicked[player] = 0;
    uint32_t fixed = gg_maze_guarded(&rested, player);
    return best_estimate((route_search){.heights = game->heights, .fixed = fixed, .per_square = 1},
                         game, player);
}

uint32_t gg_maze_route_squares(const gg_maze *game, int player, int rounds) {
    route_search search = {
        .heights = game->heights, .bound = ROUND_WEIGHT * (rounds + 1) - 1, .lists = true};
    explore(&search, game, player);
    return search.squares;
}
