/* The network of network.h with a game in each 16-bit lane, draw for draw the same.
 *
 * Rows are added up game by game, a row being a vector or a few. The sums are then transposed, so
 * that all the rest works on every game at once. */
#ifndef GG_GAMES_COMMON_NETWORK_LANES_H
#define GG_GAMES_COMMON_NETWORK_LANES_H

#include "games/common/network.h"
#include "grid/stream_lanes.h"

/* A tile is eight units of eight games: what the zips can transpose, in each 16 bytes. */
enum { TILE = 8, TILES = NETWORK_WIDTH / TILE, VECTORS_PER_ROW = NETWORK_WIDTH / WORD_LANES };

typedef struct {
    words units[NETWORK_WIDTH]; /* times 256 */
} hidden_lanes;

GG_INLINE void transpose_tile(words vectors[TILE]) {
    GG_UNROLL for (int round = 0; round < 3; round++) {
        words zipped[TILE];
        GG_UNROLL for (int i = 0; i < TILE / 2; i++) {
            zipped[2 * i] = w_zip_low(vectors[i], vectors[i + TILE / 2]);
            zipped[2 * i + 1] = w_zip_high(vectors[i], vectors[i + TILE / 2]);
        }
        GG_UNROLL for (int i = 0; i < TILE; i++) vectors[i] = zipped[i];
    }
}

/* Where a row of each lane begins in its table, as 32 bits that are ready to add to an address. The
 * zips that make them put the first four lanes of each tile in one half, and the rest in the other.
 */
typedef struct {
    words halves[2];
} row_offsets;

typedef uint32_t lane_offset __attribute__((may_alias));

GG_INLINE row_offsets offsets_of(words rows) {
    words low = rows * NETWORK_WIDTH, high = rows / (65536 / NETWORK_WIDTH);
    return (row_offsets){{w_zip_low(low, high), w_zip_high(low, high)}};
}

GG_INLINE const lane_offset *offsets_in_lane(const row_offsets *rows, unsigned lane) {
    return (const lane_offset *)&rows->halves[lane / 4 % 2] + lane / TILE * 4 + lane % 4;
}

/* Adds so many of a lane's rows together as bytes, and then to its sums. */
GG_INLINE void add_rows(words *sums, const int8_t *table, const lane_offset *offsets, int count) {
    typedef uint8_t piece __attribute__((vector_size(VECTOR_BYTES > 16 ? NETWORK_WIDTH : 16)));
    piece pieces[NETWORK_WIDTH / sizeof(piece)] = {0}, more;
    GG_UNROLL for (int i = 0; i < count && count > 1; i++) {
        GG_UNROLL for (size_t p = 0; p < sizeof pieces / sizeof more; p++) {
            __builtin_memcpy(&more, table + offsets[i * WORD_LANES] + p * sizeof more, sizeof more);
            pieces[p] += more;
        }
    }
    const int8_t *total = count > 1 ? (const int8_t *)pieces : table + *offsets;
    GG_UNROLL for (int v = 0; v < VECTORS_PER_ROW; v++) sums[v] += w_widen(total + v * WORD_LANES);
}

GG_INLINE void store_sums(hidden_lanes *hidden, const words *sums, size_t lane) {
    lane_word *first = &W_LANE(hidden->units[lane % TILE], lane / TILE * TILE);
    GG_UNROLL for (int tile = 0; tile < TILES; tile++) {
        __builtin_memcpy(first + tile * TILE * WORD_LANES, (const lane_word *)sums + tile * TILE,
                         TILE * sizeof(lane_word));
    }
}

/* Fills in the lanes of the set `wanted`; the others get 0. The table's values must be so small
 * that any `per_byte` of them add up within a byte. */
