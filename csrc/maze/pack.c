/* A Maze game as bytes. The order and sizes of the fields are a stored format. */
#include "base/packing.h"

/* Only a game with guard needs the later format. */
enum { PLAIN_FORMAT = 1, GUARD_FORMAT = 2 };

static void pass_fields(packer *pack, gg_maze *game) {
    PASS(pack, game->players), PASS(pack, game->clicks), PASS(pack, game->round_limit);
    PASS(pack, game->phase), PASS(pack, game->end), PASS(pack, game->round);
    for (int s = 0; s < GG_MAZE_SQUARES; s++) PASS(pack, game->heights[s]);
    for (int p = 0; p < game->players && p < GG_MAZE_MAX_PLAYERS; p++) PASS(pack, game->cubes[p]);
    if (packed_format(pack) < GUARD_FORMAT) return;
    PASS(pack, game->guard);
    for (int p = 0; p < game->players && p < GG_MAZE_MAX_PLAYERS; p++) PASS(pack, game->clicked[p]);
}

size_t gg_maze_pack(const gg_maze *game, uint8_t *bytes) {
    if (gg_maze_check(game)) return 0;
    gg_maze fields = *game;
    packer pack = begin_packing('M', game->guard ? GUARD_FORMAT : PLAIN_FORMAT);
    pass_fields(&pack, &fields);
    return end_packing(&pack, bytes);
}

gg_status gg_maze_unpack(gg_maze *game, const uint8_t *bytes, size_t length) {
    packer pack;
    gg_status status = begin_unpacking(&pack, 'M', GUARD_FORMAT, bytes, length);
    if (status) return status;
    gg_maze fields = {0};
    pass_fields(&pack, &fields);
    status = end_unpacking(&pack, length);
    if (!status) status = gg_maze_check(&fields);
    if (!status) *game = fields;
    return status;
}
