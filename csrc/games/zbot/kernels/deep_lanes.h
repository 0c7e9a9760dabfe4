/* Evaluates the network of bots/deep.h, with a unit in each lane. Sums wrap round, alike
 * on every kernel. */
#ifndef GG_GAMES_ZBOT_KERNELS_DEEP_LANES_H
#define GG_GAMES_ZBOT_KERNELS_DEEP_LANES_H

#include "games/zbot/bots/deep_race.h"
#include "simd/simd.h"

#define EACH_PART(part) GG_UNROLL for (int part = 0; part < NETWORK_WIDTH / WORD_LANES; part++)

typedef words stored_words __attribute__((may_alias));
typedef longs stored_longs __attribute__((may_alias));

typedef struct {
    words parts[NETWORK_WIDTH / WORD_LANES];
} unit_sums;

/* What the trainer needs to know of an evaluation. Elsewhere it is NULL, and costs nothing. */
typedef struct {
    int frame, row_count;
    uint16_t rows[5 + 64];                    /* those that are added to the units directly */
    uint16_t point_rows[MOST_SEEN_POINTS][2]; /* those of each point but its context */
    uint32_t active[MOST_SEEN_POINTS];        /* bit u: the point's sum for unit u is above 0 */
} player_trace;

typedef struct {
    _Alignas(GG_CACHE_LINE) int16_t units[2][NETWORK_WIDTH];
    int32_t hidden[NETWORK_WIDTH];
    player_trace players[2];
    uint64_t points; /* 0 if nothing was evaluated */
    int head, value;
} deep_trace;

GG_INLINE void add_row(unit_sums *sums, const deep_sight *sight, int row, player_trace *trace) {
    EACH_PART(i) sums->parts[i] += w_widen(sight->tables->rows[row] + i * WORD_LANES);
    if (trace) trace->rows[trace->row_count++] = (uint16_t)row;
}

/* ---- Contexts ---- */

GG_INLINE void shift_context(deep_sight *sight, int frame, int point, int row, bool adds) {
    stored_words *context = (stored_words *)sight->contexts[frame][point];
    EACH_PART(i) {
        words values = w_widen(sight->tables->rows[row] + i * WORD_LANES);
        context[i] += adds ? values : -values;
    }
}

GG_OUT_OF_LINE void make_contexts(deep_sight *sight, int frame) {
    EACH_BIT(point, sight->points) {
        uint16_t rows[MOST_CONTEXT_ROWS];
        unit_sums sums = {0};
        for (int i = gg_deep_context_rows(sight, frame, point, rows); i--;)
            add_row(&sums, sight, rows[i], NULL);
        __builtin_memcpy(sight->contexts[frame][point], &sums, sizeof sums);
    }
    sight->frames_with_contexts |= 1u << frame;
    sight->points_in_contexts[frame] = sight->points;
}

GG_INLINE void turn_neighbour(deep_sight *sight, int frame, int changed, bool into_wall) {
    const int16_t *codes = sight->codes[frame];
    int code = codes[changed];
    EACH_BIT(point, sight->near[changed])
        shift_context(sight, frame, point, neighbour_point_row(code - codes[point]), !into_wall);
    EACH_BIT(point, sight->beside[changed])
        shift_context(sight, frame, point, neighbour_wall_row(sight, code - codes[point]),
                      into_wall);
}

GG_OUT_OF_LINE void change_contexts(deep_sight *sight, int frame, uint64_t points) {
    uint64_t before = sight->points_in_contexts[frame];
    EACH_BIT(taken, before & ~points) turn_neighbour(sight, frame, taken, true);
    EACH_BIT(restored, points & ~before) turn_neighbour(sight, frame, restored, false);
    sight->points_in_contexts[frame] = points;
}

GG_INLINE void update_contexts(deep_sight *sight, int frame, uint64_t points) {
    if (GG_RARELY(!(sight->frames_with_contexts >> frame & 1))) make_contexts(sight, frame);
    if (sight->points_in_contexts[frame] != points) change_contexts(sight, frame, points);
}

/* ---- One player's units ---- */

/* How a bot sees the points. */
typedef struct {
    int frame, origin; /* a point's row is `origin` and the point's code */
    int delay;
    const uint8_t *detours;
} viewpoint;

GG_INLINE viewpoint viewpoint_of(const deep_sight *sight, motion bot, bool stunned) {
    int frame = frame_of(bot);
    int origin = framed_velocity(bot) * OFFSETS + OFFSETS / 2 - offset_code(frame, bot.x, bot.y);
    return (viewpoint){frame, origin, TIME_PER_MOVE * stunned,
                       sight->detours[square_at(bot.x, bot.y) & sight->detour_mask]};
}

GG_INLINE int row_of_point(const deep_sight *sight, const viewpoint *from, int point) {
    return from->origin + sight->codes[from->frame][point];
}

GG_INLINE int time_to_point(const deep_sight *sight, const viewpoint *from, int point) {
    int time = sight->tables->times[row_of_point(sight, from, point)];
    return smaller(time + from->delay + from->detours[point], TIMES - 1);
}

