/* Batches on every kernel against single games, move for move. Arrays have exact sizes, so that
 * AddressSanitizer sees any write past one. */
#include "samples.h"

/* The sum of every hash and a hash of every plane below: the same on every kernel and CPU. */
#define ALL_VIEWS UINT64_C(2170403345974914624)

enum { MOST_GAMES = 70, STEPS = 40 };

static void *held[32];
static int holding;

static void *room(size_t bytes) { return held[holding++] = malloc(bytes ? bytes : 1); }

static void release_room(void) {
    while (holding) free(held[--holding]);
}

static gg_batch_options on_kernel(int kernel) {
    gg_batch_options options;
    gg_batch_defaults(&options, sizeof options);
    options.kernel = gg_kernel_name(kernel), options.seed = 9;
    return options;
}

static gg_step_options step_outputs(size_t n, size_t players, size_t actions, int reward) {
    gg_step_options step;
    gg_step_defaults(&step, sizeof step);
    step.reward = reward, step.rewards = room(n * players * sizeof(float));
    step.terminated = room(n), step.truncated = room(n);
    step.played = room(actions), step.replaced = room(actions);
    return step;
}

static void check_result(const gg_step_options *step, size_t i, int players, int end,
                         unsigned new_winners, const int *scored) {
    bool cut = end == GG_END_IDLE || end == GG_END_ROUNDS;
    CHECK(step->truncated[i] == cut && step->terminated[i] == (end && !cut));
    for (int p = 0; p < players; p++) {
        int outcome = new_winners >> p & 1 ? new_winners == 1u << p : -(new_winners != 0);
        CHECK(step->rewards[i * players + p] == (step->reward ? outcome : scored[p]));
    }
}

static uint64_t views_of(const gg_batch *batch, size_t plane_bytes) {
    size_t n = gg_batch_size(batch);
    uint64_t *hashes = room(n * sizeof *hashes), sum = 0;
    uint8_t *planes = room(n * plane_bytes);
    float *floats = room(n * plane_bytes * sizeof *floats);
    gg_batch_hash(batch, hashes);
    CHECK_EQUAL(gg_batch_observe(batch, 1, -1, GG_PLANES_UINT8, planes), GG_OK);
    CHECK_EQUAL(gg_batch_observe(batch, 1, -1, GG_PLANES_FLOAT32, floats), GG_OK);
    for (size_t i = 0; i < n * plane_bytes; i++) {
        CHECK(floats[i] == planes[i]);
        sum = sum * 31 + planes[i];
    }
    for (size_t i = 0; i < n; i++) sum += hashes[i];
    return sum;
}

/* A step that refuses must blame the first game that the replacing step mends. */
static void step_both_ways(gg_batch *batch, const uint8_t *actions, const gg_step_options *step,
                           size_t per_game) {
    gg_batch *strict;
    size_t culprit = SIZE_MAX, first = 0, count = gg_batch_size(batch) * per_game;
    CHECK_EQUAL(gg_batch_copy(batch, &strict), GG_OK);
    gg_status status = gg_batch_step(strict, actions, NULL, &culprit);
    CHECK_EQUAL(gg_batch_step(batch, actions, step, NULL), GG_OK);
    while (first < count && !step->replaced[first]) first++;
    CHECK_EQUAL(status, first < count ? GG_ILLEGAL_ACTION : GG_OK);
    CHECK_EQUAL(culprit, first < count ? first / per_game : SIZE_MAX);
    gg_batch_free(strict);
}

static void check_zbot_steers(const gg_batch *batch, const gg_zbot *games, size_t n) {
    uint8_t *mask = room(9 * n), *legal = room(9 * n), *crashed = room(9 * n);
    uint8_t *points = room(9 * n), *square = room(9 * n);
    gg_batch_legal_mask(batch, mask);
    CHECK_EQUAL(gg_zbot_batch_validate(batch, NULL, legal, crashed, points, square), GG_OK);
    for (size_t at = 0; at < 9 * n; at++) {
        gg_zbot_move move = {0};
        bool may = gg_zbot_preview(&games[at / 9], (int)(at % 9), &move) == GG_OK;
        CHECK(mask[at] == may && legal[at] == may && crashed[at] == move.crashed);
        CHECK(points[at] == move.points && square[at] == move.square);
    }
}

