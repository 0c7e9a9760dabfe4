/* The bots work out a Z-Bot move from masks of its path. That must agree with the plain rules. */
#include "games/zbot/bots/path_masks.h"
#include "samples.h"

/* The masks leave bots out, so the rivals go, and the plain rules then never back off from one. */
static gg_zbot without_rivals(gg_zbot game) {
    for (int p = 0; p < game.players; p++) game.racers[p].placed = p == game.turn;
    return game;
}

static unsigned crashes_seen, crashes_after_points;

static void compare_steers(const path_masks *masks, const gg_zbot *game) {
    const gg_racer *racer = &game->racers[game->turn];
    motion bot = {square_x(racer->square), square_y(racer->square), racer->vx, racer->vy};
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++) {
        DESCRIBE("at (%d, %d) going (%d, %d), steer %d", bot.x, bot.y, bot.vx, bot.vy, steer);
        gg_zbot_move move;
        CHECK_EQUAL(gg_zbot_preview(game, steer, &move), GG_OK);
        CHECK_EQUAL(crashing_steers(masks, bot) >> steer & 1, move.crashed);

        motion after = after_steer(bot, steer);
        uint64_t path = move.crashed ? before_crash(masks, bot, steer, &after)
                                     : masks_of(masks, bot)->paths[steer];
        CHECK_EQUAL(square_at(after.x, after.y), move.square);
        CHECK_EQUAL(after.vx, move.vx), CHECK_EQUAL(after.vy, move.vy);
        CHECK_EQUAL(__builtin_popcountll(path), move.length);
        CHECK_EQUAL(__builtin_popcountll(path & window(&masks->points, bot)), move.points);
        CHECK(!move.points || may_score(masks, bot, 1));
        crashes_seen += move.crashed, crashes_after_points += move.crashed && move.points;
    }
}

int main(void) {
    static path_masks masks; /* kept from game to game, as a bot keeps it */
    static bool velocities_seen[VELOCITIES];
    gg_path_masks_prepare(&masks);
    for (int i = 0; i < 1500; i++) {
        gg_zbot new_game = any_new_zbot(2), race = any_race_like(&new_game);
        for (int tries = 0; tries < 40; tries++) {
            gg_zbot game = race;
            gg_racer *racer = &game.racers[game.turn];
            int x = any_between(0, 4) ? any_between(0, game.width - 1) : 15 * any_between(0, 1);
            int y = any_between(0, 4) ? any_between(0, game.height - 1) : 15 * any_between(0, 1);
            racer->square = (uint8_t)square_at(x, y);
            for (int tried = 0; tried < 4; tried++) {
                racer->vx = (int8_t)any_between(-5, 5);
                racer->vy = (int8_t)any_between(-5, 5);
                if (gg_zbot_start_race(&game, NULL) || game.end) continue;
                velocities_seen[velocity_number(racer->vx, racer->vy)] = true;
                gg_zbot alone = without_rivals(game);
                gg_path_masks_update(&masks, &alone);
                compare_steers(&masks, &alone);
            }
        }
    }
    for (int velocity = 0; velocity < VELOCITIES; velocity++) CHECK(velocities_seen[velocity]);
    CHECK(crashes_seen > 10000 && crashes_after_points > 1000);
}
