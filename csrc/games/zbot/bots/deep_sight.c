#include "games/zbot/bots/deep_sight.h"

#include "games/zbot/bots/quick_detour.h"

enum { WALLS_THAT_MAKE_DETOURS = 24 };

static int squares_apart(int from, int to, bool diagonally) {
    int across = __builtin_abs(square_x(from) - square_x(to));
    int up = __builtin_abs(square_y(from) - square_y(to));
    return diagonally ? larger(across, up) : across + up;
}

/* Writes the squares of the points nearest to a bot, and returns their number. */
static int list_nearest_points(const gg_zbot *game, int most, uint8_t *squares) {
    gg_bitboard open = zbot_open_squares(game);
    gg_bitboard front = {{0}};
    for (int p = 0; p < game->players; p++) bb_add(&front, game->racers[p].square);
    int count = 0;
    while (bb_any(front)) {
        front = bb_and(bb_spread(front, game->corners == GG_CORNERS_OPEN), open);
        open = bb_without(open, front);
        EACH_SQUARE(square, bb_and(front, game->points))
            if (count < most) squares[count++] = (uint8_t)square;
    }
    return count;
}

static void relate_points(deep_sight *sight, int count) {
    __builtin_memset(sight->numbers, MOST_SEEN_POINTS, sizeof sight->numbers);
    for (int point = 0; point < count; point++) {
        int square = sight->squares[point];
        sight->numbers[square] = (uint8_t)point;
        for (int frame = 0; frame < FRAMES; frame++)
            sight->codes[frame][point] =
                (int16_t)offset_code(frame, square_x(square), square_y(square));
        uint64_t near = 0, beside = 0;
        for (int other = 0; other < count; other++) {
            int apart = squares_apart(square, sight->squares[other], true);
            near |= (uint64_t)(apart && apart <= POINT_REACH) << other;
            beside |= (uint64_t)(apart && apart <= WALL_REACH) << other;
        }
        sight->near[point] = near;
        sight->beside[point] = beside;
    }
}

static void outline_board(deep_sight *sight) {
    const uint64_t EVERY_BYTE = UINT64_C(0x0101010101010101);
    for (int strip = 0; strip < STRIPS; strip++) {
        uint64_t columns = 0, rows = 0;
        for (int i = 0; i < 8; i++) {
            unsigned at = (unsigned)(strip - MARGIN + i);
            if (at < sight->game.width) columns |= EVERY_BYTE << i;
            if (at < sight->game.height) rows |= UINT64_C(255) << 8 * i;
        }
        sight->board_columns[strip] = columns;
        sight->board_rows[strip] = rows;
    }
}

static void measure_detours(deep_sight *sight) {
    const gg_zbot *game = &sight->game;
    bool diagonally = game->corners == GG_CORNERS_OPEN;
    bool has_detours =
        zbot_has_given_walls(game) || bb_count(game->walls) >= WALLS_THAT_MAKE_DETOURS;
    sight->detour_mask = has_detours ? 255 : 0;
    __builtin_memset(sight->detours[0], 0, sizeof sight->detours[0]);
    EACH_BIT(point, has_detours ? sight->points : 0) {
        gg_bitboard goal = {{0}};
        bb_add(&goal, sight->squares[point]);
        uint8_t steps[256];
        gg_flood_steps(bb_board(16, 16), goal, zbot_open_squares(game), diagonally, steps);
        for (int square = 0; square < 256; square++) {
            int extra = steps[square] - squares_apart(square, sight->squares[point], diagonally);
            sight->detours[square][point] = (uint8_t)smaller(TIME_PER_DETOUR_STEP * extra, TIMES);
        }
    }
}

void gg_deep_look(deep_sight *sight, const zbot_deep_tables *tables, path_masks *board,
                  const gg_zbot *game, int most_points) {
    sight->tables = tables;
    sight->board = board;
    sight->game = *game;
    sight->frames_with_contexts = 0;
    gg_path_masks_update(board, game);
    int count = list_nearest_points(game, most_points, sight->squares);
    sight->points = count ? UINT64_MAX >> (64 - count) : 0;
    relate_points(sight, count);
    outline_board(sight);
    measure_detours(sight);
}

int gg_deep_context_rows(const deep_sight *sight, int frame, int point, uint16_t *rows) {
    const gg_zbot *game = &sight->game;
    int x = square_x(sight->squares[point]);
    int y = square_y(sight->squares[point]);
    int count = 0;
    rows[count++] = (uint16_t)(POINT_EDGE_ROWS + edges_ahead(game, frame, x, y));
    rows[count++] = (uint16_t)(POINT_EDGE_ROWS + 256 + edges_behind(game, frame, x, y));
    const int16_t *codes = sight->codes[frame];
    EACH_BIT(other, sight->near[point])
        rows[count++] = (uint16_t)neighbour_point_row(codes[other] - codes[point]);
    unsigned columns = ((2u << 2 * WALL_REACH) - 1) << x >> WALL_REACH;
    for (int row = larger(y - WALL_REACH, 0); row <= smaller(y + WALL_REACH, 15); row++)
        EACH_BIT(column, bb_row(&game->walls, row) & columns)
            rows[count++] =
                (uint16_t)neighbour_wall_row(sight, offset_code(frame, column - x, row - y));
    return count;
}
