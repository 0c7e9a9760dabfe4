/* Z-Bot's part of a record: the names of its actions, the board and the keys of a race. */
#include "games/common/record.h"

#include "games/zbot/messages.h"
#include "games/zbot/rules.h"

#define ROW(n)                                                                                     \
    "a" #n, "b" #n, "c" #n, "d" #n, "e" #n, "f" #n, "g" #n, "h" #n, "i" #n, "j" #n, "k" #n,        \
        "l" #n, "m" #n, "n" #n, "o" #n, "p" #n

/* clang-format off */
static const action_name NAMES[GG_ZBOT_ACTIONS] = {
    "SW", "S", "SE", "W", "coast", "E", "NW", "N", "NE",
    ROW(1), ROW(2), ROW(3), ROW(4), ROW(5), ROW(6), ROW(7), ROW(8),
    ROW(9), ROW(10), ROW(11), ROW(12), ROW(13), ROW(14), ROW(15), ROW(16),
};
/* clang-format on */

static const char *const POSITION_KEYS[] = {"velocities", "scores", "turn", "stunned",
                                            "on-wall",    "idle",   NULL};

enum { MOVES_PER_LINE = 20 };

/* ---- Reading ---- */

static int action_in_word(span word) {
    int square = gg_square_in_word(word);
    if (square >= 0) return GG_ZBOT_STEERS + square;
    for (int steer = 0; steer < GG_ZBOT_STEERS; steer++)
        if (gg_word_is(word, NAMES[steer])) return steer;
    return -1;
}

static bool is_bot(char c) { return within(c, '1', '0' + GG_MAX_PLAYERS); }
static bool is_cell(char c) { return c == '.' || c == '*' || lower_case(c) == 'x' || is_bot(c); }

/* Refuses what is no cell. Spaces between the cells are optional. */
static int count_cells(record_reader *reader, span row) {
    int cells = 0;
    if (gg_has_character(row, '#'))
        REFUSE(reader, GG_BAD_BOARD, row.line,
               "a # cannot be among the board's rows; write X for a wall, or move the comment");
    for (; !is_empty(row) && (is_cell(*row.at) || is_space(*row.at)); row.at++)
        cells += cells < INT32_MAX && !is_space(*row.at);
    span other = {row.at, row.at, row.line};
    while (other.end < row.end && !is_cell(*other.end) && !is_space(*other.end)) other.end++;
    if (!is_empty(other))
        REFUSE(reader, GG_BAD_BOARD, row.line,
               "%q is no cell; write . (empty), * (point), X (wall) or 1 to 8, "
               "or start a title or a note with #",
               other);
    return cells;
}

/* Fills the size. */
static void measure_board(record_reader *reader, const record_field *board, gg_zbot *race) {
    int height = 0, top_widths[3] = {0};
    for (span rows = board->value, row; height < INT32_MAX && gg_take_line(&rows, &row); height++) {
        int cells = count_cells(reader, row);
        if (height < 3) top_widths[height] = cells;
    }
    /* The top row may be the one at fault. */
    int width = top_widths[height >= 3 && top_widths[1] == top_widths[2]];
    for (span rows = board->value, row; gg_take_line(&rows, &row);) {
        int cells = count_cells(reader, row);
        if (cells != width)
            REFUSE(reader, GG_BAD_BOARD, row.line,
                   "this row is %s: it has %d cells, and others have %d",
                   cells < width ? "short" : "long", cells, width);
    }
    if (smaller(width, height) < GG_ZBOT_MIN_SIDE || larger(width, height) > GG_ZBOT_MAX_SIDE)
        REFUSE(reader, GG_BAD_SIZE, board->key.line,
               "the board is %dx%d; each side must be 4 to 16", width, height);
    race->width = (uint8_t)width;
    race->height = (uint8_t)height;
}

static void read_row(record_reader *reader, span row, int y, gg_zbot *race) {
    for (int square = square_at(0, y); !is_empty(row); row.at++) {
        char cell = lower_case(*row.at);
        if (cell == '*') bb_add(&race->points, square);
        if (cell == 'x') bb_add(&race->walls, square);
        if (is_bot(cell)) {
            gg_racer *racer = &race->racers[cell - '1'];
            if (racer->placed)
                REFUSE(reader, GG_BAD_BOARD, row.line,
                       "bot %d is on the board twice; number them 1 to n", cell - '0');
            *racer = (gg_racer){.placed = true, .square = (uint8_t)square};
            race->players++;
        }
        square += !is_space(cell);
    }
}

/* Fills the size, the players, the points, the walls and the racers' squares. */
static void read_board(record_reader *reader, const record_field *board, gg_zbot *race) {
    measure_board(reader, board, race);
    span rows = board->value;
    span row;
    for (int y = race->height - 1; !reader->status && gg_take_line(&rows, &row); y--)
        read_row(reader, row, y, race);
    for (int p = 0; !reader->status && p < larger(race->players, 2); p++)
        if (!race->racers[p].placed)
            REFUSE(reader, GG_BAD_BOARD, board->key.line,
                   "the board needs 2 to 8 bots numbered 1 to n, and has no bot %d", p + 1);
}

