/* What the Maze trainers share. */
#ifndef TRAINING_MAZE_H
#define TRAINING_MAZE_H

#include "learner.h"

/* A new game on the standard field or a random one, with a round limit that suits the field. */
gg_maze maze_on_any_field(const gg_maze_options *options, generator *rng);

#endif
