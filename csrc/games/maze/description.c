/* Maze to the Middle as the engine sees it. */
#include "games/common/plain_game.h"
#include "games/maze/marks.h"
#include "games/maze/planes.h"

static gg_status init(void *game, const void *options) { return gg_maze_init(game, options); }
static gg_status check(const void *game) { return gg_maze_check(game); }
static unsigned winners(const void *game) { return gg_maze_winners(game); }
static int points(const void *game, int player) { return gg_maze_winners(game) >> player & 1; }
static gg_status play(void *game, const int *actions) { return gg_maze_play(game, actions); }
static size_t pack(const void *game, uint8_t *bytes) { return gg_maze_pack(game, bytes); }
static void transform(void *game, int symmetry) { gg_maze_apply_symmetry(game, symmetry); }

static void options_of(const void *game, void *options) {
    options_from_game(&gg_maze_option_list, game, options);
}

static gg_status unpack(void *game, const uint8_t *bytes, size_t length) {
    return gg_maze_unpack(game, bytes, length);
}

static int random_action(const void *game, int player, gg_stream *stream) {
    return gg_maze_random_action(game, player, stream);
}

static gg_status choose(gg_bot *bot, const void *game, int player, gg_stream *stream, int *action) {
    return gg_maze_choose_unchecked(bot, game, player, stream, action);
}

static game_summary summary(const void *state) {
    const gg_maze *game = state;
    return (game_summary){.players = game->players,
                          .phase = game->phase,
                          .end = game->end,
                          .acting =
                              (uint8_t)(game->end ? 0 : (1u << game->players % GG_MAX_PLAYERS) - 1),
                          .width = GG_MAZE_SIDE,
                          .height = GG_MAZE_SIDE};
}

static plane_layout layout(const void *state, int version) {
    const gg_maze *game = state;
    plane_layout planes = {
        (uint8_t)count_planes(game->players, game->guard), GG_MAZE_SIDE, GG_MAZE_SIDE, {0}};
    __builtin_memset(planes.highest, 1, sizeof planes.highest);
    planes.highest[HEIGHTS] = version == 2 ? 2 * MOST_SEEN_RISE : GG_MAZE_MAX_HEIGHT;
    if (version == 1) planes.highest[ROUND_LOW] = planes.highest[ROUND_HIGH] = 255;
    return planes;
}

static void observe(const void *state, int version, int observer, uint8_t *planes) {
    const gg_maze *game = state;
    __builtin_memcpy(planes + HEIGHTS * AREA, game->heights, AREA);
    fill_step_planes(planes, game->phase, (uint8_t)game->round, (uint8_t)(game->round >> 8));
    for (int p = 0; p < game->players; p++)
        fill_player_planes(planes, game->players, game->guard,
                           place_from_observer(p, observer, game->players), game->cubes[p],
                           game->clicked[p]);
    if (version == 2) centre_heights(planes, game->cubes[observer]);
}

static gg_status play_match_game(plain_game *own) {
    gg_maze *game = &own->game.maze;
    while (!game->end) {
        gg_status status = plain_ask(own, choose, (1u << game->players) - 1, false);
        if (status || own->waiting) return status;
        own->moves += game->phase == GG_PHASE_PUSH;
        gg_maze before = *game;
        if (gg_maze_play(game, own->actions)) return GG_ILLEGAL_ACTION;
        if (own->marks) maze_mark_step(own->marks, &before, own->actions);
        status = plain_report_step(own, own->actions, game->players);
        if (status) return status;
    }
    plain_report_end(own, game->end, gg_maze_winners(game), NULL, game->players);
    if (own->marks) maze_count_marks(own->match->heat, own->marks, game->players, own->winners);
    return GG_OK;
}

EACH_BUILT_KERNEL(DECLARE_KERNEL, gg_maze_kernel)

const gg_game_type gg_maze_type = {
    .name = "maze",
    .state_size = sizeof(gg_maze),
    .options = &gg_maze_option_list,
    .simultaneous = true,
    .actions = GG_MAZE_ACTIONS,
    .play_actions = GG_MAZE_ACTIONS,
    .row_stride = GG_MAZE_SIDE,
    .heat_layers = MAZE_HEAT_LAYERS,

    .init = init,
    .options_of = options_of,
    .check = check,
    .summary = summary,
    .winners = winners,
    .points = points,
    .play = play,
    .random_action = random_action,
    .pack = pack,
    .unpack = unpack,
    .record = &gg_maze_record_form,
    .transform_action = gg_maze_transform_action,
    .transform = transform,
    .layout = layout,
    .observe = observe,
    .choose = choose,
    .play_match_game = play_match_game,
    .grow_mcts = gg_maze_grow_mcts,
    .mcts = &gg_maze_mcts_rules,

    .kernels = {EACH_BUILT_KERNEL(LIST_KERNEL, gg_maze_kernel)},
    .batch_fields =
        1 << GG_FIELD_HEIGHTS | 1 << GG_FIELD_ROUND | 1 << GG_FIELD_PUSHING | 1 << GG_FIELD_CLICKED,
    .has_previews = false,
    .costs = {.deal = 15,
              .step = 2,
              .validate = 1,
              .legal_mask = 10,
              .observe = 15,
              .transform = 60,
              .random_choice = 15,
              .bot_factor = 10},
};
