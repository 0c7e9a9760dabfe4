/* The signs of a menu. Each fits 25 LEDs. */
#include "draw/lettering.h"

typedef struct {
    char rows[30], name[9];
    uint8_t ink;
} sign;

static const sign SIGNS[] = {
    {"##### ...#. ..#.. .#... #####", "zbot", INK_POINT},
    {"#...# ##.## #.#.# #...# #...#", "maze", INK_POINT},
    {".#... .##.. .###. .##.. .#...", "continue", INK_PLAYER + 1},
    {"#...# ..... ..#.. ..... #...#", "deal", INK_WHITE},
    {".###. ...#. ..##. ..... ..#..", "hint", INK_HINT},
    {".#... ####. .#..# ....# .###.", "undo", INK_WHITE},
    {".##.# #..## #.### #.... .###.", "rematch", INK_WHITE},
    {"....# ...## ..### .#### #####", "level", INK_WHITE},
    {"##### .###. ..#.. .###. #####", "wait", INK_WHITE},
    {"#...# .#.#. ..#.. .#.#. #...#", "refused", INK_ALARM},
    {"..#.. .###. ..... .###. ..#..", "click", INK_WHITE},
    {"..#.. ...#. ##### ...#. ..#..", "push", INK_WHITE},
    {"..#.. .##.. ..#.. ..#.. .###.", "1", INK_WHITE},
    {".###. ...#. .###. .#... .###.", "2", INK_WHITE},
    {".###. ...#. ..##. ...#. .###.", "3", INK_WHITE},
    {".#.#. .#.#. .###. ...#. ...#.", "4", INK_WHITE},
    {".###. .#... .###. ...#. .###.", "5", INK_WHITE},
    {".###. .#... .###. .#.#. .###.", "6", INK_WHITE},
    {".###. ...#. ...#. ...#. ...#.", "7", INK_WHITE},
    {".###. .#.#. .###. .#.#. .###.", "8", INK_WHITE},
    {"..... ..... ..... ..... #....", "bars1", INK_POINT},
    {"..... ..... ..... .#... ##...", "bars2", INK_POINT},
    {"..... ..... ..#.. .##.. ###..", "bars3", INK_POINT},
    {"..... ...#. ..##. .###. ####.", "bars4", INK_POINT},
    {"....# ...## ..### .#### #####", "bars5", INK_POINT},
};

static const sign *sign_named(const char *name) {
    for (const sign *each = SIGNS; each < SIGNS + sizeof SIGNS / sizeof *SIGNS; each++)
        for (int i = 0; each->name[i] == name[i]; i++)
            if (!name[i]) return each;
    return NULL;
}

static int scale_in(box area) {
    return larger(1, smaller(area.width, area.height) / (SIGN_SIDE + 2));
}

void gg_paint_sign(const canvas *on, const char *name, box area, int player) {
    const sign *named = sign_named(name);
    int scale = scale_in(area);
    int side = SIGN_SIDE * scale;
    pixel corner = {area.left + larger(0, area.width - side) / 2,
                    area.top + larger(0, area.height - side) / 2};
    gg_fill(on, area, INK_DARK);
    gg_paint_pattern(on, named->rows, corner, scale,
                     player == GG_NONE ? named->ink : INK_PLAYER + player);
}

static void paint_dots(const canvas *on, int chosen, int count) {
    int dot = larger(1, scale_in(whole_of(on)) / 2);
    int pitch = (2 * count - 1) * dot <= on->width ? 2 * dot : dot;
    int left = larger(0, on->width - (count - 1) * pitch - dot) / 2;
    for (int item = 0; item < count; item++)
        gg_fill(on, (box){left + item * pitch, on->height - dot, dot, dot},
                item == chosen ? INK_WHITE : INK_WALL);
}

gg_status gg_sign_draw(const char *name, int player, int item, int items, const gg_panel *panel) {
    if (!panel_holds(panel, 0, 0) || !panel_has_palette(panel)) return GG_BAD_PANEL;
    if (!sign_named(name) || !within(player, GG_NONE, GG_MAX_PLAYERS - 1) ||
        !within(items, 0, UINT8_MAX))
        return GG_BAD_ARGUMENT;
    canvas on = gg_canvas_on(panel);
    gg_paint_sign(&on, name, whole_of(&on), player);
    if (on.height >= SIGN_SIDE + 3) paint_dots(&on, item, items);
    gg_canvas_colour(&on, panel);
    return GG_OK;
}
