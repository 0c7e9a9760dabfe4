/* Records: the names of actions, the form that is written, and the line of each kind of fault. */
#include "check.h"

#define BOARD "board:\n. . * .\n. X . 2\n* . . .\n1 . . *\n"
#define FIELD "board:\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n"

static void names_and_numbers_agree(void) {
    for (int action = 0; action < GG_ZBOT_ACTIONS; action++)
        CHECK_EQUAL(gg_zbot_action_number(gg_zbot_action_name(action)), action);
    for (int action = 0; action < GG_MAZE_ACTIONS; action++)
        CHECK_EQUAL(gg_maze_action_number(gg_maze_action_name(action)), action);
    CHECK_EQUAL(gg_zbot_action_number("ne"), 8);
    CHECK_EQUAL(gg_zbot_action_number("E7"), GG_ZBOT_STEERS + 16 * 6 + 4);
    CHECK_EQUAL(gg_maze_action_number("b2-"), 13);
    CHECK_EQUAL(gg_maze_action_number("b2"), GG_MAZE_CLICKS + 6);
    CHECK(gg_zbot_action_number("") < 0 && gg_zbot_action_number("q1") < 0);
    CHECK(gg_zbot_action_number("N ") < 0 && gg_maze_action_number("b2_") < 0);
    CHECK(!gg_zbot_action_name(-1) && !gg_zbot_action_name(GG_ZBOT_ACTIONS));
    CHECK(!gg_maze_action_name(-1) && !gg_maze_action_name(GG_MAZE_ACTIONS));
}

static void a_record_is_written_in_one_form(void) {
    const char *typed = "\xef\xbb\xbf# a note\r\ncorners: solid # why\r\n\r\ngame: zbot\r\n" BOARD
                        "moves: n # first\r  W\tcoast";
    gg_zbot game, start;
    uint16_t actions[3];
    gg_history history = {actions, 0, 3};
    CHECK_EQUAL(gg_zbot_read_record(typed, strlen(typed), &game, &start, &history, NULL), GG_OK);
    CHECK(start.racers[1].square == 16 * 2 + 3 && game.racers[0].score == 1);
    char text[200];
    CHECK_EQUAL(gg_zbot_write_record(&start, &history, text, sizeof text, NULL), GG_OK);
    CHECK(!strcmp(text, "format: 1\ngame: zbot\ncorners: solid\nidle-limit: 200\n" BOARD
                        "moves: N W coast\n"));
    history.capacity = 2;
    size_t line;
    CHECK_EQUAL(gg_zbot_read_record(typed, strlen(typed), &game, NULL, &history, &line),
                GG_NO_ROOM);
    CHECK_EQUAL(line, 11);
}

static void the_writer_refuses_what_could_not_be_read(void) {
    gg_maze start;
    gg_maze_init(&start, NULL);
    uint16_t actions[] = {0, 1, 2, GG_MAZE_ACTIONS};
    gg_history history = {actions, 4, 4};
    char text[200] = "";
    CHECK_EQUAL(gg_maze_write_record(&start, &history, text, 200, NULL), GG_UNKNOWN_ACTION);
    history.count = 3;
    CHECK_EQUAL(gg_maze_write_record(&start, &history, text, 200, NULL), GG_UNFINISHED_STEP);
    start.cubes[0] = 25;
    CHECK_EQUAL(gg_maze_write_record(&start, NULL, text, 200, NULL), GG_BAD_SQUARE);
    CHECK(!*text);
}

