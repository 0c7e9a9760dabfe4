/* Single games: making them, moves, packing and symmetries. */
#include "games.h"

static int pick_limit(void) { return one_in(8) ? pick_or_stray(0, GG_MAX_LIMIT) : pick(0, 40); }

gg_zbot_options pick_zbot_options(void) {
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.players = pick_or_stray(2, GG_MAX_PLAYERS);
    options.width = pick_or_stray(4, 16), options.height = pick_or_stray(4, 16);
    options.shade = pick_or_stray(1, one_in(8) ? 127 : 4);
    options.corners = pick_or_stray(0, 1), options.idle_limit = pick_limit();
    return options;
}

gg_maze_options pick_maze_options(void) {
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    options.players = pick_or_stray(2, GG_MAZE_MAX_PLAYERS);
    options.clicks = pick_or_stray(0, 1), options.guard = pick_or_stray(0, 1);
    options.round_limit = pick_limit();
    return options;
}

const char *pick_kernel(void) {
    const char *wanted = gg_kernel_name(pick_or_stray(0, 3)), *chosen;
    CHECK_EQUAL(gg_kernel_choose("none", &chosen), GG_UNKNOWN_KERNEL);
    CHECK_EQUAL(gg_kernel_choose(wanted, &chosen), GG_OK);
    CHECK(!wanted || !strcmp(wanted, chosen));
    return wanted;
}

game pick_game(void) {
    game g, blank;
    memset(&blank, 0, sizeof blank);
    blank.is_zbot = !one_in(3), g = blank;
    gg_status status;
    if (g.is_zbot) {
        gg_zbot_options options = pick_zbot_options();
        status = gg_zbot_init(&g.zbot, &options);
    } else {
        gg_maze_options options = pick_maze_options();
        status = gg_maze_init(&g.maze, &options);
    }
    if (status) {
        CHECK(in_range(status, GG_BAD_PLAYERS, GG_BAD_GUARD));
        CHECK_SAME(g, blank);
        CHECK_EQUAL(EITHER(&g, init, NULL), GG_OK);
    }
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    if (g.is_zbot && !one_in(4)) gg_zbot_random_setup(&g.zbot, &stream);
    for (int steps = pick(0, 12); steps && !FIELD(&g, end); steps--)
        CHECK_EQUAL(play(&g, random_step(&g, &stream)), GG_OK);
    if (one_in(3)) rearrange(&g);
    CHECK_EQUAL(EITHER(&g, check), GG_OK);
    return g;
}

static void scatter_race(gg_zbot *race) {
    int walls = noise(60), points = 1 + noise(30);
    race->points = race->walls = (gg_bitboard){{0}};
    for (int square = 0; square < 16 * race->height; square++) {
        int roll = noise(100);
        if (square % 16 < race->width && roll < walls + points)
            (roll < walls ? &race->walls : &race->points)->words[square / 64] |= UINT64_C(1)
                                                                                 << square % 64;
    }
    for (int p = 0; p < race->players; p++) {
        int x = noise(race->width), y = noise(race->height), square = 16 * y + x;
        race->racers[p] = (gg_racer){.square = (uint8_t)square, .stunned = !noise(6)};
        race->points.words[square / 64] &= ~(UINT64_C(1) << square % 64);
    }
    race->turn = (uint8_t)noise(race->players);
    race->idle = (uint16_t)(noise(8) ? 0 : GG_MAX_LIMIT - noise(3));
}

static void scatter_field(gg_maze *maze) {
    static const uint32_t ROUNDS[] = {0, 0, 254, 65534, UINT32_MAX - 1};
    int lowest = 9 * noise(3);
    for (int s = 0; s < GG_MAZE_SQUARES; s++) maze->heights[s] = (uint8_t)(lowest + noise(2));
    for (int p = 0; p < maze->players; p++)
        maze->cubes[p] = (uint8_t)noise(25), maze->clicked[p] = (uint8_t)noise(26);
    maze->round = ROUNDS[noise(5)];
    maze->phase = (uint8_t)(GG_PHASE_CLICK + noise(2));
}

void rearrange(game *g) {
    game changed = *g;
    g->is_zbot ? scatter_race(&changed.zbot) : scatter_field(&changed.maze);
    if (start(&changed)) return;
    *g = changed;
    for (int tries = 0; g->is_zbot && tries < 2 * g->zbot.players; tries++) {
        gg_racer *racer = &changed.zbot.racers[tries / 2];
        racer->vx = (int8_t)(noise(11) - 5), racer->vy = (int8_t)(noise(11) - 5);
        if (!start(&changed)) *g = changed;
        changed = *g;
    }
}

gg_status start(game *g) {
    game before = *g;
    int culprit = -1;
    gg_status status =
        g->is_zbot ? gg_zbot_start_race(&g->zbot, &culprit) : gg_maze_start(&g->maze);
    if (status) CHECK_SAME(*g, before);
    if (!status) CHECK_EQUAL(EITHER(g, check), GG_OK);
    CHECK(culprit == -1 || (status && in_range(culprit, 0, g->zbot.players - 1)));
    return status;
}

gg_status play(game *g, step chosen) {
    return g->is_zbot ? gg_zbot_play(&g->zbot, chosen.actions[0])
                      : gg_maze_play(&g->maze, chosen.actions);
}

