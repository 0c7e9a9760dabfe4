/* What Maze's painter and its cursor offer beyond the public header. */
#ifndef GG_GAMES_MAZE_PICTURE_H
#define GG_GAMES_MAZE_PICTURE_H

#include "draw/view.h"
#include "games/maze/rules.h"

/* Where the columns are on a panel that holds the field. */
square_grid gg_maze_grid(int width, int height);

/* gg_maze_press, but it returns an illegal action as it does a legal one, and keeps the cursor. */
int gg_maze_work_cursor(gg_view *view, const gg_maze *game, int press);

#endif
