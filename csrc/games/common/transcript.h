/* What is kept of a game's actions: a hash of them, and if a run wants, the actions themselves. */
#ifndef GG_GAMES_COMMON_TRANSCRIPT_H
#define GG_GAMES_COMMON_TRANSCRIPT_H

#include <stdlib.h>

#include "grid/stream.h"

/* The actions of a game so far. The memory serves one game after another. */
typedef struct {
    uint16_t *actions;
    size_t count, room;
} kept_actions;

/* Returns false if there is no memory for so many more. */
GG_OUT_OF_LINE bool make_room(kept_actions *kept, size_t more) {
    enum { LEAST_ROOM = 128 };
    size_t room = kept->room ? kept->room : LEAST_ROOM;
    while (room < kept->count + more) room *= 2;
    if (room == kept->room) return true;
    uint16_t *larger = realloc(kept->actions, room * sizeof *larger);
    if (!larger) return false;
    kept->actions = larger;
    kept->room = room;
    return true;
}

/* Any large odd number would do. One multiplication costs a move less than mix64 would. */
#define FINGERPRINT_FACTOR UINT64_C(0x9E3779B97F4A7C15)

typedef struct {
    uint64_t fingerprint; /* of the game's place in the rotation, and of its actions */
    kept_actions kept;    /* set-up included, and each Maze step in player order */
} transcript;

GG_INLINE void transcript_begin(transcript *game, uint64_t place_in_rotation) {
    game->fingerprint = mix64(place_in_rotation);
    game->kept.count = 0;
}

GG_INLINE gg_status transcript_add(transcript *game, int action, bool keeps_actions) {
    kept_actions *kept = &game->kept;
    game->fingerprint = game->fingerprint * FINGERPRINT_FACTOR + (unsigned)action;
    if (!keeps_actions) return GG_OK;
    if (GG_RARELY(kept->count == GG_MAX_KEPT_ACTIONS)) return GG_TOO_LONG;
    if (GG_RARELY(kept->count == kept->room) && !make_room(kept, 1)) return GG_NO_MEMORY;
    kept->actions[kept->count++] = (uint16_t)action;
    return GG_OK;
}

GG_INLINE void transcripts_free(transcript *games, int count) {
    for (int i = 0; i < count; i++) free(games[i].kept.actions);
}

/* Takes each finished game, on the thread that played it and in any order. Any status but GG_OK
 * ends the play. */
typedef struct {
    gg_status (*take)(void *context, uint64_t index, const transcript *game);
    void *context;
    bool wants_actions; /* and not only the fingerprint */
} transcript_reader;

#endif
