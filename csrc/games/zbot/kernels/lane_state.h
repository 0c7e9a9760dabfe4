/* How Z-Bot races lie in 16-bit lanes, and the way in and out for one game. Equal games have equal
 * lanes, which hashing relies on. */
#ifndef GG_GAMES_ZBOT_KERNELS_LANE_STATE_H
#define GG_GAMES_ZBOT_KERNELS_LANE_STATE_H

#include "games/zbot/rules.h"
#include "simd/simd.h"

/* The options that all lanes share. The board's size is part of each lane's `open`. */
typedef struct {
    int players;
    int idle_limit; /* with no limit, a count that is never reached */
    bool solid_corners;
} zbot_rules;

enum {
    RACER_AT_REST = 0x8800, /* the velocity bits of a racer */
    ZBOT_END_BITS = 7,
    ZBOT_FRAGILE = 8 /* walls might seal this race, so the flood fill has to look */
};

typedef struct {
    words open[16], points[16];   /* rows of the board; open is on the board and not a wall */
    words racers[GG_MAX_PLAYERS]; /* the square, then vx + 8 and vy + 8 in four bits each */
    words scores[GG_MAX_PLAYERS];
    words turn;
    words stuns; /* bit i: the player i seats after the mover is stunned */
    words idle, points_left;
    words flags; /* a GG_END, and ZBOT_FRAGILE */
} zbot_lanes;

GG_INLINE zbot_rules zbot_rules_of(const gg_zbot *game) {
    return (zbot_rules){game->players, game->idle_limit ? game->idle_limit : GG_MAX_LIMIT + 1,
                        game->corners == GG_CORNERS_SOLID};
}

GG_INLINE uint16_t packed_racer(gg_racer racer) {
    return (uint16_t)(racer.square | (racer.vx + 8) << 8 | (racer.vy + 8) << 12);
}

GG_INLINE words racer_square(words racer) { return racer & 255; }
GG_INLINE words racer_x(words racer) { return racer & 15; }
GG_INLINE words racer_y(words racer) { return racer >> 4 & 15; }
GG_INLINE words racer_vx(words racer) { return (racer >> 8 & 15) - 8; }
GG_INLINE words racer_vy(words racer) { return (racer >> 12) - 8; }

GG_INLINE word_mask zbot_racing(const zbot_lanes *lanes) {
    return ~w_has(lanes->flags, ZBOT_END_BITS);
}

GG_INLINE gg_bitboard lane_bitboard(const words rows[16], uint64_t lane) {
    gg_bitboard set = {{0}};
    GG_UNROLL for (int y = 0; y < 16; y++) bb_add_row(&set, y, W_LANE(rows[y], lane));
    return set;
}

/* Points and walls together never change. If the other squares are one piece that touches them
 * all, every point stays within reach of every bot. */
GG_INLINE bool zbot_is_fragile(const gg_zbot *game) {
    return !gg_flood_is_whole(bb_without(zbot_open_squares(game), game->points),
                              bb_or(game->points, game->walls), game->corners == GG_CORNERS_OPEN);
}

/* Bit p: player p is stunned. Also takes the bit above the last seat, which is the mover's. */
GG_INLINE unsigned stuns_by_player(unsigned stuns, int turn, int players) {
    stuns <<= turn;
    return (stuns | stuns >> players) & ((1u << players) - 1);
}

GG_INLINE unsigned zbot_lane_stuns(const zbot_lanes *lanes, int players, uint64_t lane) {
    return stuns_by_player(W_LANE(lanes->stuns, lane), W_LANE(lanes->turn, lane), players);
}

GG_INLINE int zbot_lane_end(const zbot_lanes *lanes, uint64_t lane) {
    return W_LANE(lanes->flags, lane) & ZBOT_END_BITS;
}

/* Bit p: player p wins. */
GG_INLINE unsigned zbot_lane_winners(const zbot_lanes *lanes, int players, uint64_t lane) {
    if (!zbot_lane_end(lanes, lane)) return 0;
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < players; p++) scores[p] = W_LANE(lanes->scores[p], lane);
    return zbot_leaders(scores, players);
}

/* All but `stunned`, which zbot_lane_stuns gives. */
GG_INLINE gg_racer zbot_lane_racer(const zbot_lanes *lanes, int player, uint64_t lane) {
    int racer = W_LANE(lanes->racers[player], lane);
    return (gg_racer){.placed = true,
                      .square = (uint8_t)racer,
                      .vx = (int8_t)((racer >> 8 & 15) - 8),
                      .vy = (int8_t)((racer >> 12) - 8),
                      .score = W_LANE(lanes->scores[player], lane)};
}

/* `game` comes as a new game with the lanes' options. */
GG_INLINE void zbot_lane_get(const zbot_lanes *lanes, uint64_t lane, gg_zbot *game) {
    game->points = lane_bitboard(lanes->points, lane);
    game->walls = bb_without(bb_board(game->width, game->height), lane_bitboard(lanes->open, lane));
    unsigned stuns = zbot_lane_stuns(lanes, game->players, lane);
    for (int p = 0; p < game->players; p++) {
        game->racers[p] = zbot_lane_racer(lanes, p, lane);
        game->racers[p].stunned = stuns >> p & 1;
    }
    game->to_shade = 0;
    game->idle = W_LANE(lanes->idle, lane);
    game->turn = (uint8_t)W_LANE(lanes->turn, lane);
    game->end = (uint8_t)zbot_lane_end(lanes, lane);
    game->phase = game->end ? GG_PHASE_OVER : GG_PHASE_RACE;
}

/* Puts a game that is racing or over into a lane. */
GG_INLINE void zbot_lane_put(zbot_lanes *lanes, uint64_t lane, const gg_zbot *game) {
    gg_bitboard open = zbot_open_squares(game);
    gg_bitboard plain = bb_without(open, game->points);
    /* A search puts one race into a lane many times, and the flood fill would be most of that. */
    unsigned is_another = !bb_any(plain);
    GG_UNROLL for (int y = 0; y < 16; y++) {
        is_another |=
            W_LANE(lanes->open[y], lane) ^ W_LANE(lanes->points[y], lane) ^ bb_row(&plain, y);
        W_LANE(lanes->open[y], lane) = bb_row(&open, y);
        W_LANE(lanes->points[y], lane) = bb_row(&game->points, y);
    }
    unsigned stuns = 0;
    for (int p = 0; p < game->players; p++) {
        gg_racer racer = game->racers[p];
        W_LANE(lanes->racers[p], lane) = packed_racer(racer);
        W_LANE(lanes->scores[p], lane) = racer.score;
        stuns |= (unsigned)racer.stunned << (p - game->turn + (p < game->turn ? game->players : 0));
    }
    W_LANE(lanes->turn, lane) = game->turn;
    W_LANE(lanes->stuns, lane) = (uint16_t)stuns;
    W_LANE(lanes->idle, lane) = game->idle;
    W_LANE(lanes->points_left, lane) = (uint16_t)bb_count(game->points);
    bool is_fragile =
        is_another ? zbot_is_fragile(game) : W_LANE(lanes->flags, lane) & ZBOT_FRAGILE;
    W_LANE(lanes->flags, lane) = game->end | (is_fragile ? ZBOT_FRAGILE : 0);
}

#endif
