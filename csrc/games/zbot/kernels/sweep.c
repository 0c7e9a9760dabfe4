/* The solver's value iteration, with a pair of states in each byte lane. See solver/sweep.h. */
#include "games/zbot/solver/sweep.h"

#include "simd/simd.h"

enum { PARTS = STATE_BLOCK / VECTOR_BYTES };

GG_INLINE bytes load(const uint8_t *from) { return *(const bytes *)from; }

static void derive(const derived_row *rows, int count, const uint8_t *squares, int strip,
                   uint8_t *to) {
    for (const derived_row *row = rows; row < rows + count; row++, to += STATE_BLOCK) {
        size_t offset = strip * row->strip_bytes;
        GG_UNROLL for (int lane = 0; lane < STATE_BLOCK; lane += VECTOR_BYTES) {
            byte_mask occupied = b_is(load(squares + strip * STATE_BLOCK + lane), row->square);
            bytes taken = b_all(row->taken);
            bytes instead =
                row->crashes ? load(row->backed_off + offset + lane) - taken : b_all(OCCUPIED);
            *(bytes *)(to + lane) =
                b_select(occupied, instead, load(row->source + offset + lane) - taken);
        }
    }
}

/* Transposes each 16 by 16 bytes. */
GG_INLINE void transpose(bytes rows[MOVER_GROUP]) {
    GG_UNROLL for (int stage = 0; stage < 4; stage++) {
        bytes zipped[MOVER_GROUP];
        GG_UNROLL for (int i = 0; i < MOVER_GROUP / 2; i++) {
            zipped[2 * i] = b_zip_low(rows[i], rows[i + MOVER_GROUP / 2]);
            zipped[2 * i + 1] = b_zip_high(rows[i], rows[i + MOVER_GROUP / 2]);
        }
        GG_UNROLL for (int i = 0; i < MOVER_GROUP; i++) rows[i] = zipped[i];
    }
}

/* Sixteen movers against the states from `column` on, in one vector. Returns the sizes' sums. */
GG_INLINE words sweep_group(const sweep_job *job, int column, int first_mover) {
    const mover_group *group = &job->groups[first_mover / MOVER_GROUP];
    int strip = column / STATE_BLOCK;
    uint8_t *read = job->strips + strip * job->strip_bytes + column % STATE_BLOCK;
    bytes best[MOVER_GROUP];
    GG_UNROLL for (int i = 0; i < MOVER_GROUP; i++) {
        best[i] = load(read + (size_t)group->rows[0][i] * STATE_BLOCK);
    }
    for (int move = 1; move < group->moves; move++) {
        GG_UNROLL for (int i = 0; i < MOVER_GROUP; i++) {
            best[i] =
                b_min_unsigned(best[i], load(read + (size_t)group->rows[move][i] * STATE_BLOCK));
        }
    }

    /* Against a bot at rest, the same values serve for one that is stunned there, and loses its
     * turn. */
    bool is_at_rest = within(strip, job->stunned_blocks, 2 * job->stunned_blocks - 1);
    uint8_t *stunned = read - job->stunned_blocks * job->strip_bytes +
                       (size_t)(job->first_written_row + first_mover) * STATE_BLOCK;
    bytes squares = load(job->squares + column);
    bytes sizes[2] = {{0}, {0}};
    GG_UNROLL for (int i = 0; i < MOVER_GROUP; i++) {
        byte_mask occupied = b_is(squares, job->squares[first_mover + i]);
        if (GG_RARELY(is_at_rest))
            *(bytes *)(stunned + i * STATE_BLOCK) = b_select(occupied, b_all(OCCUPIED), best[i]);
        best[i] = b_select(occupied, b_all(OCCUPIED), -best[i]);
        sizes[i % 2] += b_abs(best[i] ^ VALUE_BIAS);
    }

    transpose(best);
    uint8_t *written = job->strips + first_mover / STATE_BLOCK * job->strip_bytes +
                       first_mover % STATE_BLOCK +
                       (size_t)(job->first_written_row + column) * STATE_BLOCK;
    GG_UNROLL for (int i = 0; i < MOVER_GROUP; i++)
        b_store_pieces(written + i * STATE_BLOCK, MOVER_GROUP * STATE_BLOCK, best[i]);
    return b_even(sizes[0]) + b_odd(sizes[0]) + b_even(sizes[1]) + b_odd(sizes[1]);
}

static uint64_t sweep(const sweep_job *given, int strip, int first, int end) {
    sweep_job job = *given; /* or each store of bytes might change it */
    uint64_t total = 0;
    for (int block = first; block < end; block += STATE_BLOCK) {
        words sizes = w_all(0);
        for (int mover = block; mover < block + STATE_BLOCK; mover += MOVER_GROUP)
            for (int part = 0; part < PARTS; part++)
                sizes += sweep_group(&job, strip * STATE_BLOCK + part * VECTOR_BYTES, mover);
        uint32_t sum = 0;
        for (int lane = 0; lane < WORD_LANES; lane++) sum += W_LANE(sizes, lane);
        total += sum;
    }
    return total;
}

const sweep_kernel PER_KERNEL(gg_zbot_sweep) = {derive, sweep};
