/* Each game's training, from nothing and against nobody but itself. */
#ifndef TRAINING_GAMES_H
#define TRAINING_GAMES_H

#include "games/maze/bots/deep.h"
#include "games/maze/bots/quick.h"
#include "games/zbot/bots/deep.h"
#include "games/zbot/bots/quick.h"
#include "learner.h"

/* `effort` scales the number of games; the released tables took 1. The tables come zeroed. */
typedef void trainer(void *tables, generator *rng, double effort);

trainer train_zbot, train_maze;
trainer train_deep_zbot, train_deep_maze;

#endif
