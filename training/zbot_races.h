/* The Z-Bot races that bots learn from. */
#ifndef TRAINING_ZBOT_RACES_H
#define TRAINING_ZBOT_RACES_H

#include "learner.h"

/* The percentages of races that differ from the default rules in each way. */
typedef struct {
    int solid_corners, more_players, other_size, other_shade, given_walls;
} race_mix;

/* Also writes a stream for the race. */
gg_zbot any_race(const race_mix *mix, generator *rng, gg_stream *stream);

#endif
