#include "games/common/text.h"

#include <stdarg.h>

/* ---- Reading ---- */

span gg_span_of(const char *text) {
    span whole = {text, text, 0};
    while (*whole.end) whole.end++;
    return whole;
}

span gg_trimmed(span text) {
    while (!is_empty(text) && is_space(*text.at)) text.at++;
    while (!is_empty(text) && is_space(text.end[-1])) text.end--;
    return text;
}

bool gg_has_character(span text, char c) {
    const char *end = text.end;
    return gg_take_until(&text, c).end < end;
}

int gg_count_words(span text) {
    int count = 0;
    while (count < INT32_MAX && !is_empty(gg_take_word(&text))) count++;
    return count;
}

bool gg_take_line(span *text, span *line) {
    for (span rest = *text; !is_empty(rest);) {
        span taken = rest;
        while (!is_empty(rest) && !is_line_break(*rest.at)) rest.at++;
        taken.end = rest.at;
        if (!is_empty(rest) && *rest.at == '\r') rest.at++;
        if (!is_empty(rest) && *rest.at == '\n') rest.at++;
        rest.line++;
        *text = rest;
        *line = gg_trimmed(taken);
        if (!is_empty(*line)) return true;
    }
    return false;
}

span gg_take_word(span *text) {
    span word = *text;
    while (!is_empty(word) && is_gap(*word.at)) word.at++;
    word.end = word.at;
    while (word.end < text->end && !is_gap(*word.end)) word.end++;
    text->at = word.end;
    return word;
}

span gg_take_until(span *text, char separator) {
    span front = {text->at, text->at, text->line};
    while (front.end < text->end && *front.end != separator) front.end++;
    text->at = front.end + (front.end < text->end);
    return front;
}

static bool are_same_word(span ours, span theirs) {
    if (ours.end - ours.at != theirs.end - theirs.at) return false;
    for (; !is_empty(ours); ours.at++, theirs.at++)
        if (lower_case(*ours.at) != lower_case(*theirs.at)) return false;
    return true;
}

bool gg_word_is(span word, const char *name) {
    for (; *name; name++, word.at++)
        if (is_empty(word) || lower_case(*word.at) != lower_case(*name)) return false;
    return is_empty(word);
}

int gg_place_of_word(span word, const char *choices) {
    span left = gg_span_of(choices);
    for (int place = 0; !is_empty(left); place++)
        if (are_same_word(word, gg_take_word(&left))) return place;
    return -1;
}

int gg_square_in_word(span word) {
    ptrdiff_t length = word.end - word.at;
    if (length < 2 || length > 3 || !within(word.at[1], '1', '9') || !is_digit(word.end[-1]))
        return -1;
    int x = lower_case(word.at[0]) - 'a';
    int row = word.at[1] - '0';
    if (length == 3) row = 10 * row + word.at[2] - '0';
    return within(x, 0, 15) && row <= 16 ? 16 * (row - 1) + x : -1;
}

/* ---- Writing ---- */

enum { LONGEST_QUOTE = 32 };

static const char COLOURS[GG_MAX_PLAYERS][sizeof "magenta"] = {
    "red", "green", "blue", "yellow", "magenta", "cyan", "orange", "white"};

void gg_put_text(text_writer *writer, const char *text) {
    while (*text) put_character(writer, *text++);
}

static void put_digits(text_writer *writer, uint32_t number, bool has_commas) {
    uint32_t unit = 1;
    while (number / unit >= 10) unit *= 10;
    for (; unit; unit /= 10) {
        put_character(writer, (char)('0' + number / unit % 10));
        if (has_commas && (unit == 1000 || unit == 1000000 || unit == 1000000000))
            put_character(writer, ',');
    }
}

void gg_put_number(text_writer *writer, const char *before, int64_t number) {
    gg_put_text(writer, before);
    if (number < 0) put_character(writer, '-');
    put_digits(writer, (uint32_t)(number < 0 ? -number : number), false);
}

void gg_put_name(text_writer *writer, const char *name) {
    for (; *name; name++) put_character(writer, *name == '_' ? '-' : *name);
}

static void put_choices(text_writer *writer, const char *choices) {
    for (; *choices; choices++) {
        if (*choices == ' ') gg_put_text(writer, " or");
        put_character(writer, *choices);
    }
}

static bool continues_a_character(char c) { return (c & 0xc0) == 0x80; }

static void put_quoted(text_writer *writer, span text) {
    const char *end = text.end - text.at > LONGEST_QUOTE ? text.at + LONGEST_QUOTE : text.end;
    while (end > text.at && end < text.end && continues_a_character(*end)) end--;
    put_character(writer, '\'');
    for (const char *at = text.at; at < end; at++) {
        bool is_control = (unsigned char)*at < ' ' || *at == '\x7f';
        put_character(writer, is_space(*at) ? ' ' : is_control ? '?' : *at);
    }
    gg_put_text(writer, end < text.end ? "...'" : "'");
}

text_writer gg_begin_message(char *message) {
    if (!message) return (text_writer){0};
    __builtin_memset(message, 0, GG_MAX_MESSAGE);
    return (text_writer){message, GG_MAX_MESSAGE - 1, 0};
}

void gg_put_format(text_writer *writer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            put_character(writer, *format);
            continue;
        }
        format++;
        switch (*format) {
        case 'd': gg_put_number(writer, "", va_arg(values, int)); break;
        case 'u': put_digits(writer, va_arg(values, uint32_t), true); break;
        case 's': gg_put_text(writer, va_arg(values, const char *)); break;
        case 'k': gg_put_name(writer, va_arg(values, const char *)); break;
        case 'p': gg_put_text(writer, COLOURS[va_arg(values, int)]); break;
        case 'o': put_choices(writer, va_arg(values, const char *)); break;
        case 'q': put_quoted(writer, va_arg(values, span)); break;
        }
    }
    va_end(values);
}
