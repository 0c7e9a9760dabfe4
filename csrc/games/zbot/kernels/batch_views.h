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
    bool in_place = !job->scales && players * width * height >= BYTE_LANES;
    _Alignas(bytes) uint8_t scratch[(FIRST_BOT + GG_MAX_PLAYERS) * 256];
    for (size_t game = first; game < stop; game++) {
        draw_planes(in_place ? OUTPUT(uint8_t, job, game, size) : scratch,
                    block_of(job->batch, game), game % LANES, observer_of(job, game), players,
                    width, height);
        if (!in_place) write_planes(job, game, FIRST_BOT + players, width * height, scratch);
    }
}

/* ---- Version 2 ---- */

/* The rows of each lane's board, shifted so that its observer is in the middle column. Rows past
 * the board stand before and after them, so a view is VIEW_SIDE rows from the observer's y on. */
typedef struct {
    words points[16 + VIEW_SIDE], blocks[16 + VIEW_SIDE];
    words lowest_points, highest_points; /* the view's first and last rows, with all beyond them */
} shifted_rows;

GG_INLINE void shift_rows(shifted_rows *restrict rows, const zbot_lanes *lanes, words squares) {
    enum { ROW = (1 << VIEW_SIDE) - 1, LAST = 1 << (VIEW_SIDE - 1) };
    words x = racer_x(squares);
    words y = racer_y(squares);
    word_mask goes_up = w_less(x, w_all(VIEW_REACH + 1));
    words factor = w_one_hot((VIEW_REACH - x) & 15); /* the top half of a product is a shift down */
    words before = w_one_hot(w_max(x - VIEW_REACH, w_all(0))) - 1;
    words after = w_keep(w_less(x, w_all(16 - VIEW_REACH)), -w_one_hot((x + VIEW_REACH) & 15));
    rows->highest_points = w_all(0);
    rows->lowest_points = w_all(0);
    for (int r = 0; r < 16 + VIEW_SIDE; r++) {
        rows->points[r] = w_all(0);
        rows->blocks[r] = w_all(ROW);
    }
    for (int r = 0; r < 16; r++) {
        words open = lanes->open[r], points = lanes->points[r];
        words seen = (w_select(goes_up, points * factor, w_mulhi(points, factor)) & ROW) |
                     w_keep(w_shares(points, before), w_all(1)) |
                     w_keep(w_shares(points, after), w_all(LAST));
        rows->points[VIEW_REACH + r] = seen;
        rows->blocks[VIEW_REACH + r] =
            ~w_select(goes_up, open * factor, w_mulhi(open, factor)) & ROW;
        rows->lowest_points |= w_keep(w_less(w_all(r + VIEW_REACH - 1), y), seen);
        rows->highest_points |= w_keep(w_less(y, w_all(r - VIEW_REACH + 1)), seen);
    }
}

/* It spills over the next plane, as draw_rows does. */
GG_INLINE void draw_view_rows(uint8_t *plane, const words *rows, const words *first,
                              const words *last, size_t lane) {
    enum { ROWS = BYTE_LANES / 16 };
    GG_UNROLL for (int y = 0; y < VIEW_SIDE; y += ROWS) {
        uint64_t bits = 0;
        GG_UNROLL for (int r = y; r < y + ROWS; r++) {
            if (r >= VIEW_SIDE) break;
            const words *row = r == 0 ? first : r == VIEW_SIDE - 1 ? last : rows + r;
            bits |= (uint64_t)W_LANE(*row, lane) << (r - y) * VIEW_SIDE;
        }
        b_store(plane + y * VIEW_SIDE, b_from_bits(bits), BYTE_LANES);
    }
}

/* Where one player is marked in each lane's planes, and with what. */
typedef struct {
    words cell, coasting_cell, wait, lead;
} racer_marks;

GG_INLINE words view_cells(words dx, words dy) {
    return VIEW_AREA / 2 + VIEW_SIDE * w_clamp(dy, -VIEW_REACH, VIEW_REACH) +
           w_clamp(dx, -VIEW_REACH, VIEW_REACH);
}

