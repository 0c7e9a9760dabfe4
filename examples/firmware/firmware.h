/* Both games against a bot, on a microcontroller. You write two functions, and call the third. */
#ifndef FIRMWARE_H
#define FIRMWARE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { WIDTH = 16, HEIGHT = 16, FRAME_MILLISECONDS = 20 };

/* Waits until the next frame is due, which also lets the contacts settle. Then returns the buttons
 * that are down: up, down, left, right and the main one are bits 0 to 4. */
unsigned read_buttons(void);

/* Shows WIDTH * HEIGHT pixels, each as red, green and blue in sRGB, from the top left by rows. */
void show_pixels(const uint8_t *rgb);

/* Plays for ever. It returns only if the library lacks the bot, or that needs more memory. */
void play_games(void);

#ifdef __cplusplus
}
#endif

#endif
