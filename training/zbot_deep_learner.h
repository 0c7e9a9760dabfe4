/* The deep bot's Z-Bot network in floating point, and how it learns from the evaluations of a race.
 *
 * Races are played with the whole-number tables, which are rounded afresh after each step. So the
 * network learns to allow for its own rounding. */
#ifndef TRAINING_ZBOT_DEEP_LEARNER_H
#define TRAINING_ZBOT_DEEP_LEARNER_H

#include "learner.h"
#include "native_kernel.h"

#include "games/zbot/kernels/deep_lanes.h"

typedef struct value_learner value_learner;

/* Starts `tables` from random numbers, and keeps them up to date. Free it with `free`. */
value_learner *value_learner_new(zbot_deep_tables *tables, generator *rng);

/* Learns that an evaluation should have been higher by `error` points. Give those of a race from
 * the last to the first, and then end the race. */
void value_learner_learn(value_learner *net, const deep_sight *sight, const deep_trace *trace,
                         float error);
void value_learner_end_race(value_learner *net, const deep_sight *sight);

/* Moves the weights by what it has learnt. `rate` is a share of the full learning rate. */
void value_learner_step(value_learner *net, float rate);

#endif
