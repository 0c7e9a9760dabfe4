#include "games/zbot/bots/quick.h"

#include "games/zbot/bots/quick_detour.h"
#include "grid/stream.h"

GG_INLINE int distance(int dx, int dy) { return larger(__builtin_abs(dx), __builtin_abs(dy)); }

GG_INLINE int travel_time(const gg_racer *racer, int square) {
    int dx = square_x(square) - square_x(racer->square) - 2 * racer->vx;
    int dy = square_y(square) - square_y(racer->square) - 2 * racer->vy;
    int d = smaller(distance(dx, dy), 15);
    return d + TRAVEL_TIME_OVER_DISTANCE[d] + STUN_TIME * racer->stunned;
}

GG_INLINE int kind_of_point(const gg_zbot *game, int player, int square) {
    int soonest = INT16_MAX;
    for (int p = 0; p < game->players; p++)
        if (p != player) soonest = smaller(soonest, travel_time(&game->racers[p], square));
    int lead = soonest - travel_time(&game->racers[player], square);
    return KIND_LATE + (lead >= LEAST_CLOSE_LEAD) + (lead >= LEAST_EARLY_LEAD);
}

/* Where a bot looks from, and how offsets from there become rows. */
typedef struct {
    int x, y, centre_row, rows_per_x, rows_per_y;
} viewpoint;

GG_INLINE uint16_t row_for(const viewpoint *from, int kind, int x, int y) {
    return (uint16_t)(kind * ROWS_PER_KIND + from->centre_row +
                      clamped(x - from->x, -SIGHT, SIGHT) * from->rows_per_x +
                      clamped(y - from->y, -SIGHT, SIGHT) * from->rows_per_y);
}

void gg_zbot_quick_view(const gg_zbot *game, int player, unsigned draw, zbot_view *view) {
    const gg_racer *own = &game->racers[player];
    unsigned turning = view->turning = turning_for(own->vx, own->vy, draw);
    gg_cell speed = turned_vector(turning, own->vx, own->vy);
    gg_cell stride = unturned_vector(turning, 1, SIGHT_SIDE);
    int velocity =
        octant_number(smaller(speed.x, MOST_SEEN_SPEED), smaller(speed.y, MOST_SEEN_SPEED));
    viewpoint from = {square_x(own->square) + own->vx, square_y(own->square) + own->vy,
                      velocity * ROWS_PER_VELOCITY + ROWS_PER_VELOCITY / 2, stride.x, stride.y};
    uint16_t *row = view->rows;
    int ahead_x = turning & MIRROR_X ? 0 : game->width - 1;
    int ahead_y = turning & MIRROR_Y ? 0 : game->height - 1;
    *row++ = row_for(&from, KIND_CORNER, ahead_x, ahead_y);
    *row++ = row_for(&from, KIND_CORNER, game->width - 1 - ahead_x, game->height - 1 - ahead_y);
    int wall = game->corners == GG_CORNERS_SOLID ? KIND_SOLID_WALL : KIND_WALL;
    EACH_SQUARE(s, game->walls) {
        *row = row_for(&from, wall, square_x(s), square_y(s));
        row += distance(square_x(s) - from.x, square_y(s) - from.y) <= WALL_SIGHT;
    }
    EACH_SQUARE(s, game->points)
        *row++ = row_for(&from, kind_of_point(game, player, s), square_x(s), square_y(s));
    view->count = (int)(row - view->rows);
}

unsigned gg_zbot_quick_steers(const gg_zbot *game, unsigned turning) {
    unsigned steers = (1u << GG_ZBOT_STEERS) - 1;
    EACH_BIT(steer, zbot_steers_at_bots(game)) {
        gg_cell seen = turned_vector(turning, steer % 3 - 1, steer / 3 - 1);
        steers ^= 1u << (3 * (seen.y + 1) + seen.x + 1);
    }
    return steers;
}

int gg_zbot_quick_steer(const zbot_quick_tables *tables, const gg_zbot *game, gg_stream *stream) {
    if (gg_zbot_needs_detour(game)) return gg_zbot_detour_steer(game, stream);
    zbot_view view;
    gg_zbot_quick_view(game, game->turn, stream_next(stream), &view);
    hidden_layer hidden = gg_network_hidden(tables->rows, view.rows, view.count);
    unsigned steers = gg_zbot_quick_steers(game, view.turning);
    return unturned_steer(view.turning, gg_network_draw(&hidden, tables->steers, steers, stream));
}

static int stage_of(int points) {
    static const uint8_t MOST_POINTS[ZBOT_STAGES - 1] = {1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 50};
    int stage = 0;
    while (stage < ZBOT_STAGES - 1 && points > MOST_POINTS[stage]) stage++;
    return stage;
}

int gg_zbot_quick_outlooks(const zbot_quick_tables *tables, const gg_zbot *game, unsigned draw,
                           player_outlook *outlooks) {
    enum { UNIT = 64 }; /* brings the facts to the size of the hidden units */
    int points = bb_count(game->points), top_score = 0;
    for (int p = 0; p < game->players; p++) top_score = larger(top_score, game->racers[p].score);
    for (int p = 0; p < game->players; p++) {
        zbot_view view;
        gg_zbot_quick_view(game, p, draw, &view);
        int behind = top_score - game->racers[p].score;
        outlooks[p] = (player_outlook){gg_network_hidden(tables->rows, view.rows, view.count),
                                       {(int16_t)(UNIT * behind), UNIT * 4 * (behind > points),
                                        UNIT * (p == game->turn), UNIT * game->racers[p].stunned}};
    }
    return stage_of(points);
}

void gg_zbot_quick_estimate(const zbot_quick_tables *tables, const gg_zbot *game, gg_stream *stream,
                            uint16_t *shares) {
    player_outlook outlooks[GG_MAX_PLAYERS];
    int stage = gg_zbot_quick_outlooks(tables, game, stream_next(stream), outlooks);
    gg_network_estimate(tables->estimates[stage], outlooks, game->players, shares);
}
