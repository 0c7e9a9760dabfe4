/* A playout keeps a game in each of its slots, which are the lanes of several vectors. */
#ifndef GG_GAMES_COMMON_SLOTS_H
#define GG_GAMES_COMMON_SLOTS_H

#include "simd/simd.h"

enum { MAX_SLOTS = 256, LISTED_BLINDLY = 4 };

/* Chains the blocks that still hold a game, so that small runs and draining waves pass over the
 * rest. A block is one vector of slots, and begins with this. */
typedef struct block_link {
    struct block_link *next;
    int first_slot, games;
} block_link;

#define EACH_BLOCK(here, first)                                                                    \
    for (block *here = (block *)(first); here; here = (block *)here->link.next)

/* Slots stand empty while the longest games finish, so a small wave does better with few. */
GG_INLINE int blocks_for(uint32_t games, int lanes, int most) {
    enum { GAMES_PER_SLOT = 4 };
    return smaller((int)(games / GAMES_PER_SLOT) / lanes + 1, most);
}

GG_INLINE void chain_block(block_link **first, block_link *link, int first_slot, int lanes) {
    *link = (block_link){*first, first_slot, lanes};
    *first = link;
}

/* Notes that one of a block's slots will get no more games. */
GG_INLINE void vacate_slot(block_link **first, block_link *link) {
    link->games--;
    if (link->games) return;
    while (*first != link) first = &(*first)->next;
    *first = link->next;
}

typedef struct {
    uint64_t words[MAX_SLOTS / 64];
} slot_set;

/* Sets the bits of one block, which has `lanes` of them. */
GG_INLINE void slots_put(slot_set *set, const block_link *link, int lanes, uint64_t bits) {
    __builtin_memcpy((uint8_t *)set + (unsigned)link->first_slot / 8, &bits, (unsigned)lanes / 8);
}

GG_INLINE uint64_t slots_get(const slot_set *set, const block_link *link, int lanes) {
    uint64_t bits = 0;
    __builtin_memcpy(&bits, (const uint8_t *)set + (unsigned)link->first_slot / 8,
                     (unsigned)lanes / 8);
    return bits;
}

typedef struct {
    uint8_t slots[MAX_SLOTS + LISTED_BLINDLY];
    int count;
} slot_list;

/* Lists a set of the first so many slots, so that a loop over them has one end to mispredict. For
 * the same reason each word's first few are written whether or not they are there. */
GG_INLINE void slots_list(slot_list *list, const slot_set *set, int slots) {
    int count = 0;
    for (int first = 0; first < slots; first += 64) {
        uint64_t bits = set->words[first / 64];
        uint8_t *next = list->slots + count;
        count += __builtin_popcountll(bits);
        do {
            GG_UNROLL for (int i = 0; i < LISTED_BLINDLY; i++, bits &= bits - 1) {
                *next++ = (uint8_t)(first + __builtin_ctzll(bits | UINT64_C(1) << 63));
            }
        } while (bits);
    }
    list->count = count;
}

/* Copies a lane of `width` bytes between two structs of vectors. */
GG_INLINE void copy_lane(void *to, const void *from, unsigned width, unsigned size) {
    GG_UNROLL for (unsigned at = 0; at < size; at += VECTOR_BYTES) {
        __builtin_memcpy((uint8_t *)to + at, (const uint8_t *)from + at, width);
    }
}

#endif