GG_INLINE racer_marks marks_of(const zbot_lanes *lanes, int players, int p, words observers,
                               words squares) {
    words racer = lanes->racers[p];
    words best_other = {0};
    words place = (uint16_t)p - lanes->turn;
    words dx = racer_x(racer) - racer_x(squares);
    words dy = racer_y(racer) - racer_y(squares);
    for (int other = 0; other < players; other++)
        if (other != p) best_other = w_max(best_other, lanes->scores[other]);
    place += w_keep(w_negative(place), w_all(players));
    words coasting = w_select(w_is(observers, p), w_all(OWN_COASTING * VIEW_AREA),
                              w_all(OTHERS_COASTING * VIEW_AREA));
    return (racer_marks){
        view_cells(dx, dy), coasting + view_cells(dx + racer_vx(racer), dy + racer_vy(racer)),
        1 + place + w_keep(w_shares(lanes->stuns, w_one_hot(place)), w_all(players)),
        1 + MOST_SEEN_LEAD +
            w_clamp(lanes->scores[p] - best_other, -MOST_SEEN_LEAD, MOST_SEEN_LEAD)};
}

GG_INLINE void observe_centred_span(batch_job *job, span here, int players) {
    enum { SIZE = VIEW_PLANES * VIEW_AREA, MARKED = SIZE - OWN_COASTING * VIEW_AREA };
    words observers = job->input        ? w_load_bytes(job->input + here.first, here.count)
                      : job->choice < 0 ? here.lanes->turn
                                        : w_all(job->choice);
    words squares = zbot_by_seat(here.lanes->racers, players, observers);
    shifted_rows rows;
    shift_rows(&rows, here.lanes, squares);
    racer_marks marks[GG_MAX_PLAYERS];
    for (int p = 0; p < players; p++)
        marks[p] = marks_of(here.lanes, players, p, observers, squares);
    uint8_t scratch[SIZE];
    for (size_t lane = 0; lane < here.count; lane++) {
        uint8_t *planes = job->scales ? scratch : OUTPUT(uint8_t, job, here.first + lane, SIZE);
        uint8_t *marked = planes + SIZE - MARKED;
        int y = W_LANE(squares, lane) >> 4 & 15;
        const words *blocks = rows.blocks + y;
        draw_view_rows(planes, rows.points + y, &rows.lowest_points, &rows.highest_points, lane);
        draw_view_rows(planes + VIEW_AREA, blocks, blocks, blocks + VIEW_SIDE - 1, lane);
        /* Stores are quickest if they are aligned, and the last must not spill. */
        fill(marked, 0, BYTE_LANES);
        fill(marked + padding_after(marked, BYTE_LANES), 0,
             MARKED / BYTE_LANES * BYTE_LANES - BYTE_LANES);
        fill(planes + SIZE - 2 * BYTE_LANES, 0, 2 * BYTE_LANES);
        for (int p = 0; p < players; p++) {
            uint8_t *cell = planes + W_LANE(marks[p].cell, lane);
            planes[W_LANE(marks[p].coasting_cell, lane)] = 1;
            raise_cell(cell + WAITS * VIEW_AREA, W_LANE(marks[p].wait, lane));
            raise_cell(cell + LEADS * VIEW_AREA, W_LANE(marks[p].lead, lane));
        }
        if (job->scales) write_planes(job, here.first + lane, VIEW_PLANES, VIEW_AREA, scratch);
    }
}

static void observe(batch_job *job, size_t first, size_t stop) {
    const gg_zbot *options = &job->batch->new_game.zbot;
    if (job->version == 2 && options->players == 2)
        EACH_SPAN(here, job, first, stop) observe_centred_span(job, here, 2);
    else if (job->version == 2)
        EACH_SPAN(here, job, first, stop) observe_centred_span(job, here, options->players);
    else if (options->players == 2 && options->width == 16 && options->height == 16)
        observe_games(job, first, stop, 2, 16, 16);
    else
        observe_games(job, first, stop, options->players, options->width, options->height);
}
