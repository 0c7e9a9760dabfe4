/* The network of games/maze/bots/deep.h in floating point, and how it learns from solved steps. */
#ifndef TRAINING_MAZE_NETWORK_H
#define TRAINING_MAZE_NETWORK_H

#include "games/maze/bots/deep.h"
#include "learner.h"

enum { MOST_SAMPLE_CLICKS = 12 };

/* A position, and what the network should say of it. */
typedef struct {
    gg_maze game;
    int estimates[GG_MAZE_MAX_PLAYERS];
    float shares[GG_MAZE_MAX_PLAYERS];
    int click_count; /* of each player; 0 in the push step */
    uint8_t clicks[GG_MAZE_MAX_PLAYERS][MOST_SAMPLE_CLICKS];
    float probabilities[GG_MAZE_MAX_PLAYERS][MOST_SAMPLE_CLICKS];
} maze_sample;

typedef struct maze_learner maze_learner;

/* Release it with free. */
maze_learner *maze_learner_new(generator *rng);

/* `left` is the share of the training that is still to come. */
void maze_learner_learn(maze_learner *net, const maze_sample *sample, float left, generator *rng);

void maze_learner_write(const maze_learner *net, maze_deep_tables *tables);

/* Turns scores into probabilities, whose odds double with each 1. */
void softmax_by_doublings(float *scores, int count);

#endif
