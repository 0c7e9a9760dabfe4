/* The network of network.h for one game, with its units or its actions across the lanes. */
#ifndef GG_GAMES_COMMON_NETWORK_VECTORS_H
#define GG_GAMES_COMMON_NETWORK_VECTORS_H

#include "games/common/network.h"
#include "grid/stream.h"
#include "simd/simd.h"

/* ---- The hidden layer ---- */

enum { PIECE_BYTES = VECTOR_BYTES > 16 ? NETWORK_WIDTH : 16, PIECES = NETWORK_WIDTH / PIECE_BYTES };

typedef uint8_t row_piece __attribute__((vector_size(PIECE_BYTES)));

typedef struct {
    row_piece pieces[PIECES];
} row_bytes;

#define EACH_PIECE(p) GG_UNROLL for (int p = 0; p < PIECES; p++)

GG_INLINE row_bytes row_at(const int8_t *values) {
    row_bytes row;
    EACH_PIECE(p) __builtin_memcpy(&row.pieces[p], values + p * PIECE_BYTES, PIECE_BYTES);
    return row;
}

GG_INLINE row_bytes add_as_bytes(row_bytes a, row_bytes b) {
    EACH_PIECE(p) a.pieces[p] += b.pieces[p];
    return a;
}

#if VECTOR_BYTES == 64
/* Widened to 16 bits, a row just fills a vector. */
typedef struct {
    words units;
} row_sums;

GG_INLINE void add_row(row_sums *sums, row_bytes row) {
    sums->units += w_widen((const int8_t *)&row);
}

/* From the sums of so many rows. They wrap round at 16 bits. */
GG_INLINE row_bytes hidden_units(row_sums sums, int additions) {
    (void)additions;
    return (row_bytes){{__builtin_convertvector(w_clamp(sums.units, 0, MOST_HIDDEN), row_piece)}};
}
#else
/* It is cheaper to add the units two to a word, raised by 128 so that none is negative. The sums of
 * the odd ones alone then tell the two apart. */
typedef struct {
    words pairs[PIECES], odd[PIECES];
} row_sums;

GG_INLINE void add_row(row_sums *sums, row_bytes row) {
    EACH_PIECE(p) {
        words raised = (words)(row.pieces[p] ^ 128);
        sums->pairs[p] += raised;
        sums->odd[p] += raised >> 8;
    }
}

GG_INLINE row_bytes hidden_units(row_sums sums, int additions) {
    row_bytes units;
    words raise = w_all(128 * additions);
    EACH_PIECE(p) {
        words even = sums.pairs[p] - (sums.odd[p] << 8);
        units.pieces[p] = b_weave(w_clamp(even - raise, 0, MOST_HIDDEN),
                                  w_clamp(sums.odd[p] - raise, 0, MOST_HIDDEN));
    }
    return units;
}
#endif

GG_OUT_OF_LINE void network_hidden(hidden_layer *hidden, const network_row *table,
                                   const uint16_t *rows, int count) {
    row_sums sums = {0};
    for (int i = 0; i < count; i++) add_row(&sums, row_at(table[rows[i]]));
    row_bytes units = hidden_units(sums, count);
    __builtin_memcpy(hidden->units, &units, sizeof units);
}

/* ---- Actions ---- */

enum { ACTIONS_TOGETHER = 8, SCORE_VECTORS = 64 / WORD_LANES };

/* An action in each lane. */
typedef struct {
    words vectors[SCORE_VECTORS];
} action_scores;

/* Adds each lane to the one four places on, and keeps those of `a` and `b` by turns. */
GG_INLINE words fold_lanes(words a, words b) { return w_zip_low(a, b) + w_zip_high(a, b); }

/* Writes the sum of the 16-byte parts of a vector. */
GG_INLINE void store_total(lane_word *to, words parts) {
    typedef uint16_t part __attribute__((vector_size(16)));
    part total = {0}, next;
    GG_UNROLL for (int at = 0; at < VECTOR_BYTES; at += 16) {
        __builtin_memcpy(&next, (const uint8_t *)&parts + at, sizeof next);
        total += next;
    }
    __builtin_memcpy(to, &total, sizeof total);
}

/* Each lane of one half of a vector, twice. */
GG_INLINE words doubled_half(words a, bool upper) {
#if VECTOR_BYTES > 16
    return w_pick(&a, w_lane_numbers() / 2 + (uint16_t)(upper * LONG_LANES));
#else
    return upper ? w_zip_high(a, a) : w_zip_low(a, a);
#endif
}

/* Each weight stands twice, so one action can add up in the even lanes, and another in the odd. */
GG_INLINE void network_score(action_scores *scores, const hidden_layer *hidden,
                             const action_weights *weights, int count) {
    enum { VECTORS = NETWORK_WIDTH / LONG_LANES, PAIRS = ACTIONS_TOGETHER / 2 };
    words units[VECTORS];
    GG_UNROLL for (int v = 0; v < VECTORS; v++) {
        words widened = w_widen((const int8_t *)hidden->units + v / 2 * WORD_LANES) << 8;
        units[v] = doubled_half(widened, v % 2);
    }
    scores->vectors[(count - 1) / WORD_LANES] = w_all(0);
    for (int first = 0; first < count; first += ACTIONS_TOGETHER) {
        words sums[PAIRS] = {0};
        for (int v = 0; v < VECTORS; v++) {
            GG_UNROLL for (int a = 0; a < ACTIONS_TOGETHER; a++) {
                if (first + a >= count) continue;
                words in_half = (words)((longs)units[v] & (a < PAIRS ? 0xffff : 0xffff0000));
                sums[a % PAIRS] += w_mulhi(in_half, w_load(weights[first + a][v * LONG_LANES]));
            }
        }
        store_total(&W_LANE(*scores, first),
                    fold_lanes(fold_lanes(sums[0], sums[2]), fold_lanes(sums[1], sums[3])));
    }
}

enum { MASKED_SCORE = -16 * SCORE_PER_DOUBLING };

GG_INLINE words odds_of(words scores, words best) {
    words half_doublings = w_min((best - scores) / (SCORE_PER_DOUBLING / 2), w_all(15));
    return b_even(b_lookup(ODDS, (bytes)half_doublings));
}

/* Draws an action from the set `allowed`, which lies within the first `count`. */
GG_INLINE int network_draw(const action_scores *scores, int count, uint64_t allowed,
                           gg_stream *stream) {
    words kept[SCORE_VECTORS], odds[SCORE_VECTORS], best = {0}, totals = {0};
    for (int v = 0; v * WORD_LANES < count; v++) {
        word_mask is_allowed = w_mask_of_bits(allowed >> v * WORD_LANES);
        kept[v] = w_select(is_allowed, scores->vectors[v], w_all(MASKED_SCORE));
        best = w_max(best, kept[v]);
    }
    best = w_all(w_largest(best));
    uint64_t possible = 0;
    for (int v = 0; v * WORD_LANES < count; v++) {
        odds[v] = odds_of(kept[v], best);
        totals += odds[v];
        possible |= w_bits(~w_is(odds[v], 0)) << v * WORD_LANES;
    }
    for (int left = stream_next(stream) * w_sum(totals) >> 16;; possible &= possible - 1) {
        int action = __builtin_ctzll(possible);
        left -= W_LANE(odds, action);
        if (left < 0) return action;
    }
}

#endif
