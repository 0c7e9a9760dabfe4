/* The quick bot in a Z-Bot race: what its network sees, and how it steers. kernels/quick.c does
 * that for one game, and kernels/quick_lanes.c for a vector of games.
 *
 * It turns the board so that vx >= vy >= 0, and looks from the square that it would coast to. Each
 * point, near wall and corner of the board picks a row by its kind, that velocity and its offset.
 * No path is traced: the rows of the walls and corners have learnt the crashes. */
#ifndef GG_GAMES_ZBOT_BOTS_QUICK_H
#define GG_GAMES_ZBOT_BOTS_QUICK_H

#include "games/common/network.h"
#include "games/zbot/rules.h"
#include "simd/kernels.h"

enum {
    SIGHT = 9,      /* anything farther off on an axis counts as this far */
    WALL_SIGHT = 4, /* a wall that is farther off does not count */
    SIGHT_SIDE = 2 * SIGHT + 1,
    ROWS_PER_VELOCITY = SIGHT_SIDE * SIGHT_SIDE,
    MOST_SEEN_SPEED = 4, /* the rare speed of 5 counts as this */
    ROWS_PER_KIND = (MOST_SEEN_SPEED + 1) * (MOST_SEEN_SPEED + 2) / 2 * ROWS_PER_VELOCITY
};

/* The kinds of point go by how long before the first rival the bot can be there. */
enum { KIND_CORNER, KIND_WALL, KIND_SOLID_WALL, KIND_LATE, KIND_CLOSE, KIND_EARLY, ZBOT_KINDS };
enum { LEAST_CLOSE_LEAD = -2, LEAST_EARLY_LEAD = 4, STUN_TIME = 4 };

/* The time to a square, in quarters of a move, goes by its distance from where a bot would be after
 * coasting twice. It is that distance and so much more. */
enum { FARTHEST_TIMED = 15 };
static const uint8_t TRAVEL_TIME_OVER_DISTANCE[16] = {4, 5, 5, 5, 6, 6, 6, 6,
                                                      6, 6, 6, 6, 6, 5, 5, 5};

enum {
    BLANK_ROW = ZBOT_KINDS * ROWS_PER_KIND, /* all zeros, for lanes that have nothing to add */
    ZBOT_ROWS,
    SEEN_CORNERS = 2, /* the one ahead and the one behind */
    MOST_SEEN_ROWS = SEEN_CORNERS + 256,
    ZBOT_STAGES = 12 /* of a race, by the points that are left; each has its own estimate */
};

typedef struct {
    network_row rows[ZBOT_ROWS];
    action_weights steers[GG_ZBOT_STEERS];
    estimate_weights estimates[ZBOT_STAGES];
} zbot_quick_tables;

/* The file quick.tables, which holds that struct. */
extern const union zbot_quick_file {
    unsigned char bytes[sizeof(zbot_quick_tables) + 1];
    zbot_quick_tables tables;
} gg_zbot_quick;

/* The corners, the walls and then the points, each in the order of their squares. */
typedef struct {
    uint16_t rows[MOST_SEEN_ROWS + 64]; /* with room to fill up two of the widest vectors */
    int count;
    unsigned turning;
} zbot_view;

GG_INLINE int kind_of_walls(const gg_zbot *game) {
    return game->corners == GG_CORNERS_SOLID ? KIND_SOLID_WALL : KIND_WALL;
}

/* The steers that the mover may draw, as it sees them: those that aim at no bot. */
GG_INLINE unsigned allowed_steers(const gg_zbot *game, unsigned turning) {
    unsigned steers = (1u << GG_ZBOT_STEERS) - 1;
    EACH_BIT(steer, zbot_steers_at_bots(game)) {
        gg_cell seen = turned_vector(turning, steer % 3 - 1, steer / 3 - 1);
        steers ^= 1u << (3 * (seen.y + 1) + seen.x + 1);
    }
    return steers;
}

GG_INLINE int unturned_steer(unsigned turning, int steer) {
    gg_cell push = unturned_vector(turning, steer % 3 - 1, steer / 3 - 1);
    return 3 * (push.y + 1) + push.x + 1;
}

/* Each kernel has these. `draw` settles how a bot turns the board, where several ways fit. */

typedef void zbot_viewer(const gg_zbot *game, int player, unsigned draw, zbot_view *view);
DECLARE_KERNELS(zbot_viewer, gg_zbot_quick_view);

typedef int zbot_steerer(const zbot_quick_tables *tables, const gg_zbot *game, gg_stream *stream);
DECLARE_KERNELS(zbot_steerer, gg_zbot_quick_steer);

/* Writes the score of each of a player's steers. */
typedef void zbot_scorer(const zbot_quick_tables *tables, const gg_zbot *game, int player,
                         unsigned draw, int *scores);
DECLARE_KERNELS(zbot_scorer, gg_zbot_quick_scores);

/* Writes what each player's estimate rests on, and returns the race's stage. */
typedef int zbot_outlook_finder(const zbot_quick_tables *tables, const gg_zbot *game, unsigned draw,
                                player_outlook *outlooks);
DECLARE_KERNELS(zbot_outlook_finder, gg_zbot_quick_outlooks);

/* For an unfinished race, writes the mover's scores, and each player's expected share of the win in
 * parts of GG_CERTAIN. */
typedef void zbot_estimator(const zbot_quick_tables *tables, const gg_zbot *game, unsigned draw,
                            int *scores, uint16_t *shares);
DECLARE_KERNELS(zbot_estimator, gg_zbot_quick_estimate);

#endif
