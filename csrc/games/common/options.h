/* A game lists its rule options once. Their defaults and checks, the way into and out of a game's
 * state, and all that Python knows of them follow from that list. */
#ifndef GG_GAMES_COMMON_OPTIONS_H
#define GG_GAMES_COMMON_OPTIONS_H

#include "glowgrid.h"
#include "platform/compiler.h"
#include "platform/struct_size.h"

typedef struct {
    const char *name;
    /* As in description.py. A size takes two rows of the same name: the width, then the height. */
    const char *kind;
    int32_t standard, lowest, highest;
    gg_status out_of_range;
    size_t offset_in_options, offset_in_game;
    size_t bytes_in_game; /* 1 or 2; 0 for an option that only shapes the set-up */
    const char *about;
    const char *words; /* of a word: the names of its values, separated by spaces */
} gg_option;

/* The last of a row's positional fields, for a field that the game's state keeps or does not. */
#define KEPT_IN(game, field)                                                                       \
    offsetof(game##_options, field), offsetof(game, field), sizeof(((game *)0)->field)
#define NOT_KEPT_IN(game, field) offsetof(game##_options, field), 0, 0

typedef struct {
    const gg_option *rows;
    int count;
    size_t struct_size;
} gg_option_list;

/* Where the list is a constant, these loops become plain assignments. */
#define EACH_OPTION(option, list)                                                                  \
    GG_UNROLL for (const gg_option *option = (list)->rows; option < (list)->rows + (list)->count;  \
                   option++)

GG_INLINE int32_t *option_field(const gg_option *option, void *options) {
    return (int32_t *)((char *)options + option->offset_in_options);
}

GG_INLINE int option_in_game(const gg_option *option, const void *game) {
    const uint8_t *field = (const uint8_t *)game + option->offset_in_game;
    return option->bytes_in_game == 1 ? *field : *(const uint16_t *)field;
}

GG_INLINE void options_fill_defaults(const gg_option_list *list, void *options) {
    *(uint32_t *)options = (uint32_t)list->struct_size;
    EACH_OPTION(option, list) *option_field(option, options) = option->standard;
}

/* Fills `options` from a caller's, which may be NULL or shorter, and checks each one's range. */
GG_INLINE gg_status options_read(const gg_option_list *list, void *options, const void *given) {
    options_fill_defaults(list, options);
    if (!read_options(options, list->struct_size, given)) return GG_BAD_ARGUMENT;
    EACH_OPTION(option, list) {
        if (!within(*option_field(option, options), option->lowest, option->highest))
            return option->out_of_range;
    }
    return GG_OK;
}

GG_INLINE void options_to_game(const gg_option_list *list, void *options, void *game) {
    EACH_OPTION(option, list) {
        uint8_t *field = (uint8_t *)game + option->offset_in_game;
        int32_t value = *option_field(option, options);
        if (option->bytes_in_game == 1) *field = (uint8_t)value;
        if (option->bytes_in_game == 2) *(uint16_t *)field = (uint16_t)value;
    }
}

/* An option that the game does not keep gets its default. */
GG_INLINE void options_from_game(const gg_option_list *list, const void *game, void *options) {
    options_fill_defaults(list, options);
    EACH_OPTION(option, list) {
        if (option->bytes_in_game) *option_field(option, options) = option_in_game(option, game);
    }
}

/* Whether two games agree in every option that they keep. */
GG_INLINE bool options_are_alike(const gg_option_list *list, const void *ours, const void *theirs) {
    for (const gg_option *option = list->rows; option < list->rows + list->count; option++)
        if (option->bytes_in_game && option_in_game(option, ours) != option_in_game(option, theirs))
            return false;
    return true;
}

#endif
