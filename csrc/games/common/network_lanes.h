/* The network of network.h with a game in each 16-bit lane, draw for draw the same.
 *
 * Rows are added up game by game, a row being a vector or a few. The sums are then transposed, so
 * that all the rest works on every game at once. */
#ifndef GG_GAMES_COMMON_NETWORK_LANES_H
#define GG_GAMES_COMMON_NETWORK_LANES_H

#include "games/common/network_vectors.h"
#include "grid/stream_lanes.h"

typedef struct {
    words units[NETWORK_WIDTH]; /* times 256 */
} hidden_lanes;

/* A tile is eight words of eight games: what the zips can transpose, in each 16 bytes. */
enum { TILE = 8, TILE_BYTES = 2 * TILE, TILES = NETWORK_WIDTH / TILE_BYTES };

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

/* Where a row of each lane begins in its table, as 32 bits that are ready to add to an address. */
typedef struct {
    longs even_lanes, odd_lanes;
} row_offsets;

typedef uint32_t lane_offset __attribute__((may_alias));

/* The rows' numbers are below 32,768. */
GG_INLINE row_offsets offsets_of(words rows) {
    longs row_size = (longs){0} + NETWORK_WIDTH;
    return (row_offsets){l_dot_pairs(rows, (words)row_size),
                         l_dot_pairs(rows, (words)(row_size << 16))};
}

GG_INLINE const lane_offset *offsets_in_lane(const row_offsets *rows, unsigned lane) {
    return (const lane_offset *)rows + lane % 2 * LONG_LANES + lane / 2;
}

/* Adds so many of a lane's rows together as bytes, and then to its sums. */
GG_INLINE void add_rows(row_sums *sums, const network_row *table, const lane_offset *offsets,
                        int count) {
    row_bytes total = row_at((const int8_t *)table + offsets[0]);
    GG_UNROLL for (int i = 1; i < count; i++) {
        total = add_as_bytes(total, row_at((const int8_t *)table + offsets[i * WORD_LANES]));
    }
    add_row(sums, total);
}

GG_INLINE void put_in_tiles(words tiles[TILES][TILE], row_bytes units, size_t lane) {
    GG_UNROLL for (int tile = 0; tile < TILES; tile++) {
        __builtin_memcpy(&W_LANE(tiles[tile][lane % TILE], lane / TILE * TILE),
                         (const uint8_t *)&units + tile * TILE_BYTES, TILE_BYTES);
    }
}

/* Fills in the lanes of the set `wanted`; the others get 0. The table's values must be so small
 * that any `per_byte` of them add up within a byte. */
GG_INLINE void network_hidden_lanes(hidden_lanes *restrict hidden, const network_row *table,
                                    int per_byte, const row_offsets *rows, int count,
                                    uint64_t wanted) {
    enum { TOGETHER = VECTOR_BYTES > 16 ? 4 : 2 }; /* lanes that share one loop */
    words tiles[TILES][TILE];
    if (wanted != UINT64_MAX >> (64 - WORD_LANES)) __builtin_memset(tiles, 0, sizeof tiles);
    size_t end = (size_t)count * WORD_LANES, stride = (size_t)per_byte * WORD_LANES;
    int additions = count / per_byte + count % per_byte;
    for (unsigned lanes[TOGETHER], lane = 0; wanted;) {
        row_sums sums[TOGETHER] = {0};
        const lane_offset *offsets[TOGETHER];
        GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
            if (wanted) lane = (unsigned)__builtin_ctzll(wanted); /* or else the last again */
            wanted &= wanted - 1;
            lanes[t] = lane;
            offsets[t] = offsets_in_lane(rows, lane);
        }
        size_t at = 0;
        for (; at + stride <= end; at += stride) {
            GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
                add_rows(&sums[t], table, offsets[t] + at, per_byte);
            }
        }
        for (; at < end && per_byte > 1; at += WORD_LANES) {
            GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
                add_rows(&sums[t], table, offsets[t] + at, 1);
            }
        }
        GG_UNROLL for (int t = 0; t < TOGETHER; t++) {
            put_in_tiles(tiles, hidden_units(sums[t], additions), lanes[t]);
        }
    }
    GG_UNROLL for (int tile = 0; tile < TILES; tile++) {
        transpose_tile(tiles[tile]);
        GG_UNROLL for (int i = 0; i < TILE; i++) {
            hidden->units[tile * TILE_BYTES + 2 * i] = tiles[tile][i] << 8;
            hidden->units[tile * TILE_BYTES + 2 * i + 1] = tiles[tile][i] & 0xff00;
        }
    }
}

GG_INLINE words weight_in_every_lane(const uint16_t twice[2]) {
    uint32_t pair;
    __builtin_memcpy(&pair, twice, sizeof pair);
    return (words)((longs){0} + pair);
}

/* The place of the first running total that is above the draw. The last one is. */
GG_INLINE words first_above(const words *totals, int count, words draws) {
    words place = {0};
    for (int i = 0; i < count - 1; i++) place = w_increment(~w_less(draws, totals[i]), place);
    return place;
}

/* Draws one of the first `count` actions in the lanes of `drawing`. Action a is not allowed in the
 * lanes of barred[a]. The scores of `together` actions, which divides `count`, stay in registers.
 */
GG_INLINE words network_draw_lanes(const hidden_lanes *hidden, const action_weights *weights,
                                   int count, int together, const word_mask *barred,
                                   stream_lanes *streams, word_mask drawing) {
    enum { MOST_TOGETHER = 10 };
    words scores[GG_MAZE_CLICKS], best = {0}, total = {0};
    for (int first = 0; first < count; first += together) {
        words sums[MOST_TOGETHER] = {0};
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            GG_UNROLL for (int a = 0; a < together; a++) {
                sums[a] +=
                    w_mulhi(hidden->units[unit], weight_in_every_lane(weights[first + a][unit]));
            }
        }
        GG_UNROLL for (int a = 0; a < together; a++) {
            scores[first + a] = w_select(barred[first + a], w_all(MASKED_SCORE), sums[a]);
            best = w_max(best, scores[first + a]);
        }
    }
    words odds_so_far[GG_MAZE_CLICKS];
    for (int a = 0; a < count; a++) {
        total += odds_of(scores[a], best);
        odds_so_far[a] = total;
    }
    return first_above(odds_so_far, count, w_mulhi(streams_next_in(streams, drawing), total));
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

GG_INLINE turning_lanes turning_in_every_lane(unsigned turning) {
    words bits = w_all((int)turning);
    return (turning_lanes){w_has(bits, MIRROR_X), w_has(bits, MIRROR_Y), w_has(bits, SWAP_AXES)};
}

GG_INLINE void swap_in(word_mask swapping, words *a, words *b) {
    words was = *a;
    *a = w_select(swapping, *b, was);
    *b = w_select(swapping, was, *b);
}

GG_INLINE void mirror_vectors(turning_lanes turning, words *x, words *y) {
    *x = w_select(turning.mirror_x, -*x, *x);
    *y = w_select(turning.mirror_y, -*y, *y);
}

GG_INLINE void turn_vectors(turning_lanes turning, words *x, words *y) {
    mirror_vectors(turning, x, y);
    swap_in(turning.swap, x, y);
}

GG_INLINE void unturn_vectors(turning_lanes turning, words *x, words *y) {
    swap_in(turning.swap, x, y);
    mirror_vectors(turning, x, y);
}

GG_INLINE words octant_numbers(words x, words y) { return (x * (x + 1) >> 1) + y; }

#endif
