#include "games/common/network.h"

#include "games/common/bot.h"

/* 2 to the power of 16 less `behind`, which counts in parts of STRENGTH_PER_DOUBLING. */
static uint32_t odds_when_behind(int64_t behind) {
    if (behind >= 16 * STRENGTH_PER_DOUBLING) return 0;
    return halved_odds((uint32_t)behind, STRENGTH_PER_DOUBLING);
}

static int64_t strength_of(const estimate_weights weights, const player_outlook *outlook) {
    int32_t by_units = 0;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        by_units += weights[unit] * outlook->hidden.units[unit];
    int64_t strength = by_units;
    for (int fact = 0; fact < ESTIMATE_FACTS; fact++)
        strength += weights[NETWORK_WIDTH + fact] * outlook->facts[fact];
    return strength;
}

void gg_network_estimate(const estimate_weights weights, const player_outlook *outlooks,
                         int players, uint16_t *shares) {
    int64_t strengths[GG_MAX_PLAYERS], best = INT64_MIN;
    for (int p = 0; p < players; p++) {
        strengths[p] = strength_of(weights, &outlooks[p]);
        if (strengths[p] > best) best = strengths[p];
    }
    uint64_t odds_so_far[GG_MAX_PLAYERS], total = 0;
    for (int p = 0; p < players; p++) {
        total += odds_when_behind(best - strengths[p]);
        odds_so_far[p] = total;
    }
    /* Rounding the running total makes the parts add up exactly. */
    for (int p = 0, written = 0; p < players; p++) {
        int so_far = (int)((odds_so_far[p] * GG_CERTAIN + total / 2) / total);
        shares[p] = (uint16_t)(so_far - written);
        written = so_far;
    }
}
