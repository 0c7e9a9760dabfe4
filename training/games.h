/* Each game's training, from nothing and against nobody but itself. */
#ifndef TRAINING_GAMES_H
#define TRAINING_GAMES_H

#include "games/maze/bots/quick.h"
#include "games/zbot/bots/quick.h"
#include "learner.h"

/* `effort` scales the number of games; the released tables took 1. The tables come zeroed. */
void train_zbot(zbot_quick_tables *tables, dice *from, double effort);
void train_maze(maze_quick_tables *tables, dice *from, double effort);

#endif
