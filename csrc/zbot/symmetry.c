/* Z-Bot games turned and mirrored. */
#include "grid/symmetry.h"

#include "zbot/rules.h"

GG_INLINE int moved_square(const gg_zbot *game, int symmetry, int square) {
    gg_cell to =
        transform_cell(symmetry, square_x(square), square_y(square), game->width, game->height);
    return square_at(to.x, to.y);
}

static gg_bitboard moved_squares(const gg_zbot *game, int symmetry, gg_bitboard squares) {
    gg_bitboard moved = {{0}};
    for (int i = 0; i < 4; i++)
        for (uint64_t left = squares.words[i]; left; left &= left - 1)
            bb_add(&moved, moved_square(game, symmetry, 64 * i + __builtin_ctzll(left)));
    return moved;
}

void gg_zbot_apply_symmetry(gg_zbot *game, int symmetry) {
    game->points = moved_squares(game, symmetry, game->points);
    game->walls = moved_squares(game, symmetry, game->walls);
    for (gg_racer *racer = game->racers; racer < game->racers + game->players; racer++) {
        if (!racer->placed) continue;
        gg_cell velocity = transform_cell(symmetry, racer->vx, racer->vy, 1, 1);
        racer->square = (uint8_t)moved_square(game, symmetry, racer->square);
        racer->vx = (int8_t)velocity.x, racer->vy = (int8_t)velocity.y;
    }
    uint8_t width = game->width;
    if (symmetry % 2) game->width = game->height, game->height = width;
}

int gg_zbot_moved_action(const gg_zbot *game, int symmetry, int action) {
    if (action < GG_ZBOT_STEERS) return gg_zbot_transform_steer(action, symmetry);
    return GG_ZBOT_STEERS + moved_square(game, symmetry, action - GG_ZBOT_STEERS);
}

gg_status gg_zbot_transform(gg_zbot *game, int symmetry) {
    if (!within(symmetry, 0, GG_SYMMETRIES - 1)) return GG_BAD_ARGUMENT;
    gg_status status = gg_zbot_check(game);
    if (!status) gg_zbot_apply_symmetry(game, symmetry);
    return status;
}

int gg_zbot_transform_steer(int steer, int symmetry) {
    if (!within(steer, 0, GG_ZBOT_STEERS - 1) || !within(symmetry, 0, GG_SYMMETRIES - 1)) return -1;
    gg_cell to = transform_cell(symmetry, steer % 3, steer / 3, 3, 3);
    return 3 * to.y + to.x;
}
