/* A vector of a wave's Z-Bot games, which are set up together and then wait for a slot. */
#ifndef GG_GAMES_ZBOT_KERNELS_PREPARED_GAMES_H
#define GG_GAMES_ZBOT_KERNELS_PREPARED_GAMES_H

#include "games/common/wave.h"
#include "games/zbot/kernels/setup_lanes.h"

/* A vector of games, each with its random stream. */
typedef struct {
    zbot_lanes lanes;
    stream_lanes streams;
} lane_games;

typedef struct {
    lane_games games;
    zbot_lanes at_start;
    words slips[GG_MAX_PLAYERS];
    uint64_t indices[WORD_LANES];
    transcript *transcripts; /* for each lane, if the wave has a reader */
    int dealt, count;
} prepared_games;

/* Adds the actions of a set of lanes to their transcripts. */
GG_OUT_OF_LINE void transcribe(gg_wave *wave, transcript *transcripts, const words *actions,
                               uint64_t lanes) {
    EACH_BIT(lane, lanes) wave_transcribe(wave, &transcripts[lane], W_LANE(*actions, lane));
}

/* The plain bot's action for the mover of a lane's game. */
static uint16_t ask_bot(gg_wave *wave, const gg_zbot *game, uint64_t index, stream_lanes *streams,
                        int lane) {
    gg_stream stream = streams_get(streams, lane);
    int action = wave_ask_bot(wave, game, index, game->turn, &stream);
    streams_put(streams, lane, stream);
    return (uint16_t)action;
}

/* The squares that the bots pick next. `stage` is any game at the same pick. */
GG_OUT_OF_LINE words ask_for_picks(prepared_games *fresh, gg_wave *wave, gg_zbot stage) {
    zbot_lanes *lanes = &fresh->games.lanes;
    stream_lanes *streams = &fresh->games.streams;
    word_mask asking = w_is(fresh->slips[stage.turn], ASKS_BOT);
    word_mask slipping = streams_chance(streams, fresh->slips[stage.turn], ~asking);
    words picks = greedy_picks(lanes, streams, &stage, ~asking & ~slipping);
    picks = w_select(slipping, random_picks(lanes, streams, &stage, slipping), picks);
    EACH_BIT(lane, w_bits(asking)) {
        stage.points = lane_bitboard(lanes->points, lane);
        for (int p = 1; p <= placed_bots(&stage); p++)
            stage.racers[p] = zbot_lane_racer(lanes, p, lane);
        W_LANE(picks, lane) =
            ask_bot(wave, &stage, fresh->indices[lane], streams, lane) - GG_ZBOT_STEERS;
    }
    return picks;
}

/* The picks that are left to chance are drawn from `streams`. */
GG_OUT_OF_LINE void set_up(prepared_games *fresh, gg_wave *wave, stream_lanes *streams) {
    zbot_lanes *lanes = &fresh->games.lanes;
    gg_zbot stage = *(const gg_zbot *)wave->start; /* it follows the first lane */
    int setup = wave->policy->setup;
    lanes->points_left += stage.to_shade;
    if (!fresh->transcripts && setup != GG_SETUP_BOTS) shade_at_random(lanes, streams, &stage);
    while (stage.phase < GG_PHASE_RACE) {
        words picks = zbot_picks_at_random(&stage, setup)
                          ? random_picks(lanes, streams, &stage, ~(word_mask){0})
                          : ask_for_picks(fresh, wave, stage);
        play_picks(lanes, &stage, picks);
        words actions = picks + GG_ZBOT_STEERS;
        if (fresh->transcripts)
            transcribe(wave, fresh->transcripts, &actions, (UINT64_C(1) << fresh->count) - 1);
    }
    open_races(lanes, &stage);
}

/* Takes as many of the wave's next games as there are lanes. */
GG_OUT_OF_LINE void prepare_games(prepared_games *fresh, gg_wave *wave, bool has_policy) {
    const gg_zbot *start = wave->start;
    const wave_policy *policy = wave->policy;
    stream_lanes of_groups = {0};
    gg_stream stream;
    for (int p = 0; p < wave->players; p++) fresh->slips[p] = w_all(GG_CERTAIN);
    int lane = 0;
    for (uint64_t index; lane < WORD_LANES && wave_deal(wave, &index, &stream); lane++) {
        fresh->indices[lane] = index;
        streams_put(&fresh->games.streams, lane, stream);
        if (policy->group > 1)
            streams_put(&of_groups, lane,
                        stream_for_key(policy->set_up_key, index / policy->group));
        if (has_policy) wave_write_slips(wave, index, &W_LANE(fresh->slips, lane), WORD_LANES);
        if (fresh->transcripts) wave_begin_transcript(wave, &fresh->transcripts[lane], index);
    }
    fresh->dealt = 0;
    fresh->count = lane;
    if (!fresh->count) return;
    fresh->games.lanes = fresh->at_start;
    if (start->phase < GG_PHASE_RACE)
        set_up(fresh, wave, policy->group > 1 ? &of_groups : &fresh->games.streams);
}

#endif