/* Rotates the six bits of a place in a window. By 3, that swaps its row and its column. */
GG_INLINE int rotate_place(int place, int bits) { return place * (1 << 6 | 1) >> bits & 63; }

/* The rows of the edges and walls round a bot. */
GG_INLINE unit_sums surroundings(const deep_sight *sight, motion bot, player_trace *trace) {
    const gg_zbot *game = &sight->game;
    int frame = frame_of(bot), velocity = framed_velocity(bot);
    int edge_rows = EDGE_ROWS + velocity * 2 * 256;
    unit_sums sums = {0};
    if (trace) trace->row_count = 0;
    add_row(&sums, sight, edge_rows + edges_ahead(game, frame, bot.x, bot.y), trace);
    add_row(&sums, sight, edge_rows + 256 + edges_behind(game, frame, bot.x, bot.y), trace);

    uint64_t on_board = sight->board_columns[bot.x + MARGIN - place_in_window(bot.vx)] &
                        sight->board_rows[bot.y + MARGIN - place_in_window(bot.vy)];
    int wall_rows = WALL_ROWS + (game->corners * FRAMED_VELOCITIES + velocity) * 64;
    int mirror = (frame & FRAME_MIRROR_X ? 7 : 0) | (frame & FRAME_MIRROR_Y ? 7 * 8 : 0);
    int swap = frame & FRAME_SWAP ? 3 : 0;
    EACH_BIT(bit, on_board & ~window(&sight->board->open, bot))
        add_row(&sums, sight, wall_rows + rotate_place(bit ^ mirror, swap), trace);
    return sums;
}

/* `stuns` has a bit for the mover, and one for a sole rival. */
GG_INLINE void add_status(unit_sums *sums, const deep_sight *sight, int role, int points, int stuns,
                          player_trace *trace) {
    add_row(sums, sight, COUNT_ROWS + role * (MOST_SEEN_POINTS + 1) + points, trace);
    add_row(sums, sight, STUN_ROWS + role * 4 + stuns, trace);
    add_row(sums, sight, RULE_ROWS + sight->game.players * 2 + sight->game.corners, trace);
}

GG_INLINE void add_point(unit_sums *sums, const deep_sight *sight, const viewpoint *from, int point,
                         int time_row, player_trace *trace) {
    const stored_words *context = (const stored_words *)sight->contexts[from->frame][point];
    int point_row = POINT_ROWS + row_of_point(sight, from, point);
    unit_sums own = {0};
    add_row(&own, sight, point_row, NULL);
    add_row(&own, sight, time_row, NULL);
    uint64_t active = 0;
    EACH_PART(i) {
        words sum = own.parts[i] + context[i];
        sums->parts[i] += w_max(sum, w_all(0));
        if (trace) active |= w_bits(w_less(w_all(0), sum)) << i * WORD_LANES;
    }
    if (!trace) return;
    trace->frame = from->frame;
    trace->point_rows[point][0] = (uint16_t)point_row;
    trace->point_rows[point][1] = (uint16_t)time_row;
    trace->active[point] = (uint32_t)active;
}

GG_INLINE int row_of_times(int role, int own, int rivals) {
    return TIME_ROWS + (role * TIMES + rivals) * TIMES + own;
}

GG_INLINE void store_units(int16_t *units, const unit_sums *sums) {
    EACH_PART(i) ((stored_words *)units)[i] = w_clamp(sums->parts[i], 0, MOST_UNIT);
}

/* ---- The value ---- */

GG_INLINE int head_value(const deep_head *head, const int16_t *units, int inputs,
                         deep_trace *trace) {
    enum { VECTORS = NETWORK_WIDTH / LONG_LANES };
    union {
        longs vectors[VECTORS];
        int32_t values[NETWORK_WIDTH];
    } hidden;
    longs sums[VECTORS];
    GG_UNROLL for (int i = 0; i < VECTORS; i++) sums[i] = ((const stored_longs *)head->biases)[i];
    _Pragma("GCC unroll 8") for (int pair = 0; pair < inputs / 2; pair++) {
        uint32_t both;
        __builtin_memcpy(&both, units + 2 * pair, sizeof both);
        const stored_words *weights = (const stored_words *)head->weights[pair];
        GG_UNROLL for (int i = 0; i < VECTORS; i++) {
            sums[i] += l_dot_pairs((words)((longs){0} + both), weights[i]);
        }
    }
    GG_UNROLL for (int i = 0; i < VECTORS; i++) hidden.vectors[i] = sums[i];
    uint32_t total = 0;
    GG_ROLLED for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        int32_t level = larger(hidden.values[unit], 0) >> (ROW_BITS + WEIGHT_BITS - HIDDEN_BITS);
        total += (uint32_t)level * (uint32_t)head->outputs[unit];
        if (trace) trace->hidden[unit] = level;
    }
    return (int32_t)total >> (HIDDEN_BITS + OUTPUT_BITS - VALUE_BITS);
}

