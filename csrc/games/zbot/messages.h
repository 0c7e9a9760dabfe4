/* Says why an action or a race cannot be, in the words that people see. */
#ifndef GG_GAMES_ZBOT_MESSAGES_H
#define GG_GAMES_ZBOT_MESSAGES_H

#include "games/common/text.h"

/* As gg_zbot_explain_action, for a game that is known to be possible. */
gg_status gg_zbot_put_illegal(const gg_zbot *game, int action, text_writer *why);

/* For the `status` and `culprit` with which gg_zbot_start_race refused this race. */
void gg_zbot_put_impossible(const gg_zbot *race, gg_status status, int culprit, text_writer *why);

/* For options that are each in their range, but whose shade is too large for the board. */
void gg_zbot_put_crowded(const gg_zbot_options *options, text_writer *why);

#endif
