/* Z-Bot Racers, one game at a time. lanes.h holds the same race for many games at once. */
#include "games/zbot/rules.h"

#include "grid/walk.h"

static bool holds_bot(const gg_zbot *game, int square) {
    for (int p = 0; p < game->players; p++)
        if (game->racers[p].placed && game->racers[p].square == square) return true;
    return false;
}

/* ---- The end ---- */

static bool is_sealed(const gg_zbot *game) {
    gg_bitboard bots = {{0}};
    for (int p = 0; p < game->players; p++) bb_add(&bots, game->racers[p].square);
    return !gg_flood_meets(bots, zbot_open_squares(game), game->points,
                           game->corners == GG_CORNERS_OPEN);
}

static int end_reached(const gg_zbot *game, bool reach_changed) {
    if (!bb_any(game->points)) return GG_END_COLLECTED;
    if (reach_changed && is_sealed(game)) return GG_END_SEALED;
    if (game->idle_limit && game->idle >= game->idle_limit) return GG_END_IDLE;
    return GG_END_NONE;
}

static void check_ends(gg_zbot *game, bool reach_changed) {
    game->end = (uint8_t)end_reached(game, reach_changed);
    if (game->end) {
        game->phase = GG_PHASE_OVER;
        game->turn = 0;
    }
}

void gg_zbot_open_race(gg_zbot *game) {
    game->phase = GG_PHASE_RACE;
    check_ends(game, true);
}

unsigned gg_zbot_winners(const gg_zbot *game) {
    if (game->phase != GG_PHASE_OVER || !zbot_is_addressable(game)) return 0;
    uint16_t scores[GG_MAX_PLAYERS];
    for (int p = 0; p < game->players; p++) scores[p] = game->racers[p].score;
    return zbot_leaders(scores, game->players);
}

/* ---- Shading and placing ---- */

gg_status gg_zbot_may_pick(const gg_zbot *game, int square) {
    if (!zbot_on_board(game, square_x(square), square_y(square))) return GG_OFF_BOARD;
    if (bb_has(&game->points, square)) return GG_SHADED;
    return game->phase == GG_PHASE_PLACE && holds_bot(game, square) ? GG_OCCUPIED : GG_OK;
}

static void shade(gg_zbot *game, int square) {
    bb_add(&game->points, square);
    game->turn = (uint8_t)zbot_next_player(game, game->turn);
    game->to_shade--;
    if (game->to_shade == 0) game->phase = GG_PHASE_PLACE;
}

static void place(gg_zbot *game, int square) {
    game->turn = (uint8_t)zbot_next_player(game, game->turn);
    game->racers[game->turn].placed = true;
    game->racers[game->turn].square = (uint8_t)square;
    if (game->turn == 0) gg_zbot_open_race(game);
}

/* ---- Racing ---- */

GG_INLINE bool is_blocked(const gg_zbot *game, int x, int y) {
    return !zbot_on_board(game, x, y) || bb_has(&game->walls, square_at(x, y));
}

GG_INLINE bool corner_is_blocked(const gg_zbot *game, const line_walk *walk) {
    return game->corners == GG_CORNERS_SOLID && walk_turns_corner(walk) &&
           (is_blocked(game, walk->x + walk->x_step, walk->y) ||
            is_blocked(game, walk->x, walk->y + walk->y_step));
}

/* Follows the path up to any crash, and returns whether there was one. */
GG_INLINE bool follow_path(const gg_zbot *game, int from, gg_zbot_move *move) {
    line_walk walk = walk_from(square_x(from), square_y(from), move->vx, move->vy);
    while (walk.remaining) {
        if (corner_is_blocked(game, &walk)) return true;
        walk_step(&walk);
        /* Only an impossible velocity gives a path too long to store. */
        if (is_blocked(game, walk.x, walk.y) || move->length == GG_ZBOT_MAX_PATH) return true;
        int square = square_at(walk.x, walk.y);
        bool scores = bb_has(&game->points, square);
        move->points += scores;
        move->scoring |= (uint16_t)(scores << move->length);
        move->path[move->length++] = (uint8_t)square;
    }
    return false;
}

GG_INLINE gg_status plan_move(const gg_zbot *game, int steer, gg_zbot_move *move) {
    const gg_racer *racer = &game->racers[game->turn];
    *move = (gg_zbot_move){.vx = (int8_t)steered_vx(racer->vx, steer),
                           .vy = (int8_t)steered_vy(racer->vy, steer)};
    move->crashed = follow_path(game, racer->square, move);
    int rest = move->length;
    if (move->crashed) {
        move->vx = move->vy = 0;
        while (rest && holds_bot(game, move->path[rest - 1])) rest--;
    }
    move->square = rest ? move->path[rest - 1] : racer->square;
    return rest && holds_bot(game, move->square) ? GG_OCCUPIED : GG_OK;
}

bool gg_zbot_may_steer(const gg_zbot *game, int steer) {
    gg_zbot_move move;
    return !(zbot_steers_at_bots(game) >> steer & 1) || plan_move(game, steer, &move) == GG_OK;
}

