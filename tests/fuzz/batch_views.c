/* A batch's fields, hashes and planes, against what the header says of them. */
#include "batches.h"

enum { MOST_FIELD_BYTES = 32, MOST_PLANE_BYTES = (GG_ZBOT_SHARED_PLANES + GG_MAX_PLAYERS) * 256 };

#define PUT(type, value)                                                                           \
    do {                                                                                           \
        type typed = (type)(value);                                                                \
        memcpy(out + size, &typed, sizeof typed), size += sizeof typed;                            \
    } while (0)

static size_t players_part(const game *g, int p, int field, uint8_t *out, size_t size) {
    const gg_racer *racer = &g->zbot.racers[p];
    int square = g->is_zbot ? racer->square : g->maze.cubes[p], side = g->is_zbot ? 16 : 5;
    if (field == GG_FIELD_WINNERS) PUT(uint8_t, EITHER(g, winners) >> p & 1);
    if (field == GG_FIELD_POSITIONS) PUT(int8_t, square % side);
    if (field == GG_FIELD_POSITIONS) PUT(int8_t, square / side);
    if (field == GG_FIELD_VELOCITIES) PUT(int8_t, racer->vx);
    if (field == GG_FIELD_VELOCITIES) PUT(int8_t, racer->vy);
    if (field == GG_FIELD_SCORES) PUT(int16_t, racer->score);
    if (field == GG_FIELD_STUNNED) PUT(uint8_t, racer->stunned);
    if (field == GG_FIELD_CLICKED) PUT(int8_t, g->maze.clicked[p] - 1);
    return size;
}

/* Writes one game's part of a field, and returns its size. */
static size_t field_of(const game *g, uint64_t deals, int field, uint8_t *out) {
    size_t size = 0;
    if (field == GG_FIELD_OVER) PUT(uint8_t, FIELD(g, end) != 0);
    if (field == GG_FIELD_END) PUT(uint8_t, FIELD(g, end));
    if (field == GG_FIELD_DEALS) PUT(uint64_t, deals);
    if (field == GG_FIELD_TO_MOVE) PUT(int8_t, g->zbot.end ? -1 : g->zbot.turn);
    if (field == GG_FIELD_IDLE) PUT(int16_t, g->zbot.idle);
    if (field == GG_FIELD_ROUND) PUT(uint32_t, g->maze.round);
    if (field == GG_FIELD_PUSHING) PUT(uint8_t, g->maze.phase == GG_PHASE_PUSH);
    for (int y = 0; y < 16 && (field == GG_FIELD_POINTS || field == GG_FIELD_WALLS); y++)
        PUT(uint16_t, (field == GG_FIELD_POINTS ? g->zbot.points : g->zbot.walls).words[y / 4] >>
                          16 * (y % 4));
    for (int s = 0; field == GG_FIELD_HEIGHTS && s < 25; s++) PUT(int8_t, g->maze.heights[s]);
    for (int p = 0; p < FIELD(g, players); p++) size = players_part(g, p, field, out, size);
    return size;
}

static void check_hashes(const mirror *m) {
    uint64_t *hashes = BLOCK(uint64_t, m->count);
    gg_batch_hash(m->batch, hashes);
    for (int i = 0; i < m->count; i++) {
        int other = noise(m->count);
        CHECK_EQUAL(hashes[i] == hashes[other],
                    !memcmp(&m->games[i], &m->games[other], sizeof(game)));
    }
}

void try_reading(mirror *m) {
    int field = pick_or_stray(GG_FIELD_OVER, GG_FIELD_CLICKED);
    bool exists = in_range(field, GG_FIELD_OVER, GG_FIELD_CLICKED) &&
                  (field <= GG_FIELD_DEALS || m->is_zbot == (field <= GG_FIELD_WALLS));
    uint8_t wanted[MOST_FIELD_BYTES];
    size_t size = exists ? field_of(&m->new_game, 0, field, wanted) : 0;
    uint8_t *values = block(size * (size_t)m->count);
    CHECK_EQUAL(!gg_batch_read(m->batch, field, values), exists);
    for (int i = 0; exists && i < m->count; i++, values += size)
        CHECK(!memcmp(values, wanted, field_of(&m->games[i], m->deals[i], field, wanted)));
    check_hashes(m);
}

