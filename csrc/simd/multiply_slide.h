/* w_slide for instruction sets that cannot shift each 16-bit lane by its own count. */

typedef struct {
    words right, left; /* powers of two; one of them is 0 */
} slider;

GG_INLINE slider w_slider(words n) {
    words factor = w_one_hot(-n & 15);
    word_mask rightward = w_less(w_all(0), n);
    return (slider){w_keep(rightward, factor), w_keep(~rightward, factor)};
}

GG_INLINE words w_slide(words a, slider by) { return w_mulhi(a, by.right) | a * by.left; }
