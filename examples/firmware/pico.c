/* The two functions for a Raspberry Pi Pico, with a WS2812 panel and five buttons to ground. */
#include "firmware.h"
#include "hardware/pio.h"
#include "pico/stdlib.h"
#include "ws2812.pio.h"

enum { DATA_PIN = 2, FIRST_BUTTON_PIN = 10, BUTTONS = 5, STATE_MACHINE = 0 };
enum { BRIGHTNESS = 32 }; /* of 255; a white panel at 255 would draw about 15 A */

unsigned read_buttons(void) {
    static absolute_time_t due;
    sleep_until(due);
    due = make_timeout_time_ms(FRAME_MILLISECONDS);
    return ~gpio_get_all() >> FIRST_BUTTON_PIN & ((1 << BUTTONS) - 1);
}

/* Squaring is close to the gamma of sRGB. A dim colour stays lit. */
static uint32_t level(uint8_t value) {
    return (value * value * BRIGHTNESS + 255 * 255 - 1) / (255 * 255);
}

/* The chain starts at the top left, and every second row runs backwards. */
void show_pixels(const uint8_t *rgb) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const uint8_t *pixel = rgb + 3 * (y * WIDTH + (y % 2 ? WIDTH - 1 - x : x));
            uint32_t grb = level(pixel[1]) << 24 | level(pixel[0]) << 16 | level(pixel[2]) << 8;
            pio_sm_put_blocking(pio0, STATE_MACHINE, grb);
        }
    sleep_us(600); /* the last pixels leave the queue, and a pause then shows the frame */
}

int main(void) {
    for (int pin = FIRST_BUTTON_PIN; pin < FIRST_BUTTON_PIN + BUTTONS; pin++) {
        gpio_init(pin);
        gpio_pull_up(pin);
    }
    uint program = pio_add_program(pio0, &ws2812_program);
    ws2812_program_init(pio0, STATE_MACHINE, program, DATA_PIN, 800000, false);
    play_games();
}
