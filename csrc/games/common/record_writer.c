/* Writes a record. A save's seats are tied to these very bytes, so they are a stored format. */
#include "games/common/record.h"

void gg_put_key(text_writer *writer, const char *key) { gg_put_format(writer, "\n%k:", key); }

static void put_choice(text_writer *writer, const char *choices, int choice) {
    for (; choice; choices++) choice -= *choices == ' ';
    put_character(writer, ' ');
    while (*choices && *choices != ' ') put_character(writer, *choices++);
}

void gg_put_option(text_writer *writer, const gg_option *option, void *options) {
    int32_t value = *option_field(option, options);
    if (option_is(option, "switch") && value == option->standard) return;
    if (option_is_a_height(option)) {
        gg_put_number(writer, "x", value);
        return;
    }
    gg_put_key(writer, option->name);
    if (option_words(option))
        put_choice(writer, option_words(option), value);
    else
        gg_put_number(writer, " ", value);
}

void gg_put_record(const record_form *form, text_writer *writer, const void *start,
                   const gg_history *history) {
    move_layout moves = {0};
    gg_put_format(writer, "format: %d\ngame: %s", RECORD_FORMAT, form->name);
    form->write_start(writer, start, &moves);

    size_t picks = (size_t)moves.picks;
    size_t count = picks + history->count;
    bool has_lines = count > (size_t)(moves.per_line - moves.first_column);
    if (count) gg_put_key(writer, "moves");
    int column = moves.first_column;
    for (size_t i = 0; i < count; i++) {
        put_character(writer, has_lines && (!i || !column) ? '\n' : ' ');
        int action = i < picks ? moves.picked[i] : history->actions[i - picks];
        gg_put_text(writer, form->action_names[action]);
        column++;
        if (column == moves.per_line) column = 0;
    }
    put_character(writer, '\n');
}

static gg_status replay(const record_form *form, void *game, const gg_history *history) {
    gg_status status = form->check(game);
    if (status) return status;
    int step[GG_MAX_PLAYERS];
    int chosen = 0;
    int together = form->actions_a_step(game);
    for (size_t i = 0; i < history->count && !status; i++) {
        step[chosen++] = history->actions[i];
        if (chosen < together) continue;
        status = form->play(game, step);
        chosen = 0;
    }
    return chosen ? GG_UNFINISHED_STEP : status;
}

gg_status gg_write_record(const record_form *form, void *scratch, const void *start,
                          const gg_history *history, char *text, size_t capacity, size_t *length) {
    const gg_history none = {0};
    if (!history) history = &none;
    __builtin_memcpy(scratch, start, form->state_size);
    gg_status status = replay(form, scratch, history);
    if (status) return status;

    text_writer measured = {0};
    gg_put_record(form, &measured, start, history);
    if (length) *length = measured.length;
    if (measured.length >= capacity) return GG_NO_ROOM;
    gg_put_record(form, &(text_writer){text, capacity, 0}, start, history);
    text[measured.length] = '\0';
    return GG_OK;
}
