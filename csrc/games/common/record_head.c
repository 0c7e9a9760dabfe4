/* Reads the keys of a record, which come before its moves. */
#include "games/common/game.h"
#include "games/common/record.h"

#define TITLE_ADVICE "start a title or a note with #"
#define SPACE_AND_NAME(game) " " #game

static const char *const GAME_NAMES = &EACH_GAME(SPACE_AND_NAME)[1];

bool gg_begin_fault(record_reader *reader, gg_status status, size_t line) {
    if (reader->status) return false;
    reader->status = status;
    reader->faulty_line = line;
    return true;
}

/* ---- Keys ---- */

const char *gg_record_key(const record_form *form, int index) {
    static const char *const SHARED[] = {"format", "game", "board", "moves"};
    enum { SHARED_KEYS = sizeof SHARED / sizeof *SHARED };
    if (index < SHARED_KEYS) return SHARED[index];
    index -= SHARED_KEYS;
    for (int row = 0; row < form->options->count; row++) {
        const gg_option *option = &form->options->rows[row];
        if (option_is_a_height(option)) continue;
        if (!index) return option->name;
        index--;
    }
    return form->position_keys[index];
}

static bool joins_words(char c) { return is_space(c) || c == '-' || c == '_'; }

/* "Idle Limit" and "idle-limit" both spell idle_limit. */
static bool spells(span text, const char *name) {
    for (; !is_empty(text); text.at++) {
        if (joins_words(*text.at)) continue;
        name += joins_words(*name);
        if (!*name || lower_case(*text.at) != *name) return false;
        name++;
    }
    return !*name;
}

static const char *key_spelt(const record_form *form, span text) {
    for (int i = 0;; i++) {
        const char *key = gg_record_key(form, i);
        if (!key || spells(text, key)) return key;
    }
}

static uint32_t letters_in(span text) {
    uint32_t letters = 0;
    for (; !is_empty(text); text.at++)
        if (is_letter(*text.at)) letters |= UINT32_C(1) << (lower_case(*text.at) - 'a');
    return letters;
}

/* A key that begins alike and has the same letters, give or take one; or NULL. */
static const char *key_resembling(const record_form *form, span text) {
    for (int i = 0;; i++) {
        const char *key = gg_record_key(form, i);
        if (!key) return NULL;
        uint32_t differing = letters_in(text) ^ letters_in(gg_span_of(key));
        if (!is_empty(text) && lower_case(*text.at) == *key && !has_several_bits(differing))
            return key;
    }
}

static void refuse_unknown_key(record_reader *reader, span spelt) {
    if (!gg_begin_fault(reader, GG_BAD_KEY, spelt.line)) return;
    text_writer *message = &reader->message;
    const char *key = key_resembling(reader->form, spelt);
    gg_put_format(message, "unknown key %q; ", spelt);
    if (key) {
        gg_put_format(message, "write %k", key);
    } else {
        gg_put_format(message, "the keys of %s are", reader->form->name);
        for (int i = 0; gg_record_key(reader->form, i); i++)
            gg_put_format(message, i ? ", %k" : " %k", gg_record_key(reader->form, i));
    }
    gg_put_text(message, " (" TITLE_ADVICE ")");
}

record_field *gg_find_key(record_reader *reader, const char *key) {
    for (int i = 0; i < reader->count; i++)
        if (spells(reader->fields[i].key, key)) return &reader->fields[i];
    return NULL;
}

record_field *gg_find_values(record_reader *reader, const char *key, int count) {
    record_field *field = gg_find_key(reader, key);
    int given = field ? gg_count_words(field->value) : count;
    if (given != count)
        REFUSE(reader, GG_BAD_LINE, field->key.line, "%k needs %d value%s, but has %d", key, count,
               count == 1 ? "" : "s", given);
    return field;
}

size_t gg_line_of_key(record_reader *reader, const char *key) {
    record_field *field = gg_find_key(reader, key);
    if (!field) field = gg_find_key(reader, "board");
    if (!field) field = gg_find_key(reader, "game");
    return field ? field->key.line : 1;
}

