/* AVX2. See simd.h. */
#include <immintrin.h>

#include "simd/vector_masks.h"

#define RAW(vector) ((__m256i)(vector))

GG_INLINE uint64_t b_bits(byte_mask m) { return (uint32_t)_mm256_movemask_epi8(RAW(m)); }
GG_INLINE bytes b_min(bytes a, bytes b) { return (bytes)_mm256_min_epi8(RAW(a), RAW(b)); }
GG_INLINE bytes b_max(bytes a, bytes b) { return (bytes)_mm256_max_epi8(RAW(a), RAW(b)); }

GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) {
    return (bytes)_mm256_blendv_epi8(RAW(no), RAW(yes), RAW(m));
}

GG_INLINE bytes b_lookup(const uint8_t table[16], bytes index) {
    __m256i repeated = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (bytes)_mm256_shuffle_epi8(repeated, RAW(index));
}

GG_INLINE bytes b_from_bits(uint64_t bits) {
    const int64_t EACH = 0x0101010101010101;
    __m256i own_byte = _mm256_shuffle_epi8(_mm256_set1_epi32((int32_t)bits),
                                           _mm256_setr_epi64x(0, EACH, 2 * EACH, 3 * EACH));
    bytes own_bit = (bytes)own_byte & (bytes)_mm256_set1_epi64x((int64_t)0x8040201008040201u);
    return (bytes)_mm256_min_epu8(RAW(own_bit), RAW(b_all(1)));
}

GG_INLINE words w_min(words a, words b) { return (words)_mm256_min_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_max(words a, words b) { return (words)_mm256_max_epi16(RAW(a), RAW(b)); }
GG_INLINE words w_mulhi(words a, words b) { return (words)_mm256_mulhi_epu16(RAW(a), RAW(b)); }

GG_INLINE words w_select(word_mask m, words yes, words no) {
    return (words)b_select((byte_mask)m, (bytes)yes, (bytes)no);
}

GG_INLINE uint64_t w_bits(word_mask m) {
    __m128i low = _mm256_castsi256_si128(RAW(m)), high = _mm256_extracti128_si256(RAW(m), 1);
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}

/* The low byte looks up n and the high byte n ^ 8, so only one of them finds a bit. */
GG_INLINE words w_one_hot(words n) {
    static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (words)b_lookup(BITS, (bytes)((n | n << 8) ^ 0x0800));
}

/* A byte shuffle reaches eight entries, so look in four quarters and choose. */
GG_INLINE words w_lookup(const uint16_t table[32], words index) {
    const uint8_t *quarters = (const uint8_t *)table;
    bytes pair = (bytes)((index & 7) * 0x0202 + 0x0100);
    byte_mask odd = (byte_mask)w_shares(index, w_all(8));
    bytes low = b_select(odd, b_lookup(quarters + 16, pair), b_lookup(quarters, pair));
    bytes high = b_select(odd, b_lookup(quarters + 48, pair), b_lookup(quarters + 32, pair));
    return w_select(w_less(index, w_all(16)), (words)low, (words)high);
}

#undef RAW

#include "simd/multiply_slide.h"
#include "simd/nibble_bit_length.h"