static uint64_t play_zbot(int kernel, const gg_zbot *starts, size_t n, uint64_t trial) {
    gg_zbot_options rules = {sizeof rules,    starts->players,   starts->width, starts->height, 1,
                             starts->corners, starts->idle_limit};
    gg_batch_options options = on_kernel(kernel);
    gg_batch *batch;
    gg_zbot games[MOST_GAMES];
    gg_stream stream = gg_stream_for(2, trial);
    CHECK_EQUAL(gg_zbot_batch_new(n, &rules, &options, &batch), GG_OK);
    for (size_t i = 0; i < n; i++)
        CHECK_EQUAL(gg_zbot_batch_set(batch, i, (games[i] = starts[i], &games[i])), GG_OK);
    gg_zbot open_field = starts[0];
    for (int round = 0; round < STEPS; round++, release_room()) {
        check_zbot_steers(batch, games, n);
        gg_step_options step = step_outputs(n, (size_t)rules.players, n, (int)(trial % 2));
        uint8_t *steers = room(n);
        for (size_t i = 0; i < n; i++)
            steers[i] = (uint8_t)((gg_zbot_random_action(&open_field, &stream) + i) % 9);
        step_both_ways(batch, steers, &step, 1);
        for (size_t i = 0; i < n; i++) {
            gg_zbot before = games[i], held_game;
            uint16_t legal[256];
            bool replace = gg_zbot_play(&games[i], steers[i]) == GG_OCCUPIED;
            if (replace) gg_zbot_legal_actions(&before, legal), gg_zbot_play(&games[i], legal[0]);
            CHECK(step.replaced[i] == replace &&
                  step.played[i] == (replace ? legal[0] : steers[i]));
            gg_zbot_batch_get(batch, i, &held_game);
            CHECK_SAME(held_game, games[i]);
            int scored[GG_MAX_PLAYERS];
            for (int p = 0; p < rules.players; p++)
                scored[p] = games[i].racers[p].score - before.racers[p].score;
            check_result(&step, i, rules.players, games[i].end,
                         before.end ? 0 : gg_zbot_winners(&games[i]), scored);
        }
    }
    size_t plane_bytes =
        (size_t)((GG_ZBOT_SHARED_PLANES + rules.players) * rules.width * rules.height);
    uint64_t views = views_of(batch, plane_bytes);
    for (size_t i = 0; i < n; i++) gg_zbot_batch_set(batch, i, &games[i]);
    CHECK_EQUAL(views_of(batch, plane_bytes), views); /* however a position was reached */
    release_room(), gg_batch_free(batch);
    return views;
}

static uint64_t play_maze(int kernel, const gg_maze *starts, size_t n, uint64_t trial) {
    gg_maze_options rules = {sizeof rules, starts->players, starts->clicks, starts->round_limit,
                             starts->guard};
    gg_batch_options options = on_kernel(kernel);
    gg_batch *batch;
    gg_maze games[MOST_GAMES];
    size_t players = starts->players;
    gg_stream stream = gg_stream_for(2, trial);
    CHECK_EQUAL(gg_maze_batch_new(n, &rules, &options, &batch), GG_OK);
    for (size_t i = 0; i < n; i++)
        CHECK_EQUAL(gg_maze_batch_set(batch, i, (games[i] = starts[i], &games[i])), GG_OK);
    for (int round = 0; round < STEPS; round++, release_room()) {
        gg_step_options step = step_outputs(n, players, n * players, (int)(trial % 2));
        uint8_t *actions = room(n * players), *legal = room(n * players);
        uint8_t *mask = room(n * players * GG_MAZE_ACTIONS);
        for (size_t at = 0; at < n * players; at++) {
            int action = gg_maze_random_action(&games[at / players], (int)(at % players), &stream);
            uint64_t wild = split_mix(stream.a) % (round % 2 ? 200 : 20000);
            actions[at] =
                (uint8_t)(wild < GG_MAZE_ACTIONS || action < 0 ? (int)(wild % 75) : action);
        }
        gg_batch_legal_mask(batch, mask);
        CHECK_EQUAL(gg_maze_batch_validate(batch, actions, legal), GG_OK);
        step_both_ways(batch, actions, &step, players);
        for (size_t i = 0; i < n; i++) {
            gg_maze before = games[i], held_game;
            int played[GG_MAZE_MAX_PLAYERS], scored[GG_MAZE_MAX_PLAYERS];
            for (size_t p = 0, at = i * players; p < players; p++, at++) {
                uint16_t listed[GG_MAZE_CLICKS];
                uint8_t wanted[GG_MAZE_ACTIONS] = {0};
                int count = gg_maze_legal_actions(&before, (int)p, listed);
                for (int k = 0; k < count; k++) wanted[listed[k]] = 1;
                CHECK(!memcmp(mask + at * GG_MAZE_ACTIONS, wanted, sizeof wanted));
                CHECK(legal[at] == wanted[actions[at]] &&
                      step.replaced[at] == (count && !legal[at]));
                CHECK_EQUAL(played[p] = step.played[at],
                            step.replaced[at] ? listed[0] : actions[at]);
            }
            gg_maze_play(&games[i], played);
            gg_maze_batch_get(batch, i, &held_game);
            CHECK_SAME(held_game, games[i]);
            unsigned winners = before.end ? 0 : gg_maze_winners(&games[i]);
            for (size_t p = 0; p < players; p++) scored[p] = winners >> p & 1;
            check_result(&step, i, rules.players, games[i].end, winners, scored);
        }
    }
    size_t planes = GG_MAZE_SHARED_PLANES + (players << starts->guard);
    uint64_t views = views_of(batch, players * planes * GG_MAZE_SQUARES);
    release_room(), gg_batch_free(batch);
    return views;
}

