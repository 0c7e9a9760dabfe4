#include "maze_network.h"

#include "adam.h"

/* The trainer's rows are NETWORK_WIDTH wide, so a layer is a few blocks of that width. */
enum { FIRST_BLOCKS = MAZE_FIRST_UNITS / NETWORK_WIDTH, BLOCKS = FIRST_BLOCKS + 1 };
enum { SAMPLES_PER_STEP = 512 };
_Static_assert((int)MAZE_SECOND_UNITS == NETWORK_WIDTH, "the second layer is the last block");

static const float ROW_RATE = 0.07f, WEIGHT_RATE = 0.003f, CLICK_WEIGHT = 0.06f;
static const float LN_2 = 0.6931472f, MOST_UNIT = (float)MAZE_MOST_UNIT / MAZE_UNIT_SCALE;
static const float MOST_ROW = (float)INT8_MAX / MAZE_UNIT_SCALE;
static const float MOST_LEARNT_WEIGHT = (float)INT8_MAX / MAZE_WEIGHT_SCALE;

typedef struct {
    adam_row second[SIDES][MAZE_SECOND_UNITS][FIRST_BLOCKS], strength[BLOCKS];
} stage_weights;

typedef struct {
    stage_weights stages[MAZE_DEEP_STAGES];
    adam_row clicks[PAGES_PER_STEP][SIDES][GG_MAZE_CLICKS][BLOCKS];
} dense_weights;

enum { DENSE_ROWS = sizeof(dense_weights) / sizeof(adam_row) };

struct maze_learner {
    union {
        dense_weights dense;
        adam_row dense_rows[DENSE_ROWS];
    };
    _Alignas(64) units rows[MAZE_DEEP_ROWS][FIRST_BLOCKS];
    long samples;
};

/* One player's way through the network. `back` is how each unit should change. */
typedef struct {
    _Alignas(64) units layers[BLOCKS], back[BLOCKS], feed[SIDES];
    maze_deep_view seen;
} pass;

maze_learner *maze_learner_new(generator *rng) {
    maze_learner *net = zeroed_memory(sizeof *net);
    for (int row = 0; row < MAZE_DEEP_ROWS; row++)
        for (int b = 0; b < FIRST_BLOCKS; b++)
            EACH_UNIT(u) net->rows[row][b][u] = (random_fraction(rng) - 0.45f) / 12;
    for (int row = 0; row < DENSE_ROWS; row++)
        EACH_UNIT(u) net->dense_rows[row].weights[u] = (random_fraction(rng) - 0.5f) / 3;
    return net;
}

void softmax_by_doublings(float *scores, int count) {
    float best = -INFINITY, total = 0;
    for (int i = 0; i < count; i++) best = scores[i] > best ? scores[i] : best;
    for (int i = 0; i < count; i++) scores[i] = exponential(LN_2 * (scores[i] - best));
    for (int i = 0; i < count; i++) total += scores[i];
    for (int i = 0; i < count; i++) scores[i] /= total;
}

/* ---- Forwards ---- */

