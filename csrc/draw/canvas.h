/* A panel's inks, and the shapes that are painted in them. What falls off the panel is left out. */
#ifndef GG_DRAW_CANVAS_H
#define GG_DRAW_CANVAS_H

#include "draw/palettes.h"
#include "platform/compiler.h"
#include "platform/struct_size.h"

/* Pixels count from the top left. */
typedef struct {
    int x, y;
} pixel;

typedef struct {
    int left, top, width, height;
} box;

typedef struct {
    uint8_t *inks;
    int width, height;
} canvas;

/* Where a board's squares are on a panel. Row 0 is at the bottom. */
typedef struct {
    int left, top, columns, rows;
    int side, pitch; /* of a square, and from one to the next */
} square_grid;

enum { SHAPE_BRICK, SHAPE_DISC, SHAPE_GEM, SHAPE_DOT, SHAPE_CROSS, SHAPE_RING };

/* Whether the sides are in range, and hold a board with a pixel for each square. */
static inline bool panel_holds(const gg_panel *panel, int columns, int rows) {
    return within(panel->width, larger(columns, GG_MIN_PANEL), GG_MAX_PANEL) &&
           within(panel->height, larger(rows, GG_MIN_PANEL), GG_MAX_PANEL);
}

static inline bool panel_has_palette(const gg_panel *panel) {
    return within(panel->palette, 0, PALETTES - 1) || panel->palette == PALETTE_OF_INKS;
}

/* A dark canvas, which borrows the panel's own memory until gg_canvas_colour. */
canvas gg_canvas_on(const gg_panel *panel);
void gg_canvas_colour(const canvas *on, const gg_panel *panel);

static inline box whole_of(const canvas *on) { return (box){0, 0, on->width, on->height}; }

static inline box square_box(pixel corner, int side) {
    return (box){corner.x, corner.y, side, side};
}

static inline box grown(box inner, int by) {
    return (box){inner.left - by, inner.top - by, inner.width + 2 * by, inner.height + 2 * by};
}

static inline pixel shifted(pixel from, int by) { return (pixel){from.x + by, from.y + by}; }

static inline pixel grid_corner(const square_grid *grid, int column, int row) {
    return (pixel){grid->left + column * grid->pitch,
                   grid->top + (grid->rows - 1 - row) * grid->pitch};
}

/* The square under a pixel, as row * stride + column, or GG_NONE. Neighbours share a gap. */
int gg_grid_square_at(const square_grid *grid, int x, int y, int stride);

GG_INLINE void plot(const canvas *on, int x, int y, int ink) {
    if ((unsigned)x < (unsigned)on->width && (unsigned)y < (unsigned)on->height)
        on->inks[y * on->width + x] = (uint8_t)ink;
}

void gg_fill(const canvas *on, box area, int ink);
void gg_outline(const canvas *on, box area, int ink);
void gg_stamp(const canvas *on, int shape, pixel corner, int side, int ink);

/* Bresenham's line, drawn with a square pen whose top left pixel follows it. */
void gg_line(const canvas *on, pixel start, pixel end, int thickness, int ink);

/* The pixel that is `part` of `whole` along that line. */
pixel gg_between(pixel start, pixel end, int part, int whole);

/* count * part / whole, rounded to the nearest number, or at a tie to the even one. */
int gg_share_of(int count, int part, int whole);

#endif