static void batches_play_by_the_plain_rules(void) {
    uint64_t all_views = 0;
    for (uint64_t trial = 0; trial < 42; trial++) {
        size_t n = trial < 2 ? trial : trial == 2 ? 64 : (size_t)any_between(2, MOST_GAMES);
        gg_zbot new_zbot = any_new_zbot(2 + (int)(trial % 7)), zbots[MOST_GAMES];
        gg_maze new_maze = any_new_maze(2 + (int)(trial % 3)), mazes[MOST_GAMES];
        if (trial % 4 > 1) new_maze = with_guard(new_maze);
        for (size_t i = 0; i < MOST_GAMES; i++)
            zbots[i] = any_race_like(&new_zbot), mazes[i] = any_maze_like(&new_maze);
        uint64_t on_first_kernel = 0;
        for (int k = 0; gg_kernel_name(k); k++) {
            DESCRIBE("in trial %d on %s", (int)trial, gg_kernel_name(k));
            uint64_t views = play_zbot(k, zbots, n, trial) + play_maze(k, mazes, n, trial);
            if (!k) all_views += on_first_kernel = views;
            CHECK_EQUAL(views, on_first_kernel);
        }
    }
    DESCRIBE("over all trials");
    CHECK_EQUAL(all_views, ALL_VIEWS);
}

static void games_move_between_batches(int kernel) {
    DESCRIBE("between batches, from %s", gg_kernel_name(kernel));
    gg_batch_options from = on_kernel(kernel), to = on_kernel(0);
    gg_batch *source, *target, *taken, *turned;
    size_t picks[] = {40, 0, 40}, slots[] = {2, 66, 31};
    to.seed++;
    CHECK(!gg_zbot_batch_new(41, NULL, &from, &source) &&
          !gg_zbot_batch_new(67, NULL, &to, &target));
    CHECK(!gg_batch_take(source, picks, 3, &taken) && !gg_batch_transform(taken, 5, &turned));
    CHECK_EQUAL(gg_batch_put(target, slots, turned), GG_OK);
    for (int i = 0; i < 3; i++) {
        gg_zbot wanted, got;
        gg_stream stream = gg_stream_for(from.seed, picks[i]);
        gg_zbot_init(&wanted, NULL), gg_zbot_random_setup(&wanted, &stream);
        CHECK(!gg_zbot_transform(&wanted, 5) && !gg_zbot_batch_get(target, slots[i], &got));
        CHECK_SAME(got, wanted);
    }
    CHECK_EQUAL(gg_batch_put(source, slots, taken), GG_BAD_INDEX);
    gg_batch_free(source), gg_batch_free(target), gg_batch_free(taken), gg_batch_free(turned);
}

enum { SEATED = 67, SEATS = 3 };

static gg_bot *new_bot(int kind, int (*stop)(void *)) {
    gg_bot_options options;
    gg_bot_defaults(&options, sizeof options);
    options.kind = kind, options.nodes = 1, options.stop = stop;
    gg_bot *bot;
    size_t size = gg_bot_size(&options);
    CHECK_EQUAL(gg_bot_init(room(size), size, &options, &bot), GG_OK);
    return bot;
}

/* New seeds, and a mask that has any bytes for true. */
static void draw_seeds_and_mask(uint64_t seeds[SEATED], uint8_t *mask, size_t count) {
    for (size_t i = 0; i < SEATED; i++) seeds[i] = split_mix((uint64_t)any_between(0, 1 << 20));
    for (size_t i = 0; i < count; i++) mask[i] = (uint8_t)(any_between(0, 2) * 64);
}