GG_INLINE float weighted_sum(const adam_row *rows, const pass *own, int blocks) {
    group parts = {0};
    for (int b = 0; b < blocks; b++)
        for (int u = 0; u < NETWORK_WIDTH; u += GROUP)
            parts += *(const group *)(rows[b].weights + u) * *(const group *)(own->layers[b] + u);
    typedef float quarter __attribute__((vector_size(sizeof(group) / 4)));
    union {
        group whole;
        quarter quarters[4];
    } split = {parts};
    quarter sums =
        (split.quarters[0] + split.quarters[2]) + (split.quarters[1] + split.quarters[3]);
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

GG_INLINE int rows_read(const pass *own) { return own->seen.view.count + own->seen.race_count; }

GG_INLINE int row_read(const pass *own, int i) {
    const maze_view *view = &own->seen.view;
    return i < view->count ? view->rows[i] : own->seen.race_rows[i - view->count];
}

static void find_first_layer(const maze_learner *net, const stage_weights *stage, pass *own) {
    units sums[FIRST_BLOCKS] = {{0}};
    for (int i = 0; i < rows_read(own); i++)
        for (int b = 0; b < FIRST_BLOCKS; b++) add_units(sums[b], net->rows[row_read(own, i)][b]);
    for (int b = 0; b < FIRST_BLOCKS; b++)
        EACH_UNIT(u) own->layers[b][u] = limited(sums[b][u], 0, MOST_UNIT);
    for (int side = 0; side < SIDES; side++)
        EACH_UNIT(u) own->feed[side][u] = weighted_sum(stage->second[side][u], own, FIRST_BLOCKS);
}

GG_INLINE int side_of(int source, int player) { return source == player ? FOR_ITSELF : FOR_RIVALS; }

static void find_second_layer(pass *passes, int players, int player) {
    units sums = {0};
    for (int p = 0; p < players; p++) add_units(sums, passes[p].feed[side_of(p, player)]);
    EACH_UNIT(u) passes[player].layers[FIRST_BLOCKS][u] = limited(sums[u], 0, MOST_UNIT);
}

/* ---- Backwards ---- */

GG_INLINE void backpropagate_sum(adam_row *rows, pass *own, int blocks, float delta) {
    for (int b = 0; b < blocks; b++)
        backpropagate_row(&rows[b], own->layers[b], delta, own->back[b]);
}

static void learn_shares(stage_weights *stage, const maze_sample *sample, pass *passes) {
    float shares[GG_MAZE_MAX_PLAYERS];
    int players = sample->game.players;
    for (int p = 0; p < players; p++)
        shares[p] = weighted_sum(stage->strength, &passes[p], BLOCKS) -
                    (float)(sample->estimates[p] / ROUND_WEIGHT) / MAZE_ROUNDS_PER_HALVING;
    softmax_by_doublings(shares, players);
    for (int p = 0; p < players; p++)
        backpropagate_sum(stage->strength, &passes[p], BLOCKS, sample->shares[p] - shares[p]);
}

static void learn_clicks(maze_learner *net, const maze_sample *sample, pass *passes, int player) {
    adam_row *rows[MOST_SAMPLE_CLICKS][GG_MAZE_MAX_PLAYERS];
    float scores[MOST_SAMPLE_CLICKS] = {0};
    for (int i = 0; i < sample->click_count; i++)
        for (int p = 0; p < sample->game.players; p++) {
            const maze_view *view = &passes[p].seen.view;
            int turned = turned_click(view, sample->clicks[player][i]);
            rows[i][p] =
                net->dense.clicks[page_of(&sample->game, view)][side_of(p, player)][turned];
            scores[i] += weighted_sum(rows[i][p], &passes[p], BLOCKS);
        }
    softmax_by_doublings(scores, sample->click_count);
    for (int i = 0; i < sample->click_count; i++)
        for (int p = 0; p < sample->game.players; p++)
            backpropagate_sum(rows[i][p], &passes[p], BLOCKS,
                              CLICK_WEIGHT * (sample->probabilities[player][i] - scores[i]));
}

/* A unit that is cut off passes nothing back, unless that leads it down from the top. */
static void backpropagate_clamp(pass *own, int block) {
    EACH_UNIT(u) {
        float unit = own->layers[block][u], back = own->back[block][u];
        own->back[block][u] = (unit <= 0) | ((unit >= MOST_UNIT) & (back > 0)) ? 0 : back;
    }
}

static void learn_second_layer(stage_weights *stage, pass *passes, int players, int player) {
    units deltas[SIDES] = {{0}};
    for (int p = 0; p < players; p++)
        add_units(deltas[side_of(player, p)], passes[p].back[FIRST_BLOCKS]);
    for (int side = 0; side < SIDES; side++) {
        uint64_t nonzero = 0;
        EACH_UNIT(u) nonzero |= (uint64_t)(deltas[side][u] != 0) << u;
        EACH_BIT(u, nonzero)
            backpropagate_sum(stage->second[side][u], &passes[player], FIRST_BLOCKS,
                              deltas[side][u]);
    }
}

static void learn_rows(maze_learner *net, pass *own, float rate) {
    units steps[FIRST_BLOCKS];
    for (int b = 0; b < FIRST_BLOCKS; b++) {
        backpropagate_clamp(own, b);
        EACH_UNIT(u) steps[b][u] = own->back[b][u] * rate;
    }
    for (int i = 0; i < rows_read(own); i++)
        for (int b = 0; b < FIRST_BLOCKS; b++) add_units(net->rows[row_read(own, i)][b], steps[b]);
}

static void end_sample(maze_learner *net, float left) {
    net->samples++;
    if (net->samples % SAMPLES_PER_STEP) return;
    float variance_rate = limited((float)SAMPLES_PER_STEP / (float)net->samples, 0.002f, 1);
    for (int row = 0; row < DENSE_ROWS; row++)
        take_adam_step(&net->dense_rows[row], WEIGHT_RATE * left, variance_rate,
                       MOST_LEARNT_WEIGHT);
    if (net->samples % (16 * SAMPLES_PER_STEP)) return;
    for (int row = 0; row < MAZE_DEEP_ROWS; row++)
        for (int b = 0; b < FIRST_BLOCKS; b++)
            EACH_UNIT(u) net->rows[row][b][u] = limited(net->rows[row][b][u], -MOST_ROW, MOST_ROW);
}

void maze_learner_learn(maze_learner *net, const maze_sample *sample, float left, generator *rng) {
    int players = sample->game.players;
    stage_weights *stage = &net->dense.stages[maze_deep_stage(&sample->game)];
    pass passes[GG_MAZE_MAX_PLAYERS];
    for (int p = 0; p < players; p++) {
        unsigned draw = (unsigned)random_bits(rng);
        maze_read_deep_view(&sample->game, p, sample->estimates, draw, &passes[p].seen);
        find_first_layer(net, stage, &passes[p]);
        __builtin_memset(passes[p].back, 0, sizeof passes[p].back);
    }
    for (int p = 0; p < players; p++) find_second_layer(passes, players, p);
    learn_shares(stage, sample, passes);
    for (int p = 0; p < players; p++) learn_clicks(net, sample, passes, p);
    for (int p = 0; p < players; p++) backpropagate_clamp(&passes[p], FIRST_BLOCKS);
    for (int p = 0; p < players; p++) {
        learn_second_layer(stage, passes, players, p);
        learn_rows(net, &passes[p], ROW_RATE * left);
    }
    end_sample(net, left);
}

/* ---- Whole numbers ---- */

GG_INLINE int8_t to_byte(float value, float scale) {
    return (int8_t)rintf(limited(value * scale, -INT8_MAX, INT8_MAX));
}

GG_INLINE float weight_of(const adam_row *rows, int unit) {
    return rows[unit / NETWORK_WIDTH].weights[unit % NETWORK_WIDTH];
}

static void write_stage(const stage_weights *stage, maze_stage_weights *to) {
    for (int fed = 0; fed < SIDES * MAZE_SECOND_UNITS; fed++) {
        const adam_row *rows = stage->second[fed / MAZE_SECOND_UNITS][fed % MAZE_SECOND_UNITS];
        for (int u = 0; u < MAZE_FIRST_UNITS; u++)
            to->second[u / 2][fed][u % 2] = to_byte(weight_of(rows, u), MAZE_WEIGHT_SCALE);
    }
    for (int u = 0; u < MAZE_UNITS; u++)
        to->strength[u] = (int16_t)rintf(weight_of(stage->strength, u) * MAZE_STRENGTH_SCALE);
}

GG_INLINE void write_units(const float *restrict values, float scale, int8_t *restrict to) {
    EACH_UNIT(u) to[u] = to_byte(values[u], scale);
}

void maze_learner_write(const maze_learner *net, maze_deep_tables *tables) {
    for (int row = 0; row < MAZE_DEEP_ROWS; row++)
        for (int b = 0; b < FIRST_BLOCKS; b++)
            write_units(net->rows[row][b], MAZE_UNIT_SCALE, tables->rows[row] + NETWORK_WIDTH * b);
    for (int stage = 0; stage < MAZE_DEEP_STAGES; stage++)
        write_stage(&net->dense.stages[stage], &tables->stages[stage]);
    for (int page = 0; page < PAGES_PER_STEP; page++)
        for (int side = 0; side < SIDES; side++)
            for (int click = 0; click < GG_MAZE_CLICKS; click++)
                for (int b = 0; b < BLOCKS; b++)
                    write_units(net->dense.clicks[page][side][click][b].weights, MAZE_WEIGHT_SCALE,
                                tables->clicks[page][side][click] + NETWORK_WIDTH * b);
}
