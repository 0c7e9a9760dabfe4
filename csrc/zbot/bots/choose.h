#ifndef GG_ZBOT_BOTS_CHOOSE_H
#define GG_ZBOT_BOTS_CHOOSE_H

#include "glowgrid.h"

/* gg_zbot_choose for a game that is known to be possible and unfinished. */
gg_status gg_zbot_choose_unchecked(gg_bot *bot, const gg_zbot *game, gg_stream *stream,
                                   int *action);

#endif
