/* Counts how each seat and each bot of a match does. */
#ifndef GG_RUN_STANDINGS_H
#define GG_RUN_STANDINGS_H

#include "glowgrid.h"

/* Adds games `first` on, given the winners of each. A group ends with its rotation, or with them.
 */
void gg_standings_count(gg_standings *standings, const gg_lineup *lineup, int players,
                        uint64_t first, const uint8_t *winners, uint32_t games);

void gg_standings_merge(gg_standings *total, const gg_standings *part);

#endif
