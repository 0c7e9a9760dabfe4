/* Text without a C library: cutting it into lines and words, and writing it into a buffer. */
#ifndef GG_GAMES_COMMON_TEXT_H
#define GG_GAMES_COMMON_TEXT_H

#include <stdbool.h>

#include "glowgrid.h"
#include "platform/compiler.h"
#include "platform/struct_size.h"

/* ---- Reading ---- */

/* Some of the text, and the number of the line on which that begins. */
typedef struct {
    const char *at, *end;
    size_t line;
} span;

static inline bool is_empty(span text) { return text.at == text.end; }
static inline bool is_digit(char c) { return within(c, '0', '9'); }
static inline bool is_space(char c) { return c == ' ' || c == '\t'; }
static inline bool is_line_break(char c) { return c == '\n' || c == '\r'; }
static inline char lower_case(char c) { return within(c, 'A', 'Z') ? (char)(c - 'A' + 'a') : c; }
static inline bool is_letter(char c) { return within(lower_case(c), 'a', 'z'); }

/* What stands between words. A spreadsheet adds its separator, and may quote a cell. */
static inline bool is_gap(char c) { return is_space(c) || c == ',' || c == ';' || c == '"'; }

span gg_span_of(const char *text);
span gg_trimmed(span text);
bool gg_has_character(span text, char c);
int gg_count_words(span text);

/* These take from the front of `text`. A line is never blank, and a word is empty at the end. */
bool gg_take_line(span *text, span *line);
span gg_take_word(span *text);
span gg_take_until(span *text, char separator);

/* Letter case does not count. */
bool gg_word_is(span word, const char *name);

/* The place of a word among `choices`, which are separated by spaces, or -1. */
int gg_place_of_word(span word, const char *choices);

/* 16 * y + x for a square's name from a1 to p16, or -1. */
int gg_square_in_word(span word);

/* ---- Writing ---- */

/* What does not fit is only counted, so a writer with no capacity measures. */
typedef struct {
    char *text;
    size_t capacity, length;
} text_writer;

static inline void put_character(text_writer *writer, char c) {
    if (writer->length < writer->capacity) writer->text[writer->length] = c;
    writer->length++;
}

void gg_put_text(text_writer *writer, const char *text);
void gg_put_number(text_writer *writer, const char *before, int64_t number);

/* Writes a name as records spell it, with - for _. */
void gg_put_name(text_writer *writer, const char *name);

/* A writer for GG_MAX_MESSAGE bytes that always end with a zero. NULL discards the message. */
text_writer gg_begin_message(char *message);

/* Like printf, with these fields:
 *   %d an int                %u a uint32_t, with commas between the thousands
 *   %s a string              %k a string, as gg_put_name writes it
 *   %p a player's colour     %o a string of words, as "this or that"
 *   %q a span of the user's text: quoted, cut short, and with no control characters */
void gg_put_format(text_writer *writer, const char *format, ...);

#endif
