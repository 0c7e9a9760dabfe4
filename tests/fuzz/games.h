/* Either game behind one set of calls, and the checks that the C targets share. */
#ifndef GAMES_H
#define GAMES_H

#include "input.h"

typedef struct {
    int64_t is_zbot; /* wide, to leave no padding for memcmp */
    union {
        gg_zbot zbot;
        gg_maze maze;
    };
} game;

typedef struct {
    int actions[GG_MAZE_MAX_PLAYERS]; /* Z-Bot has only the first */
} step;

/* EITHER(g, play, x) is gg_zbot_play(&g->zbot, x) or gg_maze_play(&g->maze, x). */
#define EITHER(g, call, ...)                                                                       \
    ((g)->is_zbot ? gg_zbot_##call(&(g)->zbot, ##__VA_ARGS__)                                      \
                  : gg_maze_##call(&(g)->maze, ##__VA_ARGS__))
#define FIELD(g, name) ((g)->is_zbot ? (g)->zbot.name : (g)->maze.name)

static inline int actions_a_step(const game *g) { return g->is_zbot ? 1 : g->maze.players; }

/* games.c */
gg_zbot_options pick_zbot_options(void);
gg_maze_options pick_maze_options(void);
const char *pick_kernel(void);
game pick_game(void);
void rearrange(game *g); /* to another possible position with the same options, if it finds one */
gg_status start(game *g);
gg_status play(game *g, step chosen);
step random_step(const game *g, gg_stream *stream);
bool is_legal(const game *g, int player, int action);

/* Each of these takes any struct, possible or not, makes some calls and checks the answers. */
void try_move(game *g);
void try_packing(game *g);
void try_symmetry(game *g);
void try_bot(game *g);
void try_simulation(game *g);
void try_match(game *g);

/* bots.c */
gg_bot_options pick_bot_options(void);
gg_bot *pick_bot(gg_bot_options *options); /* NULL if the options are refused */

/* lines.c */
void try_lines(void);

#endif
