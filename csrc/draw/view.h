/* What a view remembers, and what both games' painters and cursors do with one. */
#ifndef GG_DRAW_VIEW_H
#define GG_DRAW_VIEW_H

#include "draw/lettering.h"

/* Times are in milliseconds. Every blink lasts whole beats, and all repeat after BLINK_CYCLE. */
enum { BEAT = 250, BLINK_CYCLE = BEAT * 32 * 9 * 5 * 13 * 17 };
enum { FRAME_TIME = 16, CALL_TIME = 500, REFUSAL_TIME = 250 };

/* What only an animation shows. The scores that follow a point cover no panel that has a margin. */
enum { CARD_SCORED = GG_CARD_SCORES + 1, CARD_REFUSED };

/* An animation is a few clips, each of which shows a card, or else the last move on its way. */
enum { MOST_CLIPS = 4 };

typedef struct {
    uint16_t card, milliseconds;
} clip;

typedef struct {
    uint8_t player, start;
    gg_zbot_move move;
} zbot_drive;

/* The end of a view's reserved bytes. A caller may have written anything there. */
typedef struct __attribute__((may_alias)) {
    clip clips[MOST_CLIPS]; /* up to the first that takes no time */
    uint32_t began;         /* the clock at the start of the first clip, once it `has_begun` */
    uint8_t has_begun;
    uint8_t moves; /* how many it holds: up to one for each player in Z-Bot, and one in Maze */
    uint8_t has_pick, pick;               /* Z-Bot: the square of the set-up's latest action */
    zbot_drive drives[GG_MAX_PLAYERS];    /* Z-Bot: each bot's last move, the newest first */
    uint8_t actions[GG_MAZE_MAX_PLAYERS]; /* Maze: the last step */
    uint8_t cubes[GG_MAZE_MAX_PLAYERS];   /* Maze: the cubes before it */
} view_memory;

static inline view_memory *memory_of(const gg_view *view) { return (view_memory *)(view + 1) - 1; }

/* ---- Following and pressing ---- */

/* After a move: drops the marks, and the animation of the move before. */
void gg_view_clear(gg_view *view);

/* Shows a card, or with GG_CARD_NONE the last move, after the clips that are waiting. */
void gg_view_add_clip(gg_view *view, int card, int milliseconds);

/* The time that all those clips take. */
int gg_view_animation_time(const gg_view *view);

/* If it is a press on a game with so many square numbers, ends the animation and returns true. */
bool gg_view_take_press(gg_view *view, int press, int squares);

/* Shows the cross, and returns GG_REFUSED. */
int gg_view_refuse(gg_view *view);

static inline int press_dx(int press) {
    return (press == GG_PRESS_RIGHT) - (press == GG_PRESS_LEFT);
}
static inline int press_dy(int press) { return (press == GG_PRESS_UP) - (press == GG_PRESS_DOWN); }
static inline int pressed_square(int press) { return press % GG_PRESS_TAP; }

/* ---- Painting ---- */

/* One frame while it is painted. */
typedef struct {
    canvas on;
    gg_view view; /* as the animation has it just now */
    int32_t wait;
} picture;

/* Checks the panel, and what every game's views have in common. */
gg_status gg_picture_check(const gg_view *view, const gg_panel *panel, int players, int columns,
                           int rows);

void gg_picture_begin(picture *frame, const gg_view *view, const gg_panel *panel);
void gg_picture_finish(const picture *frame, const gg_panel *panel, int32_t *wait);

/* Paints a call or the cross, if that covers the game, and returns whether it does. */
bool gg_paint_card(const picture *frame);

/* These two go by the clock, and note when their answer changes. A still picture has the first
 * beat. */
bool gg_blink(picture *frame, int beats_on, int beats_off);

/* Whose turn it is, if turns of `beats` start afresh after a `period`, which may cut the last
 * short. */
int gg_blink_turn(picture *frame, int beats, int period);

#endif
