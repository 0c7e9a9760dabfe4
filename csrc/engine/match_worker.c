#include "engine/match_worker.h"

#include <stdlib.h>
#include <string.h>

#include "engine/batch/batch.h"
#include "games/common/bot.h"

/* The bot that starts in a seat, which must not be one that the lineup's `choose` stands for. */
static bool read_seat(const gg_lineup *lineup, int seat, gg_bot_options *options) {
    static const gg_bot_options RANDOM = {.struct_size = sizeof RANDOM, .kind = GG_BOT_RANDOM};
    const gg_bot_options *given = lineup->bots[lineup->seats[seat]];
    return gg_read_bot_options(options, given ? given : &RANDOM);
}

/* Beside a bot that searches, the lanes would save a few percent at most, and a stop would lose all
 * their slow games. */
static bool suits_lanes(const match_plan *plan) {
    if (plan->lineup.choose || plan->lineup.played || plan->extras.batched_bots) return false;
    for (int seat = 0; seat < plan->players; seat++) {
        gg_bot_options options;
        if (!read_seat(&plan->lineup, seat, &options) || bot_has_budget(&options)) return false;
    }
    return true;
}

static wave_policy policy_of(const match_plan *plan) {
    bool in_setup = plan->type->summary(plan->start).in_setup;
    wave_policy policy = {.group = (unsigned)group_size(plan),
                          .set_up_key = plan->seed_key,
                          .setup = in_setup ? plan->lineup.setup : GG_SETUP_RANDOM};
    for (int seat = 0; seat < plan->players; seat++) {
        gg_bot_options options;
        read_seat(&plan->lineup, seat, &options);
        policy.slips[seat] = bot_fits_lanes(&options) ? (uint16_t)bot_slip(&options) : ASKS_BOT;
        policy.asks_bots |= !bot_fits_lanes(&options);
    }
    return policy;
}

gg_status gg_match_choose_playout(match_plan *plan) {
    plan->compares_games = true;
    if (!suits_lanes(plan)) return GG_OK;
    int kernel;
    gg_status status = gg_kernel_find(plan->options->kernel, &kernel);
    if (status) return status;
    gg_kernel_choose(plan->options->kernel, &plan->kernel);
    plan->playout = plan->type->kernels[kernel]->playout;
    plan->policy = policy_of(plan);
    /* The lanes' own bots draw every move of a race, so even like games are independent. */
    plan->compares_games = plan->policy.asks_bots || plan->policy.setup != GG_SETUP_RANDOM;
    return GG_OK;
}

static uint32_t games_in_hand(const match_plan *plan) {
    return plan->extras.batched_bots ? BATCHED_GAMES : 1;
}

/* Every path hands a game's transcript to this. */
static gg_status take_game(void *context, uint64_t index, const transcript *game) {
    match_worker *worker = context;
    const match_plan *plan = worker->plan;
    const gg_lineup *lineup = &plan->lineup;
    if (plan->compares_games) game_set_add(&worker->totals.different, game->fingerprint);
    if (lineup->finished &&
        lineup->finished(lineup->context, index, game->kept.actions, game->kept.count))
        return GG_STOPPED;
    if (!plan->extras.keeps_moves) return GG_OK;
    return gg_pile_add(&worker->pile, (uint32_t)(index - worker->list.first_game), &game->kept);
}

/* Returns whether there was memory for them. The system only supplies the pages that get used. */
static bool allocate_lists(match_worker *worker) {
    const match_plan *plan = worker->plan;
    worker->list.winners = malloc(MAX_CHUNK_GAMES);
    if (!worker->list.winners) return false;
    if (plan->extras.keeps_moves) {
        worker->pile.spans = malloc(MAX_CHUNK_GAMES * sizeof *worker->pile.spans);
        if (!worker->pile.spans) return false;
    }
    if (plan->extras.heat) {
        worker->plain.heat = calloc(1, sizeof(heat_maps));
        worker->marks = malloc(games_in_hand(plan) * MARK_BYTES);
        if (!worker->plain.heat || !worker->marks) return false;
    }
    if (plan->playout) return true;
    worker->games = calloc(games_in_hand(plan), sizeof *worker->games);
    return worker->games != NULL;
}

