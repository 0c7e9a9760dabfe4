/* The state of a Maze batch as arrays and as planes. Part of maze_kernel.c. */

static void read_lane(batch_job *job, const maze_lanes *lanes, size_t lane, size_t game) {
    int players = job->batch->players;
    switch (job->choice) {
    case GG_FIELD_WINNERS:
        write_bits(OUTPUT(uint8_t, job, game, players), maze_lane_winners(lanes, players, lane),
                   players);
        break;
    case GG_FIELD_POSITIONS:
        for (int p = 0; p < players; p++) {
            uint8_t *pair = OUTPUT(uint8_t, job, game *players + p, 2);
            pair[0] = B_LANE(lanes->cube_x[p], lane), pair[1] = B_LANE(lanes->cube_y[p], lane);
        }
        break;
    case GG_FIELD_CLICKED:
        for (int p = 0; p < players; p++)
            OUTPUT(int8_t, job, game, players)[p] = (int8_t)(B_LANE(lanes->clicked[p], lane) - 1);
        break;
    case GG_FIELD_ROUND: *OUTPUT(uint32_t, job, game, 1) = maze_lane_round(lanes, lane); break;
    default: maze_lane_heights(lanes, lane, OUTPUT(uint8_t, job, game, GG_MAZE_SQUARES));
    }
}

static void read_field(batch_job *job, size_t first, size_t stop) {
    EACH_SPAN(here, job, first, stop) {
        uint8_t *per_game = OUTPUT(uint8_t, job, here.first, 1);
        byte_mask over = b_is(here.lanes->phase, GG_PHASE_OVER);
        switch (job->choice) {
        case GG_FIELD_OVER: b_store(per_game, b_keep(over, b_all(1)), here.count); break;
        case GG_FIELD_PUSHING:
            b_store(per_game, b_keep(b_is(here.lanes->phase, GG_PHASE_PUSH), b_all(1)), here.count);
            break;
        case GG_FIELD_END: {
            byte_mask won = maze_on_centre(here.lanes, job->batch->players);
            bytes end = b_select(won, b_all(GG_END_CENTRE), b_all(GG_END_ROUNDS));
            b_store(per_game, b_keep(over, end), here.count);
            break;
        }
        default:
            for (size_t lane = 0; lane < here.count; lane++)
                read_lane(job, here.lanes, lane, here.first + lane);
        }
    }
}

enum { HEIGHTS, PUSH_IS_NEXT, ROUND_LOW, ROUND_HIGH, FIRST_CUBE };
_Static_assert((int)FIRST_CUBE == GG_MAZE_SHARED_PLANES, "callers size their arrays by this");
enum { AREA = GG_MAZE_SQUARES };

GG_INLINE int count_planes(maze_rules rules) { return FIRST_CUBE + (rules.players << rules.guard); }

GG_INLINE void draw_planes(uint8_t *planes, const maze_lanes *lanes, size_t lane, maze_rules rules,
                           int observer, int observers) {
    int players = rules.players;
    for (; observers--; observer++, planes += count_planes(rules) * AREA) {
        maze_lane_heights(lanes, lane, planes + HEIGHTS * AREA);
        __builtin_memset(planes + PUSH_IS_NEXT * AREA, B_LANE(lanes->phase, lane) == GG_PHASE_PUSH,
                         AREA);
        __builtin_memset(planes + ROUND_LOW * AREA, B_LANE(lanes->round[0], lane), AREA);
        __builtin_memset(planes + ROUND_HIGH * AREA, B_LANE(lanes->round[1], lane), AREA);
        for (int p = 0; p < players; p++) {
            uint8_t *plane =
                planes + (FIRST_CUBE + p - observer + (p < observer ? players : 0)) * AREA;
            __builtin_memset(plane, 0, AREA);
            plane[maze_lane_cube(lanes, p, lane)] = 1;
            if (!rules.guard) continue;
            int clicked = B_LANE(lanes->clicked[p], lane);
            __builtin_memset(plane += players * AREA, 0, AREA);
            if (clicked) plane[clicked - 1] = 1;
        }
    }
}

static void observe(batch_job *job, size_t first, size_t stop) {
    maze_rules rules = maze_rules_of(&job->batch->new_game.maze);
    bool for_all = job->choice < 0;
    int observers = for_all ? rules.players : 1;
    size_t size = (size_t)(observers * count_planes(rules) * AREA);
    uint8_t scratch[GG_MAZE_MAX_PLAYERS * (FIRST_CUBE + 2 * GG_MAZE_MAX_PLAYERS) * AREA];
    for (size_t game = first; game < stop; game++) {
        draw_planes(job->as_floats ? scratch : OUTPUT(uint8_t, job, game, size),
                    block_of(job->batch, game), game % LANES, rules,
                    for_all ? 0 : observer_of(job, game), observers);
        if (job->as_floats) write_planes(job, game, size, scratch);
    }
}
