/* A quick estimate of the final scores, from how soon each bot can be at each point. */
#ifndef GG_GAMES_ZBOT_BOTS_FORECAST_H
#define GG_GAMES_ZBOT_BOTS_FORECAST_H

#include "games/zbot/bots/path_masks.h"

enum { ONE_POINT = 64 }; /* forecasts count in parts of a point */

/* [speed][from][to] on one axis of an empty board. Bit 4 * m + q: a bot can be at `to` in quarter
 * q of move m. Where the bits of both axes meet, it can pass a square. */
typedef struct {
    uint32_t moments[SPEEDS][16][16];
    int side; /* 0 until it is filled */
} timetable;

typedef struct {
    timetable across, up;
} timetables;

/* One position's points, and what its walls do to the way to each. */
typedef struct {
    const timetables *tables;
    int count;
    uint8_t points[256];
    uint8_t least_delays[256][256]; /* [point][square] */
} zbot_forecaster;

/* Prepares for `game` and what may follow it. */
void gg_forecast_begin(zbot_forecaster *forecaster, timetables *tables, const gg_zbot *game);

/* Writes each player's expected final score, less the best of the others'. */
void gg_forecast(const zbot_forecaster *forecaster, const gg_zbot *game, int16_t *leads);

/* The expected result with such a lead and so many points left, strictly within 0 to GG_CERTAIN. */
int gg_value_of_lead(int lead, int points);

#endif
