#include "grid/bitboard.h"

/* Adds the open neighbours of `reached` to it; false if there were none left to add. */
GG_INLINE bool grow(gg_bitboard *reached, gg_bitboard open, bool diagonally) {
    gg_bitboard fresh = bb_without(bb_and(bb_spread(*reached, diagonally), open), *reached);
    *reached = bb_or(*reached, fresh);
    return bb_any(fresh);
}

bool gg_flood_meets(gg_bitboard from, gg_bitboard open, gg_bitboard goals, bool diagonally) {
    while (!bb_any(bb_and(from, goals)))
        if (!grow(&from, open, diagonally)) return false;
    return true;
}

/* The lowest run of set bits. Adding its first bit carries through all of it. */
GG_INLINE unsigned lowest_run(unsigned row) { return row & ~(row + (row & -row)); }

/* Any connected seed will do; the first run of a middle row makes the fill short. */
static gg_bitboard seed_within(gg_bitboard open) {
    gg_bitboard seed = {{0}};
    for (int i = 0; i < 16; i++) {
        int y = (i + 8) % 16;
        unsigned row = bb_row(&open, y);
        if (!row) continue;
        bb_add_row(&seed, y, (uint16_t)lowest_run(row));
        break;
    }
    return seed;
}

bool gg_flood_is_whole(gg_bitboard open, gg_bitboard rim, bool diagonally) {
    if (bb_any(bb_without(rim, bb_spread(open, diagonally)))) return false;
    gg_bitboard reached = seed_within(open);
    while (grow(&reached, open, diagonally)) continue;
    return !bb_any(bb_without(open, reached));
}

void gg_flood_steps(gg_bitboard wanted, gg_bitboard goals, gg_bitboard open, bool diagonally,
                    uint8_t steps[256]) {
    __builtin_memset(steps, UINT8_MAX, 256);
    gg_bitboard seen = goals, front = goals;
    for (int count = 0; bb_any(front); count++) {
        gg_bitboard found = bb_and(front, wanted);
        if (bb_any(found)) {
            EACH_SQUARE(square, found) steps[square] = (uint8_t)count;
            if (!bb_any(bb_without(wanted, seen))) return;
        }
        front = bb_without(bb_spread(bb_and(front, open), diagonally), seen);
        seen = bb_or(seen, front);
    }
}
