/* Making batches, and moving games into and between them. */
#include "batches.h"

enum { MOST_GAMES = 2100 }; /* enough for threads */

void mirror_free(mirror *m) {
    gg_batch_free(m->batch), free(m->games), free(m->deals);
    *m = (mirror){0};
}

static void mirror_adopt(mirror *m, gg_batch *batch, game new_game, int count, uint64_t seed) {
    mirror_free(m);
    *m = (mirror){.batch = batch, .count = count, .new_game = new_game, .seed = seed};
    m->is_zbot = new_game.is_zbot;
    m->players = FIELD(&new_game, players), m->per_game = actions_a_step(&new_game);
    m->games = calloc((size_t)count + 1, sizeof *m->games);
    m->deals = calloc((size_t)count + 1, sizeof *m->deals);
}

static gg_status get(const mirror *m, int slot, game *g) {
    return g->is_zbot ? gg_zbot_batch_get(m->batch, (size_t)slot, &g->zbot)
                      : gg_maze_batch_get(m->batch, (size_t)slot, &g->maze);
}

void mirror_check(const mirror *m) {
    CHECK_EQUAL(gg_batch_size(m->batch), m->count);
    CHECK_EQUAL(gg_batch_seed(m->batch), m->seed);
    CHECK(gg_batch_bytes(m->batch) > (size_t)m->count);
    for (int i = 0; i < m->count; i++) {
        game held = m->new_game;
        CHECK_EQUAL(get(m, i, &held), GG_OK);
        CHECK_SAME(held, m->games[i]);
    }
}

uint8_t *pick_mask(int count) {
    int rarity = pick(0, 8);
    uint8_t *mask = rarity ? BLOCK(uint8_t, count) : NULL;
    for (int i = 0; mask && i < count; i++) mask[i] = !noise(rarity);
    return mask;
}

static void deal_plainly(mirror *m, const uint8_t *mask, const uint64_t *seeds) {
    for (int i = 0; i < m->count; i++) {
        if (mask && !mask[i]) continue;
        uint64_t index = m->deals[i]++ * (uint64_t)m->count + (uint64_t)i;
        gg_stream stream = seeds ? gg_stream_for(seeds[i], 0) : gg_stream_for(m->seed, index);
        m->games[i] = m->new_game;
        if (m->is_zbot) gg_zbot_random_setup(&m->games[i].zbot, &stream);
    }
}

void try_new_batch(mirror *m) {
    gg_batch_options options;
    gg_batch_defaults(&options, sizeof options);
    options.threads = pick_or_stray(0, 3), options.seed = pick_wide();
    options.kernel = pick_kernel();
    int count = one_in(32) ? GG_MAX_BATCH + 1 : pick(0, one_in(128) ? MOST_GAMES : 70);
    game g;
    memset(&g, 0, sizeof g);
    gg_batch *batch = NULL;
    gg_status status, of_rules;
    if ((g.is_zbot = !one_in(3))) {
        gg_zbot_options rules = pick_zbot_options();
        of_rules = gg_zbot_init(&g.zbot, &rules);
        status = gg_zbot_batch_new((size_t)count, &rules, &options, &batch);
    } else {
        gg_maze_options rules = pick_maze_options();
        of_rules = gg_maze_init(&g.maze, &rules);
        status = gg_maze_batch_new((size_t)count, &rules, &options, &batch);
    }
    CHECK_EQUAL(!status,
                !of_rules && count <= GG_MAX_BATCH && in_range(options.threads, 0, GG_MAX_THREADS));
    CHECK_EQUAL(!status, batch != NULL);
    if (status) return;
    mirror_adopt(m, batch, g, count, options.seed);
    deal_plainly(m, NULL, NULL);
}

void try_dealing(mirror *m) {
    uint8_t *mask = pick_mask(m->count);
    uint64_t *numbers = one_in(2) ? BLOCK(uint64_t, m->count) : NULL, base = pick_wide();
    for (int i = 0; numbers && i < m->count; i++) numbers[i] = base + (uint64_t)noise(9);
    if (one_in(4)) {
        gg_batch_reseed(m->batch, m->seed = pick_wide(), numbers);
        for (int i = 0; i < m->count; i++) m->deals[i] = numbers ? numbers[i] : 0;
        return;
    }
    numbers ? gg_batch_deal(m->batch, mask, numbers) : gg_batch_reset(m->batch, mask);
    deal_plainly(m, mask, numbers);
}

