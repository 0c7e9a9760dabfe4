/* Words, numbers and signs on a canvas. */
#ifndef GG_DRAW_LETTERING_H
#define GG_DRAW_LETTERING_H

#include "draw/canvas.h"

enum { TEXT_HEIGHT = 5, SIGN_SIDE = 5 };

/* The largest scale at which a text fits, or 0. The font has the digits and the calls' letters. */
int gg_text_scale(const char *text, int width, int height);

/* These centre a text, or a number below 1,000, in a box that it fits. */
void gg_write(const canvas *on, const char *text, box area, int scale, int ink);
void gg_write_number(const canvas *on, int number, box area, int scale, int ink);

/* A call that fills the canvas: GG_CARD_CHOOSE or GG_CARD_GO. */
void gg_paint_call(const canvas *on, int card, int player);

/* Numerals if they fit, or else a pixel a point. Bit p of `bright` makes player p stand out. */
void gg_paint_scores(const canvas *on, box area, const int *scores, int players, unsigned bright);

/* Clears a box and centres a sign in it. The arguments are as for gg_sign_draw. */
void gg_paint_sign(const canvas *on, const char *name, box area, int player);

/* Five rows with spaces between them, in which each # is a square of `scale` pixels. */
void gg_paint_pattern(const canvas *on, const char *rows, pixel corner, int scale, int ink);

#endif
