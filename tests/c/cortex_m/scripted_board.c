/* A board for examples/firmware. It reads a byte a frame from the file `buttons`, writes each frame
 * to the file `frames`, and ends with the buttons. The stack that it took goes to standard error.
 */
#include "firmware.h"
#include "stack.h"

static FILE *buttons, *frames;
static uintptr_t painted;

unsigned read_buttons(void) {
    int down = getc(buttons);
    if (down != EOF) return (unsigned)down;
    note_stack(painted);
    fprintf(stderr, "the firmware's stack: %lu bytes\n", (unsigned long)peak_stack);
    exit(0);
}

void show_pixels(const uint8_t *rgb) {
    CHECK_EQUAL(fwrite(rgb, 3, WIDTH * HEIGHT, frames), WIDTH * HEIGHT);
}

int main(void) {
    buttons = fopen("buttons", "rb");
    frames = fopen("frames", "wb");
    CHECK(buttons && frames);
    painted = paint_stack();
    play_games();
    return 1;
}
