#include "games/zbot/messages.h"

#include "games/zbot/rules.h"

static const char *square_name(int square) { return gg_zbot_action_name(GG_ZBOT_STEERS + square); }

static int player_on(const gg_zbot *game, int square) {
    int player = game->players - 1;
    while (player && !(game->racers[player].placed && game->racers[player].square == square))
        player--;
    return player;
}

gg_status gg_zbot_put_illegal(const gg_zbot *game, int action, text_writer *why) {
    gg_zbot trial = *game;
    gg_status status = gg_zbot_play(&trial, action);
    if (!status) return GG_OK;
    const char *name = gg_zbot_action_name(action);
    bool is_shading = game->phase == GG_PHASE_SHADE;
    if (!name) {
        gg_put_text(why, gg_status_message(status));
    } else if (status == GG_WRONG_PHASE && game->phase == GG_PHASE_RACE) {
        gg_put_format(why, "%s is a square, but the race is on and %p must steer", name,
                      game->turn);
    } else if (status == GG_WRONG_PHASE) {
        gg_put_format(why, "%s is a steer, but %p must pick a square to %s", name, game->turn,
                      is_shading ? "shade" : "start the next player on");
    } else if (status == GG_OFF_BOARD) {
        gg_put_format(why, "%s is off the %dx%d board", name, game->width, game->height);
    } else if (status == GG_SHADED) {
        gg_put_format(why, is_shading ? "%s is already shaded" : "%s is shaded, so is no start",
                      name);
    } else if (status == GG_OCCUPIED && action >= GG_ZBOT_STEERS) {
        gg_put_format(why, "%s is already %p's start", name,
                      player_on(game, action - GG_ZBOT_STEERS));
    } else if (status == GG_OCCUPIED) {
        gg_zbot_move move;
        gg_zbot_preview(game, action, &move);
        gg_put_format(why, "%s ends on %p's square %s", name, player_on(game, move.square),
                      square_name(move.square));
    } else {
        gg_put_format(why, "%s cannot be played: %s", name, gg_status_message(status));
    }
    return status;
}

gg_status gg_zbot_explain_action(const gg_zbot *game, int action, char *message) {
    text_writer why = gg_begin_message(message);
    gg_status status = gg_zbot_check(game);
    if (!status) return gg_zbot_put_illegal(game, action, &why);
    gg_put_text(&why, gg_status_message(status));
    return status;
}

void gg_zbot_put_impossible(const gg_zbot *race, gg_status status, int culprit, text_writer *why) {
    const char *rule = gg_status_message(status);
    if (culprit < 0) {
        gg_put_text(why,
                    status == GG_BAD_BOARD ? "a square cannot be both a point and a wall" : rule);
        return;
    }
    const gg_racer *racer = &race->racers[culprit];
    const char *square = square_name(racer->square);
    if (status == GG_BAD_SQUARE)
        gg_put_format(why, "%p cannot be on %s, a point or another's square", culprit, square);
    else if (status == GG_BAD_VELOCITY)
        gg_put_format(why, "%p cannot have velocity (%d, %d) on %s: %s", culprit, racer->vx,
                      racer->vy, square, rule);
    else
        gg_put_format(why, "%p is stunned, and %s", culprit, rule);
}

void gg_zbot_put_crowded(const gg_zbot_options *options, text_writer *why) {
    gg_put_format(why,
                  "%d players cannot each shade %d squares and start on another on a %dx%d board; "
                  "choose a smaller shade",
                  (int)options->players, (int)options->shade, (int)options->width,
                  (int)options->height);
}
