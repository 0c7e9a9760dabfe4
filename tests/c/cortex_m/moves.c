/* Prints the moves of each bot in both games, to be compared between CPUs. The memory that the bot
 * took goes to standard error. */
#include "stack.h"

enum { MOST_ACTIONS = 36 };

static const struct {
    const char *name;
    int kind;
    uint32_t nodes;
} BOTS[] = {{"random", GG_BOT_RANDOM, 0},       {"quick", GG_BOT_QUICK, 0},
            {"greedy", GG_BOT_GREEDY, 0},       {"search:1", GG_BOT_SEARCH, 1},
            {"search:200", GG_BOT_SEARCH, 200}, {"search:2000", GG_BOT_SEARCH, 2000},
            {"mcts:8", GG_BOT_MCTS, 8},         {"deep:170", GG_BOT_DEEP, 170}};

/* The bot makes the whole set-up of a small race, or plays on from a random one of full size. */
static int play_zbot(gg_bot *bot, gg_stream *stream, int players, int *actions) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.players = players;
    if (players == 3) options.width = options.height = 6, options.shade = 2;
    gg_zbot game;
    CHECK_EQUAL(gg_zbot_init(&game, &options), GG_OK);
    if (players != 3) gg_zbot_random_setup(&game, stream);
    int count = 0;
    for (; count < MOST_ACTIONS && !game.end; count++) {
        CHECK_EQUAL(gg_zbot_choose(bot, &game, stream, &actions[count]), GG_OK);
        CHECK_EQUAL(gg_zbot_play(&game, actions[count]), GG_OK);
    }
    return count;
}

static int play_maze(gg_bot *bot, gg_stream *stream, int players, int *actions) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = players, options.guard = players == 3;
    gg_maze game;
    CHECK_EQUAL(gg_maze_init(&game, &options), GG_OK);
    int count = 0;
    for (; count < MOST_ACTIONS && !game.end; count += players) {
        for (int p = 0; p < players; p++)
            CHECK_EQUAL(gg_maze_choose(bot, &game, p, stream, &actions[count + p]), GG_OK);
        CHECK_EQUAL(gg_maze_play(&game, &actions[count]), GG_OK);
    }
    return count;
}

int main(void) {
    static int actions[MOST_ACTIONS];
    for (size_t b = 0; b < sizeof BOTS / sizeof *BOTS; b++) {
        gg_bot_options options = {sizeof options, .kind = BOTS[b].kind, .nodes = BOTS[b].nodes};
        size_t size = gg_bot_size(&options);
        void *memory = malloc(size);
        gg_bot *bot;
        CHECK_EQUAL(gg_bot_init(memory, size, &options, &bot), GG_OK);
        peak_stack = 0;
        for (int is_maze = 0; is_maze < 2; is_maze++)
            for (int players = 2; players <= 4; players++) {
                gg_stream stream = gg_stream_for(1, (uint64_t)players);
                uintptr_t painted = paint_stack();
                int count = (is_maze ? play_maze : play_zbot)(bot, &stream, players, actions);
                note_stack(painted);
                printf("%s, %s for %d:", BOTS[b].name, is_maze ? "maze" : "zbot", players);
                for (int i = 0; i < count; i++) printf(" %d", actions[i]);
                printf("\n");
            }
        fprintf(stderr, "%-10s  bot %7lu  stack %5lu\n", BOTS[b].name, (unsigned long)size,
                (unsigned long)peak_stack);
        free(memory);
    }
}
