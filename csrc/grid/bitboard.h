/* Sets of squares on a board of up to 16x16. Each word holds four rows. */
#ifndef GG_GRID_BITBOARD_H
#define GG_GRID_BITBOARD_H

#include <stdbool.h>

#include "glowgrid.h"
#include "platform/compiler.h"

#define EVERY_ROW UINT64_C(0x0001000100010001)
#define EACH_WORD(i) GG_UNROLL for (int i = 0; i < 4; i++)

/* Runs the statement with `square` set to each of a set's, lowest first. */
#define EACH_SQUARE(square, set)                                                                   \
    for (bb_cursor square##_at = {(set), 0}; square##_at.word < 4; square##_at.word++)             \
        EACH_BIT(square##_bit, square##_at.squares.words[square##_at.word])                        \
            for (int square = 64 * square##_at.word + square##_bit; square >= 0; square = -1)

typedef struct {
    gg_bitboard squares;
    int word;
} bb_cursor;

GG_INLINE int square_at(int x, int y) { return 16 * y + x; }
GG_INLINE int square_x(int square) { return square & 15; }
GG_INLINE int square_y(int square) { return square >> 4; }

GG_INLINE bool bb_has(const gg_bitboard *set, int square) {
    return set->words[square >> 6] >> (square & 63) & 1;
}

GG_INLINE void bb_add(gg_bitboard *set, int square) {
    set->words[square >> 6] |= UINT64_C(1) << (square & 63);
}

GG_INLINE void bb_remove(gg_bitboard *set, int square) {
    set->words[square >> 6] &= ~(UINT64_C(1) << (square & 63));
}

GG_INLINE uint16_t bb_row(const gg_bitboard *set, int y) {
    return (uint16_t)(set->words[y >> 2] >> 16 * (y & 3));
}

GG_INLINE void bb_add_row(gg_bitboard *set, int y, uint16_t row) {
    set->words[y >> 2] |= (uint64_t)row << 16 * (y & 3);
}

GG_INLINE gg_bitboard bb_or(gg_bitboard a, gg_bitboard b) {
    EACH_WORD(i) a.words[i] |= b.words[i];
    return a;
}

GG_INLINE gg_bitboard bb_and(gg_bitboard a, gg_bitboard b) {
    EACH_WORD(i) a.words[i] &= b.words[i];
    return a;
}

GG_INLINE gg_bitboard bb_without(gg_bitboard a, gg_bitboard b) {
    EACH_WORD(i) a.words[i] &= ~b.words[i];
    return a;
}

GG_INLINE bool bb_any(gg_bitboard set) {
    return set.words[0] | set.words[1] | set.words[2] | set.words[3];
}

GG_INLINE int bb_count(gg_bitboard set) {
    int count = 0;
    EACH_WORD(i) count += __builtin_popcountll(set.words[i]);
    return count;
}

/* Every square of a board. */
GG_INLINE gg_bitboard bb_board(int width, int height) {
    uint64_t rows = ((UINT64_C(1) << width) - 1) * EVERY_ROW;
    gg_bitboard board;
    EACH_WORD(i) {
        int left = height - 4 * i;
        board.words[i] = left >= 4 ? rows : left > 0 ? rows >> 16 * (4 - left) : 0;
    }
    return board;
}

/* The set and its neighbours: the 8 around each square, or only the 4 beside it. */
GG_INLINE gg_bitboard bb_spread(gg_bitboard set, bool diagonally) {
    gg_bitboard wide, spread;
    EACH_WORD(i) {
        uint64_t word = set.words[i];
        wide.words[i] = word | (word << 1 & ~EVERY_ROW) | (word & ~EVERY_ROW) >> 1;
    }
    gg_bitboard tall = diagonally ? wide : set;
    EACH_WORD(i) {
        uint64_t from_below = tall.words[i] << 16 | (i > 0 ? tall.words[i - 1] >> 48 : 0);
        uint64_t from_above = tall.words[i] >> 16 | (i < 3 ? tall.words[i + 1] << 48 : 0);
        spread.words[i] = wide.words[i] | from_below | from_above;
    }
    return spread;
}

/* Whether a chain of neighbouring `open` squares leads from a square of `from` to a goal. */
bool gg_flood_meets(gg_bitboard from, gg_bitboard open, gg_bitboard goals, bool diagonally);

/* Whether `open` is one piece, and each square of `rim` is a neighbour of it. */
bool gg_flood_is_whole(gg_bitboard open, gg_bitboard rim, bool diagonally);

/* Writes the steps to a goal from each square of `wanted`, or 255 if there is no way. Other squares
 * get 255. A wall has a count too, for a bot that rests on it. */
void gg_flood_steps(gg_bitboard wanted, gg_bitboard goals, gg_bitboard open, bool diagonally,
                    uint8_t steps[256]);

#endif
