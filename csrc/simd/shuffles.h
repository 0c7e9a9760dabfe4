/* What x86-64 and WebAssembly build from a byte shuffle, which reads only the low four bits of an
 * index, and gives 0 if the top one is set. */

GG_INLINE bytes b_lookup(const uint8_t table[16], bytes index) {
    return b_shuffle(b_table(table), index);
}

GG_INLINE words w_bit_length(words a) {
    static const uint8_t IN_LOW_NIBBLE[16] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    static const uint8_t IN_HIGH_NIBBLE[16] = {0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8};
    words per_byte = (words)b_max(b_lookup(IN_LOW_NIBBLE, (bytes)a),
                                  b_lookup(IN_HIGH_NIBBLE, (bytes)(a >> 4 & 0x0f0f)));
    return w_select(w_less(w_all(255), per_byte), (per_byte >> 8) + 8, per_byte);
}

GG_INLINE words w_ring(words place) {
    static const uint8_t HIGH_BYTES[16] = {1, 1, 3, 3, 5, 5, 7, 7, 9, 9, 11, 11, 13, 13, 15, 15};
    return (words)b_lookup(RING, b_shuffle((bytes)place, b_table(HIGH_BYTES)));
}

GG_INLINE words w_count_bits(words a) {
    static const uint8_t IN_NIBBLE[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    words per_byte = (words)(b_lookup(IN_NIBBLE, (bytes)(a & 0x0f0f)) +
                             b_lookup(IN_NIBBLE, (bytes)(a >> 4 & 0x0f0f)));
    return (per_byte + (per_byte << 8)) >> 8;
}
