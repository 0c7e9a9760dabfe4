/* The state of a Z-Bot batch as arrays and as planes. Part of batch.c. */

GG_INLINE void read_racers(batch_job *job, span here, int players, int field) {
    for (size_t lane = 0; lane < here.count; lane++)
        for (int p = 0; p < players; p++) {
            gg_racer racer = zbot_lane_racer(here.lanes, p, lane);
            size_t at = (here.first + lane) * players + p;
            if (field == GG_FIELD_SCORES) {
                *OUTPUT(int16_t, job, at, 1) = (int16_t)racer.score;
                continue;
            }
            int8_t *pair = OUTPUT(int8_t, job, at, 2);
            pair[0] = field == GG_FIELD_POSITIONS ? (int8_t)square_x(racer.square) : racer.vx;
            pair[1] = field == GG_FIELD_POSITIONS ? (int8_t)square_y(racer.square) : racer.vy;
        }
}

static void read_lane(batch_job *job, const zbot_lanes *lanes, size_t lane, size_t game) {
    const gg_zbot *options = &job->batch->new_game.zbot;
    int players = options->players;
    gg_bitboard squares;
    switch (job->choice) {
    case GG_FIELD_WINNERS:
        write_bits(OUTPUT(uint8_t, job, game, players), zbot_lane_winners(lanes, players, lane),
                   players);
        return;
    case GG_FIELD_STUNNED:
        write_bits(OUTPUT(uint8_t, job, game, players), zbot_lane_stuns(lanes, players, lane),
                   players);
        return;
    case GG_FIELD_IDLE: *OUTPUT(uint16_t, job, game, 1) = W_LANE(lanes->idle, lane); return;
    case GG_FIELD_POINTS: squares = lane_bitboard(lanes->points, lane); break;
    default:
        squares =
            bb_without(bb_board(options->width, options->height), lane_bitboard(lanes->open, lane));
    }
    __builtin_memcpy(OUTPUT(uint16_t, job, game, 16), &squares, sizeof squares);
}

static void read_field(batch_job *job, size_t first, size_t stop) {
    int players = job->batch->players;
    EACH_SPAN(here, job, first, stop) {
        uint8_t *per_game = OUTPUT(uint8_t, job, here.first, 1);
        prefetch_ahead(&here.lanes->flags, sizeof(words));
        word_mask racing = zbot_racing(here.lanes);
        switch (job->choice) {
        case GG_FIELD_OVER: w_store_bytes(per_game, w_keep(~racing, w_all(1)), here.count); break;
        case GG_FIELD_END:
            w_store_bytes(per_game, here.lanes->flags & ZBOT_END_BITS, here.count);
            break;
        case GG_FIELD_TO_MOVE:
            w_store_bytes(per_game, w_select(racing, here.lanes->turn, w_all(-1)), here.count);
            break;
        case GG_FIELD_POSITIONS: read_racers(job, here, players, GG_FIELD_POSITIONS); break;
        case GG_FIELD_VELOCITIES: read_racers(job, here, players, GG_FIELD_VELOCITIES); break;
        case GG_FIELD_SCORES: read_racers(job, here, players, GG_FIELD_SCORES); break;
        default:
            for (size_t lane = 0; lane < here.count; lane++)
                read_lane(job, here.lanes, lane, here.first + lane);
        }
    }
}

/* Planes are written a whole vector at a time, so each spills over the next, and they must be drawn
 * in order. */
GG_INLINE void draw_rows(uint8_t *plane, const words rows[16], uint64_t flip, size_t lane,
                         int width, int height) {
    enum { ROWS = BYTE_LANES / 16 };
    for (int y = 0; y < height; y += ROWS, plane += ROWS * width) {
        uint64_t bits = 0;
        GG_UNROLL for (int r = 0; r < ROWS; r++) {
            bits |= ((W_LANE(rows[y + r], lane) ^ flip) & ((1u << width) - 1)) << r * width;
        }
        b_store(plane, b_from_bits(bits), BYTE_LANES);
    }
}

GG_INLINE void fill(uint8_t *planes, int value, size_t size) {
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i += BYTE_LANES) {
        b_store(planes + i, b_all(value), BYTE_LANES);
        __asm__(""); /* or GCC turns the loop into `rep stos`, which is slow for so little */
    }
}

GG_INLINE void draw_planes(uint8_t *planes, const zbot_lanes *lanes, size_t lane, int observer,
                           int players, int width, int height) {
    size_t area = (size_t)(width * height);
    int turn = W_LANE(lanes->turn, lane), idle = W_LANE(lanes->idle, lane);
    draw_rows(planes + POINTS * area, lanes->points, 0, lane, width, height);
    draw_rows(planes + WALLS * area, lanes->open, 0xffff, lane, width, height);
    fill(planes + VX * area, 0, (IDLE_LOW - VX) * area);
    fill(planes + IDLE_LOW * area, idle & 255, area);
    fill(planes + IDLE_HIGH * area, idle >> 8, area);
    size_t in_vectors = players * area / BYTE_LANES * BYTE_LANES; /* the last must not spill */
    fill(planes + FIRST_BOT * area, 0, in_vectors);
    __builtin_memset(planes + FIRST_BOT * area + in_vectors, 0, players * area - in_vectors);

    unsigned stuns = zbot_lane_stuns(lanes, players, lane);
    if (observer < 0) observer = turn;
    for (int p = 0; p < players; p++) {
        gg_racer racer = zbot_lane_racer(lanes, p, lane);
        racer.stunned = stuns >> p & 1;
        mark_racer(planes, (size_t)width, area, racer, (p == turn) & !zbot_lane_end(lanes, lane),
                   place_from_observer(p, observer, players));
    }
}

GG_INLINE void observe_games(batch_job *job, size_t first, size_t stop, int players, int width,
                             int height) {
    size_t size = (size_t)((FIRST_BOT + players) * width * height);
    /* On a tiny board, a spill could pass the last plane. */
    bool in_place = !job->as_floats && players * width * height >= BYTE_LANES;
    _Alignas(bytes) uint8_t scratch[(FIRST_BOT + GG_MAX_PLAYERS) * 256];
    for (size_t game = first; game < stop; game++) {
        draw_planes(in_place ? OUTPUT(uint8_t, job, game, size) : scratch,
                    block_of(job->batch, game), game % LANES, observer_of(job, game), players,
                    width, height);
        if (!in_place) write_planes(job, game, size, scratch);
    }
}

static void observe(batch_job *job, size_t first, size_t stop) {
    const gg_zbot *options = &job->batch->new_game.zbot;
    if (options->players == 2 && options->width == 16 && options->height == 16)
        observe_games(job, first, stop, 2, 16, 16);
    else
        observe_games(job, first, stop, options->players, options->width, options->height);
}
