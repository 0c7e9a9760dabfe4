/* A Z-Bot game as bytes. The order and sizes of the fields are a stored format. */
#include "base/packing.h"

enum { FORMAT = 1 };

static void pass_fields(packer *pack, gg_zbot *game) {
    PASS(pack, game->players), PASS(pack, game->width), PASS(pack, game->height);
    PASS(pack, game->corners), PASS(pack, game->idle_limit);
    PASS(pack, game->phase), PASS(pack, game->end), PASS(pack, game->turn);
    PASS(pack, game->to_shade), PASS(pack, game->idle);
    for (int i = 0; i < 4; i++) PASS(pack, game->points.words[i]);
    for (int i = 0; i < 4; i++) PASS(pack, game->walls.words[i]);
    for (int p = 0; p < game->players && p < GG_MAX_PLAYERS; p++) {
        gg_racer *racer = &game->racers[p];
        PASS(pack, racer->placed), PASS(pack, racer->square), PASS(pack, racer->vx);
        PASS(pack, racer->vy), PASS(pack, racer->score), PASS(pack, racer->stunned);
    }
}

size_t gg_zbot_pack(const gg_zbot *game, uint8_t *bytes) {
    if (gg_zbot_check(game)) return 0;
    gg_zbot fields = *game;
    packer pack = begin_packing('Z', FORMAT);
    pass_fields(&pack, &fields);
    return end_packing(&pack, bytes);
}

gg_status gg_zbot_unpack(gg_zbot *game, const uint8_t *bytes, size_t length) {
    packer pack;
    gg_status status = begin_unpacking(&pack, 'Z', FORMAT, bytes, length);
    if (status) return status;
    gg_zbot fields = {0};
    pass_fields(&pack, &fields);
    status = end_unpacking(&pack, length);
    if (!status) status = gg_zbot_check(&fields);
    if (!status) *game = fields;
    return status;
}