gg_status gg_match_worker_init(match_worker *worker, const match_plan *plan) {
    *worker = (match_worker){.plan = plan,
                             .plain = {.type = plan->type,
                                       .lineup = &plan->lineup,
                                       .batched_bots = plan->extras.batched_bots,
                                       .keeps_actions = plan->keeps_actions,
                                       .stop = plan->stop,
                                       .tally = &worker->totals.tally,
                                       .list = &worker->list},
                             .reader = {take_game, worker, plan->keeps_actions}};
    if (!allocate_lists(worker)) return GG_NO_MEMORY;
    if (plan->playout && !plan->policy.asks_bots) return GG_OK;
    for (int seat = 0; seat < plan->players; seat++) {
        int bot = plan->lineup.seats[seat];
        bool is_callers = plan->lineup.choose || plan->extras.batched_bots >> bot & 1;
        if (worker->memory[bot] || (!plan->lineup.bots[bot] && is_callers)) continue;
        gg_bot_options options;
        if (!read_seat(&plan->lineup, seat, &options)) return GG_BAD_ARGUMENT;
        options.clock = NULL;
        options.stop = plan->stop.ask;
        options.context = plan->stop.context;
        size_t size = gg_bot_size(&options);
        worker->memory[bot] = malloc(size);
        gg_status status =
            gg_bot_init(worker->memory[bot], size, &options, &worker->plain.bots[bot]);
        if (status) return status;
    }
    return GG_OK;
}

void gg_match_worker_free(match_worker *worker) {
    for (int bot = 0; bot < GG_MAX_PLAYERS; bot++) free(worker->memory[bot]);
    for (uint32_t i = 0; worker->games && i < games_in_hand(worker->plan); i++)
        free(worker->games[i].transcript.kept.actions);
    free(worker->games);
    free(worker->marks);
    free(worker->list.winners);
    free(worker->pile.spans);
    free(worker->pile.all.actions);
    free(worker->plain.heat);
}

/* The games of a group share a set-up, but must not share their draws. */
static uint64_t playing_key(const match_plan *plan) {
    return plan->lineup.rotate ? mix64(plan->seed_key) : plan->seed_key;
}

static plain_game *begin_game(match_worker *worker, uint32_t place, uint64_t index) {
    const match_plan *plan = worker->plan;
    plain_game *own = &worker->games[place];
    *own = (plain_game){.match = &worker->plain,
                        .index = index,
                        .stream = stream_for_key(playing_key(plan), index),
                        .group_stream = stream_for_key(plan->seed_key, index / group_size(plan)),
                        .transcript = own->transcript};
    transcript_begin(&own->transcript, index % group_size(plan));
    memcpy(&own->game, plan->start, plan->type->state_size);
    if (worker->marks) own->marks = memset(worker->marks + place * MARK_BYTES, 0, MARK_BYTES);
    for (int p = 0; p < plan->players; p++)
        own->bot_of_player[p] =
            plan->lineup.seats[rotated_seat(index, p, plan->players, plan->lineup.rotate)];
    return own;
}

/* Until it ends, or has to wait. */
static gg_status play_on(match_worker *worker, plain_game *own) {
    gg_status status = worker->plan->type->play_match_game(own);
    if (status || own->waiting) return status;
    return take_game(worker, own->index, &own->transcript);
}

#define EACH_QUESTION(own, p, bot)                                                                 \
    for (plain_game *own = worker->games; own < worker->games + games; own++)                      \
        EACH_BIT(p, own->waiting)                                                                  \
            if (own->bot_of_player[p] == bot)

