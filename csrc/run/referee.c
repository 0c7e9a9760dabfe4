#include "run/referee.h"

#include <stdlib.h>

#include "base/bot.h"
#include "maze/bots/choose.h"
#include "run/standings.h"
#include "zbot/bots/choose.h"

/* The bot that starts in a seat, which must not be one that the lineup's `choose` stands for. */
static bool read_seat(const gg_lineup *lineup, int seat, gg_bot_options *options) {
    static const gg_bot_options RANDOM = {.struct_size = sizeof RANDOM, .kind = GG_BOT_RANDOM};
    const gg_bot_options *given = lineup->bots[lineup->seats[seat]];
    return gg_read_bot_options(options, given ? given : &RANDOM);
}

void gg_match_choose_playout(match_rules *rules, const char *kernel_name) {
    const gg_lineup *lineup = &rules->lineup;
    bool bots_set_up = rules->is_zbot && lineup->setup != GG_SETUP_RANDOM &&
                       ((const gg_zbot *)rules->start)->phase != GG_PHASE_RACE;
    if (lineup->choose || lineup->played || lineup->finished || bots_set_up) return;
    for (int seat = 0; seat < rules->players; seat++) {
        gg_bot_options options;
        if (!read_seat(lineup, seat, &options) || !bot_fits_lanes(&options)) return;
        rules->policy.slips[seat] = (uint16_t)bot_slip(&options);
    }
    rules->policy.group = (unsigned)group_size(rules), rules->policy.set_up_key = rules->seed_key;
    const gg_kernel *kernel;
    if (gg_kernel_find(kernel_name, &kernel)) return; /* no match needs a kernel */
    rules->playout = rules->is_zbot ? kernel->zbot_playout : kernel->maze_playout;
}

gg_status gg_referee_arrive(referee *ref, const match_rules *rules) {
    *ref = (referee){.rules = rules};
    /* The system only supplies the pages of these that get used. */
    if (rules->playout)
        return (ref->results = malloc(MAX_STRETCH_GAMES * sizeof *ref->results)) ? GG_OK
                                                                                 : GG_NO_MEMORY;
    if (rules->lineup.finished && !(ref->kept = malloc(GG_MAX_KEPT_ACTIONS * sizeof *ref->kept)))
        return GG_NO_MEMORY;
    for (int seat = 0; seat < rules->players; seat++) {
        int bot = rules->lineup.seats[seat];
        if (ref->memory[bot] || (!rules->lineup.bots[bot] && rules->lineup.choose)) continue;
        gg_bot_options options;
        if (!read_seat(&rules->lineup, seat, &options)) return GG_BAD_ARGUMENT;
        options.clock = NULL, options.stop = rules->should_stop, options.context = rules->context;
        size_t size = gg_bot_size(&options);
        ref->memory[bot] = malloc(size);
        gg_status status = gg_bot_init(ref->memory[bot], size, &options, &ref->bots[bot]);
        if (status) return status;
    }
    return GG_OK;
}

void gg_referee_leave(referee *ref) {
    for (int bot = 0; bot < GG_MAX_PLAYERS; bot++) free(ref->memory[bot]);
    free(ref->kept), free(ref->results);
}

/* ---- One game ---- */

typedef struct {
    referee *ref;
    uint64_t index;
    gg_stream stream;
    int bots[GG_MAX_PLAYERS]; /* by player */
    gg_tally *tally;
    unsigned winners;
} fixture;

static gg_status ask(fixture *match, const void *game, int player, int *action) {
    const match_rules *rules = match->ref->rules;
    gg_bot *bot = match->ref->bots[match->bots[player]];
    if (bot && rules->is_zbot) return gg_zbot_choose_unchecked(bot, game, &match->stream, action);
    if (bot) return gg_maze_choose_unchecked(bot, game, player, &match->stream, action);
    *action = rules->lineup.choose(rules->lineup.context, match->index, match->bots[player], game,
                                   player);
    return *action < 0 ? GG_STOPPED : GG_OK;
}

static bool keep(referee *ref, const int *actions, int count) {
    if (ref->kept_count + (size_t)count > GG_MAX_KEPT_ACTIONS) return false;
    for (int i = 0; i < count; i++) ref->kept[ref->kept_count++] = (uint16_t)actions[i];
    return true;
}

static gg_status announce(const fixture *match, const int *actions) {
    const match_rules *rules = match->ref->rules;
    if (match->ref->kept && !keep(match->ref, actions, rules->is_zbot ? 1 : rules->players))
        return GG_TOO_LONG;
    if (rules->lineup.played && rules->lineup.played(rules->lineup.context, match->index, actions))
        return GG_STOPPED;
    return rules->should_stop(rules->context) ? GG_STOPPED : GG_OK;
}

