/* Any sequence of calls on the whole C interface, with one game and two batches in hand. */
#include "batches.h"

#define PICK_FROM(calls) (calls)[pick(0, sizeof(calls) / sizeof *(calls) - 1)]

static void try_new_game(game *g) { *g = pick_game(); }

/* A program may have been built when an options struct was shorter, but not longer. */
static void try_older_options(game *g) {
    int size = pick(4, sizeof(gg_zbot_options)) / 4 * 4;
    void *options = block((size_t)size);
    g->is_zbot ? gg_zbot_defaults(options, (size_t)size) : gg_maze_defaults(options, (size_t)size);
    game usual = *g, before = *g;
    CHECK_EQUAL(EITHER(&usual, init, NULL), GG_OK);
    bool is_wrong = one_in(2);
    if (is_wrong) *(uint32_t *)options = one_in(2) ? 3 : 1000;
    CHECK_EQUAL(EITHER(g, init, options), is_wrong ? GG_BAD_ARGUMENT : GG_OK);
    CHECK(!memcmp(g, is_wrong ? &before : &usual, sizeof *g));
}

static void call_on_game(game *g) {
    static void (*const CALLS[])(game *) = {
        try_move,    try_move,     try_move, try_move,       try_new_game, rearrange,
        try_packing, try_symmetry, try_bot,  try_simulation, try_match,    try_older_options};
    PICK_FROM(CALLS)(g);
    CHECK_EQUAL(EITHER(g, check), GG_OK);
}

static void call_on_batch(mirror *m, mirror *other) {
    static void (*const ON_ONE[])(mirror *) = {
        try_stepping, try_stepping,   try_stepping, try_stepping, try_stepping,  try_setting,
        try_dealing,  try_validating, try_choosing, try_reading,  try_observing, try_new_batch};
    static void (*const ON_TWO[])(mirror *, mirror *) = {try_copying, try_taking, try_putting};
    if (!m->batch)
        try_new_batch(m);
    else if (one_in(6))
        PICK_FROM(ON_TWO)(m, other);
    else
        PICK_FROM(ON_ONE)(m);
    if (m->batch) mirror_check(m); /* also after a refusal, which must change nothing */
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    CHECK(!strcmp(gg_version(), GG_VERSION) && in_range(gg_default_threads(), 1, GG_MAX_THREADS));
    begin_input(data, size);
    game g = pick_game();
    mirror batches[2] = {{0}};
    for (int calls = 0, first = 0; calls < 100 && input_remains(); calls++) {
        int subject = pick(0, 15);
        first ^= subject == 15;
        if (subject == 0)
            try_lines();
        else if (subject < 6)
            call_on_game(&g);
        else
            call_on_batch(&batches[first], &batches[!first]);
        sweep();
    }
    for (int i = 0; i < 2; i++) {
        if (batches[i].batch) mirror_check(&batches[i]);
        mirror_free(&batches[i]);
    }
    return 0;
}
