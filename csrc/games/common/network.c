#include "games/common/network.h"

#include "games/common/bot.h"
#include "grid/stream.h"

hidden_layer gg_network_hidden(const network_row *table, const uint16_t *rows, int count) {
    hidden_layer sums = {{0}};
    for (int i = 0; i < count; i++) {
        const int8_t *row = table[rows[i]];
        GG_UNROLL for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            sums.units[unit] = (int16_t)(sums.units[unit] + row[unit]);
        }
    }
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        sums.units[unit] = (int16_t)clamped(sums.units[unit], 0, MOST_HIDDEN);
    return sums;
}

int gg_network_score(const hidden_layer *hidden, const action_weights weights) {
    uint16_t score = 0;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        score +=
            (uint16_t)((uint16_t)(hidden->units[unit] << 8) * (uint32_t)weights[unit][0] >> 16);
    return score;
}

int gg_network_draw(const hidden_layer *hidden, const action_weights *weights, uint64_t allowed,
                    gg_stream *stream) {
    int16_t scores[GG_MAZE_CLICKS];
    int best = 0;
    EACH_BIT(a, allowed)
        best = larger(best, scores[a] = (int16_t)gg_network_score(hidden, weights[a]));
    uint8_t odds[GG_MAZE_CLICKS] = {0};
    uint32_t total = 0;
    EACH_BIT(a, allowed)
        total += odds[a] = ODDS[smaller((best - scores[a]) / (SCORE_PER_DOUBLING / 2), 15)];
    int drawn = 0;
    for (int left = (int)(stream_next(stream) * total >> 16); (left -= odds[drawn]) >= 0;) drawn++;
    return drawn;
}

/* 2 to the power of 16 less `behind`, which counts in parts of STRENGTH_PER_DOUBLING. */
static uint32_t odds_when_behind(int64_t behind) {
    if (behind >= 16 * STRENGTH_PER_DOUBLING) return 0;
    return halved_odds((uint32_t)behind, STRENGTH_PER_DOUBLING);
}

void gg_network_estimate(const estimate_weights weights, const player_outlook *outlooks,
                         int players, uint16_t *shares) {
    int64_t strengths[GG_MAX_PLAYERS] = {0}, best = INT64_MIN;
    for (int p = 0; p < players; p++) {
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            strengths[p] += (int32_t)weights[unit] * outlooks[p].hidden.units[unit];
        for (int fact = 0; fact < ESTIMATE_FACTS; fact++)
            strengths[p] += (int32_t)weights[NETWORK_WIDTH + fact] * outlooks[p].facts[fact];
        if (strengths[p] > best) best = strengths[p];
    }
    uint64_t total = 0, so_far = 0;
    for (int p = 0; p < players; p++) total += odds_when_behind(best - strengths[p]);
    for (int p = 0, written = 0; p < players; p++) {
        so_far += odds_when_behind(best - strengths[p]);
        written += shares[p] =
            (uint16_t)((int)((so_far * GG_CERTAIN + total / 2) / total) - written);
    }
}
