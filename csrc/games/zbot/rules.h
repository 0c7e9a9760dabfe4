/* What the Z-Bot files share beyond the public header. */
#ifndef GG_GAMES_ZBOT_RULES_H
#define GG_GAMES_ZBOT_RULES_H

#include "games/common/options.h"
#include "grid/bitboard.h"

enum { COAST = 4 }; /* the steer that keeps the velocity */

extern const gg_option_list gg_zbot_option_list;

/* A player's heat maps mark the points that they take, and where they crash to a stop. */
#define ZBOT_HEAT_LAYERS "taken crashed"
enum { HEAT_TAKEN, HEAT_CRASHED, ZBOT_LAYERS };

/* Every player needs an unshaded square to start on. */
GG_INLINE int zbot_largest_shade(int width, int height, int players) {
    return width * height / players - 1;
}

/* The options that would start this game afresh. A race no longer knows its shade, so it gives the
 * default, or the largest that fits. */
void gg_zbot_options_of(const gg_zbot *game, gg_zbot_options *options);

/* Enough to keep every index in bounds, whatever a caller wrote into the struct. */
GG_INLINE bool zbot_is_addressable(const gg_zbot *game) {
    return within(game->players, 2, GG_MAX_PLAYERS) && game->turn < game->players &&
           within(game->width, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE) &&
           within(game->height, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE);
}

GG_INLINE bool zbot_on_board(const gg_zbot *game, int x, int y) {
    return (unsigned)x < game->width && (unsigned)y < game->height;
}

GG_INLINE gg_bitboard zbot_open_squares(const gg_zbot *game) {
    return bb_without(bb_board(game->width, game->height), game->walls);
}

/* Before the race: the squares that may be picked. */
GG_INLINE gg_bitboard zbot_free_squares(const gg_zbot *game) {
    gg_bitboard free = bb_without(bb_board(game->width, game->height), game->points);
    for (int p = 0; p < game->players; p++)
        if (game->racers[p].placed) bb_remove(&free, game->racers[p].square);
    return free;
}

/* A steer changes the velocity by -1, 0 or 1 on each axis. */
GG_INLINE int steered_vx(int vx, int steer) { return vx + steer % 3 - 1; }
GG_INLINE int steered_vy(int vy, int steer) { return vy + steer / 3 - 1; }

GG_INLINE int zbot_next_player(const gg_zbot *game, int player) {
    return player + 1 == game->players ? 0 : player + 1;
}

/* Whether a match with this GG_SETUP leaves the next action to chance. */
GG_INLINE bool zbot_picks_at_random(const gg_zbot *game, int setup) {
    return game->phase == GG_PHASE_SHADE
               ? setup != GG_SETUP_BOTS
               : game->phase == GG_PHASE_PLACE && setup == GG_SETUP_RANDOM;
}

/* Bit p: player p has the top score. */
GG_INLINE unsigned zbot_leaders(const uint16_t *scores, int players) {
    unsigned best = 0, leaders = 0;
    for (int p = 0; p < players; p++) best = scores[p] > best ? scores[p] : best;
    for (int p = 0; p < players; p++) leaders |= (unsigned)(scores[p] == best) << p;
    return leaders;
}

/* Bit s: steer s aims at another bot. No other steer can be illegal. */
GG_INLINE unsigned zbot_steers_at_bots(const gg_zbot *game) {
    const gg_racer *racer = &game->racers[game->turn];
    int left = square_x(racer->square) + racer->vx - 1;
    int low = square_y(racer->square) + racer->vy - 1;
    unsigned steers = 0;
    for (int p = 0; p < game->players; p++) {
        unsigned column = (unsigned)(square_x(game->racers[p].square) - left);
        unsigned row = (unsigned)(square_y(game->racers[p].square) - low);
        unsigned is_in_reach = (p != game->turn) & (column < 3) & (row < 3);
        steers |= is_in_reach << ((3 * row + column) & 15); /* the mask keeps the shift defined */
    }
    return steers;
}

/* gg_zbot_play, which in a race also writes the move's preview. */
gg_status gg_zbot_play_and_describe(gg_zbot *game, int action, gg_zbot_move *move);

/* Whether a steer is legal in a race. */
bool gg_zbot_may_steer(const gg_zbot *game, int steer);

/* Bit s: steer s is legal in a race. */
unsigned gg_zbot_legal_steers(const gg_zbot *game);

/* The square that a steer aims at in a race. An aim past the edge of the board is on the edge. */
int gg_zbot_aimed_square(const gg_zbot *game, int steer);

/* Writes the players who lose a turn if this legal action is played, in order. Returns how many. */
int gg_zbot_lost_turns(const gg_zbot *game, int action, int *players);

/* Whether a square may be shaded or placed on, or else why not. */
gg_status gg_zbot_may_pick(const gg_zbot *game, int square);

/* Puts the game in the race, or ends it if one of the ends already holds. */
void gg_zbot_open_race(gg_zbot *game);

static inline gg_status zbot_check_unfinished(const gg_zbot *game) {
    gg_status status = gg_zbot_check(game);
    return status ? status : game->end ? GG_GAME_OVER : GG_OK;
}

/* gg_zbot_transform without its checks. */
void gg_zbot_apply_symmetry(gg_zbot *game, int symmetry);

/* The action that does the same once the symmetry is applied to this game. */
int gg_zbot_moved_action(const gg_zbot *game, int symmetry, int action);

/* gg_zbot_choose for a game that is known to be possible and unfinished. */
gg_status gg_zbot_choose_unchecked(gg_bot *bot, const gg_zbot *game, gg_stream *stream,
                                   int *action);

#endif