static void check_observers(const gg_batch *batch, size_t size) {
    uint8_t observers[SEATED], *each = room(SEATED * size), *one = room(SEATED * size);
    for (size_t i = 0; i < SEATED; i++) observers[i] = (uint8_t)any_between(0, SEATS - 1);
    CHECK_EQUAL(gg_batch_observe_each(batch, 1, observers, GG_PLANES_UINT8, each), GG_OK);
    for (int p = 0; p < SEATS; p++) {
        CHECK_EQUAL(gg_batch_observe(batch, 1, p, GG_PLANES_UINT8, one), GG_OK);
        for (size_t i = 0; i < SEATED; i++)
            CHECK(observers[i] != p || !memcmp(each + i * size, one + i * size, size));
    }
    observers[SEATED - 1] = SEATS;
    CHECK_EQUAL(gg_batch_observe_each(batch, 1, observers, GG_PLANES_UINT8, each), GG_BAD_ARGUMENT);
}

/* Games that wait keep a steer that may be illegal, which the step must overlook. */
static void a_bot_races_in_some_games(int kernel, int kind) {
    gg_zbot_options rules = {sizeof rules, SEATS, 5, 4, 2, GG_CORNERS_SOLID, 6};
    gg_batch_options options = on_kernel(kernel);
    gg_bot *bot = new_bot(kind, NULL);
    gg_batch *batch;
    gg_zbot games[SEATED], got;
    uint64_t seeds[SEATED];
    uint8_t mask[SEATED], steers[SEATED];
    gg_step_options step;
    gg_step_defaults(&step, sizeof step);
    step.mask = mask;
    CHECK_EQUAL(gg_zbot_batch_new(SEATED, &rules, &options, &batch), GG_OK);
    for (size_t i = 0; i < SEATED; i++) gg_zbot_batch_get(batch, i, &games[i]);
    draw_seeds_and_mask(seeds, mask, SEATED);
    gg_batch_deal(batch, mask, seeds);
    for (size_t i = 0; i < SEATED; i++) {
        gg_stream stream = gg_stream_for(seeds[i], 0);
        if (mask[i]) gg_zbot_init(&games[i], &rules), gg_zbot_random_setup(&games[i], &stream);
    }
    for (int round = 0; round < 16; round++) {
        draw_seeds_and_mask(seeds, mask, SEATED);
        memset(steers, round % GG_ZBOT_STEERS, sizeof steers);
        CHECK_EQUAL(gg_batch_choose(batch, bot, seeds, mask, steers), GG_OK);
        CHECK_EQUAL(gg_batch_step(batch, steers, &step, NULL), GG_OK);
        for (size_t i = 0; i < SEATED; i++) {
            gg_stream stream = gg_stream_for(seeds[i], 0);
            int steer = round % GG_ZBOT_STEERS;
            if (mask[i] && !gg_zbot_choose(bot, &games[i], &stream, &steer))
                gg_zbot_play(&games[i], steer);
            CHECK_EQUAL(steers[i], steer);
            gg_zbot_batch_get(batch, i, &got);
            CHECK_SAME(got, games[i]);
        }
    }
    check_observers(batch, (GG_ZBOT_SHARED_PLANES + SEATS) * 5 * 4);
    release_room(), gg_batch_free(batch);
}

/* A game moves once the bot has been asked for all its players. */
static void a_bot_plays_some_mazes(int kernel, int kind, int guard) {
    gg_maze_options rules = {sizeof rules, SEATS, GG_CLICKS_ADD, 5, guard};
    gg_batch_options options = on_kernel(kernel);
    gg_bot *bot = new_bot(kind, NULL);
    gg_batch *batch;
    gg_maze games[SEATED], got;
    uint64_t seeds[SEATED];
    uint8_t asked[SEATED * SEATS], actions[SEATED * SEATS], mask[SEATED];
    gg_step_options step;
    gg_step_defaults(&step, sizeof step);
    step.mask = mask;
    CHECK_EQUAL(gg_maze_batch_new(SEATED, &rules, &options, &batch), GG_OK);
    for (size_t i = 0; i < SEATED; i++) gg_maze_init(&games[i], &rules);
    for (int round = 0; round < (kind == GG_BOT_SEARCH ? 1 : 32); round++) {
        draw_seeds_and_mask(seeds, asked, sizeof asked);
        memset(actions, GG_MAZE_ACTIONS - 1, sizeof actions);
        CHECK_EQUAL(gg_batch_choose(batch, bot, seeds, asked, actions), GG_OK);
        for (size_t i = 0; i < SEATED; i++) mask[i] = !memchr(asked + i * SEATS, 0, SEATS);
        CHECK_EQUAL(gg_batch_step(batch, actions, &step, NULL), GG_OK);
        for (size_t i = 0; i < SEATED; i++) {
            gg_stream stream = gg_stream_for(seeds[i], 0);
            int wanted[SEATS];
            for (int p = 0; p < SEATS; p++) {
                wanted[p] = GG_MAZE_ACTIONS - 1;
                if (asked[i * SEATS + p]) gg_maze_choose(bot, &games[i], p, &stream, &wanted[p]);
                CHECK_EQUAL(actions[i * SEATS + p], wanted[p]);
            }
            if (mask[i]) gg_maze_play(&games[i], wanted);
            gg_maze_batch_get(batch, i, &got);
            CHECK_SAME(got, games[i]);
        }
    }
    check_observers(batch, (size_t)(GG_MAZE_SHARED_PLANES + (SEATS << guard)) * GG_MAZE_SQUARES);
    release_room(), gg_batch_free(batch);
}