int gg_zbot_aimed_square(const gg_zbot *game, int steer) {
    const gg_racer *racer = &game->racers[game->turn];
    int x = square_x(racer->square) + steered_vx(racer->vx, steer);
    int y = square_y(racer->square) + steered_vy(racer->vy, steer);
    return square_at(clamped(x, 0, game->width - 1), clamped(y, 0, game->height - 1));
}

static void pass_turn(gg_zbot *game) {
    int next = zbot_next_player(game, game->turn);
    for (; game->racers[next].stunned; next = zbot_next_player(game, next))
        game->racers[next].stunned = false;
    game->turn = (uint8_t)next;
}

static void make_move(gg_zbot *game, const gg_zbot_move *move) {
    gg_racer *racer = &game->racers[game->turn];
    bool left_wall = move->square != racer->square && bb_has(&game->walls, racer->square);
    for (unsigned scoring = move->scoring; scoring; scoring &= scoring - 1) {
        int square = move->path[__builtin_ctz(scoring)];
        bb_remove(&game->points, square);
        bb_add(&game->walls, square);
    }
    racer->square = move->square;
    racer->vx = move->vx;
    racer->vy = move->vy;
    racer->score += move->points;
    racer->stunned = move->crashed;
    game->idle = move->points ? 0 : game->idle + (game->idle < GG_MAX_LIMIT);
    check_ends(game, move->points || left_wall);
    if (!game->end) pass_turn(game);
}

/* ---- Actions ---- */

static gg_status check_phase(const gg_zbot *game, int action) {
    if (!zbot_is_addressable(game)) return GG_BAD_STATE;
    if (!within(action, 0, GG_ZBOT_ACTIONS - 1)) return GG_UNKNOWN_ACTION;
    if (game->phase == GG_PHASE_OVER) return GG_GAME_OVER;
    return (action < GG_ZBOT_STEERS) == (game->phase == GG_PHASE_RACE) ? GG_OK : GG_WRONG_PHASE;
}

gg_status gg_zbot_preview(const gg_zbot *game, int steer, gg_zbot_move *move) {
    gg_status status = check_phase(game, steer);
    if (status) return status;
    return steer < GG_ZBOT_STEERS ? plan_move(game, steer, move) : GG_WRONG_PHASE;
}

GG_INLINE gg_status play(gg_zbot *game, int action, gg_zbot_move *move) {
    gg_status status = check_phase(game, action);
    if (status) return status;
    if (game->phase == GG_PHASE_RACE) {
        status = plan_move(game, action, move);
        if (!status) make_move(game, move);
        return status;
    }
    int square = action - GG_ZBOT_STEERS;
    status = gg_zbot_may_pick(game, square);
    void (*pick)(gg_zbot *, int) = game->phase == GG_PHASE_SHADE ? shade : place;
    if (!status) pick(game, square);
    return status;
}

gg_status gg_zbot_play(gg_zbot *game, int action) {
    gg_zbot_move move;
    return play(game, action, &move);
}

gg_status gg_zbot_play_and_describe(gg_zbot *game, int action, gg_zbot_move *move) {
    return play(game, action, move);
}

int gg_zbot_lost_turns(const gg_zbot *game, int action, int *players) {
    gg_zbot_move move;
    if (gg_zbot_preview(game, action, &move)) return 0;
    gg_zbot after = *game;
    make_move(&after, &move);
    int count = 0;
    int player = game->turn;
    do {
        player = zbot_next_player(game, player);
        bool was_stunned = player == game->turn ? move.crashed : game->racers[player].stunned;
        if (was_stunned && !after.racers[player].stunned) players[count++] = player;
    } while (player != game->turn);
    return count;
}

unsigned gg_zbot_legal_steers(const gg_zbot *game) {
    unsigned legal = (1u << GG_ZBOT_STEERS) - 1;
    EACH_BIT(steer, zbot_steers_at_bots(game))
        legal ^= (unsigned)!gg_zbot_may_steer(game, steer) << steer;
    return legal;
}

int gg_zbot_legal_actions(const gg_zbot *game, uint16_t *actions) {
    if (!zbot_is_addressable(game) || game->phase == GG_PHASE_OVER) return 0;
    int count = 0;
    if (game->phase == GG_PHASE_RACE) {
        static const uint16_t EVERY_STEER[GG_ZBOT_STEERS] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
        if (!zbot_steers_at_bots(game)) {
            __builtin_memcpy(actions, EVERY_STEER, sizeof EVERY_STEER);
            return GG_ZBOT_STEERS;
        }
        EACH_BIT(steer, gg_zbot_legal_steers(game)) actions[count++] = (uint16_t)steer;
        return count;
    }
    for (int square = 0; square < 256; square++)
        if (gg_zbot_may_pick(game, square) == GG_OK)
            actions[count++] = (uint16_t)(GG_ZBOT_STEERS + square);
    return count;
}
