/* The state of a Maze batch as arrays and as planes. Part of batch.c. */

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
            pair[0] = B_LANE(lanes->cube_x[p], lane);
            pair[1] = B_LANE(lanes->cube_y[p], lane);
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

GG_INLINE void draw_planes(uint8_t *planes, const maze_lanes *lanes, size_t lane, maze_rules rules,
                           int observer) {
    maze_lane_heights(lanes, lane, planes + HEIGHTS * AREA);
    fill_step_planes(planes, B_LANE(lanes->phase, lane), B_LANE(lanes->round[0], lane),
                     B_LANE(lanes->round[1], lane));
    for (int p = 0; p < rules.players; p++)
        fill_player_planes(planes, rules.players, rules.guard,
                           place_from_observer(p, observer, rules.players),
                           maze_lane_cube(lanes, p, lane), B_LANE(lanes->clicked[p], lane));
}

static void observe(batch_job *job, size_t first, size_t stop) {
    maze_rules rules = maze_rules_of(&job->batch->new_game.maze);
    bool for_all = job->choice < 0;
    size_t views = for_all ? (size_t)rules.players : 1;
    size_t count = (size_t)count_planes(rules.players, rules.guard);
    uint8_t scratch[(FIRST_CUBE + 2 * GG_MAZE_MAX_PLAYERS) * AREA];
    for (size_t game = first, view = first * views; game < stop; game++)
        for (size_t i = 0; i < views; i++, view++) {
            const maze_lanes *lanes = block_of(job->batch, game);
            uint8_t *planes = job->scales ? scratch : OUTPUT(uint8_t, job, view, count *AREA);
            int observer = for_all ? (int)i : observer_of(job, game);
            draw_planes(planes, lanes, game % LANES, rules, observer);
            if (job->version == 2)
                centre_heights(planes, maze_lane_cube(lanes, observer, game % LANES));
            if (job->scales) write_planes(job, view, count, AREA, scratch);
        }
}
