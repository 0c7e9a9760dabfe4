#include "engine/match_worker.h"

#include <stdlib.h>

#include "games/common/bot.h"

/* The bot that starts in a seat, which must not be one that the lineup's `choose` stands for. */
static bool read_seat(const gg_lineup *lineup, int seat, gg_bot_options *options) {
    static const gg_bot_options RANDOM = {.struct_size = sizeof RANDOM, .kind = GG_BOT_RANDOM};
    const gg_bot_options *given = lineup->bots[lineup->seats[seat]];
    return gg_read_bot_options(options, given ? given : &RANDOM);
}

bool gg_match_runs_on_kernel(const gg_game_type *type, const void *start, const gg_lineup *lineup) {
    game_summary game = type->summary(start);
    bool bots_set_up = game.in_setup && lineup->setup != GG_SETUP_RANDOM;
    if (lineup->choose || lineup->played || lineup->finished || bots_set_up) return false;
    for (int seat = 0; seat < game.players; seat++) {
        gg_bot_options options;
        if (!read_seat(lineup, seat, &options) || !bot_fits_lanes(&options)) return false;
    }
    return true;
}

void gg_match_choose_playout(match_plan *plan, const char *kernel_name) {
    int kernel;
    if (!gg_match_runs_on_kernel(plan->type, plan->start, &plan->lineup)) return;
    if (gg_kernel_find(kernel_name, &kernel)) return; /* no match needs a kernel */
    plan->playout = plan->type->kernels[kernel]->playout;
    plan->policy.group = (unsigned)group_size(plan), plan->policy.set_up_key = plan->seed_key;
    for (int seat = 0; seat < plan->players; seat++) {
        gg_bot_options options;
        read_seat(&plan->lineup, seat, &options);
        plan->policy.slips[seat] = (uint16_t)bot_slip(&options);
    }
}

gg_status gg_match_worker_init(match_worker *worker, const match_plan *plan) {
    *worker = (match_worker){.plan = plan};
    /* The system only supplies the pages of these that get used. */
    if (plan->counts_heat && !(worker->heat = calloc(1, sizeof *worker->heat))) return GG_NO_MEMORY;
    if (plan->playout)
        return (worker->results = malloc(MAX_CHUNK_GAMES * sizeof *worker->results)) ? GG_OK
                                                                                     : GG_NO_MEMORY;
    if (plan->lineup.finished &&
        !(worker->kept = malloc(GG_MAX_KEPT_ACTIONS * sizeof *worker->kept)))
        return GG_NO_MEMORY;
    for (int seat = 0; seat < plan->players; seat++) {
        int bot = plan->lineup.seats[seat];
        if (worker->memory[bot] || (!plan->lineup.bots[bot] && plan->lineup.choose)) continue;
        gg_bot_options options;
        if (!read_seat(&plan->lineup, seat, &options)) return GG_BAD_ARGUMENT;
        options.clock = NULL, options.stop = plan->stop.ask, options.context = plan->stop.context;
        size_t size = gg_bot_size(&options);
        worker->memory[bot] = malloc(size);
        gg_status status = gg_bot_init(worker->memory[bot], size, &options, &worker->bots[bot]);
        if (status) return status;
    }
    return GG_OK;
}

void gg_match_worker_free(match_worker *worker) {
    for (int bot = 0; bot < GG_MAX_PLAYERS; bot++) free(worker->memory[bot]);
    free(worker->kept), free(worker->results), free(worker->heat);
}

/* The games of a group share a set-up, but must not share their draws. */
static uint64_t playing_key(const match_plan *plan) {
    return plan->lineup.rotate ? mix64(plan->seed_key) : plan->seed_key;
}

static gg_status play_game(match_worker *worker, uint64_t index, gg_tally *tally,
                           uint8_t *winners) {
    const match_plan *plan = worker->plan;
    const gg_lineup *lineup = &plan->lineup;
    gg_stream of_group = stream_for_key(plan->seed_key, index / group_size(plan));
    plain_game game = {.index = index,
                       .stream = stream_for_key(playing_key(plan), index),
                       .setup_stream = lineup->rotate ? &of_group : &game.stream,
                       .lineup = lineup,
                       .bots = worker->bots,
                       .kept = {worker->kept, 0},
                       .stop = plan->stop,
                       .tally = tally,
                       .list = &plan->list,
                       .heat = worker->heat};
    for (int p = 0; p < plan->players; p++)
        game.bot_of_player[p] =
            lineup->seats[rotated_seat(index, p, plan->players, lineup->rotate)];
    gg_status status = plan->type->play_match_game(&game, plan->start);
    *winners = (uint8_t)game.winners;
    if (status || !worker->kept) return status;
    return lineup->finished(lineup->context, index, worker->kept, game.kept.count) ? GG_STOPPED
                                                                                   : GG_OK;
}

static gg_status play_plainly(match_worker *worker, uint64_t first, uint32_t games, gg_tally *tally,
                              uint8_t *winners) {
    gg_status status = GG_OK;
    for (uint32_t i = 0; i < games && !status; i++)
        status = play_game(worker, first + i, tally, &winners[i]);
    return status;
}

static gg_status play_in_lanes(match_worker *worker, uint64_t first, uint32_t games,
                               gg_tally *tally, uint8_t *winners) {
    const match_plan *plan = worker->plan;
    gg_wave wave = {.start = plan->start,
                    .policy = &plan->policy,
                    .seed_key = playing_key(plan),
                    .first_game = first,
                    .list = plan->list.results ? plan->list : (result_list){worker->results, first},
                    .heat = worker->heat,
                    .games = games,
                    .stop = plan->stop};
    uint64_t before = tally->games;
    plan->playout(&wave, tally);
    if (tally->games - before < games) return GG_STOPPED;
    for (uint32_t i = 0; i < games; i++)
        winners[i] = wave.list.results[first + i - wave.list.first_game].winners;
    return GG_OK;
}

gg_status gg_match_worker_play(match_worker *worker, uint64_t first, uint32_t games,
                               match_totals *totals) {
    const match_plan *plan = worker->plan;
    uint8_t winners[MAX_CHUNK_GAMES];
    gg_status status = (plan->playout ? play_in_lanes : play_plainly)(worker, first, games,
                                                                      &totals->tally, winners);
    if (!status)
        gg_standings_count(&totals->standings, &plan->lineup, plan->players, first, winners, games);
    return status;
}
