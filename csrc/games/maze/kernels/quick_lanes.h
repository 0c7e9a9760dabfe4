/* The quick bot with a Maze game in each byte lane, draw for draw that of quick.h. */
#ifndef GG_GAMES_MAZE_KERNELS_QUICK_LANES_H
#define GG_GAMES_MAZE_KERNELS_QUICK_LANES_H

#include "games/maze/kernels/lanes.h"
#include "grid/stream_lanes.h"

/* A player's actions in the lanes where `asking` is 1, which must all be at the step `phase`. Each
 * lane slips with its own chance. The streams and the chances are of the even lanes, then the odd.
 */
bytes PER_KERNEL(gg_maze_quick_lanes)(const maze_lanes *lanes, const maze_rules *rules, int phase,
                                      int player, const words slips[2], stream_lanes streams[2],
                                      bytes asking);

#endif
