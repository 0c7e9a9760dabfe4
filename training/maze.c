/* Maze self-play. A player is rewarded with its share of the win, less a cost for each round.
 *
 * The network first learns to run to the centre alone, and a copy of that runner then fills seats
 * in some of its games. With only its present self to play, it settles on one opening that all
 * share, and never learns what to do about players who simply run. */
#include "maze.h"

#include "games.h"

enum { GAMES_ALONE = 2500000, GAMES = 5000000, ESTIMATE_GAMES = 600000, USUAL_ROUNDS = 20 };
enum { MOST_ROUNDS = USUAL_ROUNDS + 2 * GG_MAZE_MAX_HEIGHT }; /* a rugged field takes longer */

/* For each round. Without a cost, everybody learns to block rather than lose. */
static const float DISCOUNT_ALONE = 0.8f, DISCOUNT = 0.93f, ROUND_COST = 0.045f;

gg_maze maze_on_any_field(const gg_maze_options *options, generator *rng) {
    gg_maze game;
    gg_maze_init(&game, options);
    game.round_limit = USUAL_ROUNDS;
    if (random_percent(rng, 20)) return game;
    int range = random_between(rng, 1, random_percent(rng, 90) ? 4 : GG_MAZE_MAX_HEIGHT);
    game.round_limit += (uint16_t)(2 * range);
    int lowest = random_percent(rng, 80) ? 0 : random_between(rng, 0, GG_MAZE_MAX_HEIGHT - range);
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        game.heights[s] = (uint8_t)random_between(rng, lowest, lowest + range);
    return game;
}

static gg_maze any_maze(generator *rng) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    if (random_percent(rng, 35)) options.players = random_between(rng, 2, 3);
    if (random_percent(rng, 15)) options.clicks = GG_CLICKS_ONCE;
    options.guard = random_percent(rng, 20);
    return maze_on_any_field(&options, rng);
}

typedef struct {
    decision choice;
    int player;
    uint32_t round;
} move;

static int decide(learner *net, const gg_maze *game, int player, generator *rng, move **next) {
    int forced = gg_maze_forced_action(game, player);
    if (forced >= 0) return forced;
    maze_view view;
    gg_maze_quick_view(game, player, (unsigned)random_bits(rng), &view);
    move *made = *next;
    *next += 1;
    made->player = player;
    made->round = game->round;
    int first = GG_MAZE_CLICKS * (game->phase == GG_PHASE_PUSH);
    int drawn = learner_decide(net, view.rows, view.count, first, view.allowed, rng, &made->choice);
    return maze_action_of(game, &view, drawn);
}

static void learn_from_game(learner *net, const gg_maze *game, const move *moves, const move *end,
                            float discount, float cost) {
    unsigned winners = gg_maze_winners(game);
    uint32_t free_rounds = (game->round_limit - USUAL_ROUNDS) / 2;
    float returns[GG_MAZE_MAX_PLAYERS] = {0};
    EACH_BIT(p, winners) returns[p] = 1 / (float)__builtin_popcount(winners);
    uint32_t round = game->round - 1;
    for (ptrdiff_t i = end - moves - 1; i >= 0; i--) {
        const move *made = &moves[i];
        for (; round > made->round; round--)
            for (int p = 0; p < game->players; p++)
                returns[p] = returns[p] * discount - (round >= free_rounds) * cost;
        returns[made->player] = learner_learn(net, &made->choice, returns[made->player]);
    }
}

static move moves[2 * MOST_ROUNDS * GG_MAZE_MAX_PLAYERS];

/* The other cubes stand anywhere, and do nothing. */
static void run_alone(learner *net, generator *rng) {
    gg_maze game = any_maze(rng);
    for (int p = 1; p < game.players; p++)
        if (random_percent(rng, 60))
            game.cubes[p] =
                (uint8_t)((GG_MAZE_CENTRE + random_between(rng, 1, 24)) % GG_MAZE_SQUARES);
    move *next = moves;
    while (!game.end) game = maze_after_own(&game, decide(net, &game, 0, rng, &next));
    learn_from_game(net, &game, moves, next, DISCOUNT_ALONE, 0);
}

