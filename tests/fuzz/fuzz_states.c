/* Game structs filled by hand, given to every call that takes one. */
#include "games.h"

static void tamper(game *g) {
    uint8_t *bytes = (uint8_t *)&g->zbot;
    int size = g->is_zbot ? sizeof g->zbot : sizeof g->maze;
    int first = pick(0, size - 1), stop = one_in(8) ? pick(first, size) : first + 1;
    int way = pick(0, 3), value = pick(0, 255);
    for (int at = first; at < stop; at++) {
        int changed[] = {value, bytes[at] + value % 3 - 1, bytes[at] ^ 1 << value % 8, noise(256)};
        bytes[at] = (uint8_t)changed[way];
    }
}

static void try_starting(game *g) { start(g); }

static void try_setup(game *g) {
    if (!g->is_zbot) return;
    bool possible = !gg_zbot_check(&g->zbot);
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    gg_zbot_random_setup(&g->zbot, &stream);
    if (possible) CHECK(!gg_zbot_check(&g->zbot) && g->zbot.phase >= GG_PHASE_RACE);
}

/* A batch takes exactly the possible games, and gives them back as they were. */
static void try_slot(game *g) {
    gg_batch_options options;
    gg_batch_defaults(&options, sizeof options);
    options.kernel = pick_kernel();
    const gg_zbot *z = &g->zbot;
    const gg_maze *m = &g->maze;
    gg_zbot_options race = {sizeof race, z->players, z->width,     z->height,
                            1,           z->corners, z->idle_limit};
    gg_maze_options maze = {sizeof maze, m->players, m->clicks, m->round_limit, m->guard};
    gg_batch *batch;
    if (g->is_zbot ? gg_zbot_batch_new(1, &race, &options, &batch)
                   : gg_maze_batch_new(1, &maze, &options, &batch)) {
        CHECK(EITHER(g, check));
        return;
    }
    gg_status status = g->is_zbot ? gg_zbot_batch_set(batch, 0, z) : gg_maze_batch_set(batch, 0, m);
    CHECK_EQUAL(!status, !EITHER(g, check) && FIELD(g, phase) >= GG_PHASE_RACE);
    game held = *g;
    CHECK(!(g->is_zbot ? gg_zbot_batch_get(batch, 0, &held.zbot)
                       : gg_maze_batch_get(batch, 0, &held.maze)));
    CHECK_EQUAL(EITHER(&held, check), GG_OK);
    if (!status) CHECK_SAME(held, *g);
    gg_batch_free(batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static void (*const CALLS[])(game *) = {
        tamper,       try_move,  try_move, try_move, try_move,       try_starting, try_packing,
        try_symmetry, try_setup, try_slot, try_bot,  try_simulation, try_match};
    begin_input(data, size);
    game g = pick_game();
    for (int changes = pick(1, 4); changes; changes--) tamper(&g);
    for (int calls = 0; calls < 12 && input_remains(); calls++) {
        CALLS[pick(0, sizeof CALLS / sizeof *CALLS - 1)](&g);
        sweep();
    }
    return 0;
}
