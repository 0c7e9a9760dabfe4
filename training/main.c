/* Trains one bot's tables for one game, and writes them to a file. The script beside this file
 * builds it.
 *
 *   train quick|deep zbot|maze FILE SEED EFFORT
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games.h"
#include "grid/stream.h"

typedef struct {
    const char *bot, *game;
    size_t size;
    trainer *train;
} job;

static const job JOBS[] = {
    {"quick", "zbot", sizeof(zbot_quick_tables), train_zbot},
    {"quick", "maze", sizeof(maze_quick_tables), train_maze},
    {"deep", "zbot", sizeof(zbot_deep_tables), train_deep_zbot},
    {"deep", "maze", sizeof(maze_deep_tables), train_deep_maze},
};

static const job *find_job(const char *bot, const char *game) {
    for (size_t i = 0; i < sizeof JOBS / sizeof *JOBS; i++)
        if (!strcmp(JOBS[i].bot, bot) && !strcmp(JOBS[i].game, game)) return &JOBS[i];
    return NULL;
}

static int refuse(const char *reason) {
    fprintf(stderr, "train: %s\n", reason);
    return 2;
}

int main(int count, char **arguments) {
    const job *wanted = count == 6 ? find_job(arguments[1], arguments[2]) : NULL;
    if (!wanted) return refuse("give quick or deep, zbot or maze, a file, a seed and an effort");
    char *after_seed, *after_effort;
    generator rng = {mix64(strtoull(arguments[4], &after_seed, 10))};
    double effort = strtod(arguments[5], &after_effort);
    if (*after_seed || *after_effort || !(effort >= 0.0001 && effort <= 100))
        return refuse("the seed must be a whole number, and the effort 0.0001 to 100");

    /* Opened first, so that a bad path costs no training. */
    FILE *file = fopen(arguments[3], "wb");
    if (file) {
        void *tables = zeroed_memory(wanted->size);
        wanted->train(tables, &rng, effort);
        bool is_written = fwrite(tables, wanted->size, 1, file) && !fclose(file);
        free(tables);
        if (is_written) return 0;
    }
    perror(arguments[3]);
    return 1;
}
