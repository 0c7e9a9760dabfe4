/* The quick bot in one race, with the board's squares across the lanes. Built per kernel. */
#include "games/zbot/bots/quick_detour.h"
#include "games/zbot/kernels/sight_lanes.h"

/* ---- What the network sees ---- */

/* An entry is a square, with its kind in the high byte. The kind of a point is worked out later. */
enum { ANY_POINT = KIND_LATE, ENTRIES_TOGETHER = 2 * WORD_LANES };

/* Returns the end of the list. Loops are hard to predict, so each step takes `stride` squares
 * whether or not they are there. */
GG_INLINE uint16_t *list_squares(uint16_t *next, gg_bitboard squares, int kind, int stride) {
    for (int word = 0; word < 4; word++) {
        uint64_t left = squares.words[word];
        do {
            for (int i = 0; i < stride; i++) {
                int square = 64 * word + __builtin_ctzll(left | UINT64_C(1) << 63);
                *next = (uint16_t)(kind << 8 | square);
                next += left != 0;
                left &= left - 1;
            }
        } while (left);
    }
    return next;
}

GG_INLINE gg_bitboard within_wall_sight(int x, int y) {
    gg_bitboard as_far = bb_board(clamped(x + WALL_SIGHT + 1, 0, 16), y + WALL_SIGHT + 1);
    gg_bitboard to_the_left = bb_board(clamped(x - WALL_SIGHT, 0, 16), 16);
    return bb_without(as_far, bb_or(to_the_left, bb_board(16, y - WALL_SIGHT)));
}

/* Returns the number of entries. */
GG_INLINE int list_seen(uint16_t *entries, const gg_zbot *game, const gg_racer *own,
                        unsigned turning) {
    int last_x = game->width - 1, last_y = game->height - 1;
    int ahead = square_at(turning & MIRROR_X ? 0 : last_x, turning & MIRROR_Y ? 0 : last_y);
    entries[0] = (uint16_t)(KIND_CORNER << 8 | ahead);
    entries[1] = (uint16_t)(KIND_CORNER << 8 | (square_at(last_x, last_y) - ahead));
    gg_bitboard near =
        within_wall_sight(square_x(own->square) + own->vx, square_y(own->square) + own->vy);
    uint16_t *end = entries + SEEN_CORNERS;
    end = list_squares(end, bb_and(game->walls, near), kind_of_walls(game), 2);
    end = list_squares(end, game->points, ANY_POINT, 4);
    return (int)(end - entries);
}

GG_INLINE void take_players_sight(sight_lanes *sight, const gg_zbot *game, int player,
                                  unsigned turning) {
    words racers[GG_MAX_PLAYERS];
    int stuns = 0;
    for (int after = 0; after < game->players; after++) {
        racers[after] = w_all(packed_racer(game->racers[player]));
        stuns |= game->racers[player].stunned << after;
        player = zbot_next_player(game, player);
    }
    take_sight(sight, game->players, racers, w_all(stuns), turning_in_every_lane(turning));
}

/* Replaces each entry with its row. */
GG_INLINE void find_rows(zbot_view *view, const gg_zbot *game, int player) {
    sight_lanes sight;
    take_players_sight(&sight, game, player, view->turning);
    for (uint16_t *at = view->rows; at < view->rows + view->count; at += ENTRIES_TOGETHER) {
        words low = w_load(at);
        words high = w_load(at + WORD_LANES);
        bytes squares = b_weave(low & 255, high);
        bytes kinds = b_weave(low >> 8, high >> 8);
        place_pairs places = {squares & 15, (bytes)((words)squares >> 4) & 15};
        kinds = b_select(b_is(kinds, ANY_POINT), kinds_of_points(&sight, places), kinds);
        row_pairs found = rows_for(&sight, kinds, places);
        w_store(at, found.low);
        w_store(at + WORD_LANES, found.high);
    }
}

void PER_KERNEL(gg_zbot_quick_view)(const gg_zbot *game, int player, unsigned draw,
                                    zbot_view *view) {
    const gg_racer *own = &game->racers[player];
    view->turning = turning_for(own->vx, own->vy, draw);
    view->count = list_seen(view->rows, game, own, view->turning);
    w_store(view->rows + view->count, w_all(0));
    w_store(view->rows + view->count + WORD_LANES, w_all(0));
    find_rows(view, game, player);
}

