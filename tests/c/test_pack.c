/* Packed games are the same bytes on every CPU, and unpacking refuses any others. */
#include "samples.h"

/* Hashes of every byte packed below. They never change within a format. */
#define ALL_BYTES UINT64_C(13989215764298088456)
#define ALL_BYTES_WITH_GUARD UINT64_C(3331544320976756616)

static uint64_t all_bytes;

static gg_status unpack(bool is_zbot, void *game, const uint8_t *bytes, size_t length) {
    return is_zbot ? gg_zbot_unpack(game, bytes, length) : gg_maze_unpack(game, bytes, length);
}

static void check_packing(bool is_zbot, const void *game, size_t size) {
    uint8_t bytes[GG_MAX_PACKED] = {0};
    size_t length = is_zbot ? gg_zbot_pack(game, bytes) : gg_maze_pack(game, bytes);
    union {
        gg_zbot zbot;
        gg_maze maze;
    } unpacked;
    memset(&unpacked, 0xff, sizeof unpacked);
    CHECK_EQUAL(unpack(is_zbot, &unpacked, bytes, length), GG_OK);
    CHECK_EQUAL(unpack(!is_zbot, &unpacked, bytes, length), GG_DAMAGED);
    CHECK_EQUAL(unpack(is_zbot, &unpacked, bytes, length + 1), GG_DAMAGED);
    for (size_t i = 0; i < length; i++) {
        all_bytes = split_mix(all_bytes ^ bytes[i]);
        CHECK_EQUAL(unpack(is_zbot, &unpacked, bytes, i), GG_DAMAGED);
        uint8_t flip = (uint8_t)any_between(2, 255);
        bytes[i] ^= flip;
        CHECK_EQUAL(unpack(is_zbot, &unpacked, bytes, length),
                    i == 1 && bytes[i] > (is_zbot ? 1 : 2) ? GG_NEWER_FORMAT : GG_DAMAGED);
        bytes[i] ^= flip;
    }
    CHECK(!memcmp(&unpacked, game, size));
}

int main(void) {
    for (int trial = 0; trial < 100; trial++) {
        DESCRIBE("in trial %d", trial);
        gg_zbot zbot = any_new_zbot(2 + trial % 7);
        if (trial % 2) zbot = any_race_like(&zbot);
        gg_stream stream = gg_stream_for(1, (uint64_t)trial);
        for (int i = any_between(0, 60); i && !zbot.end; i--)
            gg_zbot_play(&zbot, gg_zbot_random_action(&zbot, &stream));
        check_packing(true, &zbot, sizeof zbot);
        gg_maze maze = any_new_maze(2 + trial % 3);
        maze = any_maze_like(&maze);
        check_packing(false, &maze, sizeof maze);

        uint8_t bytes[GG_MAX_PACKED];
        zbot.turn = 9, maze.heights[0] = 20;
        CHECK(!gg_zbot_pack(&zbot, bytes) && !gg_maze_pack(&maze, bytes));
    }
    CHECK_EQUAL(all_bytes, ALL_BYTES);

    for (int trial = 0; trial < 30; trial++) {
        DESCRIBE("in trial %d with guard", trial);
        gg_maze maze = with_guard(any_new_maze(2 + trial % 3));
        maze = any_maze_like(&maze);
        check_packing(false, &maze, sizeof maze);
    }
    CHECK_EQUAL(all_bytes, ALL_BYTES_WITH_GUARD);
}
