/* Maze self-play. A player is rewarded with its share of the win, less a cost for each round.
 *
 * The network first learns to run to the centre alone, and a copy of that runner then fills seats
 * in some of its games. With only its present self to play, it settles on one opening that all
 * share, and never learns what to do about players who simply run. */
#include "maze.h"

#include "games.h"

enum { GAMES_ALONE = 2500000, GAMES = 5000000, ESTIMATE_GAMES = 600000, USUAL_ROUNDS = 20 };
enum { MOST_ROUNDS = USUAL_ROUNDS + 2 * GG_MAZE_MAX_HEIGHT }; /* a rugged field takes longer */

/* For each round. Without a cost, everybody learns to block rather than lose. */
static const float DISCOUNT_ALONE = 0.8f, DISCOUNT = 0.93f, ROUND_COST = 0.045f;

gg_maze maze_on_any_field(const gg_maze_options *options, dice *from) {
    gg_maze game;
    gg_maze_init(&game, options);
    game.round_limit = USUAL_ROUNDS;
    if (roll_percent(from, 20)) return game;
    int range = roll_between(from, 1, roll_percent(from, 90) ? 4 : GG_MAZE_MAX_HEIGHT);
    game.round_limit += (uint16_t)(2 * range);
    int lowest = roll_percent(from, 80) ? 0 : roll_between(from, 0, GG_MAZE_MAX_HEIGHT - range);
    for (int s = 0; s < GG_MAZE_SQUARES; s++)
        game.heights[s] = (uint8_t)roll_between(from, lowest, lowest + range);
    return game;
}

static gg_maze any_maze(dice *from) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    if (roll_percent(from, 35)) options.players = roll_between(from, 2, 3);
    if (roll_percent(from, 15)) options.clicks = GG_CLICKS_ONCE;
    options.guard = roll_percent(from, 20);
    return maze_on_any_field(&options, from);
}

typedef struct {
    decision choice;
    int player;
    uint32_t round;
} move;

static int decide(learner *net, const gg_maze *game, int player, dice *from, move **next) {
    int forced = gg_maze_forced_action(game, player);
    if (forced >= 0) return forced;
    maze_view view;
    gg_maze_quick_view(game, player, (unsigned)roll(from), &view);
    move *made = (*next)++;
    made->player = player, made->round = game->round;
    int first = GG_MAZE_CLICKS * (game->phase == GG_PHASE_PUSH);
    int drawn =
        learner_decide(net, view.rows, view.count, first, view.allowed, from, &made->choice);
    return maze_action_of(game, &view, drawn);
}

static void learn_from_game(learner *net, const gg_maze *game, const move *moves, const move *end,
                            float discount, float cost) {
    unsigned winners = gg_maze_winners(game);
    uint32_t free_rounds = (game->round_limit - USUAL_ROUNDS) / 2;
    float returns[GG_MAZE_MAX_PLAYERS] = {0};
    EACH_BIT(p, winners) returns[p] = 1 / (float)__builtin_popcount(winners);
    for (uint32_t round = game->round - 1; end-- > moves;) {
        for (; round > end->round; round--)
            for (int p = 0; p < game->players; p++)
                returns[p] = returns[p] * discount - (round >= free_rounds) * cost;
        returns[end->player] = learner_learn(net, &end->choice, returns[end->player]);
    }
}

static move moves[2 * MOST_ROUNDS * GG_MAZE_MAX_PLAYERS];

/* The other cubes stand anywhere, and do nothing. */
static void run_alone(learner *net, dice *from) {
    gg_maze game = any_maze(from);
    for (int p = 1; p < game.players; p++)
        if (roll_percent(from, 60))
            game.cubes[p] =
                (uint8_t)((GG_MAZE_CENTRE + roll_between(from, 1, 24)) % GG_MAZE_SQUARES);
    move *next = moves;
    while (!game.end) game = maze_after_own(&game, decide(net, &game, 0, from, &next));
    learn_from_game(net, &game, moves, next, DISCOUNT_ALONE, 0);
}

static void play_itself(learner *net, const maze_quick_tables *runner, dice *from) {
    gg_maze game = any_maze(from);
    gg_stream stream = gg_stream_for(roll(from), 0);
    unsigned runners = 0;
    if (roll_percent(from, 40)) {
        for (int p = 0; p < game.players; p++) runners |= (unsigned)roll_percent(from, 85) << p;
        runners &= ~(1u << roll_between(from, 0, game.players - 1));
    }
    move *next = moves;
    for (int actions[GG_MAZE_MAX_PLAYERS]; !game.end; gg_maze_apply(&game, actions))
        for (int p = 0; p < game.players; p++)
            actions[p] = runners >> p & 1
                             ? PER_KERNEL(gg_maze_quick_action)(runner, &game, p, &stream)
                             : decide(net, &game, p, from, &next);
    learn_from_game(net, &game, moves, next, DISCOUNT, ROUND_COST);
}

static void fit_estimates(maze_quick_tables *tables, dice *from, long games) {
    estimator fits[MAZE_STAGES] = {0};
    for (long left = games; left > 0; left--) {
        gg_maze game = any_maze(from), positions[2 * MOST_ROUNDS];
        gg_stream stream = gg_stream_for(roll(from), 0);
        int count = 0;
        for (int actions[GG_MAZE_MAX_PLAYERS]; !game.end; gg_maze_apply(&game, actions)) {
            if (roll_percent(from, 50)) positions[count++] = game;
            for (int p = 0; p < game.players; p++)
                actions[p] = PER_KERNEL(gg_maze_quick_action)(tables, &game, p, &stream);
        }
        for (int i = 0; i < count; i++) {
            player_outlook outlooks[GG_MAZE_MAX_PLAYERS];
            int stage =
                PER_KERNEL(gg_maze_quick_outlooks)(tables, &positions[i], (unsigned)roll(from),
                                                   outlooks, (maze_view[GG_MAZE_MAX_PLAYERS]){0});
            estimator_learn(&fits[stage], outlooks, game.players, gg_maze_winners(&game),
                            (float)left / (float)games);
        }
    }
    for (int stage = 0; stage < MAZE_STAGES; stage++)
        estimator_write(&fits[stage], tables->estimates[stage]);
}

void train_maze(void *memory, dice *from, double effort) {
    maze_quick_tables *tables = memory;
    learner_settings settings = {.rows = MAZE_ROWS,
                                 .actions = GG_MAZE_CLICKS + SEEN_PUSHES,
                                 .row_limit = INT8_MAX / MAZE_ROWS_PER_BYTE,
                                 .row_rate = 0.06f,
                                 .weight_rate = 0.001f,
                                 .first_bonus = 0.045f,
                                 .last_bonus = 0.012f,
                                 .critic_weight = 0.5f,
                                 .lambda = 0.6f,
                                 .sharpness = 2.5f};
    learner *net = learner_new(&settings, from);
    for (long games = (long)(GAMES_ALONE * effort), left = games; left-- > 0;) {
        run_alone(net, from);
        learner_end_game(net, (float)left / (float)games);
    }
    learner_write(net, tables->rows, tables->actions);
    for (long games = (long)(GAMES * effort), left = games; left-- > 0;) {
        play_itself(net, tables, from);
        learner_end_game(net, (float)left / (float)games);
    }
    learner_write(net, tables->rows, tables->actions);
    learner_free(net);
    fit_estimates(tables, from, (long)(ESTIMATE_GAMES * effort));
}
