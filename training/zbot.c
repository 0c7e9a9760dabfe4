/* Z-Bot self-play. A player is rewarded with its own points, less the mean of its rivals', and
 * with a little more for the win. */
#include "games.h"
#include "games/zbot/bots/quick_detour.h"
#include "zbot_races.h"

enum { GAMES = 8000000, ESTIMATE_GAMES = 400000, MOST_MOVES = 1024 };
static const float DISCOUNT = 0.97f; /* for each of a player's own moves */
static const float POINTS_FOR_A_WIN = 2;
static const race_mix MIX = {
    .solid_corners = 15, .more_players = 8, .other_size = 15, .other_shade = 7, .given_walls = 8};

/* Both kinds of wall learn together, and so do the three kinds of point. */
static int shared_row(int row) {
    int kind = row / ROWS_PER_KIND;
    return kind == KIND_CORNER ? NO_SHARED_ROW
                               : (kind >= KIND_LATE) * ROWS_PER_KIND + row % ROWS_PER_KIND;
}

typedef struct {
    decision choice;
    bool is_detour;
    int player, points;
} move;

static void play_and_learn(learner *net, generator *rng) {
    static move moves[MOST_MOVES];
    gg_stream stream;
    gg_zbot game = any_race(&MIX, rng, &stream);
    move *next = moves;
    for (; !game.end && next < moves + MOST_MOVES; next++) {
        int player = game.turn;
        int before = game.racers[player].score;
        int steer;
        next->player = player;
        next->is_detour = zbot_needs_detour(&game);
        if (next->is_detour) {
            steer = gg_zbot_detour_steer(&game, &stream);
        } else {
            zbot_view view;
            PER_KERNEL(gg_zbot_quick_view)(&game, player, (unsigned)random_bits(rng), &view);
            steer = learner_decide(net, view.rows, view.count, 0,
                                   allowed_steers(&game, view.turning), rng, &next->choice);
            steer = unturned_steer(view.turning, steer);
        }
        gg_zbot_play(&game, steer);
        next->points = game.racers[player].score - before;
    }
    unsigned winners = gg_zbot_winners(&game);
    float returns[GG_MAX_PLAYERS];
    for (int p = 0; p < game.players; p++) {
        float share = winners >> p & 1 ? 1 / (float)__builtin_popcount(winners) : 0;
        returns[p] = POINTS_FOR_A_WIN * (share - 1 / (float)game.players);
    }
    while (next > moves) {
        next--;
        for (int p = 0; p < game.players && next->points; p++)
            returns[p] += (float)next->points / (float)(p == next->player ? 1 : 1 - game.players);
        float *own = &returns[next->player];
        *own = DISCOUNT * (next->is_detour ? *own : learner_learn(net, &next->choice, *own));
    }
}

static void fit_estimates(zbot_quick_tables *tables, generator *rng, long games) {
    static gg_zbot positions[MOST_MOVES];
    estimator fits[ZBOT_STAGES] = {0};
    for (long left = games; left > 0; left--) {
        gg_stream stream;
        gg_zbot game = any_race(&MIX, rng, &stream);
        int count = 0;
        while (!game.end) {
            if (count < MOST_MOVES && random_percent(rng, 25)) positions[count++] = game;
            gg_zbot_play(&game, PER_KERNEL(gg_zbot_quick_steer)(tables, &game, &stream));
        }
        for (int i = 0; i < count; i++) {
            player_outlook outlooks[GG_MAX_PLAYERS];
            int stage = PER_KERNEL(gg_zbot_quick_outlooks)(tables, &positions[i],
                                                           (unsigned)random_bits(rng), outlooks);
            estimator_learn(&fits[stage], outlooks, game.players, gg_zbot_winners(&game),
                            (float)left / (float)games);
        }
    }
    for (int stage = 0; stage < ZBOT_STAGES; stage++)
        estimator_write(&fits[stage], tables->estimates[stage]);
}

void train_zbot(void *memory, generator *rng, double effort) {
    zbot_quick_tables *tables = memory;
    learner_settings settings = {.rows = BLANK_ROW,
                                 .actions = GG_ZBOT_STEERS,
                                 .shared_row = shared_row,
                                 .row_rate = 0.014f,
                                 .weight_rate = 0.0007f,
                                 .first_entropy_bonus = 0.17f,
                                 .last_entropy_bonus = 0.025f,
                                 .critic_weight = 0.3f,
                                 .lambda = 0.8f,
                                 .sharpness = 2.5f};
    learner *net = learner_new(&settings, rng);
    long games = (long)(GAMES * effort);
    for (long left = games - 1; left >= 0; left--) {
        play_and_learn(net, rng);
        learner_end_game(net, (float)left / (float)games);
    }
    learner_write(net, tables->rows, tables->steers);
    learner_free(net);
    fit_estimates(tables, rng, (long)(ESTIMATE_GAMES * effort));
}
