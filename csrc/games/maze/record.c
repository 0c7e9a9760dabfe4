/* Maze's part of a record: the names of its actions, the heights and the keys of a position. */
#include "games/common/record.h"

#include "games/maze/messages.h"
#include "games/maze/rules.h"

#define CLICKS(square) square "+", square "-"
#define PUSH(square) square
#define ROW(EACH, n) EACH("a" #n), EACH("b" #n), EACH("c" #n), EACH("d" #n), EACH("e" #n)
#define FIELD(EACH) ROW(EACH, 1), ROW(EACH, 2), ROW(EACH, 3), ROW(EACH, 4), ROW(EACH, 5)

static const action_name NAMES[GG_MAZE_ACTIONS] = {FIELD(CLICKS), FIELD(PUSH)};
static const char *const POSITION_KEYS[] = {"cubes", "round", "step", "clicked", NULL};

enum { SIDE = GG_MAZE_SIDE };

/* ---- Reading ---- */

static int square_in_word(span word) {
    int square = gg_square_in_word(word);
    int x = square % 16;
    int y = square / 16;
    return square >= 0 && x < SIDE && y < SIDE ? SIDE * y + x : -1;
}

static int action_in_word(span word) {
    bool lowers = !is_empty(word) && word.end[-1] == '-';
    bool is_click = lowers || (!is_empty(word) && word.end[-1] == '+');
    word.end -= is_click;
    int square = square_in_word(word);
    if (square < 0) return -1;
    return is_click ? 2 * square + lowers : GG_MAZE_CLICKS + square;
}

static uint8_t read_square(record_reader *reader, const record_field *field, span word) {
    int square = square_in_word(word);
    if (square < 0)
        REFUSE(reader, GG_BAD_LINE, word.line, "%s: %q is not a square from a1 to e5", field->name,
               word);
    return (uint8_t)larger(square, 0);
}

static uint8_t read_height(record_reader *reader, span word) {
    int64_t height;
    bool is_number = gg_number_in_word(word, &height);
    if (is_number && 0 <= height && height <= GG_MAZE_MAX_HEIGHT) return (uint8_t)height;
    REFUSE(reader, is_number ? GG_BAD_BOARD : GG_BAD_LINE, word.line,
           "%q is no height; write five numbers from 0 to 19, with spaces between, "
           "or start a title or a note with #",
           word);
    return 0;
}

/* Five rows of five, or else all on one line, or one to a line as the Jalak arena saves them. */
static void read_heights(record_reader *reader, const record_field *board, gg_maze *game) {
    int rows = 0, heights = 0;
    span row, uneven = {0};
    for (span left = board->value; !reader->status && gg_take_line(&left, &row); rows++) {
        if (gg_has_character(row, '#'))
            REFUSE(reader, GG_BAD_BOARD, row.line,
                   "a # cannot be among the board's rows; move the comment");
        if (!uneven.line && gg_count_words(row) != SIDE) uneven = row;
        for (span word = gg_take_word(&row); !is_empty(word); word = gg_take_word(&row)) {
            int x = heights % SIDE;
            int y = SIDE - 1 - heights / SIDE;
            uint8_t height = read_height(reader, word);
            if (y >= 0) game->heights[SIDE * y + x] = height;
            heights += heights < INT32_MAX;
        }
    }
    int width = gg_count_words(uneven);
    if (rows == 1 || rows == heights) {
        if (heights != GG_MAZE_SQUARES)
            REFUSE(reader, GG_BAD_BOARD, board->key.line, "the board has %d heights, and needs 25",
                   heights);
    } else if (uneven.line) {
        REFUSE(reader, GG_BAD_BOARD, uneven.line, "this row is %s: it has %d heights, and needs 5",
               width < SIDE ? "short" : "long", width);
    } else if (rows != SIDE) {
        REFUSE(reader, GG_BAD_BOARD, board->key.line, "the board has %d rows, and needs 5", rows);
    }
}

static void read_clicked(record_reader *reader, gg_maze *game) {
    record_field *field = gg_find_key(reader, "clicked");
    if (!field || is_empty(field->value) || gg_word_is(field->value, "none")) return;
    gg_find_values(reader, "clicked", game->players);
    for (int p = 0; p < game->players; p++) {
        span word = gg_take_word(&field->value);
        if (gg_word_is(word, "none") || gg_word_is(word, "-")) continue;
        if (!game->guard)
            REFUSE(reader, GG_BAD_KEY, word.line, "clicked matters only with guard; turn guard on");
        game->clicked[p] = 1 + read_square(reader, field, word);
    }
}