/* Returns the turning. */
static unsigned find_hidden(const zbot_quick_tables *tables, const gg_zbot *game, int player,
                            unsigned draw, hidden_layer *hidden) {
    zbot_view view;
    PER_KERNEL(gg_zbot_quick_view)(game, player, draw, &view);
    network_hidden(hidden, tables->rows, view.rows, view.count);
    return view.turning;
}

/* ---- Steers ---- */

static void score_seen_steers(action_scores *seen, const zbot_quick_tables *tables,
                              const hidden_layer *hidden) {
    network_score(seen, hidden, tables->steers, GG_ZBOT_STEERS);
}

/* Out of line, its arrays and the view's are never on a small stack together. */
GG_OUT_OF_LINE int draw_seen_steer(const zbot_quick_tables *tables, const hidden_layer *hidden,
                                   unsigned allowed, gg_stream *stream) {
    action_scores seen;
    score_seen_steers(&seen, tables, hidden);
    return network_draw(&seen, GG_ZBOT_STEERS, allowed, stream);
}

int PER_KERNEL(gg_zbot_quick_steer)(const zbot_quick_tables *tables, const gg_zbot *game,
                                    gg_stream *stream) {
    if (zbot_needs_detour(game)) return gg_zbot_detour_steer(game, stream);
    hidden_layer hidden;
    unsigned turning = find_hidden(tables, game, game->turn, stream_next(stream), &hidden);
    int drawn = draw_seen_steer(tables, &hidden, allowed_steers(game, turning), stream);
    return unturned_steer(turning, drawn);
}

static void score_steers(int *scores, const zbot_quick_tables *tables, const hidden_layer *hidden,
                         unsigned turning) {
    action_scores seen;
    score_seen_steers(&seen, tables, hidden);
    GG_UNROLL for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        scores[unturned_steer(turning, steer)] = W_LANE(seen, steer);
    }
}

void PER_KERNEL(gg_zbot_quick_scores)(const zbot_quick_tables *tables, const gg_zbot *game,
                                      int player, unsigned draw, int *scores) {
    hidden_layer hidden;
    unsigned turning = find_hidden(tables, game, player, draw, &hidden);
    score_steers(scores, tables, &hidden, turning);
}

/* ---- Estimates ---- */

static int stage_of(int points) {
    static const uint8_t MOST_POINTS[ZBOT_STAGES - 1] = {1, 2, 3, 4, 6, 8, 11, 15, 20, 30, 50};
    int stage = 0;
    while (stage < ZBOT_STAGES - 1 && points > MOST_POINTS[stage]) stage++;
    return stage;
}

int PER_KERNEL(gg_zbot_quick_outlooks)(const zbot_quick_tables *tables, const gg_zbot *game,
                                       unsigned draw, player_outlook *outlooks) {
    enum { UNIT = 64 }; /* brings the facts to the size of the hidden units */
    int points = bb_count(game->points);
    int top_score = 0;
    for (int p = 0; p < game->players; p++) top_score = larger(top_score, game->racers[p].score);
    for (int p = 0; p < game->players; p++) {
        int behind = top_score - game->racers[p].score;
        outlooks[p] =
            (player_outlook){.facts = {(int16_t)(UNIT * behind), UNIT * 4 * (behind > points),
                                       UNIT * (p == game->turn), UNIT * game->racers[p].stunned}};
        find_hidden(tables, game, p, draw, &outlooks[p].hidden);
    }
    return stage_of(points);
}

void PER_KERNEL(gg_zbot_quick_estimate)(const zbot_quick_tables *tables, const gg_zbot *game,
                                        unsigned draw, int *scores, uint16_t *shares) {
    const gg_racer *mover = &game->racers[game->turn];
    player_outlook outlooks[GG_MAX_PLAYERS];
    int stage = PER_KERNEL(gg_zbot_quick_outlooks)(tables, game, draw, outlooks);
    score_steers(scores, tables, &outlooks[game->turn].hidden,
                 turning_for(mover->vx, mover->vy, draw));
    gg_network_estimate(tables->estimates[stage], outlooks, game->players, shares);
}