static bool have_same_options(const game *a, const game *b) {
    const gg_zbot *x = &a->zbot, *y = &b->zbot;
    if (a->is_zbot != b->is_zbot || FIELD(a, players) != FIELD(b, players)) return false;
    if (a->is_zbot)
        return x->width == y->width && x->height == y->height && x->corners == y->corners &&
               x->idle_limit == y->idle_limit;
    return a->maze.clicks == b->maze.clicks && a->maze.guard == b->maze.guard &&
           a->maze.round_limit == b->maze.round_limit;
}

void try_setting(mirror *m) {
    int slot = pick_or_stray(0, m->count);
    for (int run = pick(1, 32); run; run--, slot = noise(m->count + 1)) {
        game g = noise(16) ? m->new_game : pick_game(), held = g;
        rearrange(&g);
        bool exists = in_range(slot, 0, m->count - 1) && g.is_zbot == m->is_zbot;
        CHECK_EQUAL(!get(m, slot, &held), exists);
        gg_status status = g.is_zbot ? gg_zbot_batch_set(m->batch, (size_t)slot, &g.zbot)
                                     : gg_maze_batch_set(m->batch, (size_t)slot, &g.maze);
        CHECK_EQUAL(!status, exists && FIELD(&g, phase) >= GG_PHASE_RACE &&
                                 have_same_options(&g, &m->new_game));
        if (!status) m->games[slot] = g;
    }
}

void try_copying(mirror *m, mirror *copy) {
    bool transforms = one_in(2);
    int symmetry = transforms ? pick_or_stray(0, GG_SYMMETRIES - 1) : 0;
    gg_batch *batch = NULL;
    gg_status status = transforms ? gg_batch_transform(m->batch, symmetry, &batch)
                                  : gg_batch_copy(m->batch, &batch);
    CHECK_EQUAL(!status, in_range(symmetry, 0, GG_SYMMETRIES - 1));
    if (status) return;
    mirror_adopt(copy, batch, m->new_game, m->count, m->seed);
    if (m->is_zbot) CHECK_EQUAL(gg_zbot_transform(&copy->new_game.zbot, symmetry), GG_OK);
    for (int i = 0; i < m->count; i++) {
        copy->games[i] = m->games[i], copy->deals[i] = m->deals[i];
        CHECK_EQUAL(EITHER(&copy->games[i], transform, symmetry), GG_OK);
    }
}

static size_t *pick_slots(const mirror *m, int count, bool *all_exist) {
    size_t *slots = BLOCK(size_t, count);
    for (int i = 0; i < count; i++) slots[i] = m->count ? (size_t)noise(m->count) : 0;
    bool strays = count && one_in(16);
    if (strays) slots[noise(count)] = one_in(2) ? SIZE_MAX : (size_t)m->count;
    *all_exist = !strays && (m->count || !count);
    return slots;
}

void try_taking(mirror *m, mirror *taken) {
    int count = pick(0, 70);
    bool all_exist;
    size_t *slots = pick_slots(m, count, &all_exist);
    gg_batch *batch = NULL;
    gg_status status = gg_batch_take(m->batch, slots, (size_t)count, &batch);
    CHECK_EQUAL(status, all_exist ? GG_OK : GG_BAD_INDEX);
    if (status) return;
    mirror_adopt(taken, batch, m->new_game, count, gg_batch_seed(batch));
    for (int i = 0; i < count; i++) taken->games[i] = m->games[slots[i]], taken->deals[i] = 1;
}

void try_putting(mirror *m, mirror *source) {
    if (!source->batch || one_in(16)) source = m;
    bool all_exist;
    size_t *slots = pick_slots(m, source->count, &all_exist);
    gg_status status = gg_batch_put(m->batch, slots, source->batch);
    CHECK_EQUAL(!status,
                all_exist && source != m && have_same_options(&m->new_game, &source->new_game));
    for (int i = 0; !status && i < source->count; i++) m->games[slots[i]] = source->games[i];
}
