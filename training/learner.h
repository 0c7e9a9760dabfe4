/* The network of games/common/network.h in floating point, and how it learns: by actor-critic, with
 * an entropy bonus.
 *
 * It only adds, multiplies, divides and takes square roots, in a fixed order, so a seed gives the
 * same tables on any machine. */
#ifndef TRAINING_LEARNER_H
#define TRAINING_LEARNER_H

#include <stdbool.h>

#include "games/common/network.h"

enum { MOST_ACTIONS = 64, MOST_ROWS_READ = 2 * (2 + 256), NO_SHARED_ROW = -1 };

typedef struct {
    int rows, actions;
    int row_limit; /* optional: no finished value is farther from 0 */
    /* Optional. A further row that is added to this one and to others like it, so that they learn
     * from each other. These are numbered from 0, and there are fewer of them than rows. */
    int (*shared_row)(int row);
    float row_rate, weight_rate; /* both fall to 0 over the training */
    float first_entropy_bonus, last_entropy_bonus;
    float critic_weight, lambda;
    float sharpness; /* the finished bot's scores are so many times those that it learnt */
} learner_settings;

typedef struct learner learner;

/* One choice, and what learning from it takes. */
typedef struct {
    _Alignas(64) float hidden[NETWORK_WIDTH], chances[MOST_ACTIONS], scores[MOST_ACTIONS];
    float value;
    int first_action, drawn, count;
    uint64_t allowed;
    int rows[MOST_ROWS_READ];
} decision;

/* Each game's training has its own random numbers, from a counter that is hashed. */
typedef struct {
    uint64_t state;
} generator;

uint64_t random_bits(generator *rng);
int random_between(generator *rng, int low, int high);
bool random_percent(generator *rng, int percent);
float random_fraction(generator *rng);

/* Aligned, and on huge pages where the system has them. Free it with `free`. */
void *zeroed_memory(size_t size);

learner *learner_new(const learner_settings *settings, generator *rng);
void learner_free(learner *net);

/* Draws an action from the set `allowed`, which counts from `first_action`, as does the result. */
int learner_decide(const learner *net, const uint16_t *rows, int count, int first_action,
                   uint64_t allowed, generator *rng, decision *made);

/* Learns from the return that followed a decision, and gives the one to carry back to the last. */
float learner_learn(learner *net, const decision *made, float outcome);

/* Call after each game. `left` is the share of the training that is still to come. */
void learner_end_game(learner *net, float left);

void learner_write(const learner *net, network_row *rows, action_weights *weights);

/* ---- Estimates: a softmax regression on the finished network ---- */

typedef struct {
    float weights[ESTIMATE_TERMS];
} estimator;

/* A game that nobody wins is shared by all. */
void estimator_learn(estimator *fit, const player_outlook *outlooks, int players, unsigned winners,
                     float left);
void estimator_write(const estimator *fit, estimate_weights weights);

#endif
