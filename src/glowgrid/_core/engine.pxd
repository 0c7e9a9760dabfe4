"""Cython declarations of the engine's private headers, which document them."""

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t
from libglowgrid cimport (
    gg_batch,
    gg_batch_options,
    gg_bot,
    gg_history,
    gg_lineup,
    gg_mcts_options,
    gg_result,
    gg_run_options,
    gg_standings,
    gg_status,
    gg_stream,
    gg_tally,
)


cdef extern from "games/common/record.h" nogil:
    ctypedef struct text_writer:
        char *text
        size_t capacity, length

    ctypedef struct record_form:
        const char *action_advice

    ctypedef struct record_reader:
        const record_form *form
        bint game_is_known
        text_writer message
        gg_status status
        size_t faulty_line

    text_writer gg_begin_message(char *message)
    const char *gg_record_key(const record_form *form, int index)
    void gg_read_head(record_reader *reader, const char *text, size_t length, void *start)
    bint gg_play_recorded_step(record_reader *reader, void *game, int *actions)
    void gg_put_record(const record_form *form, text_writer *writer, const void *start,
                       const gg_history *history)


cdef extern from "engine/engine.h" nogil:
    ctypedef struct gg_option:
        const char *name
        const char *kind
        const char *about
        const char *words
        int32_t lowest, highest
        size_t bytes_in_game

    ctypedef struct gg_option_list:
        const gg_option *rows
        int count

    int32_t *option_field(const gg_option *option, void *options)

    ctypedef union any_game:
        pass

    ctypedef union any_options:
        pass

    ctypedef struct game_summary:
        uint8_t players, phase, end, acting, width, height
        bint in_setup

    enum: PLANES_VERSIONS
    ctypedef struct plane_layout:
        uint8_t planes, height, width
        uint8_t *highest

    ctypedef struct gg_game_type:
        const char *name
        size_t state_size
        const gg_option_list *options
        bint simultaneous, has_previews
        int actions, play_actions, row_stride
        const char *heat_layers
        gg_status (*init)(void *game, const void *options) noexcept nogil
        void (*options_of)(const void *game, void *options) noexcept nogil
        game_summary (*summary)(const void *game) noexcept nogil
        unsigned (*winners)(const void *game) noexcept nogil
        int (*points)(const void *game, int player) noexcept nogil
        gg_status (*play)(void *game, const int *actions) noexcept nogil
        int (*random_action)(const void *game, int player, gg_stream *stream) noexcept nogil
        size_t (*pack)(const void *game, uint8_t *bytes) noexcept nogil
        gg_status (*unpack)(void *game, const uint8_t *bytes, size_t length) noexcept nogil
        const record_form *record
        int (*transform_action)(int action, int symmetry) noexcept nogil
        void (*transform)(void *game, int symmetry) noexcept nogil
        plane_layout (*layout)(const void *game, int version) noexcept nogil
        void (*observe)(const void *game, int version, int observer, uint8_t *planes) noexcept nogil
        gg_status (*choose)(gg_bot *bot, const void *game, int player, gg_stream *stream,
                            int *action) noexcept nogil

    const gg_game_type *gg_game_types[]

    enum: HEAT_LAYERS, HEAT_SQUARES
    ctypedef struct heat_maps:
        pass

    enum: GAME_SET_SIZE
    ctypedef struct game_set:
        int count
        uint64_t fingerprints[GAME_SET_SIZE]

    ctypedef struct match_report:
        const char *kernel
        game_set different

    ctypedef struct game_block:
        uint64_t first_game
        uint32_t games, setup_length
        gg_result *results
        int16_t *setup_actions
        int8_t *actions
        int32_t *offsets

    enum: BATCHED_GAMES
    ctypedef struct match_extras:
        heat_maps *heat
        unsigned batched_bots
        const gg_batch *model
        int (*choose)(void *context, int bot, gg_batch *batch, const uint8_t *players,
                      uint8_t *actions) noexcept nogil
        match_report *report
        int (*keep)(void *context, const game_block *block) noexcept nogil
        bint keeps_moves

    ctypedef struct mcts_outputs:
        uint8_t *actions
        float *policy
        float *values
        uint32_t *visits

    bint end_is_cut_short(int end)
    int outcome_reward(unsigned winners, int player)
    int rotated_seat(uint64_t index, int player, int players, bint rotate)

    gg_status gg_match(const gg_game_type *type, const void *start, const gg_lineup *lineup,
                       const gg_run_options *options, gg_tally *tally, gg_standings *standings,
                       const match_extras *extras)

    gg_status gg_batch_new(const gg_game_type *type, size_t games, const void *rules,
                           const gg_batch_options *options, gg_batch **batch)
    gg_status gg_batch_get(const gg_game_type *type, const gg_batch *batch, size_t index,
                           void *game)
    gg_status gg_batch_set(const gg_game_type *type, gg_batch *batch, size_t index,
                           const void *game)
    gg_status gg_batch_validate(const gg_game_type *type, const gg_batch *batch,
                                const uint8_t *actions, uint8_t *legal, uint8_t *crashed,
                                uint8_t *points, uint8_t *square)
    gg_status gg_batch_consult(const gg_batch *batch, gg_bot *bot, const gg_mcts_options *options,
                               const mcts_outputs *out)
    void gg_batch_new_game(const gg_batch *batch, void *game)
    size_t gg_keep_flags(uint8_t *flags, const uint8_t *mask, bint kept, size_t count)
