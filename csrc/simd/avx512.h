/* AVX-512 F, BW, VL and DQ. See simd.h. */
#include <immintrin.h>

typedef __mmask32 word_mask;
typedef __mmask64 byte_mask;

#define RAW(vector) ((__m512i)(vector))

GG_INLINE word_mask w_equal(words a, words b) { return _mm512_cmpeq_epi16_mask(RAW(a), RAW(b)); }
GG_INLINE word_mask w_less(words a, words b) { return _mm512_cmpgt_epi16_mask(RAW(b), RAW(a)); }
GG_INLINE word_mask w_shares(words a, words b) { return _mm512_test_epi16_mask(RAW(a), RAW(b)); }
GG_INLINE words w_keep(word_mask m, words a) { return (words)_mm512_maskz_mov_epi16(m, RAW(a)); }
GG_INLINE uint64_t w_bits(word_mask m) { return m; }
GG_INLINE word_mask w_mask_of_bits(uint64_t bits) { return (word_mask)bits; }
GG_INLINE bool w_any(word_mask m) { return m; }
GG_INLINE words w_drop(word_mask m, words a) { return w_keep(~m, a); }
GG_INLINE words w_abs(words a) { return (words)_mm512_abs_epi16(RAW(a)); }
GG_INLINE words w_min(words a, words b) { return (words)_mm512_min_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_max(words a, words b) { return (words)_mm512_max_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_mulhi(words a, words b) { return (words)_mm512_mulhi_epu16(RAW(a), RAW(b)); }
GG_INLINE longs l_dot_pairs(words a, words b) { return (longs)_mm512_madd_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_one_hot(words n) { return (words)_mm512_sllv_epi16(RAW(w_all(1)), RAW(n)); }
GG_INLINE words w_zip_low(words a, words b) { return (words)_mm512_unpacklo_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_zip_high(words a, words b) {
    return (words)_mm512_unpackhi_epi16(RAW(a), RAW(b));
}

GG_INLINE words w_widen(const int8_t *values) {
    return (words)_mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)values));
}

GG_INLINE words w_pick(const words *from, words lanes) {
    return (words)_mm512_permutexvar_epi16(RAW(lanes), RAW(*from));
}

GG_INLINE words w_select(word_mask m, words yes, words no) {
    return (words)_mm512_mask_blend_epi16(m, RAW(no), RAW(yes));
}

GG_INLINE words w_increment(word_mask m, words a) {
    return (words)_mm512_mask_add_epi16(RAW(a), m, RAW(a), RAW(w_all(1)));
}

GG_INLINE byte_mask b_equal(bytes a, bytes b) { return _mm512_cmpeq_epi8_mask(RAW(a), RAW(b)); }
GG_INLINE byte_mask b_less(bytes a, bytes b) { return _mm512_cmpgt_epi8_mask(RAW(b), RAW(a)); }
GG_INLINE bytes b_keep(byte_mask m, bytes a) { return (bytes)_mm512_maskz_mov_epi8(m, RAW(a)); }
GG_INLINE uint64_t b_bits(byte_mask m) { return m; }
GG_INLINE bytes b_abs(bytes a) { return (bytes)_mm512_abs_epi8(RAW(a)); }
GG_INLINE bytes b_min(bytes a, bytes b) { return (bytes)_mm512_min_epi8(RAW(a), RAW(b)); }
GG_INLINE bytes b_max(bytes a, bytes b) { return (bytes)_mm512_max_epi8(RAW(a), RAW(b)); }

GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) {
    return (bytes)_mm512_mask_blend_epi8(m, RAW(no), RAW(yes));
}

GG_INLINE bool b_any(byte_mask m) { return m; }
GG_INLINE bytes b_add_in(byte_mask m, bytes a, bytes b) {
    return (bytes)_mm512_mask_add_epi8(RAW(a), m, RAW(a), RAW(b));
}
GG_INLINE bytes b_min_unsigned(bytes a, bytes b) { return (bytes)_mm512_min_epu8(RAW(a), RAW(b)); }
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) { return (bytes)_mm512_max_epu8(RAW(a), RAW(b)); }

GG_INLINE bytes b_nibble(const byte_mask m[4]) {
    bytes bits = b_keep(m[0], b_all(16));
    GG_UNROLL for (int i = 1; i < 4; i++) bits = b_add_in(m[i], bits, b_all(16 << i));
    return bits;
}

GG_INLINE bytes b_from_bits(uint64_t bits) { return b_keep(bits, b_all(1)); }

GG_INLINE bytes b_shuffle(bytes a, bytes index) {
    return (bytes)_mm512_shuffle_epi8(RAW(a), RAW(index));
}

GG_INLINE bytes b_zip_low(bytes a, bytes b) { return (bytes)_mm512_unpacklo_epi8(RAW(a), RAW(b)); }
GG_INLINE bytes b_zip_high(bytes a, bytes b) { return (bytes)_mm512_unpackhi_epi8(RAW(a), RAW(b)); }

GG_INLINE void b_store_pieces(uint8_t *to, size_t step, bytes a) {
    _mm_storeu_si128((__m128i *)to, _mm512_castsi512_si128(RAW(a)));
    _mm_storeu_si128((__m128i *)(to + step), _mm512_extracti32x4_epi32(RAW(a), 1));
    _mm_storeu_si128((__m128i *)(to + 2 * step), _mm512_extracti32x4_epi32(RAW(a), 2));
    _mm_storeu_si128((__m128i *)(to + 3 * step), _mm512_extracti32x4_epi32(RAW(a), 3));
}

GG_INLINE bytes b_table(const uint8_t table[16]) {
    return (bytes)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table));
}

#undef RAW

#include "simd/shuffles.h"
