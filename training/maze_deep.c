/* Maze self-play for deep, by fitted value iteration. Each step is solved one step deep, with the
 * network's values, and the network learns the solution's values and probabilities. */
#include "native_kernel.h"

#include <stdlib.h>

#include "games.h"
#include "games/maze/kernels/deep.c" /* as the CPU's own kernel */
#include "maze.h"
#include "maze_network.h"

enum {
    TRAINING_SAMPLES = 15000000,
    KEPT_SAMPLES = 1 << 18,
    REPEATS = 5,
    SAMPLES_PER_UPDATE = 4096
};
enum { ARENA_BYTES = 192 << 10, SIDE_LINES = 2, EXPLORING_PERCENT = 24 };

/* With each round, shares fade towards even ones. An endless game then has a value too. */
static const float DISCOUNT = 0.985f;

/* Beside the solution, the network learns odds that double with each so much of a click's value. */
static const float SOLUTION_WEIGHT = 0.5f, VALUE_PER_DOUBLING = 0.015f * SURE;

/* With more players a click costs more, and the others are harder to foresee. */
static const maze_guide FOR_TWO = {.width = 10,
                                   .spares = 2,
                                   .iterations = 16,
                                   .first_regret = SURE / 16,
                                   .greedy_weight = SURE / 20};
static const maze_guide FOR_MORE = {
    .width = 5, .spares = 1, .iterations = 8, .first_regret = SURE / 4, .greedy_weight = SURE / 6};
enum { GREEDY_WEIGHT_WITH_GUARD = SURE / 3 }; /* for more than two, who have little to block with */

typedef struct {
    maze_deep_tables *tables;
    maze_learner *net;
    generator *rng;
    long made, wanted; /* samples */
    _Alignas(64) uint8_t arena[ARENA_BYTES];
    maze_sample replay_buffer[KEPT_SAMPLES];
} training;

static gg_maze any_maze(generator *rng) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = random_percent(rng, 52) ? 2 : random_percent(rng, 25) ? 3 : 4;
    if (random_percent(rng, 15)) options.clicks = GG_CLICKS_ONCE;
    options.guard = random_percent(rng, options.players == 2 ? 92 : 58);
    return maze_on_any_field(&options, rng);
}

static void note_clicks(maze_sample *sample, maze_node *node, int player) {
    const maze_option *options = options_of(node, player);
    float *probabilities = sample->probabilities[player];
    sample->click_count = node->count[player];
    for (int i = 0; i < sample->click_count; i++) {
        sample->clicks[player][i] = (uint8_t)options[i].action;
        probabilities[i] = options[i].value / VALUE_PER_DOUBLING;
    }
    softmax_by_doublings(probabilities, sample->click_count);
    for (int i = 0; i < sample->click_count; i++)
        probabilities[i] +=
            SOLUTION_WEIGHT * ((float)options[i].probability / SURE - probabilities[i]);
}

static maze_sample sample_from(maze_node *node) {
    maze_sample sample = {.game = node->game};
    bool is_click = node->game.phase == GG_PHASE_CLICK;
    float total = 0;
    float even = 1.0f / node->game.players;
    for (int p = 0; p < node->game.players; p++) total += node->value.of[p] + 1;
    for (int p = 0; p < node->game.players; p++) {
        float share = (node->value.of[p] + 1) / total;
        sample.shares[p] = is_click ? share : even + (share - even) * DISCOUNT;
        sample.estimates[p] = gg_maze_lone_estimate(&node->game, p);
        if (is_click) note_clicks(&sample, node, p);
    }
    return sample;
}

static void learn_from(training *run, maze_node *node) {
    run->replay_buffer[run->made % KEPT_SAMPLES] = sample_from(node);
    run->made++;
    int kept = run->made < KEPT_SAMPLES ? (int)run->made : KEPT_SAMPLES;
    float left = run->made < run->wanted ? 1 - (float)run->made / (float)run->wanted : 0;
    for (int i = 0; i < REPEATS; i++) {
        const maze_sample *sample = &run->replay_buffer[random_between(run->rng, 0, kept - 1)];
        maze_learner_learn(run->net, sample, left, run->rng);
    }
    if (run->made % SAMPLES_PER_UPDATE == 0) maze_learner_write(run->net, run->tables);
}

/* NULL if a cube arrives with the next push, which needs no network. */
static maze_node *solve_and_learn(training *run, maze_search *search, const gg_maze *game) {
    for (int p = 0; p < game->players; p++)
        if (can_push_to_centre(game, p)) return NULL;
    int first = random_between(run->rng, 0, game->players - 1);
    for (int p = 0; p < game->players; p++) search->order[p] = (first + p) % game->players;
    maze_node *node = gg_maze_new_node(search, game);
    gg_maze_solve_step(search, node, search->guide->iterations, search->guide->iterations);
    learn_from(run, node);
    return node;
}

/* The players follow the solution, but `explorer` takes any of its options. It may be -1. */
static gg_maze after_step(maze_search *search, maze_node *node, int explorer) {
    joint_choice choice = 0;
    for (int p = 0; p < node->game.players; p++) {
        int option = p == explorer ? stream_below(search->stream, node->count[p])
                                   : gg_maze_draw_option(node, p, search->stream);
        choice |= (joint_choice)option << 8 * p;
    }
    return gg_maze_after(node, choice);
}

static int any_player(generator *rng, const gg_maze *game, int percent) {
    return random_percent(rng, percent) ? random_between(rng, 0, game->players - 1) : -1;
}

/* A solution rests on the values of clicks that it does not play, so those are learnt as well.
 * Returns whether the game goes on. */
static bool play_round(training *run, maze_search *search, gg_maze *game) {
    gg_maze_tree_begin(search);
    maze_node *click = solve_and_learn(run, search, game);
    for (int i = 0; i < SIDE_LINES; i++) {
        gg_maze side_line = after_step(search, click, any_player(run->rng, game, 100));
        solve_and_learn(run, search, &side_line);
    }
    *game = after_step(search, click, any_player(run->rng, game, EXPLORING_PERCENT));
    maze_node *push = solve_and_learn(run, search, game);
    if (push) *game = after_step(search, push, any_player(run->rng, game, EXPLORING_PERCENT));
    return push;
}

static void play_itself(training *run) {
    static const gg_bot_options NO_BUDGET = {0};
    gg_maze game = any_maze(run->rng);
    gg_stream stream = gg_stream_for(random_bits(run->rng), 0);
    maze_guide guide = game.players == 2 ? FOR_TWO : FOR_MORE;
    if (game.players > 2 && game.guard) guide.greedy_weight = GREEDY_WEIGHT_WITH_GUARD;
    guide.tables = run->tables;
    guide.network = PER_KERNEL(gg_maze_network);
    guide.root_width = guide.width;
    maze_search search = {.guide = &guide,
                          .stream = &stream,
                          .budget = gg_budget_begin(&NO_BUDGET),
                          .until = WHOLE_BUDGET,
                          .arena = run->arena,
                          .arena_bytes = ARENA_BYTES};
    /* The network does not see the limit, so a game only stops there. */
    int rounds = game.round_limit;
    game.round_limit = 0;
    while (rounds > 0 && play_round(run, &search, &game)) rounds--;
}

void train_deep_maze(void *tables, generator *rng, double effort) {
    training *run = zeroed_memory(sizeof *run);
    run->tables = tables;
    run->net = maze_learner_new(rng);
    run->rng = rng;
    run->wanted = (long)(TRAINING_SAMPLES * effort);
    while (run->made < run->wanted) play_itself(run);
    maze_learner_write(run->net, run->tables);
    free(run->net);
    free(run);
}
