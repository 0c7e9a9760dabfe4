#include "draw/canvas.h"

/* The inks take the last third of the panel, so their colours never overtake them. */
canvas gg_canvas_on(const gg_panel *panel) {
    size_t pixels = (size_t)(panel->width * panel->height);
    uint8_t *inks = panel->palette == PALETTE_OF_INKS ? panel->rgb : panel->rgb + 2 * pixels;
    __builtin_memset(inks, INK_DARK, pixels);
    return (canvas){inks, panel->width, panel->height};
}

void gg_canvas_colour(const canvas *on, const gg_panel *panel) {
    if (panel->palette == PALETTE_OF_INKS) return;
    const uint8_t (*colours)[4] = gg_palettes[panel->palette];
    const uint8_t *ink = on->inks;
    const uint8_t *last = ink + on->width * on->height - 1;
    uint8_t *rgb = panel->rgb;
    for (; ink < last; ink++, rgb += 3) __builtin_memcpy(rgb, colours[*ink], 4);
    __builtin_memcpy(rgb, colours[*last], 3);
}

int gg_grid_square_at(const square_grid *grid, int x, int y, int stride) {
    int half_gap = (grid->pitch - grid->side) / 2;
    int left = grid->left - half_gap, top = grid->top - half_gap;
    if (!within(x, left, left + grid->columns * grid->pitch - 1) ||
        !within(y, top, top + grid->rows * grid->pitch - 1))
        return GG_NONE;
    return (grid->rows - 1 - (y - top) / grid->pitch) * stride + (x - left) / grid->pitch;
}

void gg_fill(const canvas *on, box area, int ink) {
    int left = larger(area.left, 0);
    int right = smaller(area.left + area.width, on->width);
    int top = larger(area.top, 0);
    int bottom = smaller(area.top + area.height, on->height);
    for (int y = top; y < bottom; y++) {
        uint8_t *row = on->inks + y * on->width;
        for (int x = left; x < right; x++) row[x] = (uint8_t)ink;
    }
}

void gg_outline(const canvas *on, box area, int ink) {
    gg_fill(on, (box){area.left, area.top, area.width, 1}, ink);
    gg_fill(on, (box){area.left, area.top + area.height - 1, area.width, 1}, ink);
    gg_fill(on, (box){area.left, area.top, 1, area.height}, ink);
    gg_fill(on, (box){area.left + area.width - 1, area.top, 1, area.height}, ink);
}

static int magnitude(int value) { return larger(value, -value); }

/* `x` and `y` are the distances from the middle of the square, in half pixels. */
GG_INLINE bool shape_covers(int shape, int side, int x, int y) {
    int outer = larger(x, y);
    int inner = smaller(x, y);
    int rim = side - 1;
    bool in_brick = outer <= rim - 2 * (side >= 6);
    switch (shape) {
    case SHAPE_BRICK: return in_brick;
    case SHAPE_DISC: return x * x + y * y <= side * side;
    case SHAPE_GEM: return 4 * (x + y) <= larger(8, 3 * side);
    case SHAPE_DOT: return outer <= larger(1, side / 4);
    case SHAPE_CROSS: return in_brick && outer - inner <= side / 8;
    default: return outer > rim - 2 * (1 + side / 12);
    }
}

void gg_stamp(const canvas *on, int shape, pixel corner, int side, int ink) {
    canvas target = *on; /* a copy, which no write to the inks can change */
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            if (shape_covers(shape, side, magnitude(2 * x + 1 - side), magnitude(2 * y + 1 - side)))
                plot(&target, corner.x + x, corner.y + y, ink);
}

static int steps_between(pixel start, pixel end) {
    return larger(magnitude(end.x - start.x), magnitude(end.y - start.y));
}

static int coordinate_on_line(int start, int end, int step, int steps) {
    int distance = steps ? (2 * magnitude(end - start) * step + steps) / (2 * steps) : 0;
    return end < start ? start - distance : start + distance;
}

static pixel pixel_on_line(pixel start, pixel end, int step) {
    int steps = steps_between(start, end);
    return (pixel){coordinate_on_line(start.x, end.x, step, steps),
                   coordinate_on_line(start.y, end.y, step, steps)};
}

void gg_line(const canvas *on, pixel start, pixel end, int thickness, int ink) {
    for (int step = steps_between(start, end); step >= 0; step--)
        gg_fill(on, square_box(pixel_on_line(start, end, step), thickness), ink);
}

pixel gg_between(pixel start, pixel end, int part, int whole) {
    return pixel_on_line(start, end, gg_share_of(steps_between(start, end), part, whole));
}

int gg_share_of(int count, int part, int whole) {
    int share = count * part / whole;
    int twice_rest = 2 * (count * part % whole);
    return share + (twice_rest > whole || (twice_rest == whole && share % 2));
}
