/* Simulations and matches, against games played one at a time by the plain rules. */
#include <stdatomic.h>

#include "games.h"

enum { MOST_STEPS = 20000 }; /* of a whole run: with no limit, a game may never end */

static gg_run_options pick_run(int most_games) {
    gg_run_options options;
    gg_run_defaults(&options, sizeof options);
    options.games = (uint64_t)pick(0, most_games);
    options.seed = pick_wide(), options.first_game = pick_wide();
    options.threads = one_in(16) ? -1 : pick(1, 3);
    options.kernel = pick_kernel();
    options.results = BLOCK(gg_result, options.games);
    return options;
}

static bool can_run(const game *g, const gg_run_options *options) {
    bool wraps = options->games && options->first_game + (options->games - 1) < options->first_game;
    return !EITHER(g, check) && !FIELD(g, end) && options->threads > 0 && !wraps;
}

static void play_and_count(game *g, step chosen, gg_result *result) {
    int phase = FIELD(g, phase);
    CHECK_EQUAL(play(g, chosen), GG_OK);
    result->moves += phase == GG_PHASE_RACE || phase == GG_PHASE_PUSH;
    result->end = FIELD(g, end), result->winners = (uint8_t)EITHER(g, winners);
    for (int p = 0; g->is_zbot && p < g->zbot.players; p++)
        result->scores[p] = g->zbot.racers[p].score;
}

static void check_results(const gg_run_options *options, const gg_result *wanted,
                          const gg_tally *tally) {
    uint64_t moves = 0, ties = 0;
    for (uint64_t i = 0; i < tally->games; i++) {
        CHECK_SAME(options->results[i], wanted[i]);
        CHECK(tally->shortest <= wanted[i].moves && wanted[i].moves <= tally->longest);
        moves += wanted[i].moves, ties += __builtin_popcount(wanted[i].winners) > 1;
    }
    CHECK(tally->moves == moves && tally->ties == ties);
}

void try_simulation(game *g) {
    gg_run_options options = pick_run(one_in(8) ? 200 : 6);
    gg_tally *tally = BLOCK(gg_tally, 1), other;
    if (!can_run(g, &options)) {
        CHECK(EITHER(g, simulate, &options, tally) && is_untouched(tally, sizeof *tally));
        return;
    }
    gg_result *wanted = BLOCK(gg_result, options.games);
    for (uint64_t i = 0, steps = 0; i < options.games; i++) {
        gg_stream stream = gg_stream_for(options.seed, options.first_game + i);
        wanted[i] = (gg_result){0};
        for (game copy = *g; !FIELD(&copy, end);) {
            if (++steps > MOST_STEPS) return;
            play_and_count(&copy, random_step(&copy, &stream), &wanted[i]);
        }
    }
    CHECK_EQUAL(EITHER(g, simulate, &options, tally), GG_OK);
    CHECK_EQUAL(tally->games, options.games);
    check_results(&options, wanted, tally);
    options.results = NULL, options.kernel = pick_kernel();
    CHECK_EQUAL(one_in(2) ? EITHER(g, match, NULL, &options, &other, NULL)
                          : EITHER(g, simulate, &options, &other),
                GG_OK);
    CHECK_SAME(other, *tally);
}

typedef struct {
    const game *start;
    uint64_t first_game;
    gg_result *replayed;
    int last_answer;            /* what `choose` says once the calls run out */
    atomic_int calls_remaining; /* then every callback asks for a stop */
} onlooker;

static bool has_had_enough(onlooker *watcher) { return watcher->calls_remaining-- <= 0; }

static int choose(void *context, uint64_t index, int bot, const void *position, int player) {
    onlooker *watcher = context;
    if (has_had_enough(watcher)) return watcher->last_answer;
    gg_stream stream = gg_stream_for(index, (uint64_t)(watcher->calls_remaining + bot));
    return watcher->start->is_zbot ? gg_zbot_random_action(position, &stream)
                                   : gg_maze_random_action(position, player, &stream);
}

static int played(void *context, uint64_t index, const int *actions) {
    return (void)index, actions[0] < 0 || has_had_enough(context);
}

static int finished(void *context, uint64_t index, const uint16_t *actions, size_t count) {
    onlooker *watcher = context;
    game g = *watcher->start;
    gg_result result = {0};
    for (const uint16_t *next = actions; next < actions + count;) {
        step chosen = {{0}};
        for (int p = 0; p < actions_a_step(&g); p++) chosen.actions[p] = *next++;
        play_and_count(&g, chosen, &result);
    }
    CHECK(result.end);
    watcher->replayed[index - watcher->first_game] = result;
    return has_had_enough(watcher);
}

void try_match(game *given) {
    game g = *given;
    if (!EITHER(&g, check)) { /* searches are slow, so keep the games short */
        *(g.is_zbot ? &g.zbot.idle_limit : &g.maze.round_limit) = (uint16_t)pick(1, 3);
        if (g.is_zbot) g.zbot.idle = 0;
        if (!g.is_zbot) g.maze.round = 0;
    }
    gg_run_options options = pick_run(5);
    onlooker watcher = {&g, options.first_game, BLOCK(gg_result, options.games), 0, 0};
    watcher.last_answer = one_in(2) ? -1 : GG_ZBOT_ACTIONS;
    watcher.calls_remaining = one_in(4) ? pick(0, 20) : MOST_STEPS;

    gg_lineup lineup;
    gg_lineup_defaults(&lineup, sizeof lineup);
    lineup.setup = pick_or_stray(0, one_in(4) ? GG_SETUP_BOTS : 0);
    lineup.rotate = pick_or_stray(0, 1);
    gg_bot_options bots[2];
    for (int i = 0; i < 2; i++)
        bots[i] = pick_bot_options(), bots[i].nodes %= 8, lineup.bots[i] = &bots[i];
    for (int p = 0; p < GG_MAX_PLAYERS; p++) lineup.seats[p] = noise(GG_MAX_PLAYERS);
    lineup.seats[0] = pick_or_stray(0, GG_MAX_PLAYERS - 1);
    lineup.choose = one_in(3) ? choose : NULL, lineup.played = one_in(3) ? played : NULL;
    lineup.finished = finished, lineup.context = &watcher;

    gg_tally *tally = BLOCK(gg_tally, 1);
    gg_standings standings;
    gg_status status = EITHER(&g, match, &lineup, &options, tally, &standings);
    if (status != GG_OK && status != GG_STOPPED) {
        CHECK(is_untouched(tally, sizeof *tally));
        CHECK(!can_run(&g, &options) || status == GG_BAD_ARGUMENT ||
              (status == GG_ILLEGAL_ACTION && watcher.calls_remaining < 0));
        return;
    }
    CHECK(can_run(&g, &options));
    CHECK(status ? watcher.calls_remaining < 0 : tally->games == options.games);
    check_results(&options, watcher.replayed, tally);
    uint64_t score = 0;
    for (int p = 0; p < GG_MAX_PLAYERS; p++) score += standings.seats[p].score;
    CHECK_EQUAL(score, GG_SCORE_OF_GAME * tally->games);
}