/* A record counts players from 1. */
static int take_player(record_reader *reader, record_field *field, const gg_zbot *race) {
    return (int)gg_take_number(reader, field, 1, race->players, GG_BAD_LINE) - 1;
}

/* A bit for each player that the key lists. */
static unsigned read_players(record_reader *reader, const char *key, const gg_zbot *race) {
    record_field *field = gg_find_key(reader, key);
    if (!field || gg_word_is(field->value, "none")) return 0;
    unsigned players = 0;
    for (int left = gg_count_words(field->value); left; left--)
        players |= 1u << take_player(reader, field, race);
    return players;
}

static int8_t take_speed(record_reader *reader, record_field *field) {
    return (int8_t)gg_take_number(reader, field, -GG_ZBOT_MAX_SPEED, GG_ZBOT_MAX_SPEED,
                                  GG_BAD_VELOCITY);
}

static void read_race_keys(record_reader *reader, gg_zbot *race) {
    record_field *field = gg_find_key(reader, "velocities");
    if (field && gg_count_words(field->value) != 2 * race->players)
        REFUSE(reader, GG_BAD_LINE, field->key.line,
               "write a velocity for each of the %d players as x,y, as in velocities: 0,1 -2,0",
               race->players);
    for (int p = 0; field && p < race->players; p++) {
        race->racers[p].vx = take_speed(reader, field);
        race->racers[p].vy = take_speed(reader, field);
    }
    field = gg_find_values(reader, "scores", race->players);
    for (int p = 0; field && p < race->players; p++)
        race->racers[p].score = (uint16_t)gg_take_number(reader, field, 0, 256, GG_BAD_SCORE);
    field = gg_find_values(reader, "turn", 1);
    if (field) race->turn = (uint8_t)take_player(reader, field, race);
    EACH_BIT(p, read_players(reader, "stunned", race)) race->racers[p].stunned = true;
    EACH_BIT(p, read_players(reader, "on-wall", race)) bb_add(&race->walls, race->racers[p].square);
    field = gg_find_values(reader, "idle", 1);
    if (field) race->idle = (uint16_t)gg_take_number(reader, field, 0, GG_MAX_LIMIT, GG_BAD_IDLE);
}

static const char *key_at_fault(gg_status status) {
    switch (status) {
    case GG_BAD_VELOCITY: return "velocities";
    case GG_BAD_SCORE: return "scores";
    case GG_STUNNED_MOVING:
    case GG_STUNNED_TO_MOVE: return "stunned";
    default: return "board";
    }
}

static void read_race(record_reader *reader, const record_field *board, gg_zbot *race) {
    *race = (gg_zbot){0};
    read_board(reader, board, race);
    if (reader->status) return;
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    options.players = race->players;
    options.width = race->width;
    options.height = race->height;
    gg_read_options(reader, &options);
    if (options.players != race->players)
        REFUSE(reader, GG_BAD_STATE, gg_line_of_key(reader, "players"),
               "the board has %d bots; write players: %d", race->players, race->players);
    if (options.width != race->width || options.height != race->height)
        REFUSE(reader, GG_BAD_STATE, gg_line_of_key(reader, "size"),
               "the board is not that size; write size: %dx%d", race->width, race->height);
    options_to_game(&gg_zbot_option_list, &options, race);
    read_race_keys(reader, race);
    int culprit;
    gg_status status = gg_zbot_start_race(race, &culprit);
    if (status && gg_begin_fault(reader, status, gg_line_of_key(reader, key_at_fault(status))))
        gg_zbot_put_impossible(race, status, culprit, &reader->message);
}

static void read_new_game(record_reader *reader, gg_zbot *game) {
    for (const char *const *key = POSITION_KEYS; *key; key++)
        if (gg_find_key(reader, *key))
            REFUSE(reader, GG_BAD_KEY, gg_line_of_key(reader, *key),
                   "%s describes a race, so it needs a board:", *key);
    gg_zbot_options options;
    gg_zbot_defaults(&options, sizeof options);
    gg_read_options(reader, &options);
    /* Each option is in its range, so only the shade can be too large for the board. */
    if (gg_zbot_init(game, &options) &&
        gg_begin_fault(reader, GG_BAD_SHADE, gg_line_of_key(reader, "shade")))
        gg_zbot_put_crowded(&options, &reader->message);
}

static void read_start(record_reader *reader, void *start) {
    const record_field *board = gg_find_key(reader, "board");
    if (board)
        read_race(reader, board, start);
    else
        read_new_game(reader, start);
}

/* ---- Writing ---- */

static void put_players(text_writer *writer, const char *key, unsigned players) {
    if (players) gg_put_key(writer, key);
    EACH_BIT(player, players) gg_put_number(writer, " ", player + 1);
}

