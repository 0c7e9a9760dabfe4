/* Trains one game's tables and writes them to a file. The script beside this file builds it.
 *
 *   train zbot|maze FILE SEED EFFORT
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games.h"
#include "grid/stream.h"

static union {
    zbot_quick_tables zbot;
    maze_quick_tables maze;
} tables;

static int usage(void) {
    fputs("train: the seed must be a whole number, and the effort 0.0001 to 100\n", stderr);
    return 2;
}

int main(int count, char **arguments) {
    if (count != 5) return usage();
    char *after_seed, *after_effort;
    dice from = {mix64(strtoull(arguments[3], &after_seed, 10))};
    double effort = strtod(arguments[4], &after_effort);
    if (*after_seed || *after_effort || !(effort >= 0.0001 && effort <= 100)) return usage();

    /* Opened first, so that a bad path costs no training. */
    FILE *file = fopen(arguments[2], "wb");
    bool is_zbot = !strcmp(arguments[1], "zbot");
    if (file && is_zbot) train_zbot(&tables.zbot, &from, effort);
    if (file && !is_zbot) train_maze(&tables.maze, &from, effort);
    if (file && fwrite(&tables, is_zbot ? sizeof tables.zbot : sizeof tables.maze, 1, file) &&
        !fclose(file))
        return 0;
    perror(arguments[2]);
    return 1;
}
