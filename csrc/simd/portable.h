/* Any CPU: the compiler maps 16-byte vectors to what the baseline has. See simd.h. */
#include "simd/vector_masks.h"

GG_INLINE words w_select(word_mask m, words yes, words no) { return no ^ ((yes ^ no) & m); }
GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) { return no ^ ((yes ^ no) & m); }
GG_INLINE bytes b_min(bytes a, bytes b) { return b_select(b_less(a, b), a, b); }
GG_INLINE bytes b_max(bytes a, bytes b) { return b_select(b_less(a, b), b, a); }

#ifdef __SSE2__ /* every x86-64 has these, but compilers do not find them */
#include <emmintrin.h>

GG_INLINE words w_min(words a, words b) { return (words)_mm_min_epi16((__m128i)a, (__m128i)b); }
GG_INLINE words w_max(words a, words b) { return (words)_mm_max_epi16((__m128i)a, (__m128i)b); }
GG_INLINE words w_mulhi(words a, words b) { return (words)_mm_mulhi_epu16((__m128i)a, (__m128i)b); }
GG_INLINE uint64_t b_bits(byte_mask m) { return (uint32_t)_mm_movemask_epi8((__m128i)m); }

GG_INLINE uint64_t w_bits(word_mask m) {
    return b_bits((byte_mask)_mm_packs_epi16((__m128i)m, _mm_setzero_si128()));
}
#else
GG_INLINE words w_min(words a, words b) { return w_select(w_less(a, b), a, b); }
GG_INLINE words w_max(words a, words b) { return w_select(w_less(a, b), b, a); }

GG_INLINE words w_mulhi(words a, words b) {
    GG_UNROLL for (int i = 0; i < WORD_LANES; i++) a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
}

GG_INLINE uint64_t b_bits(byte_mask m) {
    unsigned bits = 0;
    GG_UNROLL for (int i = 0; i < BYTE_LANES; i++) bits |= (m[i] & 1u) << i;
    return bits;
}

GG_INLINE uint64_t w_bits(word_mask m) {
    unsigned bits = 0;
    GG_UNROLL for (int i = 0; i < WORD_LANES; i++) bits |= (m[i] & 1u) << i;
    return bits;
}
#endif

GG_INLINE bytes b_from_bits(uint64_t bits) {
    words own_byte = w_all((int)bits) * (words){256, 256, 256, 256, 1, 1, 1, 1} >> 8;
    words own_bits =
        own_byte * 0x0101 & (words){0x0201, 0x0804, 0x2010, 0x8040, 0x0201, 0x0804, 0x2010, 0x8040};
    return ~b_equal((bytes)own_bits, b_all(0)) & 1;
}

/* A bare 1 << n would be done lane by lane. */
GG_INLINE words w_one_hot(words n) {
    words low = ((n & 1) + 1) * (((n & 2) >> 1) * 3 + 1);
    return low * (((n & 4) >> 2) * 15 + 1) * (((n & 8) >> 3) * 255 + 1);
}

GG_INLINE words w_bit_length(words a) {
    words length = w_all(0);
    GG_UNROLL for (int half = 8; half > 1; half /= 2) {
        word_mask above = w_less(w_all((1 << half) - 1), a);
        length += w_keep(above, w_all(half));
        a = w_select(above, a >> half, a);
    }
    return length + w_min(a, w_all(2));
}

GG_INLINE words w_lookup(const uint16_t table[32], words index) {
    return (words){table[index[0]], table[index[1]], table[index[2]], table[index[3]],
                   table[index[4]], table[index[5]], table[index[6]], table[index[7]]};
}

/* Adds up the table's steps, so a constant table with few of them costs little. */
GG_INLINE bytes b_lookup(const uint8_t table[16], bytes index) {
    bytes found = b_all(table[0]);
    GG_UNROLL for (int i = 1; i < 16; i++) {
        found += b_keep(b_less(b_all(i - 1), index), b_all(table[i] - table[i - 1]));
    }
    return found;
}

#include "simd/multiply_slide.h"
