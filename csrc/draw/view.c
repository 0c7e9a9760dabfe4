#include "draw/view.h"

_Static_assert(sizeof(gg_view) == 384, "this size is public");
_Static_assert(sizeof(view_memory) <= sizeof(((gg_view *)0)->reserved), "it must fit");

void gg_view_init(gg_view *view) {
    *view = (gg_view){.still = true};
    gg_view_clear(view);
}

/* ---- The animation ---- */

static void end_animation(gg_view *view) {
    view_memory *memory = memory_of(view);
    __builtin_memset(memory->clips, 0, sizeof memory->clips);
    memory->has_begun = false;
}

void gg_view_clear(gg_view *view) {
    view->route = (gg_bitboard){{0}};
    view->cursor = GG_NONE;
    view->hint = GG_NONE;
    view->progress = GG_CERTAIN;
    view->player = GG_NONE;
    view->ready = 0;
    view->gripped = false;
    end_animation(view);
}

void gg_view_add_clip(gg_view *view, int card, int milliseconds) {
    view_memory *memory = memory_of(view);
    int place = 0;
    while (place < MOST_CLIPS - 1 && memory->clips[place].milliseconds) place++;
    memory->clips[place] = (clip){(uint16_t)card, (uint16_t)milliseconds};
}

int gg_view_animation_time(const gg_view *view) {
    int milliseconds = 0;
    for (int i = 0; i < MOST_CLIPS; i++) milliseconds += memory_of(view)->clips[i].milliseconds;
    return milliseconds;
}

int gg_view_tick(gg_view *view, uint32_t milliseconds) {
    view_memory *memory = memory_of(view);
    const clip *first = memory->clips;
    view->clock = milliseconds;
    view->still = false;
    if (!memory->has_begun) memory->began = milliseconds;
    while (first->milliseconds && milliseconds - memory->began >= first->milliseconds) {
        memory->began += first->milliseconds;
        for (int i = 0; i < MOST_CLIPS; i++)
            memory->clips[i] = i + 1 < MOST_CLIPS ? memory->clips[i + 1] : (clip){0};
    }
    memory->has_begun = first->milliseconds != 0;
    return memory->has_begun;
}

bool gg_view_take_press(gg_view *view, int press, int squares) {
    bool is_press = within(press, GG_PRESS_UP, GG_PRESS_MAIN) ||
                    within(press, GG_PRESS_TAP, GG_PRESS_TAP + squares - 1) ||
                    within(press, GG_PRESS_HOLD, GG_PRESS_HOLD + squares - 1);
    if (is_press) end_animation(view);
    return is_press;
}

int gg_view_refuse(gg_view *view) {
    gg_view_add_clip(view, CARD_REFUSED, REFUSAL_TIME);
    return GG_REFUSED;
}

/* ---- Painting ---- */

gg_status gg_picture_check(const gg_view *view, const gg_panel *panel, int players, int columns,
                           int rows) {
    if (!panel_holds(panel, columns, rows) || !panel_has_palette(panel)) return GG_BAD_PANEL;
    bool suits = within(view->player, GG_NONE, players - 1) && !(view->ready >> players) &&
                 view->card <= GG_CARD_SCORES && view->progress <= GG_CERTAIN;
    return suits ? GG_OK : GG_BAD_VIEW;
}

/* A clip is a still picture with no marks, so it shows nothing of the choice that comes next. */
static void apply_clip(picture *frame, const view_memory *memory) {
    gg_view *view = &frame->view;
    clip first = memory->clips[0];
    uint32_t elapsed = memory->has_begun ? view->clock - memory->began : 0;
    int age = elapsed < first.milliseconds ? (int)elapsed : first.milliseconds - 1;
    int8_t player = view->player;
    gg_view_clear(view);
    view->still = true;
    view->card = (uint8_t)first.card;
    frame->wait = first.milliseconds - age;
    if (first.card == GG_CARD_CHOOSE) view->player = player;
    if (first.card == GG_CARD_NONE) {
        view->progress = (uint16_t)(age * GG_CERTAIN / first.milliseconds);
        frame->wait = smaller(frame->wait, FRAME_TIME);
    }
}

void gg_picture_begin(picture *frame, const gg_view *view, const gg_panel *panel) {
    frame->on = gg_canvas_on(panel);
    frame->view = *view;
    frame->wait = GG_NONE;
    const view_memory *memory = memory_of(view);
    if (memory->clips[0].milliseconds && !view->still && view->card == GG_CARD_NONE)
        apply_clip(frame, memory);
}

void gg_picture_finish(const picture *frame, const gg_panel *panel, int32_t *wait) {
    gg_canvas_colour(&frame->on, panel);
    if (wait) *wait = frame->wait;
}

bool gg_paint_card(const picture *frame) {
    const canvas *on = &frame->on;
    switch (frame->view.card) {
    case GG_CARD_CHOOSE:
    case GG_CARD_GO: gg_paint_call(on, frame->view.card, frame->view.player); return true;
    case CARD_REFUSED: gg_paint_sign(on, "refused", whole_of(on), GG_NONE); return true;
    default: return false;
    }
}

static int beat_within(const picture *frame, int period) {
    return frame->view.still ? 0 : (int)(frame->view.clock / BEAT % (unsigned)period);
}

static void note_change(picture *frame, int beats) {
    int32_t wait = beats * BEAT - (int32_t)(frame->view.clock % BEAT);
    if (!frame->view.still && (frame->wait == GG_NONE || wait < frame->wait)) frame->wait = wait;
}

bool gg_blink(picture *frame, int beats_on, int beats_off) {
    int period = beats_on + beats_off;
    int beat = beat_within(frame, period);
    note_change(frame, (beat < beats_on ? beats_on : period) - beat);
    return beat < beats_on;
}

int gg_blink_turn(picture *frame, int beats, int period) {
    int beat = beat_within(frame, period);
    int turn = beat / beats;
    if (beats < period) note_change(frame, smaller((turn + 1) * beats, period) - beat);
    return turn;
}
