/* w_bit_length for instruction sets that have a byte lookup but cannot count zeros in 16 bits. */

GG_INLINE words w_bit_length(words a) {
    static const uint8_t IN_LOW_NIBBLE[16] = {0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4};
    static const uint8_t IN_HIGH_NIBBLE[16] = {0, 5, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8};
    words per_byte = (words)b_max(b_lookup(IN_LOW_NIBBLE, (bytes)(a & 0x0f0f)),
                                  b_lookup(IN_HIGH_NIBBLE, (bytes)(a >> 4 & 0x0f0f)));
    return w_select(w_less(w_all(255), a), (per_byte >> 8) + 8, per_byte);
}