/* These two write what a player sees, and return its size. */
static int zbot_planes(const gg_zbot *g, int observer, uint8_t *out) {
    int area = g->width * g->height, size = (GG_ZBOT_SHARED_PLANES + g->players) * area;
    memset(out, 0, (size_t)size);
    for (int at = 0; at < area; at++) {
        int square = at / g->width * 16 + at % g->width;
        out[at] = g->points.words[square / 64] >> square % 64 & 1;
        out[area + at] = g->walls.words[square / 64] >> square % 64 & 1;
        out[7 * area + at] = (uint8_t)g->idle, out[8 * area + at] = (uint8_t)(g->idle / 256);
    }
    for (int i = 0; i < g->players; i++) {
        int p = (observer + i) % g->players;
        const gg_racer *racer = &g->racers[p];
        uint8_t *at = out + racer->square / 16 * g->width + racer->square % 16;
        at[2 * area] = (uint8_t)(racer->vx + 6), at[3 * area] = (uint8_t)(racer->vy + 6);
        at[4 * area] = (uint8_t)(racer->score < 255 ? racer->score : 255);
        at[5 * area] = racer->stunned, at[6 * area] = !g->end && p == g->turn;
        at[(GG_ZBOT_SHARED_PLANES + i) * area] = 1;
    }
    return size;
}

static int maze_planes(const gg_maze *g, int observer, uint8_t *out) {
    enum { AREA = GG_MAZE_SQUARES };
    int size = (GG_MAZE_SHARED_PLANES + (g->players << g->guard)) * AREA;
    memset(out, 0, (size_t)size);
    memcpy(out, g->heights, AREA);
    memset(out + AREA, g->phase == GG_PHASE_PUSH, AREA);
    memset(out + 2 * AREA, (uint8_t)g->round, AREA);
    memset(out + 3 * AREA, (uint8_t)(g->round / 256), AREA);
    for (int i = 0; i < g->players; i++) {
        int p = (observer + i) % g->players;
        uint8_t *cube = out + (GG_MAZE_SHARED_PLANES + i) * AREA;
        cube[g->cubes[p]] = 1;
        if (g->clicked[p]) cube[g->players * AREA + g->clicked[p] - 1] = 1;
    }
    return size;
}

static int planes_of(const game *g, int observer, uint8_t *out) {
    if (g->is_zbot) return zbot_planes(&g->zbot, observer < 0 ? g->zbot.turn : observer, out);
    if (observer >= 0) return maze_planes(&g->maze, observer, out);
    int size = 0;
    for (int p = 0; p < g->maze.players; p++) size += maze_planes(&g->maze, p, out + size);
    return size;
}

void try_observing(mirror *m) {
    int version = pick_or_stray(1, 2), type = pick_or_stray(GG_PLANES_UINT8, GG_PLANES_SCALED);
    uint8_t wanted[MOST_PLANE_BYTES], *each = one_in(2) ? BLOCK(uint8_t, m->count) : NULL;
    int observer = each ? 0 : pick_or_stray(-1, m->players - 1);
    bool valid =
        in_range(version, 1, 2) && in_range(type, 0, 2) && in_range(observer, -1, m->players - 1);
    for (int i = 0; each && i < m->count; i++) each[i] = (uint8_t)noise(m->players);
    if (each && m->count && one_in(16)) each[noise(m->count)] = (uint8_t)m->players, valid = false;

    int size = valid ? planes_of(&m->new_game, observer, wanted) : 0;
    if (valid && version == 2 && m->new_game.is_zbot)
        size = GG_ZBOT_VIEW_PLANES * GG_ZBOT_VIEW_SIDE * GG_ZBOT_VIEW_SIDE;
    void *planes = block((size_t)(m->count * size) * (type ? sizeof(float) : 1));
    gg_status status = each ? gg_batch_observe_each(m->batch, version, each, type, planes)
                            : gg_batch_observe(m->batch, version, observer, type, planes);
    CHECK_EQUAL(status, valid ? GG_OK : GG_BAD_ARGUMENT);
    for (int at = 0; valid && type == GG_PLANES_SCALED && at < m->count * size; at += 7)
        CHECK(((float *)planes)[at] >= 0 && ((float *)planes)[at] <= 1);
    if (version != 1 || type == GG_PLANES_SCALED) return; /* the Python tests have their models */
    for (int i = 0; valid && i < m->count; i += 1 + noise(m->count / 4 + 1)) {
        planes_of(&m->games[i], each ? each[i] : observer, wanted);
        if (!type) CHECK(!memcmp((uint8_t *)planes + i * size, wanted, (size_t)size));
        for (int at = 0; type && at < size; at++)
            CHECK(((float *)planes)[i * size + at] == wanted[at]);
    }
}
