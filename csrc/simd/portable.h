/* Any CPU: the compiler maps 16-byte vectors to what the baseline has. See simd.h. */
#include "simd/vector_masks.h"

GG_INLINE words w_select(word_mask m, words yes, words no) { return no ^ ((yes ^ no) & m); }
GG_INLINE bytes b_select(byte_mask m, bytes yes, bytes no) { return no ^ ((yes ^ no) & m); }
GG_INLINE bytes b_min(bytes a, bytes b) { return b_select(b_less(a, b), a, b); }
GG_INLINE bytes b_max(bytes a, bytes b) { return b_select(b_less(a, b), b, a); }
GG_INLINE bytes b_add_in(byte_mask m, bytes a, bytes b) { return a + (m & b); }

GG_INLINE bytes b_nibble(const byte_mask m[4]) {
    return (m[0] & 16) | (m[1] & 32) | (m[2] & 64) | (m[3] & 128);
}

#ifdef __SSE2__ /* every x86-64 has these, but compilers do not find them */
#include <emmintrin.h>

GG_INLINE words w_min(words a, words b) { return (words)_mm_min_epi16((__m128i)a, (__m128i)b); }
GG_INLINE words w_max(words a, words b) { return (words)_mm_max_epi16((__m128i)a, (__m128i)b); }
GG_INLINE words w_mulhi(words a, words b) { return (words)_mm_mulhi_epu16((__m128i)a, (__m128i)b); }
GG_INLINE longs l_dot_pairs(words a, words b) {
    return (longs)_mm_madd_epi16((__m128i)a, (__m128i)b);
}
GG_INLINE bytes b_min_unsigned(bytes a, bytes b) {
    return (bytes)_mm_min_epu8((__m128i)a, (__m128i)b);
}
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) {
    return (bytes)_mm_max_epu8((__m128i)a, (__m128i)b);
}
GG_INLINE uint64_t b_bits(byte_mask m) { return (uint32_t)_mm_movemask_epi8((__m128i)m); }

GG_INLINE uint64_t w_bits(word_mask m) {
    return b_bits((byte_mask)_mm_packs_epi16((__m128i)m, _mm_setzero_si128()));
}

GG_INLINE words w_widen(const int8_t *values) {
    __m128i narrow = _mm_loadl_epi64((const __m128i *)values);
    return (words)_mm_srai_epi16(_mm_unpacklo_epi8(narrow, narrow), 8);
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

GG_INLINE words w_min(words a, words b) { return (words)wasm_i16x8_min((v128_t)a, (v128_t)b); }
GG_INLINE words w_max(words a, words b) { return (words)wasm_i16x8_max((v128_t)a, (v128_t)b); }
GG_INLINE bytes b_min_unsigned(bytes a, bytes b) {
    return (bytes)wasm_u8x16_min((v128_t)a, (v128_t)b);
}
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) {
    return (bytes)wasm_u8x16_max((v128_t)a, (v128_t)b);
}
GG_INLINE uint64_t b_bits(byte_mask m) { return (uint32_t)wasm_i8x16_bitmask((v128_t)m); }
GG_INLINE uint64_t w_bits(word_mask m) { return (uint32_t)wasm_i16x8_bitmask((v128_t)m); }
GG_INLINE words w_widen(const int8_t *values) { return (words)wasm_i16x8_load8x8(values); }

