/* A race as the deep bot searches it: a few bytes beside a sight, and moves by path masks.
 *
 * It does not notice a race being sealed. From there on nobody scores, so only estimates suffer. */
#ifndef GG_GAMES_ZBOT_BOTS_DEEP_RACE_H
#define GG_GAMES_ZBOT_BOTS_DEEP_RACE_H

#include "games/zbot/bots/deep_sight.h"
#include "grid/stream.h"

typedef struct {
    int8_t x, y, vx, vy;
} deep_racer;

typedef struct {
    deep_racer racers[GG_MAX_PLAYERS];
    uint64_t points;    /* the seen ones that are left */
    uint64_t walls_key; /* a hash of the squares that have been taken */
    uint16_t idle;
    uint8_t turn, stunned; /* bit p: player p */
} deep_race;

typedef struct {
    motion from, rest;
    uint64_t taken; /* the points on its way, in the window of `from` */
    bool crashed;
} deep_move;

GG_INLINE motion motion_of(deep_racer racer) {
    return (motion){racer.x, racer.y, racer.vx, racer.vy};
}

GG_INLINE deep_racer racer_of(motion bot) {
    return (deep_racer){(int8_t)bot.x, (int8_t)bot.y, (int8_t)bot.vx, (int8_t)bot.vy};
}

/* `game` has the points and walls that the sight was made from. */
GG_INLINE deep_race deep_race_of(const deep_sight *sight, const gg_zbot *game) {
    deep_race race = {.points = sight->points, .idle = game->idle, .turn = game->turn};
    for (int p = 0; p < game->players; p++) {
        const gg_racer *racer = &game->racers[p];
        race.racers[p] = racer_of(
            (motion){square_x(racer->square), square_y(racer->square), racer->vx, racer->vy});
        race.stunned |= (uint8_t)(racer->stunned << p);
    }
    return race;
}

GG_INLINE bool deep_is_over(const deep_sight *sight, uint64_t points, int idle) {
    return !points || (sight->game.idle_limit && idle >= sight->game.idle_limit);
}

GG_INLINE gg_cell window_cell(motion bot, int bit) {
    return (gg_cell){bot.x + bit % 8 - place_in_window(bot.vx),
                     bot.y + bit / 8 - place_in_window(bot.vy)};
}

GG_INLINE bool holds_rival(const deep_sight *sight, const deep_race *race, int x, int y) {
    bool holds = false;
    for (int p = 0; p < sight->game.players; p++)
        holds |= (p != race->turn) & (race->racers[p].x == x) & (race->racers[p].y == y);
    return holds;
}

/* The last square of a crashing path that holds no other bot, or else its start. */
GG_OUT_OF_LINE motion last_free_square(const deep_sight *sight, const deep_race *race,
                                       uint64_t path) {
    motion from = motion_of(race->racers[race->turn]);
    motion rest = {from.x, from.y, 0, 0};
    int farthest = 0;
    EACH_BIT(bit, path) {
        gg_cell cell = window_cell(from, bit);
        int away = __builtin_abs(cell.x - from.x) + __builtin_abs(cell.y - from.y);
        if (away < farthest || holds_rival(sight, race, cell.x, cell.y)) continue;
        farthest = away;
        rest = (motion){cell.x, cell.y, 0, 0};
    }
    return rest;
}

/* Returns whether the steer is legal. */
GG_INLINE bool deep_plan(const deep_sight *sight, const deep_race *race, int steer,
                         deep_move *move) {
    const path_masks *board = sight->board;
    motion from = motion_of(race->racers[race->turn]);
    const steer_masks *masks = masks_of(board, from);
    uint64_t open = window(&board->open, from);
    uint64_t path = masks->paths[steer];
    move->from = from;
    move->rest = after_steer(from, steer);
    move->crashed = masks->needs[board->corners][steer] & ~open;
    if (move->crashed) path = before_crash(board, from, steer, &move->rest);
    move->taken = path & open & window(&board->points, from);
    if (!GG_RARELY(holds_rival(sight, race, move->rest.x, move->rest.y))) return true;
    if (move->crashed) move->rest = last_free_square(sight, race, path);
    return move->crashed;
}

GG_INLINE bool deep_moves_agree(const deep_move *a, const deep_move *b) {
    return a->crashed == b->crashed && a->rest.x == b->rest.x && a->rest.y == b->rest.y &&
           a->taken == b->taken;
}

/* Turns the points that a move takes into walls, or back again. */
GG_INLINE void deep_flip_walls(deep_sight *sight, const deep_move *move) {
    EACH_BIT(bit, move->taken) {
        gg_cell cell = window_cell(move->from, bit);
        flip_square(&sight->board->open, cell.x, cell.y);
    }
}

/* The seen points that a move takes. */
GG_INLINE uint64_t deep_points_taken(const deep_sight *sight, const deep_move *move) {
    uint64_t points = 0;
    EACH_BIT(bit, move->taken) {
        gg_cell cell = window_cell(move->from, bit);
        int point = sight->numbers[square_at(cell.x, cell.y)];
        if (point < MOST_SEEN_POINTS) points |= UINT64_C(1) << point;
    }
    return points;
}

GG_INLINE int deep_gain(const deep_move *move) {
    return move->taken ? DEEP_POINT * __builtin_popcountll(move->taken) : 0;
}

/* The race after a move. The board follows with deep_flip_walls. */
GG_INLINE deep_race deep_after(const deep_sight *sight, const deep_race *race,
                               const deep_move *move) {
    deep_race after = *race;
    after.racers[race->turn] = racer_of(move->rest);
    after.points &= ~deep_points_taken(sight, move);
    EACH_BIT(bit, move->taken) {
        gg_cell cell = window_cell(move->from, bit);
        after.walls_key ^= mix64((uint64_t)square_at(cell.x, cell.y));
    }
    after.idle = move->taken ? 0 : race->idle + 1;
    unsigned stunned = race->stunned | (unsigned)move->crashed << race->turn;
    int next = zbot_next_player(&sight->game, race->turn);
    for (; stunned >> next & 1; next = zbot_next_player(&sight->game, next)) stunned ^= 1u << next;
    after.stunned = (uint8_t)stunned;
    after.turn = (uint8_t)next;
    return after;
}

/* ---- kernels/deep.c ---- */

enum { NO_VALUE = INT16_MIN };

/* Writes what each steer is worth to the mover: its points, and the network's value afterwards. A
 * steer that is illegal, or does just what an earlier one does, gets NO_VALUE. Returns the number
 * of the others. */
typedef int deep_appraiser(deep_sight *sight, const deep_race *race,
                           int16_t values[GG_ZBOT_STEERS]);

#endif
