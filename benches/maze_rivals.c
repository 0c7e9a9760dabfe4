/* Two opponents for two-player Maze, made by bending the search. bench_bots.py builds this. */
#include <stdlib.h>

#include "games/maze/bots/tree.h"

/* A blocker plays only to keep the other from the centre. Otherwise it plays a best response to
 * the greedy bot, whose exact odds it knows. */
int rival_action(const uint8_t *packed, size_t length, int player, bool blocks, uint32_t nodes,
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
        maze_aims aims = {.greedy_players = blocks ? 0 : 1u << !player,
                          .blockers = (unsigned)blocks << player};
        gg_stream stream = gg_stream_for(1, draw);
        gg_status status;
        maze_node *root = gg_maze_search(bot, &game, player, aims, &stream, &status);
        action = options_of(root, player)[gg_maze_draw_option(root, player, &stream)].action;
    }
    free(memory);
    return action;
}
