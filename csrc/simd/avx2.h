/* AVX2. See simd.h. */
#include <immintrin.h>

#include "simd/vector_masks.h"

#define RAW(vector) ((__m256i)(vector))

GG_INLINE uint64_t b_bits(byte_mask m) { return (uint32_t)_mm256_movemask_epi8(RAW(m)); }
GG_INLINE bytes b_abs(bytes a) { return (bytes)_mm256_abs_epi8(RAW(a)); }
GG_INLINE bytes b_min(bytes a, bytes b) { return (bytes)_mm256_min_epi8(RAW(a), RAW(b)); }
GG_INLINE bytes b_max(bytes a, bytes b) { return (bytes)_mm256_max_epi8(RAW(a), RAW(b)); }

GG_INLINE bool b_any(byte_mask m) { return b_bits(m); }
GG_INLINE bytes b_add_in(byte_mask m, bytes a, bytes b) { return a + (m & b); }
GG_INLINE bytes b_min_unsigned(bytes a, bytes b) { return (bytes)_mm256_min_epu8(RAW(a), RAW(b)); }
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) { return (bytes)_mm256_max_epu8(RAW(a), RAW(b)); }

/* An average with 0 or 255 shifts a bit in from the top. */
GG_INLINE bytes b_nibble(const byte_mask m[4]) {
    __m256i bits = RAW(m[0] & 128);
    GG_UNROLL for (int i = 1; i < 4; i++) bits = _mm256_avg_epu8(bits, RAW(m[i]));
    return (bytes)bits;
}

GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) {
#ifdef __clang__
    return (bytes)_mm256_blendv_epi8(RAW(no), RAW(yes), RAW(m));
#else /* GCC would compare the mask with 0 again before each blend */
    bytes chosen;
    __asm__("vpblendvb %3, %2, %1, %0" : "=x"(chosen) : "x"(no), "xm"(yes), "x"(m));
    return chosen;
#endif
}

GG_INLINE bytes b_shuffle(bytes a, bytes index) {
    return (bytes)_mm256_shuffle_epi8(RAW(a), RAW(index));
}

GG_INLINE bytes b_zip_low(bytes a, bytes b) { return (bytes)_mm256_unpacklo_epi8(RAW(a), RAW(b)); }
GG_INLINE bytes b_zip_high(bytes a, bytes b) { return (bytes)_mm256_unpackhi_epi8(RAW(a), RAW(b)); }

GG_INLINE void b_store_pieces(uint8_t *to, size_t step, bytes a) {
    _mm_storeu_si128((__m128i *)to, _mm256_castsi256_si128(RAW(a)));
    _mm_storeu_si128((__m128i *)(to + step), _mm256_extracti128_si256(RAW(a), 1));
}

GG_INLINE bytes b_table(const uint8_t table[16]) {
    return (bytes)_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}

GG_INLINE bytes b_from_bits(uint64_t bits) {
    const int64_t EACH = 0x0101010101010101;
    __m256i own_byte = _mm256_shuffle_epi8(_mm256_set1_epi32((int32_t)bits),
                                           _mm256_setr_epi64x(0, EACH, 2 * EACH, 3 * EACH));
    bytes own_bit = (bytes)own_byte & (bytes)_mm256_set1_epi64x((int64_t)0x8040201008040201u);
    return (bytes)_mm256_min_epu8(RAW(own_bit), RAW(b_all(1)));
}

GG_INLINE bool w_any(word_mask m) { return b_bits((byte_mask)m); }
GG_INLINE words w_abs(words a) { return (words)_mm256_abs_epi16(RAW(a)); }
GG_INLINE words w_min(words a, words b) { return (words)_mm256_min_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_max(words a, words b) { return (words)_mm256_max_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_mulhi(words a, words b) { return (words)_mm256_mulhi_epu16(RAW(a), RAW(b)); }
GG_INLINE longs l_dot_pairs(words a, words b) { return (longs)_mm256_madd_epi16(RAW(a), RAW(b)); }

GG_INLINE words w_zip_low(words a, words b) { return (words)_mm256_unpacklo_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_zip_high(words a, words b) {
    return (words)_mm256_unpackhi_epi16(RAW(a), RAW(b));
}

GG_INLINE words w_widen(const int8_t *values) {
    return (words)_mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)values));
}

GG_INLINE words w_select(word_mask m, words yes, words no) {
    return (words)b_select((byte_mask)m, (bytes)yes, (bytes)no);
}

/* Each half is shuffled with an index whose top bit is set where the lane is in the other. */
GG_INLINE words w_pick(const words *from, words lanes) {
    bytes places = (bytes)(lanes * 0x0202 + 0x0100);
    return (words)(b_shuffle(b_table((const uint8_t *)from), places + (128 - 16)) |
                   b_shuffle(b_table((const uint8_t *)from + 16), places - 16));
}

GG_INLINE uint64_t w_bits(word_mask m) {
    __m128i low = _mm256_castsi256_si128(RAW(m));
    __m128i high = _mm256_extracti128_si256(RAW(m), 1);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}

/* The low byte looks up n and the high byte n ^ 8, so only one of them finds a bit. */
GG_INLINE words w_one_hot(words n) {
    static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t LOW_BYTES[16] = {0, 0, 2, 2, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, 14, 14};
    words in_both = (words)b_shuffle((bytes)n, b_table(LOW_BYTES));
    return (words)b_shuffle(b_table(BITS), (bytes)(in_both ^ 0x0800));
}

#undef RAW

#include "simd/shuffles.h"