static gg_status deal_zbot(fixture *match, gg_zbot *game) {
    static const int BOTS_BEGIN[] = {[GG_SETUP_RANDOM] = GG_PHASE_RACE,
                                     [GG_SETUP_STARTS] = GG_PHASE_PLACE,
                                     [GG_SETUP_BOTS] = GG_PHASE_SHADE};
    const match_rules *rules = match->ref->rules;
    gg_stream of_group = stream_for_key(rules->seed_key, match->index / group_size(rules));
    gg_status status = GG_OK;
    while (!status && game->phase < BOTS_BEGIN[rules->lineup.setup]) {
        int action = gg_zbot_random_action(game, rules->lineup.rotate ? &of_group : &match->stream);
        gg_zbot_play(game, action);
        status = announce(match, &action);
    }
    return status;
}

static gg_status play_zbot(fixture *match) {
    gg_zbot game = *(const gg_zbot *)match->ref->rules->start;
    uint64_t moves = 0;
    for (gg_status status = deal_zbot(match, &game); status || !game.end;) {
        int action;
        if (status || (status = ask(match, &game, game.turn, &action))) return status;
        gg_zbot_move move;
        if (!gg_zbot_preview(&game, action, &move))
            moves++, match->tally->crashes += move.crashed, match->tally->points += move.points;
        status = gg_zbot_play(&game, action) ? GG_ILLEGAL_ACTION : announce(match, &action);
    }
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < game.players; p++) scores[p] = game.racers[p].score;
    match->winners = gg_zbot_winners(&game);
    tally_game(match->tally, &match->ref->rules->list, match->index, moves, game.end,
               match->winners, scores, game.players);
    return GG_OK;
}

static gg_status play_maze(fixture *match) {
    gg_maze game = *(const gg_maze *)match->ref->rules->start;
    uint64_t rounds = 0;
    while (!game.end) {
        int actions[GG_MAZE_MAX_PLAYERS];
        gg_status status = GG_OK;
        for (int p = 0; p < game.players && !status; p++)
            status = ask(match, &game, p, &actions[p]);
        rounds += game.phase == GG_PHASE_PUSH;
        if (!status)
            status = gg_maze_play(&game, actions) ? GG_ILLEGAL_ACTION : announce(match, actions);
        if (status) return status;
    }
    match->winners = gg_maze_winners(&game);
    tally_game(match->tally, &match->ref->rules->list, match->index, rounds, game.end,
               match->winners, NULL, 0);
    return GG_OK;
}

/* The games of a group share a set-up, but must not share their draws. */
static uint64_t playing_key(const match_rules *rules) {
    return rules->lineup.rotate ? mix64(rules->seed_key) : rules->seed_key;
}

static gg_status play_game(referee *ref, uint64_t index, gg_tally *tally, uint8_t *winners) {
    const match_rules *rules = ref->rules;
    fixture match = {.ref = ref,
                     .index = index,
                     .stream = stream_for_key(playing_key(rules), index),
                     .tally = tally};
    for (int p = 0; p < rules->players; p++)
        match.bots[p] =
            rules->lineup.seats[(p + (int)(index % group_size(rules))) % rules->players];
    ref->kept_count = 0;
    gg_status status = rules->is_zbot ? play_zbot(&match) : play_maze(&match);
    *winners = (uint8_t)match.winners;
    if (status || !ref->kept) return status;
    return rules->lineup.finished(rules->lineup.context, index, ref->kept, ref->kept_count)
               ? GG_STOPPED
               : GG_OK;
}

/* ---- Many games ---- */

static gg_status play_plainly(referee *ref, uint64_t first, uint32_t games, gg_tally *tally,
                              uint8_t *winners) {
    gg_status status = GG_OK;
    for (uint32_t i = 0; i < games && !status; i++)
        status = play_game(ref, first + i, tally, &winners[i]);
    return status;
}

static gg_status play_in_lanes(referee *ref, uint64_t first, uint32_t games, gg_tally *tally,
                               uint8_t *winners) {
    const match_rules *rules = ref->rules;
    gg_wave wave = {.start = rules->start,
                    .policy = &rules->policy,
                    .seed_key = playing_key(rules),
                    .first_game = first,
                    .list = rules->list.results ? rules->list : (result_list){ref->results, first},
                    .games = games,
                    .abandoned = rules->stopped};
    uint64_t before = tally->games;
    rules->playout(&wave, tally);
    if (tally->games - before < games) return GG_STOPPED;
    for (uint32_t i = 0; i < games; i++)
        winners[i] = wave.list.results[first + i - wave.list.first_game].winners;
    return GG_OK;
}

gg_status gg_referee_play(referee *ref, uint64_t first, uint32_t games, match_totals *totals) {
    const match_rules *rules = ref->rules;
    uint8_t winners[MAX_STRETCH_GAMES];
    gg_status status =
        (rules->playout ? play_in_lanes : play_plainly)(ref, first, games, &totals->tally, winners);
    if (!status)
        gg_standings_count(&totals->standings, &rules->lineup, rules->players, first, winners,
                           games);
    return status;
}