static void read_start(record_reader *reader, void *start) {
    gg_maze *game = start;
    gg_maze_options options;
    gg_maze_defaults(&options, sizeof options);
    record_field *field = gg_find_key(reader, "cubes");
    int cubes = field ? gg_count_words(field->value) : 0;
    if (within(cubes, 2, GG_MAZE_MAX_PLAYERS)) options.players = cubes;
    gg_read_options(reader, &options);
    gg_maze_init(game, &options); /* each option is in its range, and any go together */

    field = gg_find_key(reader, "board");
    if (field) read_heights(reader, field, game);
    field = gg_find_values(reader, "cubes", game->players);
    for (int p = 0; field && p < game->players; p++)
        game->cubes[p] = read_square(reader, field, gg_take_word(&field->value));
    field = gg_find_values(reader, "round", 1);
    if (field) game->round = (uint32_t)gg_take_number(reader, field, 0, UINT32_MAX, GG_BAD_LINE);
    field = gg_find_values(reader, "step", 1);
    if (field) game->phase += gg_take_choice(reader, field, "click push", GG_BAD_LINE);
    read_clicked(reader, game);
    /* Every other field is in its range. */
    if (gg_maze_start(game))
        REFUSE(reader, GG_GUARDED_CENTRE, gg_line_of_key(reader, "clicked"),
               "clicked: with guard, nobody can have clicked c3");
}

/* ---- Writing ---- */

static void put_square(text_writer *writer, int square) {
    gg_put_text(writer, " ");
    gg_put_text(writer, square < 0 ? "none" : NAMES[GG_MAZE_CLICKS + square]);
}

static void put_heights(text_writer *writer, const uint8_t *heights) {
    bool is_wide = false;
    for (int s = 0; s < GG_MAZE_SQUARES; s++) is_wide |= heights[s] >= 10;
    gg_put_key(writer, "board");
    for (int y = SIDE - 1; y >= 0; y--)
        for (int x = 0; x < SIDE; x++) {
            int height = heights[SIDE * y + x];
            gg_put_text(writer, x ? " " : "\n");
            gg_put_number(writer, is_wide && height < 10 ? " " : "", height);
        }
}

#define DIFFERS(field) __builtin_memcmp(game->field, standard.field, sizeof standard.field)

static void write_start(text_writer *writer, const void *start, move_layout *moves) {
    const gg_maze *game = start;
    gg_maze standard;
    gg_maze_options options;
    options_from_game(&gg_maze_option_list, game, &options);
    gg_maze_init(&standard, &options);
    for (int i = 0; i < gg_maze_option_list.count; i++)
        gg_put_option(writer, &gg_maze_option_list.rows[i], &options);
    if (DIFFERS(cubes)) {
        gg_put_key(writer, "cubes");
        for (int p = 0; p < game->players; p++) put_square(writer, game->cubes[p]);
    }
    if (game->round) gg_put_number(writer, "\nround: ", game->round);
    if (game->phase == GG_PHASE_PUSH) gg_put_text(writer, "\nstep: push");
    if (DIFFERS(clicked)) {
        gg_put_key(writer, "clicked");
        for (int p = 0; p < game->players; p++) put_square(writer, game->clicked[p] - 1);
    }
    if (DIFFERS(heights)) put_heights(writer, game->heights);
    moves->per_line = 2 * game->players; /* a round */
    moves->first_column = game->phase == GG_PHASE_PUSH ? game->players : 0;
}

/* ---- The public calls ---- */

static gg_status check(const void *game) { return gg_maze_check(game); }
static int end(const void *game) { return ((const gg_maze *)game)->end; }
static int actions_a_step(const void *game) { return ((const gg_maze *)game)->players; }
static gg_status play(void *game, const int *actions) { return gg_maze_play(game, actions); }

static gg_status explain(const void *game, int player, int action, text_writer *why) {
    return gg_maze_put_illegal(game, player, action, why);
}

const record_form gg_maze_record_form = {
    .name = "maze",
    .state_size = sizeof(gg_maze),
    .options = &gg_maze_option_list,
    .position_keys = POSITION_KEYS,
    .action_names = NAMES,
    .action_advice = "write a click such as b2+ or b2-, or a push such as b2, from a1 to e5",
    .action_in_word = action_in_word,
    .check = check,
    .end = end,
    .actions_a_step = actions_a_step,
    .play = play,
    .explain = explain,
    .read_start = read_start,
    .write_start = write_start,
};

const char *gg_maze_action_name(int action) {
    return within(action, 0, GG_MAZE_ACTIONS - 1) ? NAMES[action] : NULL;
}

int gg_maze_action_number(const char *name) { return action_in_word(gg_span_of(name)); }

gg_status gg_maze_read_record(const char *text, size_t length, gg_maze *game, gg_maze *start,
                              gg_history *history, size_t *line) {
    gg_maze scratch[2];
    return gg_read_record(&gg_maze_record_form, scratch, text, length, game, start, history, line);
}

gg_status gg_maze_explain_record(const char *text, size_t length, char *message) {
    gg_maze scratch;
    return gg_explain_record(&gg_maze_record_form, &scratch, text, length, message);
}

gg_status gg_maze_write_record(const gg_maze *start, const gg_history *history, char *text,
                               size_t capacity, size_t *length) {
    gg_maze scratch;
    return gg_write_record(&gg_maze_record_form, &scratch, start, history, text, capacity, length);
}
