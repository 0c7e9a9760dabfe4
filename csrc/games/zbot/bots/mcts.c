/* Z-Bot for the tree search, and the evaluator of the mcts bot, which asks quick's tables. */
#include "games/zbot/bots/quick.h"
#include "games/zbot/bots/search.h"
#include "grid/symmetry.h"

/* Quick is far surer of its steers than a search should be: it doubles its odds every 8 points. */
enum { LOGIT_PER_SCORE = 5, PROOFS_UNTIL = WHOLE_BUDGET / 8 };

static mcts_choices choices(const void *state) {
    const gg_zbot *game = state;
    if (game->end) return (mcts_choices){.winners = (uint8_t)gg_zbot_winners(game)};
    return (mcts_choices){
        .first_player = game->turn, .actors = 1, .options = {gg_zbot_legal_steers(game)}};
}

static void play(const void *game, const int *actions, void *next) {
    *(gg_zbot *)next = *(const gg_zbot *)game;
    gg_zbot_play(next, actions[0]);
}

const mcts_rules gg_zbot_mcts_rules = {sizeof(gg_zbot), GG_ZBOT_STEERS, false, choices, play};

static void evaluate(const void *state, gg_stream *stream, mcts_evaluation *evaluation) {
    const gg_zbot *game = state;
    const zbot_quick_tables *tables = &gg_zbot_quick.tables;
    player_outlook outlooks[GG_MAX_PLAYERS];
    unsigned draw = stream_next(stream);
    int stage = gg_zbot_quick_outlooks(tables, game, draw, outlooks);
    unsigned turning = turning_for(game->racers[game->turn].vx, game->racers[game->turn].vy, draw);
    for (int seen = 0; seen < GG_ZBOT_STEERS; seen++)
        evaluation->logits[0][unturned_steer(turning, seen)] =
            gg_network_score(&outlooks[game->turn].hidden, tables->steers[seen]) * LOGIT_PER_SCORE;

    uint16_t shares[GG_MAX_PLAYERS];
    gg_network_estimate(tables->estimates[stage], outlooks, game->players, shares);
    for (int p = 0; p < game->players; p++) evaluation->values[p] = whole_shares(shares[p]);
}

/* The proofs and the greedy steer break ties by number, so they see the game under a symmetry. */
static unsigned steers_to_search(zbot_search *search, const gg_zbot *game, int symmetry) {
    gg_zbot turned = *game;
    gg_zbot_apply_symmetry(&turned, symmetry);
    steer_bounds bounds;
    unsigned seen = gg_steers_to_search(search, &turned, PROOFS_UNTIL, false, &bounds), steers = 0;
    EACH_BIT(steer, seen)
        steers |= 1u << gg_zbot_moved_action(&turned, inverse_symmetry(symmetry), steer);
    return steers;
}

gg_status gg_zbot_grow_mcts(gg_bot *bot, const void *state, gg_stream stream, bool explores,
                            mcts_tree *tree) {
    const gg_zbot *game = state;
    zbot_search search = gg_zbot_begin_search(bot, &stream);
    bool is_first_revision = bot->options.revision == 1;
    int symmetry = is_first_revision ? 0 : stream_below(&stream, GG_SYMMETRIES);
    unsigned steers = steers_to_search(&search, game, symmetry);
    gg_tree_plant(tree, &gg_zbot_mcts_rules, game, game->players, bot->arena, bot->arena_bytes,
                  stream);
    tree->leaf->choices.options[0] = steers;
    tree->is_first_revision = is_first_revision;
    if (explores) gg_tree_add_noise(tree);
    gg_tree_grow(tree, &search.budget, evaluate);
    return search.budget.stopped ? GG_STOPPED : GG_OK;
}