GG_INLINE longs l_dot_pairs(words a, words b) {
    return (longs)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

GG_INLINE words w_mulhi(words a, words b) {
    v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (words)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}
#else
GG_INLINE words w_widen(const int8_t *values) {
    int8_t narrow __attribute__((vector_size(WORD_LANES)));
    __builtin_memcpy(&narrow, values, sizeof narrow);
    return (words) __builtin_convertvector(narrow, signed_words);
}

GG_INLINE bytes b_min_unsigned(bytes a, bytes b) { return b_select((byte_mask)(a < b), a, b); }
GG_INLINE bytes b_max_unsigned(bytes a, bytes b) { return b_select((byte_mask)(a > b), a, b); }
GG_INLINE words w_min(words a, words b) { return w_select(w_less(a, b), a, b); }
GG_INLINE words w_max(words a, words b) { return w_select(w_less(a, b), b, a); }

GG_INLINE words w_mulhi(words a, words b) {
    GG_UNROLL for (int i = 0; i < WORD_LANES; i++) a[i] = (uint16_t)((uint32_t)a[i] * b[i] >> 16);
    return a;
}

GG_INLINE longs l_dot_pairs(words a, words b) {
    longs sums = {0};
    GG_UNROLL for (int i = 0; i < WORD_LANES; i++) {
        sums[i / 2] += (uint32_t)((int16_t)a[i] * (int16_t)b[i]);
    }
    return sums;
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

GG_INLINE bool b_any(byte_mask m) { return b_bits(m); }
GG_INLINE bool w_any(word_mask m) { return b_bits((byte_mask)m); }
GG_INLINE bytes b_abs(bytes a) { return b_min_unsigned(a, -a); }
GG_INLINE words w_abs(words a) { return w_max(a, -a); }

/* Compilers find their own shuffles for these. */
GG_INLINE words w_zip_low(words a, words b) {
    return (words){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
}

GG_INLINE words w_zip_high(words a, words b) {
    return (words){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}

GG_INLINE bytes b_zip_low(bytes a, bytes b) {
    return (bytes){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3],
                   a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}

GG_INLINE bytes b_zip_high(bytes a, bytes b) {
    return (bytes){a[8],  b[8],  a[9],  b[9],  a[10], b[10], a[11], b[11],
                   a[12], b[12], a[13], b[13], a[14], b[14], a[15], b[15]};
}

GG_INLINE void b_store_pieces(uint8_t *to, size_t step, bytes a) {
    (void)step;
    __builtin_memcpy(to, &a, sizeof a);
}

GG_INLINE bytes b_from_bits(uint64_t bits) {
    words own_byte = w_all((int)bits) * (words){256, 256, 256, 256, 1, 1, 1, 1} >> 8;
    words own_bits =
        own_byte * 0x0101 & (words){0x0201, 0x0804, 0x2010, 0x8040, 0x0201, 0x0804, 0x2010, 0x8040};
    return ~b_equal((bytes)own_bits, b_all(0)) & 1;
}

#ifdef __wasm_simd128__ /* it has a byte shuffle, and the other baselines have none */
GG_INLINE bytes b_table(const uint8_t table[16]) { return (bytes)wasm_v128_load(table); }

GG_INLINE bytes b_shuffle(bytes table, bytes index) {
    return (bytes)wasm_i8x16_swizzle((v128_t)table, (v128_t)(index & 0x8f));
}

#include "simd/shuffles.h"

GG_INLINE words w_one_hot(words n) {
    static const uint8_t BITS[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (words)b_lookup(BITS, (bytes)(n * 0x0101 ^ 0x0800));
}
#else
/* 1 << (n & bit). A bare shift by n would be done lane by lane. */
GG_INLINE words power_for(words n, int bit) {
    int place = __builtin_ctz((unsigned)bit);
    return bit == 1 ? (n & 1) + 1 : w_max((n & (uint16_t)bit) << (bit - place), w_all(1));
}

GG_INLINE words one_hot_in_byte(words n) {
    return power_for(n, 1) * power_for(n, 2) * power_for(n, 4);
}
GG_INLINE words w_one_hot(words n) { return one_hot_in_byte(n) * power_for(n, 8); }

GG_INLINE words w_bit_length(words a) {
    words length = w_all(0);
    GG_UNROLL for (int half = 8; half > 1; half /= 2) {
        word_mask above = ~w_equal(a >> half, w_all(0));
        length += w_keep(above, w_all(half));
        a = w_select(above, a >> half, a);
    }
    return length + w_min(a, w_all(2));
}

GG_INLINE words w_count_bits(words a) {
    a -= a >> 1 & 0x5555;
    a = (a & 0x3333) + (a >> 2 & 0x3333);
    return ((a + (a >> 4)) & 0x0f0f) * 0x0101 >> 8;
}

GG_INLINE words w_ring(words place) {
    words in_ring = (one_hot_in_byte(place >> 8) - 1) * 0x0101;
    return in_ring ^ (words)((signed_words)(place << 4) >> 15);
}

/* Adds up the table's steps, so a constant table with few of them costs little. */
GG_INLINE bytes b_lookup(const uint8_t table[16], bytes index) {
    bytes found = b_all(table[0]);
    GG_UNROLL for (int i = 1; i < 16; i++) {
        found += b_keep(b_less(b_all(i - 1), index), b_all(table[i] - table[i - 1]));
    }
    return found;
}
#endif