/* What the mover's steers have in common. */
typedef struct {
    uint8_t times[MOST_SEEN_POINTS]; /* of the first rival to each point */
    motion bot;                      /* this and the rest are of a sole rival */
    viewpoint view;
    unit_sums surroundings;
} rival_outlook;

GG_INLINE void look_at_rivals(const deep_sight *sight, const deep_race *race,
                              rival_outlook *rivals) {
    __builtin_memset(rivals->times, TIMES, sizeof rivals->times);
    int player = zbot_next_player(&sight->game, race->turn);
    do {
        motion bot = motion_of(race->racers[player]);
        viewpoint view = viewpoint_of(sight, bot, race->stunned >> player & 1);
        EACH_BIT(point, race->points)
            rivals->times[point] =
                (uint8_t)smaller(rivals->times[point], time_to_point(sight, &view, point));
        rivals->bot = bot;
        rivals->view = view;
        player = zbot_next_player(&sight->game, player);
    } while (player != race->turn);
    rivals->surroundings = surroundings(sight, rivals->bot, NULL);
}

/* The value after a move that leaves `points`, once the board has its walls. */
GG_INLINE int value_after(deep_sight *sight, const rival_outlook *rivals, const deep_move *move,
                          uint64_t points, bool is_duel, deep_trace *trace) {
    player_trace *own_trace = trace ? &trace->players[0] : NULL;
    player_trace *rival_trace = trace ? &trace->players[1] : NULL;
    int count = __builtin_popcountll(points);
    int role = is_duel ? ROLE_MOVER : ROLE_IN_CROWD;
    int stuns = move->crashed + 2 * (is_duel && rivals->view.delay);
    viewpoint view = viewpoint_of(sight, move->rest, move->crashed);
    viewpoint rival_view = rivals->view;

    update_contexts(sight, view.frame, points);
    if (is_duel) update_contexts(sight, rival_view.frame, points);
    unit_sums own = surroundings(sight, move->rest, own_trace);
    unit_sums rival = rivals->surroundings;
    add_status(&own, sight, role, count, stuns, own_trace);
    if (is_duel && (move->taken || trace)) rival = surroundings(sight, rivals->bot, rival_trace);
    if (is_duel) add_status(&rival, sight, ROLE_RIVAL, count, stuns, rival_trace);
    EACH_BIT(point, points) {
        int time = time_to_point(sight, &view, point);
        int rival_time = rivals->times[point];
        add_point(&own, sight, &view, point, row_of_times(role, time, rival_time), own_trace);
        if (is_duel)
            add_point(&rival, sight, &rival_view, point, row_of_times(ROLE_RIVAL, rival_time, time),
                      rival_trace);
    }

    _Alignas(GG_CACHE_LINE) int16_t units[2 * NETWORK_WIDTH];
    store_units(units, &own);
    store_units(units + NETWORK_WIDTH, &rival);
    int head = deep_head_for(sight->game.players, count);
    int value =
        head_value(&sight->tables->heads[head], units, (1 + is_duel) * NETWORK_WIDTH, trace);
    if (trace) {
        __builtin_memcpy(trace->units, units, sizeof units);
        trace->points = points;
        trace->head = head;
        trace->value = value;
    }
    /* No estimate is as good as having taken every point. */
    return clamped(value, is_duel ? 1 - DEEP_POINT * count : 0, DEEP_POINT * count - 1);
}

/* A move's points, and the value afterwards. */
GG_INLINE int appraise_move(deep_sight *sight, const deep_race *race, const rival_outlook *rivals,
                            const deep_move *move, bool is_duel, deep_trace *trace) {
    uint64_t points = race->points & ~deep_points_taken(sight, move);
    if (deep_is_over(sight, points, move->taken ? 0 : race->idle + 1)) return deep_gain(move);
    deep_flip_walls(sight, move);
    int value = value_after(sight, rivals, move, points, is_duel, trace);
    deep_flip_walls(sight, move);
    return deep_gain(move) + value;
}

GG_INLINE int appraise_steers(deep_sight *sight, const deep_race *race, bool is_duel,
                              int16_t *values) {
    rival_outlook rivals;
    look_at_rivals(sight, race, &rivals);
    deep_move crashes[GG_ZBOT_STEERS];
    int count = 0, crash_count = 0;
    GG_ROLLED for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        deep_move move;
        bool is_new = deep_plan(sight, race, steer, &move);
        if (move.crashed) {
            for (int i = 0; i < crash_count; i++) is_new &= !deep_moves_agree(&crashes[i], &move);
            if (is_new) crashes[crash_count++] = move;
        }
        values[steer] =
            is_new ? (int16_t)appraise_move(sight, race, &rivals, &move, is_duel, NULL) : NO_VALUE;
        count += is_new;
    }
    return count;
}

/* A deep_appraiser. */
GG_INLINE int appraise(deep_sight *sight, const deep_race *race, int16_t *values) {
    return sight->game.players == 2 ? appraise_steers(sight, race, true, values)
                                    : appraise_steers(sight, race, false, values);
}

#endif