static void play_itself(learner *net, const maze_quick_tables *runner, generator *rng) {
    gg_maze game = any_maze(rng);
    gg_stream stream = gg_stream_for(random_bits(rng), 0);
    unsigned runners = 0;
    if (random_percent(rng, 40)) {
        for (int p = 0; p < game.players; p++) runners |= (unsigned)random_percent(rng, 85) << p;
        runners &= ~(1u << random_between(rng, 0, game.players - 1));
    }
    move *next = moves;
    while (!game.end) {
        int actions[GG_MAZE_MAX_PLAYERS];
        for (int p = 0; p < game.players; p++)
            actions[p] = runners >> p & 1
                             ? PER_KERNEL(gg_maze_quick_action)(runner, &game, p, &stream)
                             : decide(net, &game, p, rng, &next);
        gg_maze_apply(&game, actions);
    }
    learn_from_game(net, &game, moves, next, DISCOUNT, ROUND_COST);
}

static void fit_estimates(maze_quick_tables *tables, generator *rng, long games) {
    estimator fits[MAZE_STAGES] = {0};
    for (long left = games; left > 0; left--) {
        gg_maze game = any_maze(rng);
        gg_maze positions[2 * MOST_ROUNDS];
        gg_stream stream = gg_stream_for(random_bits(rng), 0);
        int count = 0;
        while (!game.end) {
            if (random_percent(rng, 50)) positions[count++] = game;
            int actions[GG_MAZE_MAX_PLAYERS];
            for (int p = 0; p < game.players; p++)
                actions[p] = PER_KERNEL(gg_maze_quick_action)(tables, &game, p, &stream);
            gg_maze_apply(&game, actions);
        }
        for (int i = 0; i < count; i++) {
            player_outlook outlooks[GG_MAZE_MAX_PLAYERS];
            int stage = PER_KERNEL(gg_maze_quick_outlooks)(tables, &positions[i],
                                                           (unsigned)random_bits(rng), outlooks,
                                                           (maze_view[GG_MAZE_MAX_PLAYERS]){0});
            estimator_learn(&fits[stage], outlooks, game.players, gg_maze_winners(&game),
                            (float)left / (float)games);
        }
    }
    for (int stage = 0; stage < MAZE_STAGES; stage++)
        estimator_write(&fits[stage], tables->estimates[stage]);
}

void train_maze(void *memory, generator *rng, double effort) {
    maze_quick_tables *tables = memory;
    learner_settings settings = {.rows = MAZE_ROWS,
                                 .actions = GG_MAZE_CLICKS + SEEN_PUSHES,
                                 .row_limit = INT8_MAX / MAZE_ROWS_PER_BYTE,
                                 .row_rate = 0.06f,
                                 .weight_rate = 0.001f,
                                 .first_entropy_bonus = 0.045f,
                                 .last_entropy_bonus = 0.012f,
                                 .critic_weight = 0.5f,
                                 .lambda = 0.6f,
                                 .sharpness = 2.5f};
    learner *net = learner_new(&settings, rng);
    long games = (long)(GAMES_ALONE * effort);
    for (long left = games - 1; left >= 0; left--) {
        run_alone(net, rng);
        learner_end_game(net, (float)left / (float)games);
    }
    learner_write(net, tables->rows, tables->actions);
    games = (long)(GAMES * effort);
    for (long left = games - 1; left >= 0; left--) {
        play_itself(net, tables, rng);
        learner_end_game(net, (float)left / (float)games);
    }
    learner_write(net, tables->rows, tables->actions);
    learner_free(net);
    fit_estimates(tables, rng, (long)(ESTIMATE_GAMES * effort));
}