step random_step(const game *g, gg_stream *stream) {
    step chosen = {{0}};
    for (int p = 0; p < actions_a_step(g) && p < GG_MAZE_MAX_PLAYERS; p++)
        chosen.actions[p] = g->is_zbot ? gg_zbot_random_action(&g->zbot, stream)
                                       : gg_maze_random_action(&g->maze, p, stream);
    return chosen;
}

bool is_legal(const game *g, int player, int action) {
    gg_zbot trial = g->zbot;
    return !(g->is_zbot ? gg_zbot_play(&trial, action)
                        : gg_maze_validate(&g->maze, player, action));
}

static void check_legal_actions(const game *g, int player) {
    uint16_t *listed = BLOCK(uint16_t, g->is_zbot ? 256 : GG_MAZE_CLICKS);
    int count = g->is_zbot ? gg_zbot_legal_actions(&g->zbot, listed)
                           : gg_maze_legal_actions(&g->maze, player, listed);
    if (EITHER(g, check)) return; /* for an impossible game, only the bounds are promised */
    int found = 0;
    for (int action = 0; action < (g->is_zbot ? GG_ZBOT_ACTIONS : GG_MAZE_ACTIONS); action++)
        if (is_legal(g, player, action)) CHECK(found < count && listed[found++] == action);
    CHECK_EQUAL(found, count);
}

static void check_preview(const gg_zbot *before, int steer, const gg_zbot *after) {
    gg_zbot_move move;
    CHECK_EQUAL(gg_zbot_preview(before, steer, &move), GG_OK);
    const gg_racer *racer = &after->racers[before->turn];
    CHECK(racer->square == move.square && racer->vx == move.vx && racer->vy == move.vy);
    CHECK_EQUAL(racer->score, (uint16_t)(before->racers[before->turn].score + move.points));
    CHECK_EQUAL(__builtin_popcount(move.scoring), move.points);
}

void try_move(game *g) {
    game before = *g;
    bool possible = !EITHER(g, check), racing = g->is_zbot && g->zbot.phase == GG_PHASE_RACE;
    if (one_in(4)) check_legal_actions(g, pick_or_stray(0, 3));
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    step chosen = random_step(g, &stream);
    bool at_random = one_in(2);
    if (!at_random) {
        int player = g->is_zbot ? 0 : pick(0, 3);
        chosen.actions[player] = pick_or_stray(0, racing ? 9 : g->is_zbot ? 264 : 74);
    }
    gg_status status = play(g, chosen);
    CHECK(*gg_status_message(status) && *gg_status_message(chosen.actions[0]));
    if (status) CHECK_SAME(*g, before);
    if (!status && racing) check_preview(&before.zbot, chosen.actions[0], &g->zbot);
    unsigned winners = EITHER(g, winners);
    if (!possible) return;
    CHECK(!status || in_range(status, GG_GAME_OVER, GG_GUARDED_REPEAT));
    if (at_random) CHECK_EQUAL(!status, !FIELD(&before, end));
    CHECK_EQUAL(EITHER(g, check), GG_OK);
    CHECK_EQUAL(winners != 0, FIELD(g, end) && FIELD(g, end) != GG_END_ROUNDS);
}

static void put_checksum(uint8_t *bytes, size_t length) {
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i + 4 < length; i++) low = (low + bytes[i]) % 65521, high += low;
    for (size_t i = 0; i < 4; i++)
        bytes[length - 4 + i] = (uint8_t)((high % 65521 << 16 | low) >> 8 * i);
}

void try_packing(game *g) {
    uint8_t *packed = BLOCK(uint8_t, GG_MAX_PACKED);
    size_t length = EITHER(g, pack, packed);
    CHECK_EQUAL(length == 0, EITHER(g, check) != GG_OK);
    game before = *g;
    CHECK_EQUAL(EITHER(g, unpack, packed, length), length ? GG_OK : GG_DAMAGED);
    CHECK_SAME(*g, before);
    if (!length) return;

    for (int changes = pick(1, 3); changes; changes--) {
        int at = pick(0, (int)length - 1);
        packed[at] = (uint8_t)pick(0, 255);
    }
    if (one_in(8)) length = (size_t)pick(0, GG_MAX_PACKED);
    if (length >= 4) put_checksum(packed, length);
    uint8_t *damaged = memcpy(block(length), packed, length);
    gg_status status = EITHER(g, unpack, damaged, length);
    if (status) CHECK_SAME(*g, before);
    if (!status) CHECK_EQUAL(EITHER(g, check), GG_OK);
}

/* A move and then a symmetry must come to the same as the symmetry and then its move. */
void try_symmetry(game *g) {
    int symmetry = pick_or_stray(0, GG_SYMMETRIES - 1);
    game before = *g;
    gg_status status = EITHER(g, transform, symmetry);
    CHECK_EQUAL(!status, in_range(symmetry, 0, 7) && !EITHER(&before, check));
    if (status) CHECK_SAME(*g, before);
    if (!status) CHECK_EQUAL(EITHER(g, check), GG_OK);
    if (status || FIELD(g, end) || FIELD(g, phase) < GG_PHASE_RACE) return;
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    step chosen = random_step(&before, &stream), turned = chosen;
    for (int p = 0; p < actions_a_step(g); p++)
        turned.actions[p] = g->is_zbot ? gg_zbot_transform_steer(chosen.actions[p], symmetry)
                                       : gg_maze_transform_action(chosen.actions[p], symmetry);
    CHECK(!play(&before, chosen) && !play(g, turned) && !EITHER(&before, transform, symmetry));
    CHECK_SAME(*g, before);
}
