/* A bot's choice in each game of a batch. */
#include "maze/bots/choose.h"

#include "base/bot.h"
#include "grid/stream.h"
#include "run/batch/batch.h"
#include "zbot/bots/choose.h"

/* Only a search looks for a stop by itself. */
enum { GAMES_BETWEEN_LOOKS = 64 };

static gg_status ask_bot(const gg_batch *batch, size_t index, gg_bot *bot, uint64_t seed,
                         unsigned picked, uint8_t *actions) {
    any_game game;
    batch->kernel->get(batch, index, &game);
    if (batch->is_zbot ? game.zbot.end : game.maze.end) return GG_OK;
    gg_stream stream = stream_for_key(seed_key(seed), 0);
    EACH_BIT(p, picked) {
        int action;
        gg_status status = batch->is_zbot
                               ? gg_zbot_choose_unchecked(bot, &game.zbot, &stream, &action)
                               : gg_maze_choose_unchecked(bot, &game.maze, p, &stream, &action);
        if (status) return status;
        actions[p] = (uint8_t)action;
    }
    return GG_OK;
}

gg_status gg_batch_choose(const gg_batch *batch, gg_bot *bot, const uint64_t *seeds,
                          const uint8_t *mask, uint8_t *actions) {
    const gg_bot_options *options = &bot->options;
    if (options->kind == GG_BOT_RANDOM) {
        batch_job job = {.batch = batch, .input = mask, .output = actions, .seeds = seeds};
        gg_batch_run(&job, batch->kernel->draw, batch->is_zbot ? 5 : 15);
        return GG_OK;
    }
    size_t per_game = actions_per_game(batch);
    gg_status status = GG_OK;
    for (size_t i = 0; i < batch->games && !status; i++) {
        if (i % GAMES_BETWEEN_LOOKS == 0 && options->stop && options->stop(options->context))
            return GG_STOPPED;
        unsigned picked = picked_actions(mask, i, per_game);
        if (picked) status = ask_bot(batch, i, bot, seeds[i], picked, actions + i * per_game);
    }
    return status;
}
