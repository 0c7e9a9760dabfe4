#include "zbot_deep_learner.h"

#include <string.h>

#include "adam.h"

static const float ROW_RATE = 0.003f, HEAD_RATE = 0.0015f, LEAST_VARIANCE_RATE = 0.005f;
static const float ROW_LIMIT = (float)INT8_MAX / (1 << ROW_BITS), HEAD_LIMIT = 4;

typedef struct {
    adam_row weights[NETWORK_WIDTH][2]; /* for each hidden unit, and player */
    adam_row biases, outputs;
    long steps;
} learnt_head;

struct value_learner {
    adam_row rows[DEEP_ROWS];
    learnt_head heads[DEEP_HEADS];

    /* A context is a sum of many rows that seldom change, so its gradient is gathered first. */
    _Alignas(64) units context_gradients[FRAMES][MOST_SEEN_POINTS];
    uint64_t points; /* of the latest evaluation that it learnt from */

    uint32_t row_steps[DEEP_ROWS];
    bool row_is_used[DEEP_ROWS], head_is_used[DEEP_HEADS];
    zbot_deep_tables *tables;
};

/* ---- Rounding ---- */

static inline int fixed(float value, int bits) { return (int)rintf(value * (float)(1 << bits)); }

static void write_row(value_learner *net, int row) {
    int8_t *restrict rounded = net->tables->rows[row];
    const float *restrict weights = net->rows[row].weights;
    EACH_UNIT(u) rounded[u] = (int8_t)fixed(weights[u], ROW_BITS);
}

static void write_head(value_learner *net, int number) {
    const learnt_head *learnt = &net->heads[number];
    deep_head *head = &net->tables->heads[number];
    EACH_UNIT(hidden) {
        head->biases[hidden] = fixed(learnt->biases.weights[hidden], ROW_BITS + WEIGHT_BITS);
        head->outputs[hidden] = fixed(learnt->outputs.weights[hidden], OUTPUT_BITS);
        for (int player = 0; player < 2; player++) {
            int16_t rounded[NETWORK_WIDTH];
            const float *weights = learnt->weights[hidden][player].weights;
            EACH_UNIT(u) rounded[u] = (int16_t)fixed(weights[u], WEIGHT_BITS);
            for (int u = 0; u < NETWORK_WIDTH; u += 2)
                memcpy(head->weights[(player * NETWORK_WIDTH + u) / 2][hidden], &rounded[u],
                       2 * sizeof *rounded);
        }
    }
}

static void randomise(adam_row *row, float low, float high, generator *rng) {
    EACH_UNIT(u) row->weights[u] = low + (high - low) * random_fraction(rng);
}

value_learner *value_learner_new(zbot_deep_tables *tables, generator *rng) {
    value_learner *net = zeroed_memory(sizeof *net);
    net->tables = tables;
    /* Rows that are seldom used stay near their start, so most begin at 0. */
    for (int row = TIME_ROWS; row < NEIGHBOUR_ROWS; row++)
        randomise(&net->rows[row], 0, 0.06f, rng);
    for (int row = RULE_ROWS; row < DEEP_ROWS; row++) randomise(&net->rows[row], 0.2f, 0.4f, rng);
    for (int row = 0; row < DEEP_ROWS; row++) write_row(net, row);

    /* Heads that begin alike ask the same of the units that they share. */
    learnt_head *first = net->heads;
    EACH_UNIT(hidden)
        for (int player = 0; player < 2; player++)
            randomise(&first->weights[hidden][player], -0.2f, 0.2f, rng);
    randomise(&first->biases, 0.3f, 0.6f, rng);
    randomise(&first->outputs, -0.3f, 0.3f, rng);
    for (int head = 0; head < DEEP_HEADS; head++) {
        net->heads[head] = *first;
        write_head(net, head);
    }
    return net;
}

/* ---- Gradients ---- */

static inline void add_to_gradient(value_learner *net, int row, const float *delta) {
    add_units(net->rows[row].gradient, delta);
    net->row_is_used[row] = true;
}

/* Writes the gradient of each player's units. */
static void backpropagate_head(value_learner *net, const deep_trace *trace, int players,
                               float error, units *back) {
    learnt_head *head = &net->heads[trace->head];
    net->head_is_used[trace->head] = true;
    units inputs[2];
    for (int p = 0; p < players; p++)
        EACH_UNIT(u) inputs[p][u] = (float)trace->units[p][u] / (1 << ROW_BITS);
    uint32_t active = 0;
    EACH_UNIT(hidden) {
        head->outputs.gradient[hidden] += error * (float)trace->hidden[hidden] / (1 << HIDDEN_BITS);
        active |= (uint32_t)(trace->hidden[hidden] > 0) << hidden;
    }
    for (int p = 0; p < players; p++) {
        units sum = {0};
        EACH_BIT(hidden, active)
            backpropagate_row(&head->weights[hidden][p], inputs[p],
                              error * head->outputs.weights[hidden], sum);
        EACH_UNIT(u) {
            int level = trace->units[p][u];
            back[p][u] = (level == 0) | ((level == MOST_UNIT) & (sum[u] > 0)) ? 0 : sum[u];
        }
    }
    EACH_BIT(hidden, active) head->biases.gradient[hidden] += error * head->outputs.weights[hidden];
}

