/* The colours. Painters use inks, which are indices into a palette. */
#ifndef GG_DRAW_PALETTES_H
#define GG_DRAW_PALETTES_H

#include "glowgrid.h"

enum {
    INK_DARK,
    INK_EDGE,
    INK_WALL,
    INK_POINT,
    INK_POINT_IN_REACH,
    INK_CRASH,
    INK_CRASH_ON_WALL,
    INK_CRASH_ON_POINT,
    INK_WHITE,
    INK_HINT,
    INK_ALARM,
    /* Add a player to these four. */
    INK_PLAYER,
    INK_SOFT = INK_PLAYER + GG_MAX_PLAYERS,
    INK_TRAIL = INK_SOFT + GG_MAX_PLAYERS,
    INK_PALE = INK_TRAIL + GG_MAX_PLAYERS,
    /* Add a height to these two. */
    INK_HEIGHT = INK_PALE + GG_MAX_PLAYERS,
    INK_NUMERAL = INK_HEIGHT + GG_MAZE_MAX_HEIGHT + 1,
    INK_ROUTE = INK_NUMERAL + GG_MAZE_MAX_HEIGHT + 1,
    INKS
};

enum { PALETTES = GG_PALETTE_COLOUR_BLIND + 1 };

/* With this for a palette, a panel gets a byte a pixel: its ink. Picture files are made of them. */
enum { PALETTE_OF_INKS = -0x1234 };

/* Red, green, blue and a spare byte, so that one word copies a colour. */
extern const uint8_t gg_palettes[PALETTES][INKS][4];

#endif
