/* The random bot: draw any action of the phase, and draw again until it is legal. */
#include "games/zbot/rules.h"
#include "grid/stream.h"

/* One draw below width * height, counted along the rows; two multiplies replace the division. */
GG_INLINE int draw_square(gg_stream *stream, unsigned width, unsigned height) {
    unsigned scaled = stream_fair_draw(stream, width * height) * height;
    return square_at((int)((scaled & 0xffff) * width >> 16), (int)(scaled >> 16));
}

/* True of every possible game; a struct filled by hand may have none, and would draw for ever. */
static bool has_free_square(const gg_zbot *game) { return bb_any(zbot_free_squares(game)); }

int gg_zbot_random_action(const gg_zbot *game, gg_stream *stream) {
    if (!zbot_is_addressable(game) || game->phase == GG_PHASE_OVER) return -1;
    if (game->phase == GG_PHASE_RACE)
        for (;;) {
            int steer = stream_below(stream, GG_ZBOT_STEERS);
            if (gg_zbot_may_steer(game, steer)) return steer;
        }
    for (;;) {
        int square = draw_square(stream, game->width, game->height);
        if (gg_zbot_may_pick(game, square) == GG_OK) return GG_ZBOT_STEERS + square;
        if (!has_free_square(game)) return -1;
    }
}

/* The same draws as gg_zbot_random_action, with no branch on whether a square was shaded already.
 */
static void shade_at_random(gg_zbot *game, gg_stream *shared) {
    gg_stream stream = *shared;
    unsigned width = game->width, height = game->height;
    int count = smaller(game->to_shade, bb_count(zbot_free_squares(game)));
    for (int shaded = 0; shaded < count;) {
        int square = draw_square(&stream, width, height);
        shaded += !bb_has(&game->points, square);
        bb_add(&game->points, square);
    }
    *shared = stream;
    game->turn = (uint8_t)((game->turn + count) % game->players);
    game->to_shade -= count;
    if (!game->to_shade) game->phase = GG_PHASE_PLACE;
}

void gg_zbot_random_setup(gg_zbot *game, gg_stream *stream) {
    if (!zbot_is_addressable(game)) return;
    if (game->phase == GG_PHASE_SHADE) shade_at_random(game, stream);
    while (game->phase == GG_PHASE_PLACE)
        if (gg_zbot_play(game, gg_zbot_random_action(game, stream))) return;
}