static inline void keep_active(const float *all, uint32_t active, float *kept) {
    typedef uint32_t bits __attribute__((vector_size(sizeof(group))));
    const bits PLACES = {1,   2,   4,    8,    16,   32,   64,    128,
                         256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    for (int u = 0; u < NETWORK_WIDTH; u += GROUP)
        *(group *)(kept + u) =
            (group)((bits) * (const group *)(all + u) & (bits)((PLACES & active >> u) != 0));
}

/* In the evaluations so far these points were walls, and from here on they are points. */
static void restore_points(value_learner *net, const deep_sight *sight, uint64_t points) {
    EACH_BIT(restored, net->points ? points & ~net->points : 0)
        for (int frame = 0; frame < FRAMES; frame++)
            EACH_BIT(point, sight->near[restored] & net->points) {
                const float *gradient = net->context_gradients[frame][point];
                int code = sight->codes[frame][restored] - sight->codes[frame][point];
                units opposite;
                EACH_UNIT(u) opposite[u] = -gradient[u];
                add_to_gradient(net, neighbour_point_row(code), opposite);
                if (sight->beside[restored] >> point & 1)
                    add_to_gradient(net, neighbour_wall_row(sight, code), gradient);
            }
    net->points = points;
}

void value_learner_learn(value_learner *net, const deep_sight *sight, const deep_trace *trace,
                         float error) {
    restore_points(net, sight, trace->points);
    int players = trace->head == CROWD_HEAD ? 1 : 2;
    units back[2];
    backpropagate_head(net, trace, players, error, back);
    for (int p = 0; p < players; p++) {
        const player_trace *seen = &trace->players[p];
        for (int i = 0; i < seen->row_count; i++) add_to_gradient(net, seen->rows[i], back[p]);
        EACH_BIT(point, trace->points) {
            units delta;
            keep_active(back[p], seen->active[point], delta);
            add_to_gradient(net, seen->point_rows[point][0], delta);
            add_to_gradient(net, seen->point_rows[point][1], delta);
            add_units(net->context_gradients[seen->frame][point], delta);
        }
    }
}

void value_learner_end_race(value_learner *net, const deep_sight *sight) {
    restore_points(net, sight, sight->points);
    for (int frame = 0; frame < FRAMES; frame++)
        EACH_BIT(point, sight->points) {
            float *gradient = net->context_gradients[frame][point];
            uint16_t rows[MOST_CONTEXT_ROWS];
            for (int i = gg_deep_context_rows(sight, frame, point, rows); i--;)
                add_to_gradient(net, rows[i], gradient);
            memset(gradient, 0, sizeof(units));
        }
    net->points = 0;
}

/* ---- Steps ---- */

static float variance_rate_at(long step) {
    return limited(1 / (float)step, LEAST_VARIANCE_RATE, 1);
}

static void step_head(value_learner *net, int number, float rate) {
    learnt_head *head = &net->heads[number];
    head->steps++;
    float variance_rate = variance_rate_at(head->steps);
    EACH_UNIT(hidden)
        for (int player = 0; player < 2; player++)
            take_adam_step(&head->weights[hidden][player], rate, variance_rate, HEAD_LIMIT);
    take_adam_step(&head->biases, rate, variance_rate, HEAD_LIMIT);
    take_adam_step(&head->outputs, rate, variance_rate, HEAD_LIMIT);
    write_head(net, number);
}

void value_learner_step(value_learner *net, float rate) {
    enum { ROWS_AHEAD = 4 };
    static uint16_t used[DEEP_ROWS + ROWS_AHEAD];
    int count = 0;
    for (int row = 0; row < DEEP_ROWS; row++) {
        used[count] = (uint16_t)row;
        count += net->row_is_used[row];
    }
    for (int i = 0; i < count; i++) {
        for (size_t byte = 0; byte < sizeof(adam_row); byte += GG_CACHE_LINE)
            __builtin_prefetch((char *)&net->rows[used[i + ROWS_AHEAD]] + byte);
        int row = used[i];
        net->row_steps[row]++;
        take_adam_step(&net->rows[row], rate * ROW_RATE, variance_rate_at(net->row_steps[row]),
                       ROW_LIMIT);
        write_row(net, row);
    }
    for (int head = 0; head < DEEP_HEADS; head++)
        if (net->head_is_used[head]) step_head(net, head, rate * HEAD_RATE);
    memset(net->row_is_used, 0, sizeof net->row_is_used);
    memset(net->head_is_used, 0, sizeof net->head_is_used);
}
