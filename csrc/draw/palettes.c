/* Each palette lists a few colours, and the compiler mixes the rest from those. */
#include "draw/palettes.h"

#include "platform/struct_size.h"

/* In the heights five hues repeat, paler each time, so that a step always changes the hue. */
/* clang-format off */
#define STANDARD_HINT 0x60ffe0
#define STANDARD_BOARD(DO) \
    DO(0x000000) DO(0x30343c) DO(0x585a66) DO(0xd09c48) DO(0xffe090) DO(0x6a14a8) \
    DO(0xa050f0) DO(0xf0a8f0) DO(0xffffff) DO(STANDARD_HINT) DO(0xff2080)
#define STANDARD_PLAYERS(DO) \
    DO(0xff2820) DO(0x20f040) DO(0x3878ff) DO(0xffe800) \
    DO(0xff30c8) DO(0x10e0f0) DO(0xff8000) DO(0xf0f0ff)
#define STANDARD_HEIGHTS(DO) \
    DO(0x1c2470) DO(0x006058) DO(0x785010) DO(0x701c48) DO(0x50208c) \
    DO(0x3c54a0) DO(0x208870) DO(0xa87828) DO(0xa04060) DO(0x8048b0) \
    DO(0x6888c0) DO(0x58b098) DO(0xc8a060) DO(0xc07888) DO(0xa878d0) \
    DO(0xa8c0e0) DO(0xa0d8c0) DO(0xe8d0a0) DO(0xe8b0b8) DO(0xd0b0e8)

/* Tuned to keep its CIEDE2000 distances under protanopia, deuteranopia and tritanopia. */
#define COLOUR_BLIND_HINT 0x48d2ff
#define COLOUR_BLIND_BOARD(DO) \
    DO(0x000000) DO(0x30343c) DO(0x685667) DO(0xabab8b) DO(0xffd283) DO(0x1302ac) \
    DO(0x7b6ab3) DO(0xc688b3) DO(0xffffff) DO(COLOUR_BLIND_HINT) DO(0xd30083)
#define COLOUR_BLIND_PLAYERS(DO) \
    DO(0xfc4a29) DO(0x23ffd6) DO(0x4d83ff) DO(0xfffe00) \
    DO(0xdc037b) DO(0x68bcff) DO(0xffab23) DO(0xd2e3ff)
#define COLOUR_BLIND_HEIGHTS(DO) \
    DO(0x000251) DO(0x096167) DO(0x564c01) DO(0x6f0d37) DO(0x3c0298) \
    DO(0x1a69c2) DO(0x42aa85) DO(0x8e8006) DO(0x903743) DO(0x5e488e) \
    DO(0x8a91bd) DO(0x36d2b4) DO(0xc5bb3e) DO(0xb35f66) DO(0x8671ae) \
    DO(0xc49eff) DO(0xaedfe2) DO(0xfbe385) DO(0xee8e97) DO(0xb5b7df)
/* clang-format on */

#define RED(colour) ((colour) >> 16)
#define GREEN(colour) ((colour) >> 8 & 255)
#define BLUE(colour) ((colour) & 255)
#define IS_LIGHT(colour) (3 * RED(colour) + 6 * GREEN(colour) + BLUE(colour) > 1200)

#define AT_MOST_255(level) (uint8_t)((level) < 255 ? (level) : 255)
#define LEVEL(level, percent, lift) AT_MOST_255((level) * (percent) / 100 + (lift))
#define MIX(colour, percent, lift)                                                                 \
    {LEVEL(RED(colour), percent, lift), LEVEL(GREEN(colour), percent, lift),                       \
     LEVEL(BLUE(colour), percent, lift)},

#define PLAIN(colour) MIX(colour, 100, 0)
#define SOFT(colour) MIX(colour, 46, 26)
#define TRAIL(colour) MIX(colour, 31, 0)
#define PALE(colour) MIX(colour, 45, 140)
#define NUMERAL(colour) MIX(colour, IS_LIGHT(colour) ? 30 : 70, IS_LIGHT(colour) ? 0 : 130)
#define ROUTE(colour) MIX(colour, 55, 0)

/* clang-format off */
#define PALETTE(name) { \
    name##_BOARD(PLAIN) \
    name##_PLAYERS(PLAIN) name##_PLAYERS(SOFT) name##_PLAYERS(TRAIL) name##_PLAYERS(PALE) \
    name##_HEIGHTS(PLAIN) name##_HEIGHTS(NUMERAL) \
    ROUTE(name##_HINT) }
/* clang-format on */

const uint8_t gg_palettes[PALETTES][INKS][4] = {PALETTE(STANDARD), PALETTE(COLOUR_BLIND)};

uint32_t gg_player_colour(int palette, int player) {
    if (!within(palette, 0, PALETTES - 1) || !within(player, 0, GG_MAX_PLAYERS - 1)) return 0;
    const uint8_t *colour = gg_palettes[palette][INK_PLAYER + player];
    return (uint32_t)colour[0] << 16 | (uint32_t)colour[1] << 8 | colour[2];
}
