#include "run/referee.h"

#include <stdlib.h>

#include "base/options.h"
#include "maze/bots/choose.h"
#include "zbot/bots/choose.h"

gg_status gg_referee_arrive(referee *ref, const match_rules *rules) {
    *ref = (referee){.rules = rules};
    /* The system only supplies the pages that a game reaches. */
    if (rules->lineup.finished && !(ref->kept = malloc(GG_MAX_KEPT_ACTIONS * sizeof *ref->kept)))
        return GG_NO_MEMORY;
    for (int p = 0; p < rules->players; p++) {
        int bot = rules->lineup.seats[p];
        const gg_bot_options *given = rules->lineup.bots[bot];
        if (ref->memory[bot] || (!given && rules->lineup.choose)) continue;
        gg_bot_options options;
        gg_bot_defaults(&options, sizeof options);
        if (!given) options.kind = GG_BOT_RANDOM;
        if (!read_options(&options, sizeof options, given)) return GG_BAD_ARGUMENT;
        options.struct_size = sizeof options;
        options.clock = NULL, options.stop = rules->should_stop, options.context = rules->context;
        size_t size = gg_bot_size(&options);
        if (!size) return GG_BAD_ARGUMENT;
        ref->memory[bot] = malloc(size);
        gg_status status = gg_bot_init(ref->memory[bot], size, &options, &ref->bots[bot]);
        if (status) return status;
    }
    return GG_OK;
}

void gg_referee_leave(referee *ref) {
    for (int bot = 0; bot < GG_MAX_PLAYERS; bot++) free(ref->memory[bot]);
    free(ref->kept);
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

/* ---- Counting ---- */

static void count_game(const fixture *match, int players, gg_standings *standings) {
    unsigned winners = match->winners, sharers = winners ? winners : (1u << players) - 1;
    unsigned share = GG_SCORE_OF_GAME / (unsigned)__builtin_popcount(sharers), winning_bots = 0;
    bool alone = !(sharers & (sharers - 1));
    EACH_BIT(p, sharers)
        standings->seats[p].score += share, standings->bots[match->bots[p]].score += share;
    EACH_BIT(p, winners) {
        standings->seats[p].wins += alone, standings->seats[p].ties += !alone;
        winning_bots |= 1u << match->bots[p];
    }
    EACH_BIT(bot, winning_bots) {
        standings->bots[bot].wins += alone, standings->bots[bot].ties += !alone;
    }
}

static void square_totals(gg_standing *standing) {
    standing->wins_squared = standing->wins * standing->wins;
    standing->score_squared = standing->score * standing->score;
}

static void merge_standing(gg_standing *total, const gg_standing *part) {
    total->wins += part->wins, total->ties += part->ties, total->score += part->score;
    total->wins_squared += part->wins_squared, total->score_squared += part->score_squared;
}

void gg_totals_merge(match_totals *totals, const match_totals *part) {
    tally_merge(&totals->tally, &part->tally);
    totals->standings.groups += part->standings.groups;
    for (int i = 0; i < GG_MAX_PLAYERS; i++) {
        merge_standing(&totals->standings.seats[i], &part->standings.seats[i]);
        merge_standing(&totals->standings.bots[i], &part->standings.bots[i]);
    }
}

static gg_status play_game(referee *ref, uint64_t index, match_totals *group) {
    const match_rules *rules = ref->rules;
    /* The games of a group share a set-up, but must not share their draws. */
    uint64_t key = rules->lineup.rotate ? mix64(rules->seed_key) : rules->seed_key;
    fixture match = {
        .ref = ref, .index = index, .stream = stream_for_key(key, index), .tally = &group->tally};
    for (int p = 0; p < rules->players; p++)
        match.bots[p] =
            rules->lineup.seats[(p + (int)(index % group_size(rules))) % rules->players];
    ref->kept_count = 0;
    gg_status status = rules->is_zbot ? play_zbot(&match) : play_maze(&match);
    if (status) return status;
    count_game(&match, rules->players, &group->standings);
    if (!ref->kept) return GG_OK;
    return rules->lineup.finished(rules->lineup.context, index, ref->kept, ref->kept_count)
               ? GG_STOPPED
               : GG_OK;
}

gg_status gg_referee_play(referee *ref, uint64_t first, uint64_t games, match_totals *totals) {
    for (uint64_t done = 0; done < games;) {
        match_totals group = EMPTY_TOTALS;
        do {
            gg_status status = play_game(ref, first + done++, &group);
            if (status) return status;
        } while (done < games && (first + done) % group_size(ref->rules));
        group.standings.groups = 1;
        for (int i = 0; i < GG_MAX_PLAYERS; i++)
            square_totals(&group.standings.seats[i]), square_totals(&group.standings.bots[i]);
        gg_totals_merge(totals, &group);
    }
    return GG_OK;
}
