/* For instruction sets without mask registers: a mask is a vector with lanes of all ones. */

typedef words word_mask;
typedef bytes byte_mask;

GG_INLINE word_mask w_equal(words a, words b) { return (word_mask)(a == b); }
GG_INLINE word_mask w_shares(words a, words b) { return ~w_equal(a & b, (words){0}); }
GG_INLINE words w_keep(word_mask m, words a) { return m & a; }
GG_INLINE words w_drop(word_mask m, words a) { return ~m & a; }
GG_INLINE words w_increment(word_mask m, words a) { return a - m; }

GG_INLINE word_mask w_less(words a, words b) {
    return (word_mask)((signed_words)a < (signed_words)b);
}

GG_INLINE word_mask w_mask_of_bits(uint64_t bits) {
    return w_shares(w_all((uint16_t)bits), w_all(1) << w_lane_numbers());
}

GG_INLINE byte_mask b_equal(bytes a, bytes b) { return (byte_mask)(a == b); }
GG_INLINE bytes b_keep(byte_mask m, bytes a) { return m & a; }

GG_INLINE byte_mask b_less(bytes a, bytes b) {
    return (byte_mask)((signed_bytes)a < (signed_bytes)b);
}
