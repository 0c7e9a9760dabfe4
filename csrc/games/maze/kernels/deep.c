/* The deep bot's network, for one position. Its sums are exact, so every kernel gives the same. */
#include "games/maze/bots/deep.h"

#include "simd/simd.h"

enum {
    FIRST_VECTORS = MAZE_FIRST_UNITS / WORD_LANES,
    FED_VECTORS = SIDES * MAZE_SECOND_UNITS / LONG_LANES
};

typedef union {
    words vectors[MAZE_UNITS / WORD_LANES];
    uint32_t pairs[MAZE_UNITS / 2];
    int16_t units[MAZE_UNITS];
} layers;

/* What a first layer adds to the second layers. */
typedef union {
    longs vectors[FED_VECTORS];
    int32_t sums[SIDES][MAZE_SECOND_UNITS];
} feed;

GG_INLINE void add_rows(const maze_deep_tables *tables, const uint16_t *rows, int count,
                        words *sums) {
    for (int i = 0; i < count; i++) {
        GG_UNROLL for (int v = 0; v < FIRST_VECTORS; v++) {
            sums[v] += w_widen(tables->rows[rows[i]] + WORD_LANES * v);
        }
    }
}

GG_INLINE void find_first_layer(const maze_deep_tables *tables, const maze_deep_view *seen,
                                layers *own) {
    words sums[FIRST_VECTORS] = {0};
    add_rows(tables, seen->view.rows, seen->view.count, sums);
    add_rows(tables, seen->race_rows, seen->race_count, sums);
    GG_UNROLL for (int v = 0; v < FIRST_VECTORS; v++) {
        own->vectors[v] = w_clamp(sums[v], 0, MAZE_MOST_UNIT);
    }
}

GG_INLINE void find_feed(const maze_stage_weights *weights, const layers *own, feed *fed) {
    longs sums[FED_VECTORS] = {0};
    GG_ROLLED for (int pair = 0; pair < MAZE_FIRST_UNITS / 2; pair++) {
        words inputs = (words)((longs){0} + own->pairs[pair]);
        const int8_t *row = (const int8_t *)weights->second[pair];
        GG_UNROLL for (int v = 0; v < FED_VECTORS; v++) {
            sums[v] += l_dot_pairs(inputs, w_widen(row + WORD_LANES * v));
        }
    }
    GG_UNROLL for (int v = 0; v < FED_VECTORS; v++) fed->vectors[v] = sums[v];
}

GG_INLINE int32_t total_of(longs parts) {
    uint32_t total = 0;
    for (int lane = 0; lane < LONG_LANES; lane++) total += parts[lane];
    return (int32_t)total;
}

GG_INLINE int32_t strength_of(const maze_stage_weights *weights, const layers *own) {
    longs sums = {0};
    GG_UNROLL for (int v = 0; v < MAZE_UNITS / WORD_LANES; v++) {
        words row;
        __builtin_memcpy(&row, weights->strength + WORD_LANES * v, sizeof row);
        sums += l_dot_pairs(own->vectors[v], row);
    }
    return total_of(sums);
}

GG_INLINE int32_t score_of(const int8_t *weights, const layers *own) {
    longs sums = {0};
    GG_UNROLL for (int v = 0; v < MAZE_UNITS / WORD_LANES; v++) {
        sums += l_dot_pairs(own->vectors[v], w_widen(weights + WORD_LANES * v));
    }
    return total_of(sums);
}

static void score_clicks(const maze_deep_tables *tables, const gg_maze *game,
                         const maze_deep_view *seen, const layers *all,
                         int32_t (*scores)[GG_MAZE_CLICKS]) {
    for (int click = 0; click < GG_MAZE_CLICKS; click++) {
        int32_t against_all = 0;
        for (int p = 0; p < game->players; p++) {
            int page = page_of(game, &seen[p].view);
            int turned = turned_click(&seen[p].view, click);
            int32_t against = score_of(tables->clicks[page][FOR_RIVALS][turned], &all[p]);
            scores[p][click] =
                score_of(tables->clicks[page][FOR_ITSELF][turned], &all[p]) - against;
            against_all += against;
        }
        for (int p = 0; p < game->players; p++) scores[p][click] += against_all;
    }
}

void PER_KERNEL(gg_maze_network)(const maze_deep_tables *tables, const gg_maze *game,
                                 const int *estimates, int32_t *strengths,
                                 int32_t (*scores)[GG_MAZE_CLICKS]) {
    const maze_stage_weights *weights = &tables->stages[maze_deep_stage(game)];
    maze_deep_view seen[GG_MAZE_MAX_PLAYERS];
    layers all[GG_MAZE_MAX_PLAYERS];
    feed feeds[GG_MAZE_MAX_PLAYERS];
    int32_t from_all[MAZE_SECOND_UNITS] = {0};
    for (int p = 0; p < game->players; p++) maze_read_deep_view(game, p, estimates, 0, &seen[p]);
    for (int p = 0; p < game->players; p++) find_first_layer(tables, &seen[p], &all[p]);
    for (int p = 0; p < game->players; p++) {
        find_feed(weights, &all[p], &feeds[p]);
        GG_ROLLED for (int u = 0; u < MAZE_SECOND_UNITS; u++) {
            from_all[u] += feeds[p].sums[FOR_RIVALS][u];
        }
    }
    for (int p = 0; p < game->players; p++) {
        GG_ROLLED for (int u = 0; u < MAZE_SECOND_UNITS; u++) {
            int32_t sum = feeds[p].sums[FOR_ITSELF][u] + from_all[u] - feeds[p].sums[FOR_RIVALS][u];
            all[p].units[MAZE_FIRST_UNITS + u] =
                (int16_t)clamped(sum / MAZE_WEIGHT_SCALE, 0, MAZE_MOST_UNIT);
        }
        strengths[p] = strength_of(weights, &all[p]);
    }
    if (scores) score_clicks(tables, game, seen, all, scores);
}
