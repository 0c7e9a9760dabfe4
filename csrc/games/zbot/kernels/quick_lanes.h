/* The quick bot with a Z-Bot race in each 16-bit lane, draw for draw that of quick.h. */
#ifndef GG_GAMES_ZBOT_KERNELS_QUICK_LANES_H
#define GG_GAMES_ZBOT_KERNELS_QUICK_LANES_H

#include "games/zbot/kernels/shaded_lanes.h"
#include "grid/stream_lanes.h"

/* The steers of the lanes in `asking`, which must be racing and listed. */
words PER_KERNEL(gg_zbot_quick_lanes)(const zbot_lanes *lanes, const shaded_lanes *shaded,
                                      const gg_zbot *options, stream_lanes *streams,
                                      word_mask asking);

#endif
