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
    (void)player;
    return gg_zbot_random_action(game, stream);
}

static gg_status choose(gg_bot *bot, const void *game, int player, gg_stream *stream, int *action) {
    (void)player;
    return gg_zbot_choose_unchecked(bot, game, stream, action);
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
                          .in_setup = game->phase < GG_PHASE_RACE};
}

static plane_layout layout(const void *state, int version) {
    enum { SPEED = GG_ZBOT_MAX_SPEED + 6, LEAD = 2 * MOST_SEEN_LEAD + 1 };
    const gg_zbot *game = state;
    uint8_t wait = (uint8_t)(2 * game->players);
    uint8_t score = (uint8_t)smaller(255, game->width * game->height);
    if (version == 2)
        return (plane_layout){VIEW_PLANES, VIEW_SIDE, VIEW_SIDE, {1, 1, 1, wait, 1, LEAD}};
    return (plane_layout){
        (uint8_t)(FIRST_BOT + game->players),
        game->height,
        game->width,
        {1, 1, SPEED, SPEED, score, 1, 1, 255, GG_MAX_LIMIT >> 8, 1, 1, 1, 1, 1, 1, 1, 1}};
}

/* What is out of sight is on the edge. */
static int view_cell(int dx, int dy) {
    return VIEW_AREA / 2 + VIEW_SIDE * clamped(dy, -VIEW_REACH, VIEW_REACH) +
           clamped(dx, -VIEW_REACH, VIEW_REACH);
}

/* Marks the last four planes, which come as zeros. */
static void mark_racers_in_view(uint8_t *planes, const gg_racer *racers, int players, int turn,
                                int observer) {
    int best = 0, second = 0;
    int own = racers[observer].square;
    for (int p = 0; p < players; p++) {
        second = larger(second, smaller(best, racers[p].score));
        best = larger(best, racers[p].score);
    }
    for (int p = 0; p < players; p++) {
        gg_racer racer = racers[p];
        int dx = square_x(racer.square) - square_x(own);
        int dy = square_y(racer.square) - square_y(own);
        int lead = racer.score - (racer.score == best ? second : best);
        int cell = view_cell(dx, dy);
        int coasting = p == observer ? OWN_COASTING : OTHERS_COASTING;
        planes[coasting * VIEW_AREA + view_cell(dx + racer.vx, dy + racer.vy)] = 1;
        raise_cell(&planes[WAITS * VIEW_AREA + cell],
                   1 + place_from_observer(p, turn, players) + players * racer.stunned);
        raise_cell(&planes[LEADS * VIEW_AREA + cell],
                   1 + MOST_SEEN_LEAD + clamped(lead, -MOST_SEEN_LEAD, MOST_SEEN_LEAD));
    }
}

static void observe_centred(const gg_zbot *game, int observer, uint8_t *planes) {
    int x = square_x(game->racers[observer].square), y = square_y(game->racers[observer].square);
    EACH_SQUARE(s, game->points)
        planes[SEEN_POINTS * VIEW_AREA + view_cell(square_x(s) - x, square_y(s) - y)] = 1;
    for (int dy = -VIEW_REACH; dy <= VIEW_REACH; dy++)
        for (int dx = -VIEW_REACH; dx <= VIEW_REACH; dx++)
            planes[SEEN_BLOCKS * VIEW_AREA + view_cell(dx, dy)] =
                !zbot_on_board(game, x + dx, y + dy) ||
                bb_has(&game->walls, square_at(x + dx, y + dy));
    mark_racers_in_view(planes, game->racers, game->players, game->turn, observer);
}

/* In the set-up no bot is marked as the one to move. */
static void observe(const void *state, int version, int observer, uint8_t *planes) {
    const gg_zbot *game = state;
    if (version == 2) {
        observe_centred(game, observer, planes);
        return;
    }
    size_t width = game->width;
    size_t area = width * game->height;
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
static gg_status set_up_at_random(plain_game *own, gg_zbot *game) {
    const gg_lineup *lineup = own->match->lineup;
    gg_status status = GG_OK;
    while (!status && zbot_picks_at_random(game, lineup->setup)) {
        int action =
            gg_zbot_random_action(game, lineup->rotate ? &own->group_stream : &own->stream);
        gg_zbot_play(game, action);
        status = plain_report_step(own, &action, 1);
    }
    return status;
}

static void mark_move(gg_bitboard marks[ZBOT_LAYERS], const gg_zbot_move *move) {
    EACH_BIT(i, move->scoring) bb_add(&marks[HEAT_TAKEN], move->path[i]);
    if (move->crashed) bb_add(&marks[HEAT_CRASHED], move->square);
}

static gg_status play_match_game(plain_game *own) {
    gg_zbot *game = &own->game.zbot;
    gg_tally *tally = own->match->tally;
    gg_bitboard(*marks)[ZBOT_LAYERS] = own->marks;
    gg_status status = set_up_at_random(own, game);
    if (status) return status;
    while (!game->end) {
        status = plain_ask(own, choose, 1u << game->turn, game->phase < GG_PHASE_RACE);
        if (status || own->waiting) return status;
        int mover = game->turn;
        int action = own->actions[mover];
        gg_zbot_move move = {0};
        own->moves += game->phase == GG_PHASE_RACE;
        if (gg_zbot_play_and_describe(game, action, &move)) return GG_ILLEGAL_ACTION;
        tally->crashes += move.crashed;
        tally->points += move.points;
        if (marks) mark_move(marks[mover], &move);
        status = plain_report_step(own, &action, 1);
        if (status) return status;
    }
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++) scores[p] = game->racers[p].score;
    plain_report_end(own, game->end, gg_zbot_winners(game), scores, game->players);
    for (int p = 0; marks && p < game->players; p++)
        for (int layer = 0; layer < ZBOT_LAYERS; layer++)
            heat_add_board(own->match->heat->counts[p][layer], marks[p][layer],
                           heat_outcome(own->winners, game->players, p));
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
    .record = &gg_zbot_record_form,
    .transform_action = gg_zbot_transform_steer,
    .transform = transform,
    .layout = layout,
    .observe = observe,
    .choose = choose,
    .play_match_game = play_match_game,
    .grow_mcts = gg_zbot_grow_mcts,
    .mcts = &gg_zbot_mcts_rules,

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
