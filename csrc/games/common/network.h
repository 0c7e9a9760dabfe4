/* The small network by which the quick bot plays both games, in whole numbers.
 *
 * Each fact about a position picks one row of a table. The rows' sum, cut to 0 to 255, is the
 * hidden layer. Each action scores a weighted sum of that, and is drawn with odds that grow with
 * its score. network_vectors.h does that for one game, and network_lanes.h for a vector of games.
 * training/ makes the tables.
 *
 * Stored runs replay their games with the bot, so no change here may alter a move. */
#ifndef GG_GAMES_COMMON_NETWORK_H
#define GG_GAMES_COMMON_NETWORK_H

#include "glowgrid.h"
#include "platform/compiler.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ && !defined(GG_WITHOUT_QUICK)
#error "the quick bot's tables need a little-endian CPU"
#endif

enum {
    NETWORK_WIDTH = 32,
    MOST_HIDDEN = 255,
    MOST_WEIGHT = 1023,    /* keeps every score within 15 bits */
    SCORE_PER_DOUBLING = 8 /* of an action's odds */
};

typedef int8_t network_row[NETWORK_WIDTH];

/* Each weight stands twice, because x86-64 copies 32 bits to every lane more cheaply than 16. */
typedef uint16_t action_weights[NETWORK_WIDTH][2];

/* The odds of an action that is so many half doublings behind the best. */
static const uint8_t ODDS[16] = {255, 180, 128, 90, 64, 45, 32, 23, 16, 11, 8, 6, 4, 3, 2, 0};

typedef struct {
    uint8_t units[NETWORK_WIDTH];
} hidden_layer;

/* ---- Estimates ---- */

/* A player's strength is a weighted sum of its hidden layer and a few facts that the game adds. */
enum { ESTIMATE_FACTS = 4, ESTIMATE_TERMS = NETWORK_WIDTH + ESTIMATE_FACTS };
enum { STRENGTH_PER_DOUBLING = 1 << 14 };

typedef int16_t estimate_weights[ESTIMATE_TERMS];

typedef struct {
    hidden_layer hidden;
    int16_t facts[ESTIMATE_FACTS];
} player_outlook;

/* Writes each player's expected share of the win, in parts of GG_CERTAIN that add up to it. */
void gg_network_estimate(const estimate_weights weights, const player_outlook *outlooks,
                         int players, uint16_t *shares);

/* ---- Turning ---- */

/* A bot mirrors the board on either axis, and then swaps the axes, so that one row of its table
 * serves all eight orientations. Where two ways fit, the same bits of a draw pick one. */
enum { MIRROR_X = 1 << 13, MIRROR_Y = 1 << 14, SWAP_AXES = 1 << 15 };

/* The way to turn that takes (x, y) to x >= y >= 0. */
GG_INLINE unsigned turning_for(int x, int y, unsigned draw) {
    int lead = y * y - x * x;
    return (x ? (x < 0) * MIRROR_X : draw & MIRROR_X) | (y ? (y < 0) * MIRROR_Y : draw & MIRROR_Y) |
           (lead ? (lead > 0) * SWAP_AXES : draw & SWAP_AXES);
}

GG_INLINE gg_cell turned_vector(unsigned turning, int x, int y) {
    x = turning & MIRROR_X ? -x : x;
    y = turning & MIRROR_Y ? -y : y;
    return turning & SWAP_AXES ? (gg_cell){y, x} : (gg_cell){x, y};
}

GG_INLINE gg_cell unturned_vector(unsigned turning, int x, int y) {
    gg_cell swapped = turned_vector(turning & SWAP_AXES, x, y);
    return turned_vector(turning & ~(unsigned)SWAP_AXES, swapped.x, swapped.y);
}

/* Numbers the vectors with x >= y >= 0, from 0. */
GG_INLINE int octant_number(int x, int y) { return x * (x + 1) / 2 + y; }

#endif