/* ---- Values ---- */

bool gg_number_in_word(span word, int64_t *number) {
    bool is_negative = !is_empty(word) && *word.at == '-';
    if (is_negative || (!is_empty(word) && *word.at == '+')) word.at++;
    if (is_empty(word) || word.end - word.at > 18) return false;
    for (*number = 0; !is_empty(word) && is_digit(*word.at); word.at++)
        *number = 10 * *number + (*word.at - '0');
    if (is_negative) *number = -*number;
    return is_empty(word);
}

int64_t gg_take_number(record_reader *reader, record_field *field, int32_t lowest, uint32_t highest,
                       gg_status out_of_range) {
    span word = gg_take_word(&field->value);
    int64_t number;
    if (!gg_number_in_word(word, &number))
        REFUSE(reader, GG_BAD_LINE, word.line, "%k takes whole numbers, such as 3, not %q",
               field->name, word);
    else if (number < lowest || number > highest)
        REFUSE(reader, out_of_range, word.line, "%k must be %d to %u, not %q", field->name,
               (int)lowest, highest, word);
    else
        return number;
    return lowest;
}

int gg_take_choice(record_reader *reader, record_field *field, const char *choices,
                   gg_status other) {
    span word = gg_take_word(&field->value);
    int place = gg_place_of_word(word, choices);
    if (place < 0)
        REFUSE(reader, other, word.line, "%k must be %o, not %q", field->name, choices, word);
    return larger(place, 0);
}

static int32_t take_option(record_reader *reader, record_field *field, const gg_option *option) {
    span word = gg_trimmed(field->value);
    if (option_is(option, "limit") && gg_word_is(word, "none")) return 0;
    if (option_is(option, "switch")) {
        int place = gg_place_of_word(word, "no yes false true 0 1");
        if (place >= 0) return place % 2;
    }
    if (option_words(option))
        return gg_take_choice(reader, field, option_words(option), option->out_of_range);
    return (int32_t)gg_take_number(reader, field, option->lowest, (uint32_t)option->highest,
                                   option->out_of_range);
}

/* The width or the height of "16x12". One number serves for both. */
static int32_t take_side(record_reader *reader, const record_field *size, const gg_option *option) {
    span rest = size->value;
    char times = gg_has_character(rest, 'X') ? 'X' : 'x';
    bool is_pair = gg_has_character(rest, times);
    record_field side = *size;
    side.value = gg_take_until(&rest, times);
    if (is_pair && option_is_a_height(option)) side.value = rest;
    int64_t number;
    if (!gg_number_in_word(gg_trimmed(side.value), &number))
        REFUSE(reader, GG_BAD_LINE, rest.line, "size is width x height, as in 16x12, not %q",
               gg_trimmed(size->value));
    return take_option(reader, &side, option);
}

void gg_read_options(record_reader *reader, void *options) {
    const gg_option_list *list = reader->form->options;
    for (const gg_option *option = list->rows; option < list->rows + list->count; option++) {
        record_field *field = gg_find_key(reader, option->name);
        if (!field) continue;
        *option_field(option, options) =
            option_is(option, "size")
                ? take_side(reader, field, option)
                : take_option(reader, gg_find_values(reader, option->name, 1), option);
    }
}

/* ---- Lines ---- */

static void check_format(record_reader *reader, span value) {
    int64_t format;
    if (!gg_number_in_word(gg_trimmed(value), &format) || format < 1)
        REFUSE(reader, GG_BAD_LINE, value.line, "there is no such format; write format: %d",
               RECORD_FORMAT);
    else if (format > RECORD_FORMAT)
        REFUSE(reader, GG_NEWER_FORMAT, value.line,
               "the record has format %u, and this glowgrid reads up to format %d; "
               "upgrade glowgrid",
               (uint32_t)(format > UINT32_MAX ? UINT32_MAX : format), RECORD_FORMAT);
}

