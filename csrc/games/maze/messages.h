/* Says why an action cannot be played, in the words that people see. */
#ifndef GG_GAMES_MAZE_MESSAGES_H
#define GG_GAMES_MAZE_MESSAGES_H

#include "games/common/text.h"

/* As gg_maze_explain_action, for a game that is known to be possible. */
gg_status gg_maze_put_illegal(const gg_maze *game, int player, int action, text_writer *why);

#endif
