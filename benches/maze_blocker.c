/* An opponent for two-player Maze that plays only to keep the other from the centre. It is the bot
 * search with this evaluation in place of its own. bench_bots.py builds it. */
#include <stdlib.h>

#include "games/maze/bots/tree.h"

enum { ROUND = 16 }; /* distances count in sixteenths of a round */

static int runner;

shares gg_maze_evaluate(maze_search *search, const gg_maze *game) {
    (void)search;
    shares value = {{0}};
    if (game->end) {
        value.of[runner] = gg_maze_winners(game) >> runner & 1 ? SURE : 0;
    } else {
        int estimate = gg_maze_estimate(game, runner), rounds = estimate / ROUND_WEIGHT;
        int distance = rounds ? ROUND * rounds + estimate % ROUND_WEIGHT : 0;
        value.of[runner] = (uint16_t)(SURE * ROUND / (ROUND + distance));
    }
    value.of[!runner] = SURE - value.of[runner];
    return value;
}

int blocker_action(const uint8_t *packed, size_t length, int player, uint32_t nodes,
                   uint64_t draw) {
    gg_bot_options options;
    gg_bot_defaults(&options, sizeof options);
    options.nodes = nodes;
    size_t size = gg_bot_size(&options);
    void *memory = malloc(size);
    gg_bot *bot;
    gg_maze game;
    int action = -1;
    if (!gg_bot_init(memory, size, &options, &bot) && !gg_maze_unpack(&game, packed, length)) {
        runner = !player;
        game.round_limit = 0; /* or the search would play the last rounds to win */
        gg_stream stream = gg_stream_for(1, draw);
        gg_status status;
        maze_node *root = gg_maze_search(bot, &game, player, &stream, &status);
        action = options_of(root, player)[gg_maze_draw_option(root, player, &stream)].action;
    }
    free(memory);
    return action;
}
