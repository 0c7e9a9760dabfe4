/* Reads texts that each end with a zero. Prints each as C writes it again, or else its fault. */
#include <glowgrid.h>
#include <stdio.h>
#include <stdlib.h>

static char written[1 << 16], message[GG_MAX_MESSAGE];
static uint16_t actions[1 << 15];
static gg_history history = {actions, 0, sizeof actions / sizeof *actions};
static size_t line;

static gg_status rewrite_zbot(const char *text, size_t length) {
    gg_zbot game, start;
    if (gg_zbot_read_record(text, length, &game, &start, &history, &line))
        return gg_zbot_explain_record(text, length, message);
    return gg_zbot_write_record(&start, &history, written, sizeof written, NULL);
}

static gg_status rewrite_maze(const char *text, size_t length) {
    gg_maze game, start;
    if (gg_maze_read_record(text, length, &game, &start, &history, &line))
        return gg_maze_explain_record(text, length, message);
    return gg_maze_write_record(&start, &history, written, sizeof written, NULL);
}

int main(void) {
    char *text = NULL;
    size_t room = 0;
    for (long end; (end = getdelim(&text, &room, 0, stdin)) > 0; putchar(0)) {
        gg_status status = rewrite_zbot(text, end - 1);
        if (status == GG_OTHER_GAME) status = rewrite_maze(text, end - 1);
        status ? printf("line %zu: %s", line, message) : printf("%s", written);
    }
    free(text);
    return 0;
}