/* Asks a batched bot about all the games in hand that wait for it, once for each of its seats. */
static gg_status ask_batched_bot(match_worker *worker, int bot, uint32_t games) {
    const match_plan *plan = worker->plan;
    uint8_t players[BATCHED_GAMES * MOST_ACTORS], actions[BATCHED_GAMES * MOST_ACTORS];
    size_t count = 0;
    EACH_QUESTION(own, p, bot) players[count++] = (uint8_t)p;
    if (!count) return GG_OK;
    if (should_stop(plan->stop)) return GG_STOPPED;
    gg_batch *batch;
    gg_status status = gg_batch_allocate(plan->extras.model, count, &batch);
    if (status) return status;
    count = 0;
    EACH_QUESTION(own, p, bot) {
        batch->kernel->set(batch, count, &own->game);
        count++;
    }
    if (plan->extras.choose(plan->lineup.context, bot, batch, players, actions)) return GG_STOPPED;
    count = 0;
    EACH_QUESTION(own, p, bot) own->actions[p] = actions[count++];
    return GG_OK;
}

/* With batched bots, the games are no more than fit in hand. */
static gg_status play_plainly(match_worker *worker, uint64_t first, uint32_t games) {
    unsigned batched_bots = worker->plain.batched_bots;
    gg_status status = GG_OK;
    for (uint32_t i = 0; i < games && !status; i++)
        status = play_on(worker, begin_game(worker, batched_bots ? i : 0, first + i));
    for (bool any_waits = batched_bots; any_waits && !status;) {
        EACH_BIT(bot, batched_bots)
            if (!status) status = ask_batched_bot(worker, bot, games);
        any_waits = false;
        for (uint32_t i = 0; i < games && !status; i++) {
            if (worker->games[i].waiting) status = play_on(worker, &worker->games[i]);
            any_waits |= worker->games[i].waiting != 0;
        }
    }
    return status;
}

static gg_status play_in_lanes(match_worker *worker, uint64_t first, uint32_t games) {
    const match_plan *plan = worker->plan;
    bool has_reader = plan->keeps_actions || (plan->compares_games && !worker->has_filled_set);
    gg_wave wave = {.type = plan->type,
                    .start = plan->start,
                    .players = plan->players,
                    .policy = &plan->policy,
                    .seed_key = playing_key(plan),
                    .first_game = first,
                    .games = games,
                    .list = worker->list,
                    .heat = worker->plain.heat,
                    .reader = has_reader ? &worker->reader : NULL,
                    .stop = plan->stop};
    for (int seat = 0; seat < plan->players; seat++)
        wave.bots[seat] = worker->plain.bots[plan->lineup.seats[seat]];
    gg_status status = plan->playout(&wave, &worker->totals.tally);
    worker->has_filled_set |= worker->totals.different.count == GAME_SET_SIZE;
    return !status && worker->totals.tally.games < games ? GG_STOPPED : status;
}

gg_status gg_match_worker_play(match_worker *worker, uint64_t first, uint32_t games,
                               game_block *block) {
    const match_plan *plan = worker->plan;
    const gg_run_options *options = plan->options;
    worker->totals = EMPTY_TOTALS;
    worker->list.first_game = first;
    if (plan->extras.keep) {
        *block = (game_block){first, games, .results = malloc(games * sizeof(gg_result))};
        if (!block->results) return GG_NO_MEMORY;
        worker->list.results = block->results;
    } else if (options->results) {
        worker->list.results = options->results + (first - options->first_game);
    }
    gg_status status =
        plan->playout ? play_in_lanes(worker, first, games) : play_plainly(worker, first, games);
    if (status) return status;
    gg_standings_count(&worker->totals.standings, &plan->lineup, plan->players, first,
                       worker->list.winners, games);
    if (!plan->extras.keeps_moves) return GG_OK;
    return gg_block_take_actions(block, &worker->pile, plan->type->play_actions);
}
