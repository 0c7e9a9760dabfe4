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

static void evaluate(int kernel, const void *state, gg_stream *stream,
                     mcts_evaluation *evaluation) {
    const gg_zbot *game = state;
    int scores[GG_ZBOT_STEERS];
    uint16_t shares[GG_MAX_PLAYERS];
    KERNEL_FUNCTION(gg_zbot_quick_estimate, kernel)(&gg_zbot_quick.tables, game,
                                                    stream_next(stream), scores, shares);
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++)
        evaluation->logits[0][steer] = scores[steer] * LOGIT_PER_SCORE;
    for (int p = 0; p < game->players; p++) evaluation->values[p] = whole_shares(shares[p]);
}

/* The proofs and the greedy steer break ties by number, so they see the game under a symmetry. */
static unsigned steers_to_search(zbot_search *search, const gg_zbot *game, int symmetry) {
    gg_zbot turned = *game;
    gg_zbot_apply_symmetry(&turned, symmetry);
    steer_bounds bounds;
    unsigned seen = gg_steers_to_search(search, &turned, PROOFS_UNTIL, false, &bounds);
    unsigned steers = 0;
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
    gg_tree_plant(tree, &gg_zbot_mcts_rules, bot->kernel, game, game->players, bot->arena,
                  bot->arena_bytes, stream);
    tree->leaf->choices.options[0] = steers;
    tree->is_first_revision = is_first_revision;
    if (explores) gg_tree_add_noise(tree);
    gg_tree_grow(tree, &search.budget, evaluate, bot->kernel);
    return search.budget.stopped ? GG_STOPPED : GG_OK;
}
