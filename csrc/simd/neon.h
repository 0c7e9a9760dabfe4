/* NEON on AArch64. See simd.h. */
#include <arm_neon.h>

#include "simd/vector_masks.h"

GG_INLINE words w_select(word_mask m, words yes, words no) { return vbslq_u16(m, yes, no); }
GG_INLINE words w_one_hot(words n) { return vshlq_u16(w_all(1), (int16x8_t)n); }
GG_INLINE words w_bit_length(words a) { return 16 - (words)vclzq_u16(a); }
GG_INLINE words w_count_bits(words a) { return vpaddlq_u8(vcntq_u8((bytes)a)); }
GG_INLINE bool w_any(word_mask m) { return vget_lane_u64((uint64x1_t)vmovn_u16(m), 0); }
GG_INLINE words w_abs(words a) { return (words)vabsq_s16((int16x8_t)a); }
GG_INLINE words w_min(words a, words b) { return (words)vminq_s16((int16x8_t)a, (int16x8_t)b); }
GG_INLINE words w_max(words a, words b) { return (words)vmaxq_s16((int16x8_t)a, (int16x8_t)b); }
GG_INLINE words w_zip_low(words a, words b) { return vzip1q_u16(a, b); }
GG_INLINE words w_zip_high(words a, words b) { return vzip2q_u16(a, b); }
GG_INLINE words w_widen(const int8_t *values) { return (words)vmovl_s8(vld1_s8(values)); }

GG_INLINE uint64_t w_bits(word_mask m) {
    return vaddvq_u16(m & (words){1, 2, 4, 8, 16, 32, 64, 128});
}

GG_INLINE words w_mulhi(words a, words b) {
    uint32x4_t low = vmull_u16(vget_low_u16(a), vget_low_u16(b));
    uint32x4_t high = vmull_high_u16(a, b);
    return vuzp2q_u16((uint16x8_t)low, (uint16x8_t)high);
}

GG_INLINE longs l_dot_pairs(words a, words b) {
    int16x8_t left = (int16x8_t)a, right = (int16x8_t)b;
    int32x4_t low = vmull_s16(vget_low_s16(left), vget_low_s16(right));
    return (longs)vpaddq_s32(low, vmull_high_s16(left, right));
}

GG_INLINE words w_ring(words place) {
    return (words)vqtbl1q_u8(vld1q_u8(RING), vtrn2q_u8((bytes)place, (bytes)place) & 15);
}

GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) { return vbslq_u8(m, yes, no); }
GG_INLINE bytes b_abs(bytes a) { return (bytes)vabsq_s8((int8x16_t)a); }
GG_INLINE bytes b_min(bytes a, bytes b) { return (bytes)vminq_s8((int8x16_t)a, (int8x16_t)b); }
GG_INLINE bytes b_max(bytes a, bytes b) { return (bytes)vmaxq_s8((int8x16_t)a, (int8x16_t)b); }

GG_INLINE bytes b_min_unsigned(bytes a, bytes b) { return vminq_u8(a, b); }
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) { return vmaxq_u8(a, b); }
GG_INLINE bytes b_add_in(byte_mask m, bytes a, bytes b) { return vmlsq_u8(a, m, b); }
GG_INLINE bool b_any(byte_mask m) { return vmaxvq_u32((uint32x4_t)m); }
GG_INLINE bytes b_zip_low(bytes a, bytes b) { return vzip1q_u8(a, b); }
GG_INLINE bytes b_zip_high(bytes a, bytes b) { return vzip2q_u8(a, b); }

GG_INLINE void b_store_pieces(uint8_t *to, size_t step, bytes a) {
    (void)step;
    __builtin_memcpy(to, &a, sizeof a);
}

GG_INLINE bytes b_nibble(const byte_mask m[4]) {
    return vsriq_n_u8(vsriq_n_u8(m[3], m[2], 1), vsriq_n_u8(m[1], m[0], 1), 2);
}

GG_INLINE uint64_t b_bits(byte_mask m) {
    bytes weighed = m & (bytes){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(weighed)) | (unsigned)vaddv_u8(vget_high_u8(weighed)) << 8;
}

GG_INLINE bytes b_from_bits(uint64_t bits) {
    bytes own_byte = vcombine_u8(vdup_n_u8((uint8_t)bits), vdup_n_u8((uint8_t)(bits >> 8)));
    return own_byte >> (bytes){0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7} & 1;
}

GG_INLINE bytes b_lookup(const uint8_t table[16], bytes index) {
    return vqtbl1q_u8(vld1q_u8(table), index);
}
