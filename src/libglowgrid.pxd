"""Cython declarations of glowgrid.h, which documents them. None needs the GIL."""

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "glowgrid.h" nogil:
    const char *GG_VERSION
    const char *gg_version()

    ctypedef int gg_status
    enum:
        GG_OK, GG_STOPPED, GG_BAD_ARGUMENT, GG_NO_MEMORY
        GG_UNKNOWN_KERNEL, GG_UNSUPPORTED_KERNEL, GG_TOO_LONG
        GG_BAD_PLAYERS, GG_BAD_SIZE, GG_BAD_SHADE, GG_BAD_CORNERS, GG_BAD_CLICKS, GG_BAD_LIMIT
        GG_BAD_GUARD
        GG_BAD_STATE, GG_BAD_BOARD, GG_BAD_SQUARE, GG_BAD_VELOCITY, GG_BAD_SCORE, GG_BAD_TURN
        GG_BAD_IDLE, GG_STUNNED_MOVING, GG_STUNNED_TO_MOVE
        GG_GAME_OVER, GG_UNKNOWN_ACTION, GG_WRONG_PHASE, GG_OFF_BOARD, GG_SHADED, GG_OCCUPIED
        GG_NOT_IN_LINE, GG_NOT_LEVEL, GG_GUARDED_CENTRE, GG_GUARDED_CUBE, GG_GUARDED_REPEAT
        GG_BAD_COORDINATE, GG_TOO_MANY_CELLS
        GG_DAMAGED, GG_NEWER_FORMAT
        GG_TOO_MANY_GAMES, GG_BAD_INDEX, GG_OTHER_GAME, GG_OTHER_OPTIONS, GG_ILLEGAL_ACTION
        GG_TOO_LARGE, GG_BAD_LOGIT, GG_BAD_VALUE
        GG_BAD_LINE, GG_BAD_KEY, GG_UNFINISHED_STEP, GG_NO_ROOM
        GG_NOT_TWO_PLAYERS, GG_OUT_OF_TIME, GG_TOO_HARD
        GG_BAD_PANEL, GG_BAD_VIEW
    const char *gg_status_message(gg_status status)

    enum:
        GG_MAX_PLAYERS, GG_MAX_LIMIT
        GG_PHASE_SHADE, GG_PHASE_PLACE, GG_PHASE_RACE, GG_PHASE_CLICK, GG_PHASE_PUSH, GG_PHASE_OVER
        GG_END_NONE, GG_END_COLLECTED, GG_END_SEALED, GG_END_IDLE, GG_END_CENTRE, GG_END_ROUNDS
        GG_END_KINDS
        GG_STREAM_VERSION, GG_SYMMETRIES, GG_MAX_PACKED, GG_MAX_MESSAGE

    ctypedef struct gg_stream:
        pass
    gg_stream gg_stream_for(uint64_t seed, uint64_t index)

    # Lines

    ctypedef struct gg_cell:
        int32_t x, y
    enum:
        GG_LINE_CROSSED, GG_LINE_SUPERCOVER, GG_LINE_BRESENHAM, GG_MAX_COORDINATE
    gg_status gg_lines_measure(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                               int64_t max_cells, int64_t *offsets)
    void gg_lines_trace(int kind, const gg_cell *starts, const gg_cell *ends, size_t count,
                        const int64_t *offsets, gg_cell *cells)

    # Z-Bot Racers

    enum:
        GG_ZBOT_STEERS, GG_ZBOT_ACTIONS, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE, GG_ZBOT_MAX_SPEED
        GG_ZBOT_MAX_PATH, GG_CORNERS_OPEN, GG_CORNERS_SOLID

    ctypedef struct gg_bitboard:
        uint64_t words[4]

    ctypedef struct gg_zbot_options:
        int32_t players, width, height, shade, corners, idle_limit

    ctypedef struct gg_racer:
        uint8_t placed, square, stunned
        int8_t vx, vy
        uint16_t score

    ctypedef struct gg_zbot:
        gg_bitboard points, walls
        gg_racer racers[GG_MAX_PLAYERS]
        uint16_t to_shade, idle, idle_limit
        uint8_t players, width, height, corners, phase, end, turn

    ctypedef struct gg_zbot_move:
        uint8_t path[GG_ZBOT_MAX_PATH]
        uint8_t length, crashed, square, points
        int8_t vx, vy
        uint16_t scoring

    void gg_zbot_defaults(gg_zbot_options *options, size_t struct_size)
    gg_status gg_zbot_init(gg_zbot *game, const gg_zbot_options *options)
    gg_status gg_zbot_start_race(gg_zbot *game, int *culprit)
    gg_status gg_zbot_check(const gg_zbot *game)
    int gg_zbot_legal_actions(const gg_zbot *game, uint16_t *actions)
    gg_status gg_zbot_preview(const gg_zbot *game, int steer, gg_zbot_move *move)
    gg_status gg_zbot_play(gg_zbot *game, int action)
    unsigned gg_zbot_winners(const gg_zbot *game)
    int gg_zbot_random_action(const gg_zbot *game, gg_stream *stream)
    void gg_zbot_random_setup(gg_zbot *game, gg_stream *stream)
    gg_status gg_zbot_transform(gg_zbot *game, int symmetry)
    int gg_zbot_transform_steer(int steer, int symmetry)
    size_t gg_zbot_pack(const gg_zbot *game, uint8_t *bytes)
    gg_status gg_zbot_unpack(gg_zbot *game, const uint8_t *bytes, size_t length)

    # Maze to the Middle

    enum:
        GG_MAZE_SIDE, GG_MAZE_SQUARES, GG_MAZE_CENTRE, GG_MAZE_MAX_HEIGHT, GG_MAZE_MAX_PLAYERS
        GG_MAZE_CLICKS, GG_MAZE_ACTIONS, GG_CLICKS_ADD, GG_CLICKS_ONCE

    ctypedef struct gg_maze_options:
        int32_t players, clicks, round_limit, guard

    ctypedef struct gg_maze:
        uint32_t round
        uint16_t round_limit
        uint8_t players, clicks, phase, end, guard
        uint8_t clicked[GG_MAZE_MAX_PLAYERS]
        uint8_t cubes[GG_MAZE_MAX_PLAYERS]
        uint8_t heights[GG_MAZE_SQUARES]

    void gg_maze_defaults(gg_maze_options *options, size_t struct_size)
    gg_status gg_maze_init(gg_maze *game, const gg_maze_options *options)
    gg_status gg_maze_start(gg_maze *game)
    gg_status gg_maze_check(const gg_maze *game)
    int gg_maze_legal_actions(const gg_maze *game, int player, uint16_t *actions)
    gg_status gg_maze_validate(const gg_maze *game, int player, int action)
    gg_status gg_maze_play(gg_maze *game, const int *actions)
    unsigned gg_maze_winners(const gg_maze *game)
    int gg_maze_random_action(const gg_maze *game, int player, gg_stream *stream)
    gg_status gg_maze_transform(gg_maze *game, int symmetry)
    int gg_maze_transform_action(int action, int symmetry)
    size_t gg_maze_pack(const gg_maze *game, uint8_t *bytes)
    gg_status gg_maze_unpack(gg_maze *game, const uint8_t *bytes, size_t length)

    # Records

    ctypedef struct gg_history:
        uint16_t *actions
        size_t count, capacity

    const char *gg_zbot_action_name(int action)
    int gg_zbot_action_number(const char *name)
    gg_status gg_zbot_explain_action(const gg_zbot *game, int action, char *message)
    gg_status gg_zbot_explain_record(const char *text, size_t length, char *message)
    gg_status gg_zbot_read_record(const char *text, size_t length, gg_zbot *game, gg_zbot *start,
                                  gg_history *history, size_t *line)
    gg_status gg_zbot_write_record(const gg_zbot *start, const gg_history *history, char *text,
                                   size_t capacity, size_t *length)
    const char *gg_maze_action_name(int action)
    int gg_maze_action_number(const char *name)
    gg_status gg_maze_explain_action(const gg_maze *game, int player, int action, char *message)
    gg_status gg_maze_explain_record(const char *text, size_t length, char *message)
    gg_status gg_maze_read_record(const char *text, size_t length, gg_maze *game, gg_maze *start,
                                  gg_history *history, size_t *line)
    gg_status gg_maze_write_record(const gg_maze *start, const gg_history *history, char *text,
                                   size_t capacity, size_t *length)

    # Bots

    enum:
        GG_BOT_RANDOM, GG_BOT_GREEDY, GG_BOT_SEARCH, GG_BOT_QUICK, GG_BOT_MCTS, GG_BOT_DEEP
        GG_QUICK_REVISION
        GG_DEEP_REVISION, GG_MCTS_REVISION, GG_CERTAIN, GG_ZBOT_MAX_LINE
    const uint32_t GG_MAX_NODES, GG_MAX_SIMULATIONS, GG_MAX_MICROSECONDS

    ctypedef struct gg_bot:
        pass

    ctypedef struct gg_bot_options:
        int32_t kind
        uint32_t nodes, microseconds
        uint64_t (*clock)(void *context) noexcept nogil
        int (*stop)(void *context) noexcept nogil
        void *context
        int32_t turned, slip, revision

    ctypedef struct gg_zbot_advice:
        uint16_t action, value, legal, proven_steers
        uint16_t values[GG_ZBOT_STEERS]
        uint8_t proven, line_length
        uint8_t line[GG_ZBOT_MAX_LINE]
        uint16_t win, tie, loss
        int16_t lead
        int16_t leads[GG_ZBOT_STEERS]
        uint8_t proven_lead

    ctypedef struct gg_maze_advice:
        uint16_t probabilities[GG_MAZE_MAX_PLAYERS][GG_MAZE_ACTIONS]
        uint16_t values[GG_MAZE_MAX_PLAYERS]

    void gg_bot_defaults(gg_bot_options *options, size_t struct_size)
    size_t gg_bot_size(const gg_bot_options *options)
    gg_status gg_bot_init(void *memory, size_t size, const gg_bot_options *options, gg_bot **bot)
    gg_status gg_zbot_choose(gg_bot *bot, const gg_zbot *game, gg_stream *stream, int *action)
    gg_status gg_maze_choose(gg_bot *bot, const gg_maze *game, int player, gg_stream *stream,
                             int *action)
    gg_status gg_zbot_hint(gg_bot *bot, const gg_zbot *game, gg_stream *stream,
                           gg_zbot_advice *advice)
    gg_status gg_maze_hint(gg_bot *bot, const gg_maze *game, gg_stream *stream,
                           gg_maze_advice *advice)

    # Pictures and presses

    enum:
        GG_PALETTE_STANDARD, GG_PALETTE_COLOUR_BLIND
        GG_MIN_PANEL, GG_MAX_PANEL
        GG_CARD_NONE, GG_CARD_CHOOSE, GG_CARD_GO, GG_CARD_SCORES
        GG_NONE, GG_REFUSED
        GG_PRESS_UP, GG_PRESS_DOWN, GG_PRESS_LEFT, GG_PRESS_RIGHT, GG_PRESS_MAIN
        GG_PRESS_TAP, GG_PRESS_HOLD

    ctypedef struct gg_panel:
        uint8_t *rgb
        int32_t width, height, palette

    ctypedef struct gg_view:
        gg_bitboard route
        uint32_t clock
        int16_t cursor, hint
        uint16_t progress
        int8_t player
        uint8_t ready, gripped, card, still

    void gg_view_init(gg_view *view)
    int gg_view_tick(gg_view *view, uint32_t milliseconds)
    gg_status gg_zbot_draw(const gg_zbot *game, const gg_view *view, const gg_panel *panel,
                           int32_t *wait)
    gg_status gg_maze_draw(const gg_maze *game, const gg_view *view, const gg_panel *panel,
                           int32_t *wait)
    gg_status gg_zbot_follow(gg_view *view, gg_zbot *game, int action)
    gg_status gg_maze_follow(gg_view *view, gg_maze *game, const int *actions)
    gg_status gg_zbot_ask(gg_view *view, const gg_zbot *game)
    gg_status gg_maze_ask(gg_view *view, const gg_maze *game, int player)
    int gg_zbot_press(gg_view *view, const gg_zbot *game, int press)
    int gg_maze_press(gg_view *view, const gg_maze *game, int press)
    int gg_zbot_square_at(const gg_zbot *game, const gg_panel *panel, int x, int y)
    int gg_maze_square_at(const gg_maze *game, const gg_panel *panel, int x, int y)
    void gg_zbot_mark_hint(gg_view *view, const gg_zbot *game, const gg_zbot_advice *advice)
    gg_status gg_zbot_fit(gg_zbot_options *options, const gg_panel *panel)
    gg_status gg_sign_draw(const char *name, int player, int item, int items, const gg_panel *panel)
    uint32_t gg_player_colour(int palette, int player)

    # Kernels and simulation

    const char *gg_kernel_name(int index)
    gg_status gg_kernel_choose(const char *wanted, const char **name)

    enum:
        GG_MAX_THREADS, GG_MAX_THREADS_PER_CORE
    int gg_default_threads()

    ctypedef struct gg_result:
        uint64_t moves
        uint16_t scores[GG_MAX_PLAYERS]
        uint8_t end, winners

    ctypedef struct gg_run_options:
        int32_t threads
        uint64_t seed, first_game, games
        const char *kernel
        int (*progress)(void *context, uint64_t games) noexcept nogil
        void *context
        gg_result *results

    ctypedef struct gg_tally:
        uint64_t games, moves, shortest, longest
        uint64_t wins[GG_MAX_PLAYERS]
        uint64_t wins_cut_short[GG_MAX_PLAYERS]
        uint64_t ties
        uint64_t ends[GG_END_KINDS]
        uint64_t crashes, points, digest
        uint64_t shared_wins[GG_MAX_PLAYERS]

    void gg_run_defaults(gg_run_options *options, size_t struct_size)
    gg_status gg_zbot_simulate(const gg_zbot *start, const gg_run_options *options, gg_tally *tally)
    gg_status gg_maze_simulate(const gg_maze *start, const gg_run_options *options, gg_tally *tally)

    # Matches

    enum:
        GG_SETUP_RANDOM, GG_SETUP_STARTS, GG_SETUP_BOTS, GG_SCORE_OF_GAME, GG_MAX_KEPT_ACTIONS
    const uint64_t GG_MAX_MATCH_GAMES

    ctypedef struct gg_lineup:
        int32_t setup, rotate
        int32_t seats[GG_MAX_PLAYERS]
        const gg_bot_options *bots[GG_MAX_PLAYERS]
        int (*choose)(void *context, uint64_t index, int bot, const void *game,
                      int player) noexcept nogil
        int (*played)(void *context, uint64_t index, const int *actions) noexcept nogil
        void *context
        int (*finished)(void *context, uint64_t index, const uint16_t *actions,
                        size_t count) noexcept nogil

    ctypedef struct gg_standing:
        uint64_t wins, ties, score, wins_squared, score_squared

    ctypedef struct gg_standings:
        uint64_t groups
        gg_standing seats[GG_MAX_PLAYERS]
        gg_standing bots[GG_MAX_PLAYERS]

    void gg_lineup_defaults(gg_lineup *lineup, size_t struct_size)
    gg_status gg_zbot_match(const gg_zbot *start, const gg_lineup *lineup,
                            const gg_run_options *options, gg_tally *tally, gg_standings *standings)
    gg_status gg_maze_match(const gg_maze *start, const gg_lineup *lineup,
                            const gg_run_options *options, gg_tally *tally, gg_standings *standings)

    # Batches

    ctypedef struct gg_batch:
        pass

    enum:
        GG_MAX_BATCH
        GG_FIELD_OVER, GG_FIELD_END, GG_FIELD_WINNERS, GG_FIELD_POSITIONS, GG_FIELD_DEALS
        GG_FIELD_TO_MOVE, GG_FIELD_VELOCITIES, GG_FIELD_SCORES, GG_FIELD_STUNNED, GG_FIELD_IDLE
        GG_FIELD_POINTS, GG_FIELD_WALLS, GG_FIELD_HEIGHTS, GG_FIELD_ROUND, GG_FIELD_PUSHING
        GG_FIELD_CLICKED
        GG_REWARD_POINTS, GG_REWARD_OUTCOME
        GG_ZBOT_SHARED_PLANES, GG_MAZE_SHARED_PLANES, GG_PLANES_UINT8, GG_PLANES_FLOAT32
        GG_ZBOT_VIEW_PLANES, GG_ZBOT_VIEW_SIDE, GG_PLANES_SCALED

    ctypedef struct gg_batch_options:
        int32_t threads
        uint64_t seed
        const char *kernel

    ctypedef struct gg_step_options:
        int32_t reward
        float *rewards
        uint8_t *terminated
        uint8_t *truncated
        uint8_t *played
        uint8_t *replaced
        const uint8_t *mask

    void gg_batch_defaults(gg_batch_options *options, size_t struct_size)
    gg_status gg_zbot_batch_new(size_t games, const gg_zbot_options *rules,
                                const gg_batch_options *options, gg_batch **batch)
    gg_status gg_maze_batch_new(size_t games, const gg_maze_options *rules,
                                const gg_batch_options *options, gg_batch **batch)
    void gg_batch_free(gg_batch *batch)
    size_t gg_batch_size(const gg_batch *batch)
    uint64_t gg_batch_seed(const gg_batch *batch)
    size_t gg_batch_bytes(const gg_batch *batch)
    void gg_batch_reset(gg_batch *batch, const uint8_t *mask)
    void gg_batch_deal(gg_batch *batch, const uint8_t *mask, const uint64_t *seeds)
    void gg_batch_reseed(gg_batch *batch, uint64_t seed, const uint64_t *deals)
    gg_status gg_zbot_batch_get(const gg_batch *batch, size_t index, gg_zbot *game)
    gg_status gg_zbot_batch_set(gg_batch *batch, size_t index, const gg_zbot *game)
    gg_status gg_maze_batch_get(const gg_batch *batch, size_t index, gg_maze *game)
    gg_status gg_maze_batch_set(gg_batch *batch, size_t index, const gg_maze *game)
    gg_status gg_batch_copy(const gg_batch *batch, gg_batch **copy)
    gg_status gg_batch_take(const gg_batch *batch, const size_t *indices, size_t count,
                            gg_batch **taken)
    gg_status gg_batch_put(gg_batch *batch, const size_t *indices, const gg_batch *source)
    gg_status gg_batch_transform(const gg_batch *batch, int symmetry, gg_batch **transformed)
    void gg_batch_hash(const gg_batch *batch, uint64_t *hashes)
    gg_status gg_batch_read(const gg_batch *batch, int field, void *values)
    gg_status gg_batch_narrow_actions(const gg_batch *batch, const void *wide, size_t width,
                                      uint8_t *actions)
    void gg_batch_legal_mask(const gg_batch *batch, uint8_t *legal)
    gg_status gg_zbot_batch_validate(const gg_batch *batch, const uint8_t *steers, uint8_t *legal,
                                     uint8_t *crashed, uint8_t *points, uint8_t *square)
    gg_status gg_maze_batch_validate(const gg_batch *batch, const uint8_t *actions, uint8_t *legal)
    void gg_step_defaults(gg_step_options *options, size_t struct_size)
    gg_status gg_batch_step(gg_batch *batch, const uint8_t *actions, const gg_step_options *options,
                            size_t *culprit)
    gg_status gg_batch_choose(const gg_batch *batch, gg_bot *bot, const uint64_t *seeds,
                              const uint8_t *mask, uint8_t *actions)
    gg_status gg_batch_observe_each(const gg_batch *batch, int version, const uint8_t *observers,
                                    int type, void *planes)
    gg_status gg_batch_observe(const gg_batch *batch, int version, int observer, int type,
                               void *planes)

    const uint64_t GG_MAX_MCTS_BYTES

    ctypedef struct gg_mcts:
        pass

    ctypedef struct gg_mcts_options:
        uint32_t simulations
        uint64_t seed
        int32_t explores

    void gg_mcts_defaults(gg_mcts_options *options, size_t struct_size)
    gg_status gg_mcts_new(const gg_batch *batch, const gg_mcts_options *options, gg_mcts **search)
    void gg_mcts_free(gg_mcts *search)
    const gg_batch *gg_mcts_select(gg_mcts *search)
    gg_status gg_mcts_back_up(gg_mcts *search, const float *logits, const float *values,
                              size_t *culprit)
    gg_status gg_mcts_results(const gg_mcts *search, uint8_t *actions, float *policy, float *values,
                              uint32_t *visits)

    # Solving

    enum:
        GG_MAX_SOLVED_POINTS
    const uint64_t GG_SOLVE_MEMORY

    ctypedef struct gg_lead_bounds:
        int16_t least, most

    ctypedef struct gg_zbot_solution:
        uint64_t positions
        gg_lead_bounds lead
        uint16_t tables_done, action_count
        uint16_t actions[256]
        gg_lead_bounds leads[256]

    ctypedef struct gg_solve_options:
        int32_t threads
        uint64_t microseconds, memory
        const char *kernel
        int (*progress)(void *context, const gg_zbot_solution *so_far) noexcept nogil
        void *context

    void gg_solve_defaults(gg_solve_options *options, size_t struct_size)
    gg_status gg_zbot_solve(const gg_zbot *game, const gg_solve_options *options,
                            gg_zbot_solution *solution, gg_history *line)
