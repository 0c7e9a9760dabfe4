#include "zbot_races.h"

#include "games/zbot/rules.h"

enum { IDLE_TURNS = 30 };

static gg_zbot_options any_options(const race_mix *mix, generator *rng) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    if (random_percent(rng, mix->solid_corners)) options.corners = GG_CORNERS_SOLID;
    if (random_percent(rng, mix->more_players))
        options.players = random_between(rng, 3, random_percent(rng, 80) ? 4 : 8);
    if (random_percent(rng, mix->other_size)) {
        options.width = random_between(rng, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE);
        options.height = random_between(rng, GG_ZBOT_MIN_SIDE, GG_ZBOT_MAX_SIDE);
    }
    int most = zbot_largest_shade(options.width, options.height, options.players);
    if (random_percent(rng, mix->other_shade))
        options.shade = random_between(rng, 1, random_percent(rng, 95) ? 35 : most);
    if (options.shade > most) options.shade = random_between(rng, 1, most);
    options.idle_limit = IDLE_TURNS * options.players;
    return options;
}

/* Single squares and straight runs, as people draw them. */
static void add_walls(gg_zbot *game, generator *rng) {
    gg_bitboard free = zbot_free_squares(game);
    int longest = random_between(rng, 1, 10);
    for (int left = random_between(rng, 1, game->width * game->height / 3); left > 0;) {
        int x = random_between(rng, 0, game->width - 1);
        int y = random_between(rng, 0, game->height - 1);
        bool upright = random_percent(rng, 50);
        int length = random_between(rng, 1, longest);
        for (int i = 0; i < length && zbot_on_board(game, x, y); i++) {
            if (bb_has(&free, square_at(x, y))) bb_add(&game->walls, square_at(x, y));
            x += !upright;
            y += upright;
            left--;
        }
    }
    gg_zbot_start_race(game, NULL);
}

gg_zbot any_race(const race_mix *mix, generator *rng, gg_stream *stream) {
    gg_zbot game;
    gg_zbot_options options = any_options(mix, rng);
    *stream = gg_stream_for(random_bits(rng), 0);
    gg_zbot_init(&game, &options);
    gg_zbot_random_setup(&game, stream);
    if (random_percent(rng, mix->given_walls)) add_walls(&game, rng);
    return game;
}