/* Refuses a line with no colon, unless it is empty or may be a row. */
static void check_plain_line(record_reader *reader, span line, bool may_be_a_row) {
    span rest = line;
    span word = gg_take_word(&rest);
    if (is_empty(word) || (may_be_a_row && !is_letter(*word.at))) return;
    /* "round limit 50" must not be told to write round:, which means something else. */
    span two_words = {word.at, gg_take_word(&rest).end, line.line};
    const char *key = key_spelt(reader->form, two_words);
    if (!key) key = key_resembling(reader->form, word);
    if (key)
        REFUSE(reader, GG_BAD_LINE, line.line,
               "%q has no colon; write %k: before the value, or " TITLE_ADVICE, gg_trimmed(line),
               key);
    else if (!may_be_a_row)
        REFUSE(
            reader, GG_BAD_LINE, line.line,
            "expected key: value, not %q; put a board's rows right under board:, and " TITLE_ADVICE,
            gg_trimmed(line));
}

/* Cuts the text into its fields and its moves. */
static void find_fields(record_reader *reader, span text) {
    span *board = NULL;
    for (span line; !reader->status && gg_take_line(&text, &line);) {
        const char *line_end = line.end;
        span value = gg_take_until(&line, '#');
        if (!gg_has_character(value, ':')) {
            check_plain_line(reader, value, board != NULL);
            /* Among the rows a # may be meant as a wall, so it starts no comment. */
            if (board && is_empty(*board)) *board = value;
            if (board) board->end = line_end;
            continue;
        }
        span key = gg_trimmed(gg_take_until(&value, ':'));
        if (spells(key, "moves")) {
            reader->moves = (span){value.at, text.end, key.line};
            return;
        }
        /* No game has so many keys, so one of those that are kept will be refused. */
        if (reader->count == MOST_RECORD_KEYS) return;
        record_field *field = &reader->fields[reader->count++];
        *field = (record_field){key, gg_trimmed(value), key_spelt(reader->form, key)};
        board = spells(key, "board") ? &field->value : NULL;
        if (board && !is_empty(*board)) board->end = line_end;
        /* Nothing after this line of a newer record need make sense to us. */
        if (spells(key, "format")) check_format(reader, value);
    }
}

static void check_game(record_reader *reader) {
    const record_field *game = gg_find_key(reader, "game");
    if (!game) {
        if (reader->game_is_known) return;
        if (!reader->count)
            REFUSE(reader, GG_BAD_KEY, 1, "the record has no game: line and no board");
        else
            REFUSE(reader, GG_BAD_KEY, 1,
                   "cannot tell which game this is; write %o after game:", GAME_NAMES);
    } else if (gg_place_of_word(game->value, GAME_NAMES) < 0) {
        REFUSE(reader, GG_OTHER_GAME, game->key.line,
               "there is no game %q; write %o (" TITLE_ADVICE ")", game->value, GAME_NAMES);
    } else if (!gg_word_is(game->value, reader->form->name)) {
        REFUSE(reader, GG_OTHER_GAME, game->key.line, "the record is a game of %q, not %s",
               game->value, reader->form->name);
    }
}

static void check_key(record_reader *reader, const record_field *field) {
    if (!field->name) {
        refuse_unknown_key(reader, field->key);
        return;
    }
    const record_field *first = gg_find_key(reader, field->name);
    if (first != field)
        REFUSE(reader, GG_BAD_KEY, field->key.line,
               "%k is already given on line %d; keep one of the two", field->name,
               (int)first->key.line);
    if (spells(field->key, "board") && is_empty(field->value))
        REFUSE(reader, GG_BAD_BOARD, field->key.line, "the board has no rows");
}

void gg_read_head(record_reader *reader, const char *text, size_t length, void *start) {
    static const char BYTE_ORDER_MARK[3] = {'\xef', '\xbb', '\xbf'};
    size_t mark = length >= 3 && !__builtin_memcmp(text, BYTE_ORDER_MARK, 3) ? 3 : 0;
    find_fields(reader, (span){text + mark, text + length, 1});
    check_game(reader);
    for (int i = 0; i < reader->count; i++) check_key(reader, &reader->fields[i]);
    if (!reader->status) reader->form->read_start(reader, start);
}
