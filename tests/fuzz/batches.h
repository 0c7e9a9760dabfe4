/* A batch beside plain games that must stay equal to it. */
#ifndef BATCHES_H
#define BATCHES_H

#include "games.h"

typedef struct {
    gg_batch *batch;
    int count, players, per_game; /* per_game: actions */
    bool is_zbot;
    game new_game, *games;
    uint64_t seed, *deals;
} mirror;

void mirror_free(mirror *m);
void mirror_check(const mirror *m);

/* Each of these makes some calls on a batch and checks the answers. batches.c has the first six,
 * and batch_play.c and batch_views.c the rest. */
void try_new_batch(mirror *m);
void try_dealing(mirror *m);
void try_setting(mirror *m);
void try_copying(mirror *m, mirror *copy);
void try_taking(mirror *m, mirror *taken);
void try_putting(mirror *m, mirror *source);
void try_stepping(mirror *m);
void try_validating(mirror *m);
void try_choosing(mirror *m);
void try_reading(mirror *m);
void try_observing(mirror *m);

/* NULL, or this many truth values. */
uint8_t *pick_mask(int count);

#endif
