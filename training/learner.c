#define _DEFAULT_SOURCE
#include "learner.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "adam.h"
#include "grid/stream.h"

static const float LOG2_E = 1.442695f;
static const float PARTS_OF_ONE = 24;     /* in the finished rows and hidden layer */
static const float INITIAL_BIAS = 0.125f; /* of a new row, so that every unit begins active */
enum { GAMES_PER_STEP = 16, GAMES_PER_ROW_LIMIT = 256 };

struct learner {
    adam_row outputs[MOST_ACTIONS + 1];                              /* and the critic's */
    _Alignas(64) float by_unit[NETWORK_WIDTH][MOST_ACTIONS + GROUP]; /* the actions' again */
    learner_settings settings;
    float left;
    long games;
    int *shared_rows;
    _Alignas(64) units rows[]; /* and then the shared ones */
};

enum { CRITIC = MOST_ACTIONS };

uint64_t random_bits(generator *rng) {
    uint64_t bits = mix64(rng->state);
    rng->state++;
    return bits;
}

int random_between(generator *rng, int low, int high) {
    return low + (int)((random_bits(rng) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

bool random_percent(generator *rng, int percent) { return random_between(rng, 0, 99) < percent; }

float random_fraction(generator *rng) { return (float)(random_bits(rng) >> 40) / (1 << 24); }

void *zeroed_memory(size_t size) {
    enum { HUGE_PAGE = 1 << 21 };
    size = (size / HUGE_PAGE + 1) * HUGE_PAGE;
    void *memory = aligned_alloc(HUGE_PAGE, size);
    if (!memory) {
        perror("train");
        exit(1);
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memset(memory, 0, size);
}

/* A finished weight, for each 1 of a learnt one. */
static float weight_scale(const learner *net) {
    return 256 / PARTS_OF_ONE * SCORE_PER_DOUBLING * LOG2_E * net->settings.sharpness;
}

static void copy_weights_by_unit(learner *net) {
    for (int a = 0; a < net->settings.actions; a++)
        EACH_UNIT(u) net->by_unit[u][a] = net->outputs[a].weights[u];
}

learner *learner_new(const learner_settings *settings, generator *rng) {
    size_t rows = (size_t)settings->rows;
    learner *net = zeroed_memory(sizeof(learner) + 2 * rows * sizeof(units));
    int *shared_rows = zeroed_memory(rows * sizeof *shared_rows);
    net->settings = *settings;
    net->left = 1;
    net->shared_rows = shared_rows;
    for (int row = 0; row < settings->rows; row++) {
        int shared = settings->shared_row ? settings->shared_row(row) : NO_SHARED_ROW;
        shared_rows[row] = shared == NO_SHARED_ROW ? shared : settings->rows + shared;
        EACH_UNIT(u) net->rows[row][u] = (random_fraction(rng) - 0.5f + INITIAL_BIAS) / 16;
    }
    for (int a = 0; a < settings->actions; a++)
        EACH_UNIT(u) net->outputs[a].weights[u] = (random_fraction(rng) - 0.5f) / 2;
    EACH_UNIT(u) net->outputs[CRITIC].weights[u] = (random_fraction(rng) - 0.5f) / 8;
    copy_weights_by_unit(net);
    return net;
}

void learner_free(learner *net) {
    free(net->shared_rows);
    free(net);
}

/* ---- Playing ---- */

static void find_hidden(const learner *net, const uint16_t *rows, int count, decision *made) {
    int read = 0;
    for (int i = 0; i < count; i++) {
        made->rows[read++] = rows[i];
        made->rows[read] = net->shared_rows[rows[i]];
        read += made->rows[read] != NO_SHARED_ROW;
    }
    made->count = read;
    units sums = {0};
    for (int i = 0; i < read; i++) add_units(sums, net->rows[made->rows[i]]);
    EACH_UNIT(u) made->hidden[u] = limited(sums[u], 0, MOST_HIDDEN / PARTS_OF_ONE);
    EACH_UNIT(u) sums[u] = made->hidden[u] * net->outputs[CRITIC].weights[u];
    GG_UNROLL for (int half = NETWORK_WIDTH / 2; half; half /= 2) {
        for (int u = 0; u < half; u++) sums[u] += sums[half + u];
    }
    made->value = sums[0];
}

int learner_decide(const learner *net, const uint16_t *rows, int count, int first_action,
                   uint64_t allowed, generator *rng, decision *made) {
    find_hidden(net, rows, count, made);
    made->first_action = first_action;
    made->allowed = allowed;
    int reach = (63 - __builtin_clzll(allowed)) / GROUP * GROUP + GROUP;
    for (int first = 0; first < reach; first += GROUP) {
        group scores = {0};
        EACH_UNIT(u)
            scores += made->hidden[u] * *(const group *)&net->by_unit[u][first_action + first];
        memcpy(made->scores + first, &scores, sizeof scores);
    }
    float best = -INFINITY, total = 0;
    EACH_BIT(a, allowed) best = made->scores[a] > best ? made->scores[a] : best;
    for (int a = 0; a < reach; a++) made->chances[a] = exponential(made->scores[a] - best);
    EACH_BIT(a, allowed) total += made->chances[a];
    for (int a = 0; a < reach; a++) made->chances[a] /= total;
    float left = random_fraction(rng);
    EACH_BIT(a, allowed) {
        made->drawn = left >= 0 ? a : made->drawn;
        left -= made->chances[a];
    }
    return made->drawn;
}

/* ---- Learning ---- */

float learner_learn(learner *net, const decision *made, float outcome) {
    const learner_settings *settings = &net->settings;
    float advantage = outcome - made->value;
    float mean_score = 0;
    float bonus = settings->last_entropy_bonus +
                  (settings->first_entropy_bonus - settings->last_entropy_bonus) * net->left;
    units back = {0};
    backpropagate_row(&net->outputs[CRITIC], made->hidden, advantage * settings->critic_weight,
                      back);
    EACH_BIT(a, made->allowed) mean_score += made->chances[a] * made->scores[a];
    EACH_BIT(a, made->allowed) {
        float delta = advantage * ((a == made->drawn) - made->chances[a]) -
                      bonus * made->chances[a] * (made->scores[a] - mean_score);
        backpropagate_row(&net->outputs[made->first_action + a], made->hidden, delta, back);
    }
    /* A crowded board has many rows, which together would take too long a step. */
    enum { USUAL_ROWS = 64 };
    float rate =
        settings->row_rate * net->left * USUAL_ROWS / (float)larger(made->count, USUAL_ROWS);
    EACH_UNIT(u) {
        bool is_stuck = (made->hidden[u] <= 0) |
                        ((made->hidden[u] >= MOST_HIDDEN / PARTS_OF_ONE) & (back[u] > 0));
        back[u] = is_stuck ? 0 : back[u] * rate;
    }
    for (int i = 0; i < made->count; i++) add_units(net->rows[made->rows[i]], back);
    return made->value + settings->lambda * advantage;
}

void learner_end_game(learner *net, float left) {
    net->left = left;
    net->games++;
    if (net->games % GAMES_PER_STEP) return;
    float rate = net->settings.weight_rate * left;
    float limit = MOST_WEIGHT / 2 / weight_scale(net);
    float variance_rate = limited((float)GAMES_PER_STEP / (float)net->games, 0.002f, 1);
    for (int a = 0; a < net->settings.actions; a++)
        take_adam_step(&net->outputs[a], rate, variance_rate, limit);
    take_adam_step(&net->outputs[CRITIC], rate, variance_rate, INFINITY);
    copy_weights_by_unit(net);
    if (!net->settings.row_limit || net->games % GAMES_PER_ROW_LIMIT) return;
    float most = (float)net->settings.row_limit / PARTS_OF_ONE;
    for (int row = 0; row < net->settings.rows; row++)
        EACH_UNIT(u) net->rows[row][u] = limited(net->rows[row][u], -most, most);
}

void learner_write(const learner *net, network_row *rows, action_weights *weights) {
    int most = net->settings.row_limit ? net->settings.row_limit : INT8_MAX;
    int least = net->settings.row_limit ? -most : INT8_MIN;
    for (int row = 0; row < net->settings.rows; row++) {
        int shared = net->shared_rows[row];
        EACH_UNIT(u) {
            float value = net->rows[row][u] + (shared == NO_SHARED_ROW ? 0 : net->rows[shared][u]);
            rows[row][u] = (int8_t)rounded_within(value * PARTS_OF_ONE, least, most);
        }
    }
    /* Adding the same to every action's weight changes no odds, and makes them all positive. */
    for (int a = 0; a < net->settings.actions; a++) {
        EACH_UNIT(u) {
            float weight = net->outputs[a].weights[u] * weight_scale(net) + MOST_WEIGHT / 2;
            weights[a][u][0] = (uint16_t)rounded_within(weight, 0, MOST_WEIGHT);
            weights[a][u][1] = weights[a][u][0];
        }
    }
}

/* ---- Estimates ---- */

static const float TERM_SCALE = 1.0f / 128, ESTIMATE_RATE = 0.004f;

static void list_terms(const player_outlook *outlook, float *terms) {
    EACH_UNIT(u) *terms++ = TERM_SCALE * outlook->hidden.units[u];
    for (int fact = 0; fact < ESTIMATE_FACTS; fact++) *terms++ = TERM_SCALE * outlook->facts[fact];
}

void estimator_learn(estimator *fit, const player_outlook *outlooks, int players, unsigned winners,
                     float left) {
    float odds[GG_MAX_PLAYERS] = {0}, best = -INFINITY, total = 0;
    float terms[GG_MAX_PLAYERS][ESTIMATE_TERMS];
    for (int p = 0; p < players; p++) {
        list_terms(&outlooks[p], terms[p]);
        for (int t = 0; t < ESTIMATE_TERMS; t++) odds[p] += fit->weights[t] * terms[p][t];
        best = odds[p] > best ? odds[p] : best;
    }
    for (int p = 0; p < players; p++) {
        odds[p] = exponential(odds[p] - best);
        total += odds[p];
    }
    if (!winners) winners = (1u << players) - 1;
    for (int p = 0; p < players; p++) {
        float share = (float)(winners >> p & 1) / (float)__builtin_popcount(winners);
        float step = ESTIMATE_RATE * left * (share - odds[p] / total);
        for (int t = 0; t < ESTIMATE_TERMS; t++) fit->weights[t] += step * terms[p][t];
    }
}

void estimator_write(const estimator *fit, estimate_weights weights) {
    for (int t = 0; t < ESTIMATE_TERMS; t++)
        weights[t] = (int16_t)rounded_within(
            fit->weights[t] * TERM_SCALE * LOG2_E * STRENGTH_PER_DOUBLING, INT16_MIN, INT16_MAX);
}
