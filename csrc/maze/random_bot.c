/* The random bot: one draw picks from the legal actions in rising order. */
#include "grid/stream.h"

int gg_maze_random_action(const gg_maze *game, int player, gg_stream *stream) {
    uint16_t legal[GG_MAZE_CLICKS];
    int count = gg_maze_legal_actions(game, player, legal);
    return count ? legal[stream_below(stream, (unsigned)count)] : -1;
}
