/* Records. The keys, the options and the moves are alike in every game; each game's record.c adds
 * its position and the names of its actions. */
#ifndef GG_GAMES_COMMON_RECORD_H
#define GG_GAMES_COMMON_RECORD_H

#include "games/common/options.h"
#include "games/common/text.h"

enum { RECORD_FORMAT = 1, MOST_RECORD_KEYS = 16 };

typedef struct record_form record_form;

/* Each kind of option differs from the others in its first two letters. */
static inline bool option_is(const gg_option *option, const char *kind) {
    return option->kind[0] == kind[0] && option->kind[1] == kind[1];
}

static inline bool option_is_a_height(const gg_option *option) { return !*option->about; }

/* The names of an option's values, or NULL for a number. */
static inline const char *option_words(const gg_option *option) {
    return option_is(option, "switch") ? "off on" : option->words;
}

/* ---- Reading ---- */

/* The value of "board" has a line for each row. */
typedef struct {
    span key, value;
    const char *name; /* the key as the game spells it, or NULL if the game has none such */
} record_field;

/* It keeps its first fault. Reading goes on with harmless values, so that callers need not ask. */
typedef struct {
    const record_form *form;
    bool game_is_known; /* so the record needs no game: line */
    text_writer message;
    gg_status status;
    size_t faulty_line;

    record_field fields[MOST_RECORD_KEYS];
    int count;
    span moves; /* those still to be played */
    uint32_t moves_taken;
} record_reader;

/* Whether this is the first fault, for which the caller then writes the message. */
bool gg_begin_fault(record_reader *reader, gg_status status, size_t line);

/* The arguments after `line` are those of gg_put_format. */
#define REFUSE(reader, status, line, ...)                                                          \
    (gg_begin_fault(reader, status, line) ? gg_put_format(&(reader)->message, __VA_ARGS__)         \
                                          : (void)0)

/* Reads all that comes before the moves into `start`. The reader needs its `form`. */
void gg_read_head(record_reader *reader, const char *text, size_t length, void *start);

/* Plays the next step, and gives its actions. False at the end, and after a fault. */
bool gg_play_recorded_step(record_reader *reader, void *game, int *actions);

/* The keys of a game's records in turn, and then NULL. */
const char *gg_record_key(const record_form *form, int index);

/* The rest serve each game's read_start. */

/* NULL if the record lacks the key. */
record_field *gg_find_key(record_reader *reader, const char *key);

/* The same, for a key that must have this many values. */
record_field *gg_find_values(record_reader *reader, const char *key, int count);

/* The line of this key, or else that of the board, or else that of the game's name. */
size_t gg_line_of_key(record_reader *reader, const char *key);

/* These read the field's next word. */
int64_t gg_take_number(record_reader *reader, record_field *field, int32_t lowest, uint32_t highest,
                       gg_status out_of_range);
int gg_take_choice(record_reader *reader, record_field *field, const char *choices,
                   gg_status other);

/* False if the word is no whole number. */
bool gg_number_in_word(span word, int64_t *number);

/* Changes the options that the record gives. */
void gg_read_options(record_reader *reader, void *options);

/* ---- Writing ---- */

/* Begins a line with the key and its colon. */
void gg_put_key(text_writer *writer, const char *key);

void gg_put_option(text_writer *writer, const gg_option *option, void *options);

/* For a start that is known to be possible, and a history that is known to be legal. */
void gg_put_record(const record_form *form, text_writer *writer, const void *start,
                   const gg_history *history);

typedef struct {
    int per_line, first_column;
    int picks; /* actions that lead to the start, where no board can show it */
    uint16_t picked[256];
} move_layout;

/* ---- A game ---- */

typedef char action_name[sizeof "coast"];

struct record_form {
    const char *name;
    size_t state_size;
    const gg_option_list *options;
    const char *const *position_keys; /* ends with NULL */
    const action_name *action_names;
    const char *action_advice;        /* what to write for an action */
    int (*action_in_word)(span word); /* -1 for none */
    gg_status (*check)(const void *game);
    int (*end)(const void *game);
    int (*actions_a_step)(const void *game);
    gg_status (*play)(void *game, const int *actions);
    /* Why the action at this place in a step is illegal. It writes nothing with GG_OK. */
    gg_status (*explain)(const void *game, int place, int action, text_writer *why);
    void (*read_start)(record_reader *reader, void *start);
    void (*write_start)(text_writer *writer, const void *start, move_layout *moves);
};

/* These behave as their public namesakes do. `scratch` has room for two games when reading, and
 * for one otherwise. */
gg_status gg_read_record(const record_form *form, void *scratch, const char *text, size_t length,
                         void *game, void *start, gg_history *history, size_t *line);
gg_status gg_explain_record(const record_form *form, void *scratch, const char *text, size_t length,
                            char *message);
gg_status gg_write_record(const record_form *form, void *scratch, const void *start,
                          const gg_history *history, char *text, size_t capacity, size_t *length);

#endif
