/* Heat maps. While a game is played, each player marks the squares on which certain things happen
 * to them. A game's description names those layers. At its end the marks are counted. */
#ifndef GG_GAMES_COMMON_HEAT_H
#define GG_GAMES_COMMON_HEAT_H

#include "glowgrid.h"
#include "grid/bitboard.h"

enum { HEAT_LAYERS = 3, HEAT_SQUARES = 256 };

/* One player's games in which a square was marked, how many of them they won or tied, and their
 * score from them. */
typedef struct {
    uint64_t games, wins, score;
} heat_count;

/* Squares are numbered as in the game's actions. */
typedef struct {
    heat_count counts[GG_MAX_PLAYERS][HEAT_LAYERS][HEAT_SQUARES];
} heat_maps;

/* Who shares a game's score: its winners, or all the players if it has none. */
GG_INLINE unsigned score_sharers(unsigned winners, int players) {
    return winners ? winners : (1u << players) - 1;
}

/* What a finished game adds to each square that a player marked. */
GG_INLINE heat_count heat_outcome(unsigned winners, int players, int player) {
    unsigned sharers = score_sharers(winners, players);
    unsigned share = GG_SCORE_OF_GAME / (unsigned)__builtin_popcount(sharers);
    return (heat_count){1, winners >> player & 1, (sharers >> player & 1) * share};
}

GG_INLINE void heat_add(heat_count *total, heat_count part) {
    total->games += part.games;
    total->wins += part.wins;
    total->score += part.score;
}

/* Bit i of `marks` stands for squares[i]. */
GG_INLINE void heat_add_marks(heat_count *squares, uint64_t marks, heat_count outcome) {
    EACH_BIT(i, marks) heat_add(&squares[i], outcome);
}

GG_INLINE void heat_add_board(heat_count *squares, gg_bitboard marks, heat_count outcome) {
    for (int word = 0; word < 4; word++)
        heat_add_marks(squares + 64 * word, marks.words[word], outcome);
}

#endif
