/* Z-Bot Racers as the engine sees it. */
#include "games/common/plain_game.h"
#include "games/zbot/planes.h"
#include "games/zbot/rules.h"

static gg_status init(void *game, const void *options) { return gg_zbot_init(game, options); }
static void options_of(const void *game, void *options) { gg_zbot_options_of(game, options); }
static gg_status check(const void *game) { return gg_zbot_check(game); }
static unsigned winners(const void *game) { return gg_zbot_winners(game); }
static gg_status play(void *game, const int *actions) { return gg_zbot_play(game, actions[0]); }
static size_t pack(const void *game, uint8_t *bytes) { return gg_zbot_pack(game, bytes); }
static void transform(void *game, int symmetry) { gg_zbot_apply_symmetry(game, symmetry); }

static gg_status unpack(void *game, const uint8_t *bytes, size_t length) {
    return gg_zbot_unpack(game, bytes, length);
}

static int random_action(const void *game, int player, gg_stream *stream) {
    return (void)player, gg_zbot_random_action(game, stream);
}

static gg_status choose(gg_bot *bot, const void *game, int player, gg_stream *stream, int *action) {
    return (void)player, gg_zbot_choose_unchecked(bot, game, stream, action);
}

static int points(const void *game, int player) {
    return ((const gg_zbot *)game)->racers[player].score;
}

static game_summary summary(const void *state) {
    const gg_zbot *game = state;
    return (game_summary){.players = game->players,
                          .phase = game->phase,
                          .end = game->end,
                          .acting = (uint8_t)(game->end ? 0 : 1u << game->turn % GG_MAX_PLAYERS),
                          .width = game->width,
                          .height = game->height,
                          .planes = (uint8_t)(FIRST_BOT + game->players),
                          .in_setup = game->phase < GG_PHASE_RACE};
}

/* In the set-up no bot is marked as the one to move. */
static void observe(const void *state, int observer, uint8_t *planes) {
    const gg_zbot *game = state;
    size_t width = game->width, area = width * game->height;
    EACH_SQUARE(square, game->points) planes[POINTS * area + cell_of(square, width)] = 1;
    EACH_SQUARE(square, game->walls) planes[WALLS * area + cell_of(square, width)] = 1;
    __builtin_memset(planes + IDLE_LOW * area, game->idle & 255, area);
    __builtin_memset(planes + IDLE_HIGH * area, game->idle >> 8, area);
    for (int p = 0; p < game->players; p++)
        if (game->racers[p].placed)
            mark_racer(planes, width, area, game->racers[p],
                       game->phase == GG_PHASE_RACE && p == game->turn,
                       place_from_observer(p, observer, game->players));
}

/* Plays the part of the set-up that the lineup leaves to chance. */
static gg_status set_up_at_random(plain_game *match, gg_zbot *game) {
    static const int BOTS_BEGIN[] = {[GG_SETUP_RANDOM] = GG_PHASE_RACE,
                                     [GG_SETUP_STARTS] = GG_PHASE_PLACE,
                                     [GG_SETUP_BOTS] = GG_PHASE_SHADE};
    gg_status status = GG_OK;
    while (!status && game->phase < BOTS_BEGIN[match->lineup->setup]) {
        int action = gg_zbot_random_action(game, match->setup_stream);
        gg_zbot_play(game, action);
        status = plain_report_step(match, &action, 1);
    }
    return status;
}

static void mark_move(gg_bitboard marks[ZBOT_LAYERS], const gg_zbot_move *move) {
    EACH_BIT(i, move->scoring) bb_add(&marks[HEAT_TAKEN], move->path[i]);
    if (move->crashed) bb_add(&marks[HEAT_CRASHED], move->square);
}

static gg_status play_match_game(plain_game *match, const void *start) {
    gg_zbot game = *(const gg_zbot *)start;
    uint64_t moves = 0;
    gg_bitboard marks[GG_MAX_PLAYERS][ZBOT_LAYERS] = {0};
    for (gg_status status = set_up_at_random(match, &game); status || !game.end;) {
        int action;
        if (status || (status = plain_ask(match, choose, &game, game.turn, &action))) return status;
        gg_zbot_move move;
        if (!gg_zbot_preview(&game, action, &move)) {
            moves++, match->tally->crashes += move.crashed, match->tally->points += move.points;
            if (match->heat) mark_move(marks[game.turn], &move);
        }
        if (gg_zbot_play(&game, action)) return GG_ILLEGAL_ACTION;
        status = plain_report_step(match, &action, 1);
    }
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < game.players; p++) scores[p] = game.racers[p].score;
    plain_report_end(match, moves, game.end, gg_zbot_winners(&game), scores, game.players);
    for (int p = 0; match->heat && p < game.players; p++)
        for (int layer = 0; layer < ZBOT_LAYERS; layer++)
            heat_add_board(match->heat->counts[p][layer], marks[p][layer],
                           heat_outcome(match->winners, game.players, p));
    return GG_OK;
}

EACH_BUILT_KERNEL(DECLARE_KERNEL, gg_zbot_kernel)

const gg_game_type gg_zbot_type = {
    .name = "zbot",
    .state_size = sizeof(gg_zbot),
    .options = &gg_zbot_option_list,
    .simultaneous = false,
    .actions = GG_ZBOT_ACTIONS,
    .play_actions = GG_ZBOT_STEERS,
    .row_stride = GG_ZBOT_MAX_SIDE,
    .heat_layers = ZBOT_HEAT_LAYERS,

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
    .transform_action = gg_zbot_transform_steer,
    .transform = transform,
    .observe = observe,
    .choose = choose,
    .play_match_game = play_match_game,

    .kernels = {EACH_BUILT_KERNEL(LIST_KERNEL, gg_zbot_kernel)},
    .batch_fields = 1 << GG_FIELD_TO_MOVE | 1 << GG_FIELD_VELOCITIES | 1 << GG_FIELD_SCORES |
                    1 << GG_FIELD_STUNNED | 1 << GG_FIELD_IDLE | 1 << GG_FIELD_POINTS |
                    1 << GG_FIELD_WALLS,
    .has_previews = true,
    .costs = {.deal = 250,
              .step = 4,
              .validate = 2,
              .legal_mask = 2,
              .observe = 60,
              .transform = 200,
              .random_choice = 5,
              .bot_factor = 1},
};