GG_INLINE void network_hidden_lanes(hidden_lanes *restrict hidden, const network_row *table,
                                    int per_byte, const row_offsets *rows, int count,
                                    uint64_t wanted) {
    enum { TOGETHER = VECTOR_BYTES > 16 ? 4 : 2 }; /* lanes that share one loop */
    if (wanted != UINT64_MAX >> (64 - WORD_LANES)) *hidden = (hidden_lanes){0};
    for (unsigned lanes[TOGETHER], lane = 0; wanted;) {
        words sums[TOGETHER][VECTORS_PER_ROW] = {0};
        const lane_offset *offsets[TOGETHER];
        GG_UNROLL for (int t = 0; t < TOGETHER; t++, wanted &= wanted - 1) {
            lane = lanes[t] =
                wanted ? (unsigned)__builtin_ctzll(wanted) : lane; /* or the last again */
            offsets[t] = offsets_in_lane(rows, lane);
        }
        size_t at = 0, end = (size_t)count * WORD_LANES, stride = (size_t)per_byte * WORD_LANES;
        for (; at + stride <= end; at += stride) GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
                add_rows(sums[t], (const int8_t *)table, offsets[t] + at, per_byte);
            }
        for (; at < end && per_byte > 1; at += WORD_LANES)
            GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
                add_rows(sums[t], (const int8_t *)table, offsets[t] + at, 1);
            }
        GG_UNROLL for (int t = 0; t < TOGETHER; t++) store_sums(hidden, sums[t], lanes[t]);
    }
    for (words *tile = hidden->units; tile < hidden->units + NETWORK_WIDTH; tile += TILE) {
        transpose_tile(tile);
        GG_UNROLL for (int i = 0; i < TILE; i++) tile[i] = w_clamp(tile[i], 0, MOST_HIDDEN) << 8;
    }
}

GG_INLINE words weight_in_every_lane(const uint16_t twice[2]) {
    typedef uint32_t pairs __attribute__((vector_size(VECTOR_BYTES)));
    uint32_t pair;
    __builtin_memcpy(&pair, twice, sizeof pair);
    return (words)((pairs){0} + pair);
}

/* Draws one of the first `count` actions in the lanes of `drawing`. Action a is not allowed in the
 * lanes of barred[a]. The scores of `together` actions, which divides `count`, stay in registers.
 */
GG_INLINE words network_draw_lanes(const hidden_lanes *hidden, const action_weights *weights,
                                   int count, int together, const word_mask *barred,
                                   stream_lanes *streams, word_mask drawing) {
    enum { HOPELESS = -16 * SCORE_PER_DOUBLING, MOST_TOGETHER = 10 };
    words scores[GG_MAZE_CLICKS], best = {0}, total = {0}, drawn = {0};
    for (int first = 0; first < count; first += together) {
        words sums[MOST_TOGETHER] = {0};
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            GG_UNROLL for (int a = 0; a < together; a++) {
                sums[a] +=
                    w_mulhi(hidden->units[unit], weight_in_every_lane(weights[first + a][unit]));
            }
        GG_UNROLL for (int a = 0; a < together; a++) {
            scores[first + a] = w_select(barred[first + a], w_all(HOPELESS), sums[a]);
            best = w_max(best, scores[first + a]);
        }
    }
    for (int a = 0; a < count; a++) {
        words behind = w_min((best - scores[a]) / (SCORE_PER_DOUBLING / 2), w_all(15));
        scores[a] = total += (words)b_lookup(ODDS, (bytes)behind) & 255;
    }
    words draws = w_mulhi(streams_next_in(streams, drawing), total);
    for (int a = 0; a < count - 1; a++) drawn = w_increment(~w_less(draws, scores[a]), drawn);
    return drawn;
}

/* ---- Turning ---- */

typedef struct {
    word_mask mirror_x, mirror_y, swap;
} turning_lanes;

GG_INLINE word_mask negative_or_drawn(words value, words draws, int bit) {
    return w_negative(value) | (w_is(value, 0) & w_has(draws, bit));
}

GG_INLINE turning_lanes turnings_for(words x, words y, words draws) {
    return (turning_lanes){negative_or_drawn(x, draws, MIRROR_X),
                           negative_or_drawn(y, draws, MIRROR_Y),
                           negative_or_drawn(w_abs(x) - w_abs(y), draws, SWAP_AXES)};
}

GG_INLINE void swap_in(word_mask swapping, words *a, words *b) {
    words was = *a;
    *a = w_select(swapping, *b, was), *b = w_select(swapping, was, *b);
}

GG_INLINE void mirror_vectors(turning_lanes turning, words *x, words *y) {
    *x = w_select(turning.mirror_x, -*x, *x), *y = w_select(turning.mirror_y, -*y, *y);
}

GG_INLINE void turn_vectors(turning_lanes turning, words *x, words *y) {
    mirror_vectors(turning, x, y), swap_in(turning.swap, x, y);
}

GG_INLINE void unturn_vectors(turning_lanes turning, words *x, words *y) {
    swap_in(turning.swap, x, y), mirror_vectors(turning, x, y);
}

GG_INLINE words octant_numbers(words x, words y) { return (x * (x + 1) >> 1) + y; }

#endif
