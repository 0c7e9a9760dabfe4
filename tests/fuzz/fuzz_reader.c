/* The reader of records, on raw bytes and on real records with a few changes. */
#include "games.h"

enum { ROOM = 4096 };

static gg_status read_record(game *g, const char *text, size_t length, game *first,
                             gg_history *history, size_t *line) {
    return g->is_zbot ? gg_zbot_read_record(text, length, &g->zbot, &first->zbot, history, line)
                      : gg_maze_read_record(text, length, &g->maze, &first->maze, history, line);
}

static void check_message(bool is_zbot, const char *text, size_t length, gg_status status) {
    char *message = BLOCK(char, GG_MAX_MESSAGE);
    CHECK_EQUAL((is_zbot ? gg_zbot_explain_record : gg_maze_explain_record)(text, length, message),
                status);
    CHECK_EQUAL(!*message, !status);
    CHECK(strlen(message) < GG_MAX_MESSAGE - 1); /* so it was not cut short */
    for (; *message; message++) CHECK((unsigned char)*message >= ' ');
}

static game blank_like(bool is_zbot) {
    game blank;
    memset(&blank, 0, sizeof blank);
    blank.is_zbot = is_zbot;
    return blank;
}

/* The text ends where its block does, without a zero. */
static char *written(const game *first, const gg_history *history, size_t *length) {
    CHECK_EQUAL(EITHER(first, write_record, history, NULL, 0, length), GG_NO_ROOM);
    char *text = BLOCK(char, *length + 1);
    CHECK_EQUAL(EITHER(first, write_record, history, text, *length, NULL), GG_NO_ROOM);
    CHECK(is_untouched(text, *length + 1));
    CHECK_EQUAL(EITHER(first, write_record, history, text, *length + 1, NULL), GG_OK);
    CHECK_EQUAL(strlen(text), *length);
    return memcpy(BLOCK(char, *length), text, *length);
}

static void check_leads_to(const char *text, size_t length, const game *wanted) {
    game g = blank_like(wanted->is_zbot), first = g;
    CHECK_EQUAL(read_record(&g, text, length, &first, NULL, NULL), GG_OK);
    CHECK_SAME(g, *wanted);
}

static void try_text(bool is_zbot, const void *bytes, size_t length) {
    const char *text = memcpy(BLOCK(char, length), bytes, length);
    const game blank = blank_like(is_zbot);
    game g = blank, first = blank;
    size_t line, lines = 1, capacity = one_in(8) ? length / 2 : (size_t)pick(0, 200);
    gg_history history = {BLOCK(uint16_t, capacity), 0, capacity};
    gg_status status = read_record(&g, text, length, &first, &history, &line);
    if (status != GG_NO_ROOM) check_message(is_zbot, text, length, status);
    if (status) {
        for (size_t i = 0; i < length; i++) lines += text[i] == '\n' || text[i] == '\r';
        CHECK(1 <= line && line <= lines);
        CHECK(strcmp(gg_status_message(status), gg_status_message(-1)));
        CHECK(status != GG_NO_ROOM || capacity < length / 2);
        CHECK_SAME(g, blank), CHECK_SAME(first, blank);
        CHECK(!history.count && is_untouched(history.actions, capacity * sizeof(uint16_t)));
        return;
    }
    CHECK_EQUAL(line, 0);
    CHECK_EQUAL(EITHER(&g, check), GG_OK);
    text = written(&first, &history, &length);
    check_leads_to(text, length, &g);
}

/* Replaces a few bytes with a few others, which are mostly ones that mean something. */
static size_t change(char *text, size_t length) {
    static const char *const PIECES[] = {"",
                                         " ",
                                         "\n",
                                         "\r",
                                         "#",
                                         ":",
                                         ",",
                                         "-",
                                         "x",
                                         "*",
                                         "X",
                                         ".",
                                         "1",
                                         "2",
                                         "9",
                                         "0",
                                         "99999999999",
                                         "a1",
                                         "c3+",
                                         "NE",
                                         "none",
                                         "12.",
                                         "!?",
                                         "\nboard:\n",
                                         "\nmoves: ",
                                         "\nturn: 2",
                                         "\nstunned: 1",
                                         "\non-wall: 2",
                                         "\nguard: on",
                                         "\nplayers: 3",
                                         "\nsize: 4x5",
                                         "\nformat: 2",
                                         "\nscores: 1 2",
                                         "\nvelocities: 0,1 -1,0"};
    char byte[2] = {(char)pick(1, 255)};
    const char *piece = one_in(8) ? byte : PIECES[pick(0, sizeof PIECES / sizeof *PIECES - 1)];
    size_t at = (size_t)pick(0, (int)length), added = strlen(piece), cut = (size_t)pick(0, 3);
    if (one_in(30) || cut > length - at) cut = length - at;
    memmove(text + at + added, text + at + cut, length - at - cut);
    memcpy(text + at, piece, added);
    return length + added - cut;
}

static void try_changed_record(void) {
    const game first = pick_game();
    game g = first;
    uint16_t actions[200];
    gg_history history = {actions, 0, 200};
    gg_stream stream = gg_stream_for(pick_wide(), 0);
    for (int steps = pick(0, 45); steps && !FIELD(&g, end); steps--) {
        step chosen = random_step(&g, &stream);
        CHECK_EQUAL(play(&g, chosen), GG_OK);
        for (int p = 0; p < actions_a_step(&g); p++)
            actions[history.count++] = (uint16_t)chosen.actions[p];
    }
    size_t length;
    const char *record = written(&first, &history, &length);
    check_leads_to(record, length, &g);

    char text[ROOM];
    memcpy(text, record, length);
    for (int changes = pick(1, 4); changes; changes--) {
        length = change(text, length);
        try_text(g.is_zbot, text, length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    begin_input(data, size);
    try_text(true, data, size);
    try_text(false, data, size);
    begin_input(data, size);
    try_changed_record();
    sweep();
    return 0;
}