static const struct {
    const char *text;
    gg_status status;
    size_t line;
} FAULTS[] = {
    {"", GG_BAD_KEY, 1},
    {"format: 2\nanything at all\n", GG_NEWER_FORMAT, 1},
    {"format: 0\ngame: zbot\n", GG_BAD_LINE, 1},
    {"format: 1\ngame: chess\n", GG_OTHER_GAME, 2},
    {"game: zbot\nA title\n", GG_BAD_LINE, 2},
    {"game: zbot\nplayers:\n", GG_BAD_LINE, 2},
    {"game: zbot\nplayers: 2 3\n", GG_BAD_LINE, 2},
    {"game: zbot\nplayers: 9\n", GG_BAD_PLAYERS, 2},
    {"game: zbot\nplayers: 2\nplayers: 2\n", GG_BAD_KEY, 3},
    {"game: zbot\n\nlimit: 5\n", GG_BAD_KEY, 3},
    {"game: zbot\nturn: 2\n", GG_BAD_KEY, 2},
    {"game: zbot\nsize: 8x17\n", GG_BAD_SIZE, 2},
    {"game: zbot\nsize: 4x4\nshade: 8\n", GG_BAD_SHADE, 3},
    {"game: zbot\ncorners: round\n", GG_BAD_CORNERS, 2},
    {"game: zbot\nmoves:\na1\na2 a1\n", GG_SHADED, 4},
    {"game: zbot\nmoves: a1\n\nup\n", GG_UNKNOWN_ACTION, 4},
    {"game: zbot\nplayers: 3\n" BOARD, GG_BAD_STATE, 2},
    {"game: zbot\nvelocities: 0,0 0,-2\n" BOARD, GG_BAD_VELOCITY, 2},
    {"game: zbot\nscores: 9 9\n" BOARD, GG_BAD_SCORE, 2},
    {"game: zbot\nidle: 3\nstunned: 1\n" BOARD, GG_STUNNED_TO_MOVE, 3},
    {"game: zbot\nturn: 3\n" BOARD, GG_BAD_LINE, 2},
    {"game: zbot\n" BOARD ". . .\n", GG_BAD_BOARD, 7},
    {"game: zbot\n" BOARD ". . . 2\n", GG_BAD_BOARD, 7},
    {"game: zbot\n" BOARD ". . . 4\n", GG_BAD_BOARD, 2},
    {"game: zbot\n" BOARD ". . . . # .\n", GG_BAD_BOARD, 7},
    {"game: zbot\nboard:\n1 * . 2\n", GG_BAD_SIZE, 2},
    {"game: maze\nguard: maybe\n", GG_BAD_GUARD, 2},
    {"game: maze\nplayers: 2\ncubes: a1 f1\n", GG_BAD_LINE, 3},
    {"game: maze\nplayers: 2\nclicked: a1 none\n", GG_BAD_KEY, 3},
    {"game: maze\nplayers: 2\nguard: on\nclicked: c3 none\n", GG_GUARDED_CENTRE, 4},
    {"game: maze\nround: 4294967296\n", GG_BAD_LINE, 2},
    {"game: maze\n" FIELD, GG_BAD_BOARD, 2},
    {"game: maze\n" FIELD "0 0 20 0 0\n", GG_BAD_BOARD, 7},
    {"game: maze\n" FIELD "0 0 0 0 0\n0 0 0 0 0\n", GG_BAD_BOARD, 2},
    {"game: maze\nplayers: 2\nmoves:\na1+ b2+ a1 e5\na1+\n", GG_UNFINISHED_STEP, 5},
    {"game: maze\nplayers: 2\nmoves:\na1+ b2+ a1 a1\n", GG_NOT_IN_LINE, 4},
};

static void each_fault_has_its_line(void) {
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
        const char *text = FAULTS[i].text;
        DESCRIBE("in %s", text);
        gg_zbot zbot;
        gg_maze maze;
        size_t line;
        gg_status status = strstr(text, "maze")
                               ? gg_maze_read_record(text, strlen(text), &maze, NULL, NULL, &line)
                               : gg_zbot_read_record(text, strlen(text), &zbot, NULL, NULL, &line);
        CHECK_EQUAL(status, FAULTS[i].status);
        CHECK_EQUAL(line, FAULTS[i].line);
    }
}

static void an_illegal_action_is_explained(void) {
    char message[GG_MAX_MESSAGE];
    gg_zbot zbot;
    gg_zbot_init(&zbot, NULL);
    int b2 = gg_zbot_action_number("b2");
    CHECK_EQUAL(gg_zbot_explain_action(&zbot, b2, message), GG_OK);
    CHECK(!*message);
    gg_zbot_play(&zbot, b2);
    CHECK_EQUAL(gg_zbot_explain_action(&zbot, b2, message), GG_SHADED);
    CHECK(!strcmp(message, "b2 is already shaded"));
    CHECK_EQUAL(gg_zbot_explain_action(&zbot, -1, message), GG_UNKNOWN_ACTION);
    zbot.turn = 200;
    CHECK_EQUAL(gg_zbot_explain_action(&zbot, 0, message), GG_BAD_STATE);

    gg_maze maze;
    gg_maze_init(&maze, NULL);
    CHECK_EQUAL(gg_maze_explain_action(&maze, 1, GG_MAZE_CLICKS, message), GG_WRONG_PHASE);
    CHECK(strstr(message, "green's a1 is a push") == message);
    CHECK_EQUAL(gg_maze_explain_action(&maze, 9, 0, message), GG_BAD_ARGUMENT);
}

int main(void) {
    names_and_numbers_agree();
    a_record_is_written_in_one_form();
    the_writer_refuses_what_could_not_be_read();
    each_fault_has_its_line();
    an_illegal_action_is_explained();
    return 0;
}