static int at_once(void *context) { return !context; }

static void bots_play_in_batches(void) {
    for (int k = 0; gg_kernel_name(k); k++)
        for (int kind = GG_BOT_RANDOM; kind <= (k ? GG_BOT_RANDOM : GG_BOT_SEARCH); kind++) {
            DESCRIBE("with bot %d on %s", kind, gg_kernel_name(k));
            a_bot_races_in_some_games(k, kind);
            for (int guard = 0; guard < 2; guard++) a_bot_plays_some_mazes(k, kind, guard);
        }
    gg_batch *batch;
    uint8_t steer;
    CHECK_EQUAL(gg_zbot_batch_new(1, NULL, NULL, &batch), GG_OK);
    gg_bot *stopped = new_bot(GG_BOT_GREEDY, at_once);
    CHECK_EQUAL(gg_batch_choose(batch, stopped, &(uint64_t){1}, NULL, &steer), GG_STOPPED);
    release_room(), gg_batch_free(batch);
}

static void bad_calls_are_refused(void) {
    DESCRIBE("in the refusals");
    gg_batch *zbots, *mazes, *none = NULL;
    gg_zbot zbot;
    gg_maze maze;
    size_t culprit, beyond[] = {0, 2};
    uint8_t steers[] = {4, 9}, out[64];
    CHECK_EQUAL(gg_zbot_batch_new(SIZE_MAX, NULL, NULL, &none), GG_TOO_MANY_GAMES);
    CHECK(!gg_zbot_batch_new(2, NULL, NULL, &zbots) && !gg_maze_batch_new(2, NULL, NULL, &mazes));
    CHECK(gg_batch_step(zbots, steers, NULL, &culprit) == GG_UNKNOWN_ACTION && culprit == 1);
    CHECK_EQUAL(gg_batch_narrow_actions(zbots, (int[]){4, 256}, sizeof(int), out),
                GG_UNKNOWN_ACTION);
    CHECK(!gg_batch_narrow_actions(zbots, (long[]){4, 8}, sizeof(long), out) && out[1] == 8);
    CHECK_EQUAL(gg_batch_take(zbots, beyond, 2, &none), GG_BAD_INDEX);
    CHECK_EQUAL(gg_batch_put(zbots, beyond, mazes), GG_OTHER_GAME);
    CHECK_EQUAL(gg_zbot_batch_get(mazes, 0, &zbot), GG_OTHER_GAME);
    CHECK_EQUAL(gg_batch_read(mazes, GG_FIELD_WALLS, out), GG_OTHER_GAME);
    CHECK_EQUAL(gg_batch_observe(zbots, 3, -1, GG_PLANES_UINT8, out), GG_BAD_ARGUMENT);
    gg_zbot_init(&zbot, NULL), gg_maze_init(&maze, NULL);
    CHECK_EQUAL(gg_zbot_batch_set(zbots, 0, &zbot), GG_WRONG_PHASE);
    maze.round_limit++;
    CHECK_EQUAL(gg_maze_batch_set(mazes, 0, &maze), GG_OTHER_OPTIONS);
    CHECK(!none);
    gg_batch_free(zbots), gg_batch_free(mazes);
}

int main(void) {
    for (int k = 0; gg_kernel_name(k); k++) games_move_between_batches(k);
    bad_calls_are_refused();
    batches_play_by_the_plain_rules();
    bots_play_in_batches();
}