/* What the board does not show, where it differs from the start of a race. */
static void put_race_keys(text_writer *writer, const gg_zbot *race) {
    const gg_racer *racers = race->racers;
    unsigned moving = 0, scored = 0, stunned = 0, on_wall = 0;
    for (int p = 0; p < race->players; p++) {
        moving |= racers[p].vx || racers[p].vy;
        scored |= racers[p].score;
        stunned |= (unsigned)racers[p].stunned << p;
        on_wall |= (unsigned)bb_has(&race->walls, racers[p].square) << p;
    }
    if (moving) gg_put_key(writer, "velocities");
    for (int p = 0; moving && p < race->players; p++)
        gg_put_format(writer, " %d,%d", racers[p].vx, racers[p].vy);
    if (scored) gg_put_key(writer, "scores");
    for (int p = 0; scored && p < race->players; p++) gg_put_number(writer, " ", racers[p].score);
    if (race->turn) put_players(writer, "turn", 1u << race->turn);
    put_players(writer, "stunned", stunned);
    put_players(writer, "on-wall", on_wall);
    if (race->idle) gg_put_format(writer, "\nidle: %d", race->idle);
}

static char cell_symbol(const gg_zbot *race, int square) {
    for (int p = 0; p < race->players; p++)
        if (race->racers[p].square == square) return (char)('1' + p);
    return bb_has(&race->walls, square) ? 'X' : bb_has(&race->points, square) ? '*' : '.';
}

static void write_start(text_writer *writer, const void *start, move_layout *moves) {
    const gg_zbot *game = start;
    bool in_setup = game->phase < GG_PHASE_RACE;
    gg_zbot_options options;
    gg_zbot_options_of(game, &options);
    for (int i = 0; i < gg_zbot_option_list.count; i++) {
        const gg_option *option = &gg_zbot_option_list.rows[i];
        /* Those before corners say what a board shows, or shape the set-up. */
        if (in_setup || option->offset_in_options >= offsetof(gg_zbot_options, corners))
            gg_put_option(writer, option, &options);
    }
    moves->per_line = MOVES_PER_LINE;
    if (in_setup) {
        EACH_SQUARE(square, game->points)
            moves->picked[moves->picks++] = (uint16_t)(GG_ZBOT_STEERS + square);
        for (int p = 0; p < game->players; p++)
            if (game->racers[p].placed)
                moves->picked[moves->picks++] = GG_ZBOT_STEERS + game->racers[p].square;
        return;
    }
    put_race_keys(writer, game);
    gg_put_key(writer, "board");
    for (int y = game->height - 1; y >= 0; y--)
        for (int x = 0; x < game->width; x++) {
            put_character(writer, x ? ' ' : '\n');
            put_character(writer, cell_symbol(game, square_at(x, y)));
        }
}

/* ---- The public calls ---- */

static gg_status check(const void *game) { return gg_zbot_check(game); }
static int end(const void *game) { return ((const gg_zbot *)game)->end; }
static gg_status play(void *game, const int *actions) { return gg_zbot_play(game, actions[0]); }

static int actions_a_step(const void *game) {
    (void)game;
    return 1;
}

static gg_status explain(const void *game, int place, int action, text_writer *why) {
    (void)place;
    return gg_zbot_put_illegal(game, action, why);
}

const record_form gg_zbot_record_form = {
    .name = "zbot",
    .state_size = sizeof(gg_zbot),
    .options = &gg_zbot_option_list,
    .position_keys = POSITION_KEYS,
    .action_names = NAMES,
    .action_advice = "write a steer (N, NE, E, SE, S, SW, W, NW, coast) or a square such as e7",
    .action_in_word = action_in_word,
    .check = check,
    .end = end,
    .actions_a_step = actions_a_step,
    .play = play,
    .explain = explain,
    .read_start = read_start,
    .write_start = write_start,
};

const char *gg_zbot_action_name(int action) {
    return within(action, 0, GG_ZBOT_ACTIONS - 1) ? NAMES[action] : NULL;
}

int gg_zbot_action_number(const char *name) { return action_in_word(gg_span_of(name)); }

gg_status gg_zbot_read_record(const char *text, size_t length, gg_zbot *game, gg_zbot *start,
                              gg_history *history, size_t *line) {
    gg_zbot scratch[2];
    return gg_read_record(&gg_zbot_record_form, scratch, text, length, game, start, history, line);
}

gg_status gg_zbot_explain_record(const char *text, size_t length, char *message) {
    gg_zbot scratch;
    return gg_explain_record(&gg_zbot_record_form, &scratch, text, length, message);
}

gg_status gg_zbot_write_record(const gg_zbot *start, const gg_history *history, char *text,
                               size_t capacity, size_t *length) {
    gg_zbot scratch;
    return gg_write_record(&gg_zbot_record_form, &scratch, start, history, text, capacity, length);
}
