/* Plays the moves of a record, and with that reads a whole one. */
#include "games/common/record.h"

/* ---- Words ---- */

static bool ends_a_number(char c) { return c == '.' || c == ')' || c == ':'; }
static bool is_mark(char c) { return c == '!' || c == '?'; }
static bool ends_a_move(char c) { return is_gap(c) || is_line_break(c) || is_mark(c) || c == '#'; }

/* Skips "12.", "12...", "12. ...", "12)" or "12:", but not a result such as "1:0". */
static bool skip_numbering(span *text) {
    span rest = *text;
    while (!is_empty(rest) && is_digit(*rest.at)) rest.at++;
    const char *digits_end = rest.at;
    while (!is_empty(rest) && ends_a_number(*rest.at)) rest.at++;
    if (rest.at == digits_end || (!is_empty(rest) && is_digit(*rest.at))) return false;
    if (rest.end - rest.at >= 4 && !__builtin_memcmp(rest.at, " ...", 4)) rest.at += 4;
    *text = rest;
    return true;
}

/* The next move, without any marks such as "!?". It is empty at the end. */
static span take_move(span *moves) {
    span text = *moves;
    while (!is_empty(text)) {
        char c = *text.at;
        if (is_gap(c)) {
            text.at++;
        } else if (is_line_break(c)) {
            text.at++;
            if (c == '\r' && !is_empty(text) && *text.at == '\n') text.at++;
            text.line++;
        } else if (c == '#') {
            while (!is_empty(text) && !is_line_break(*text.at)) text.at++;
        } else if (!is_digit(c) || !skip_numbering(&text)) {
            break;
        }
    }
    span word = text;
    if (!is_empty(text)) text.at++;
    while (!is_empty(text) && !ends_a_move(*text.at)) text.at++;
    word.end = text.at;
    while (!is_empty(text) && is_mark(*text.at)) text.at++;
    *moves = text;
    return word;
}

static bool looks_like_a_move(span word) {
    if (word.end[-1] == '+' || word.end[-1] == '-') word.end--;
    if (is_empty(word)) return false;
    while (!is_empty(word) && (is_letter(*word.at) || is_digit(*word.at))) word.at++;
    return is_empty(word);
}

/* ---- Faults ---- */

static const char *const ENDS[GG_END_KINDS] = {
    [GG_END_COLLECTED] = "collected", [GG_END_SEALED] = "sealed", [GG_END_IDLE] = "idle",
    [GG_END_CENTRE] = "centre",       [GG_END_ROUNDS] = "rounds",
};

/* Does nothing if the move, at this place in its step, is legal. */
static void check_move(record_reader *reader, const void *game, int place, span word) {
    const record_form *form = reader->form;
    int action = form->action_in_word(word), end = form->end(game);
    gg_status status =
        action < 0 ? GG_UNKNOWN_ACTION : form->explain(game, place, action, &(text_writer){0});
    if (!status || !gg_begin_fault(reader, status, word.line)) return;

    text_writer *message = &reader->message;
    if (is_letter(*word.at) && gg_has_character(word, ':')) {
        gg_put_format(message, "%q stands among the moves; moves: comes once, and last", word);
        return;
    }
    if (!looks_like_a_move(word)) {
        /* Brackets are not skipped, because they may as well hold moves that were played. */
        gg_put_format(message, "%q is not a move; put # before a note or a result, at a line's end",
                      word);
        return;
    }
    gg_put_format(message, "move %d is illegal: ", (int)(reader->moves_taken + 1) + place);
    if (end)
        gg_put_format(message, "the game is over (%s); remove %q and what follows", ENDS[end],
                      word);
    else if (action < 0)
        gg_put_format(message, "%q is no action; %s", word, form->action_advice);
    else
        form->explain(game, place, action, message);
}

/* Blames the first move of the step that is illegal, or else the lack of one. */
static void refuse_step(record_reader *reader, const void *game) {
    int players = reader->form->actions_a_step(game);
    int place = 0;
    span moves = reader->moves;
    span word = take_move(&moves);
    size_t line = word.line;
    for (; place < players && !is_empty(word) && !reader->status; place++) {
        check_move(reader, game, place, word);
        line = word.line;
        word = take_move(&moves);
    }
    if (reader->status == GG_WRONG_PHASE && place > 1)
        gg_put_text(&reader->message, "; if it is meant, ");
    else if (!gg_begin_fault(reader, GG_UNFINISHED_STEP, line))
        return;
    gg_put_format(&reader->message,
                  "the step from move %d has too few actions; "
                  "write one for each of the %d players, or give players:",
                  (int)(reader->moves_taken + 1), players);
}

/* ---- Playing ---- */

bool gg_play_recorded_step(record_reader *reader, void *game, int *actions) {
    if (reader->status) return false;
    const record_form *form = reader->form;
    span moves = reader->moves;
    int count = form->actions_a_step(game);
    for (int place = 0; place < count; place++) {
        span word = take_move(&moves);
        if (!place && is_empty(word)) return false;
        actions[place] = form->action_in_word(word);
    }
    if (form->play(game, actions)) { /* which refuses the -1 of an unknown or missing word */
        refuse_step(reader, game);
        return false;
    }
    reader->moves = moves;
    reader->moves_taken += (uint32_t)count;
    return true;
}

static void play_moves(record_reader *reader, void *game, size_t room) {
    int actions[GG_MAX_PLAYERS];
    while (gg_play_recorded_step(reader, game, actions))
        if (reader->moves_taken > room) gg_begin_fault(reader, GG_NO_ROOM, reader->moves.line);
}

gg_status gg_read_record(const record_form *form, void *scratch, const char *text, size_t length,
                         void *game, void *start, gg_history *history, size_t *line) {
    void *first = scratch;
    void *last = (char *)scratch + form->state_size;
    record_reader reader = {.form = form};
    gg_read_head(&reader, text, length, first);
    span moves = reader.moves;
    if (!reader.status) {
        __builtin_memcpy(last, first, form->state_size);
        play_moves(&reader, last, history ? history->capacity : SIZE_MAX);
    }
    if (line) *line = reader.faulty_line;
    if (reader.status) return reader.status;

    __builtin_memcpy(game, last, form->state_size);
    if (start) __builtin_memcpy(start, first, form->state_size);
    if (!history) return GG_OK;
    history->count = reader.moves_taken;
    for (size_t i = 0; i < history->count; i++)
        history->actions[i] = (uint16_t)form->action_in_word(take_move(&moves));
    return GG_OK;
}

gg_status gg_explain_record(const record_form *form, void *scratch, const char *text, size_t length,
                            char *message) {
    record_reader reader = {.form = form, .message = gg_begin_message(message)};
    gg_read_head(&reader, text, length, scratch);
    play_moves(&reader, scratch, SIZE_MAX);
    return reader.status;
}
