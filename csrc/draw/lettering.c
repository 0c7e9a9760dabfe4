#include "draw/lettering.h"

/* ---- Text ---- */

static const struct {
    char letter, rows[20];
} FONT[] = {
    {'0', "### #.# #.# #.# ###"}, {'1', "# # # # #"},           {'2', "### ..# ### #.. ###"},
    {'3', "### ..# .## ..# ###"}, {'4', "#.# #.# ### ..# ..#"}, {'5', "### #.. ### ..# ###"},
    {'6', "### #.. ### #.# ###"}, {'7', "### ..# ..# ..# ..#"}, {'8', "### #.# ### #.# ###"},
    {'9', "### #.# ### ..# ###"}, {'C', ".## #.. #.. #.. .##"}, {'H', "#.# #.# ### #.# #.#"},
    {'O', ".#. #.# #.# #.# .#."}, {'S', ".## #.. .#. ..# ##."}, {'E', "### #.. ##. #.. ###"},
    {'G', ".## #.. #.# #.# .##"}, {'?', "##. ..# .#. ... .#."}, {'!', "# # # . #"},
};

static const char *glyph_of(char letter) {
    int place = 0;
    while (FONT[place].letter != letter) place++;
    return FONT[place].rows;
}

static int glyph_width(const char *rows) {
    int width = 0;
    while (rows[width] != ' ') width++;
    return width;
}

static int text_width(const char *text) {
    int width = -1;
    for (; *text; text++) width += 1 + glyph_width(glyph_of(*text));
    return width;
}

int gg_text_scale(const char *text, int width, int height) {
    return larger(0, smaller(width / text_width(text), height / TEXT_HEIGHT));
}

void gg_paint_pattern(const canvas *on, const char *rows, pixel corner, int scale, int ink) {
    for (pixel at = corner; *rows; rows++) {
        if (*rows == '#') gg_fill(on, square_box(at, scale), ink);
        at = *rows == ' ' ? (pixel){corner.x, at.y + scale} : (pixel){at.x + scale, at.y};
    }
}

void gg_write(const canvas *on, const char *text, box area, int scale, int ink) {
    pixel corner = {area.left + (area.width - text_width(text) * scale) / 2,
                    area.top + (area.height - TEXT_HEIGHT * scale) / 2};
    for (; *text; text++) {
        const char *glyph = glyph_of(*text);
        gg_paint_pattern(on, glyph, corner, scale, ink);
        corner.x += (glyph_width(glyph) + 1) * scale;
    }
}

static int leading_zeros(int number) { return (number < 100) + (number < 10); }

void gg_write_number(const canvas *on, int number, box area, int scale, int ink) {
    char digits[] = {(char)('0' + number / 100), (char)('0' + number / 10 % 10),
                     (char)('0' + number % 10), 0};
    gg_write(on, digits + leading_zeros(number), area, scale, ink);
}

/* Large letters look better with some room round them. */
static int with_room(int scale) { return scale - scale / 4; }

void gg_paint_call(const canvas *on, int card, int player) {
    /* Each call, from its longest form to its shortest. */
    static const char CHOOSE[][8] = {"CHOOSE!", "?", ""};
    static const char GO[][8] = {"GO!", "GO", "!", ""};
    int ink = player == GG_NONE ? INK_WHITE : INK_PLAYER + player;
    for (const char (*form)[8] = card == GG_CARD_GO ? GO : CHOOSE; **form; form++) {
        int scale = gg_text_scale(*form, on->width, on->height);
        if (scale) {
            gg_write(on, *form, whole_of(on), with_room(scale), ink);
            return;
        }
    }
    gg_outline(on, whole_of(on), ink);
}

/* ---- Scores ---- */

typedef struct {
    const int *scores;
    int players, highest, total;
    unsigned bright;
} score_sheet;

static int ink_of(const score_sheet *sheet, int player) {
    return (sheet->bright >> player & 1 ? INK_PLAYER : INK_SOFT) + player;
}

static box cell_of(box area, int players, int columns, int player) {
    int width = area.width / columns;
    int height = area.height / ((players + columns - 1) / columns);
    return (box){area.left + player % columns * width, area.top + player / columns * height, width,
                 height};
}

/* Returns whether they fit. */
static bool paint_numerals(const canvas *on, box area, const score_sheet *sheet) {
    const char *widest = sheet->highest >= 100 ? "000" : sheet->highest >= 10 ? "00" : "0";
    int players = sheet->players;
    int best_scale = 0, best_columns = 0;
    for (int columns = 1; columns <= players; columns++) {
        box cell = cell_of(area, players, columns, 0);
        /* Numerals need a gap between them, but not at the panel's edge. */
        int scale =
            gg_text_scale(widest, cell.width - (columns > 1), cell.height - (columns < players));
        if (scale < best_scale) continue;
        best_scale = scale;
        best_columns = columns;
    }
    for (int p = 0; best_scale && p < players; p++)
        gg_write_number(on, sheet->scores[p], cell_of(area, players, best_columns, p),
                        with_room(best_scale), ink_of(sheet, p));
    return best_scale;
}

/* Each player has a lane if the top score fits one. Otherwise the tallies run on. */
static void paint_tallies(const canvas *on, box area, const score_sheet *sheet) {
    int length = larger(area.width, area.height), lanes = smaller(area.width, area.height);
    int room = length * lanes;
    int lane_room = length * (lanes / sheet->players);
    for (int p = 0, start = 0; p < sheet->players; p++) {
        /* In proportion, if there is no room for them all. */
        int count = sheet->scores[p] * room / larger(sheet->total, room);
        for (int place = start; place < start + count; place++) {
            int lane = place / length, along = place % length;
            if (area.width >= area.height)
                plot(on, area.left + along, area.top + lane, ink_of(sheet, p));
            else
                plot(on, area.left + lane, area.top + area.height - 1 - along, ink_of(sheet, p));
        }
        start += sheet->highest <= lane_room ? lane_room : count;
    }
}

void gg_paint_scores(const canvas *on, box area, const int *scores, int players, unsigned bright) {
    score_sheet sheet = {.scores = scores, .players = players, .bright = bright};
    for (int p = 0; p < players; p++) {
        sheet.highest = larger(sheet.highest, scores[p]);
        sheet.total += scores[p];
    }
    if (!paint_numerals(on, area, &sheet)) paint_tallies(on, area, &sheet);
}
