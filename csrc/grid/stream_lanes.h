/* A random stream in each 16-bit lane, draw for draw the same as stream.h. */
#ifndef GG_GRID_STREAM_LANES_H
#define GG_GRID_STREAM_LANES_H

#include "grid/stream.h"
#include "simd/simd.h"

typedef struct {
    words a, b, c, counter;
} stream_lanes;

GG_INLINE void streams_put(stream_lanes *streams, uint64_t lane, gg_stream stream) {
    W_LANE(streams->a, lane) = stream.a;
    W_LANE(streams->b, lane) = stream.b;
    W_LANE(streams->c, lane) = stream.c;
    W_LANE(streams->counter, lane) = stream.counter;
}

GG_INLINE gg_stream streams_get(const stream_lanes *streams, uint64_t lane) {
    return (gg_stream){W_LANE(streams->a, lane), W_LANE(streams->b, lane), W_LANE(streams->c, lane),
                       W_LANE(streams->counter, lane)};
}

GG_INLINE void streams_take(stream_lanes *streams, const stream_lanes *others, word_mask taking) {
    streams->a = w_select(taking, others->a, streams->a);
    streams->b = w_select(taking, others->b, streams->b);
    streams->c = w_select(taking, others->c, streams->c);
    streams->counter = w_select(taking, others->counter, streams->counter);
}

GG_OUT_OF_LINE words redraw_unfair(stream_lanes *streams, words draws, words bounds,
                                   uint64_t suspects) {
    EACH_BIT(lane, suspects) {
        unsigned bound = W_LANE(bounds, lane);
        if (draw_is_fair((uint16_t)(W_LANE(draws, lane) * bound), bound)) continue;
        gg_stream stream = streams_get(streams, lane);
        W_LANE(draws, lane) = stream_fair_draw(&stream, bound);
        streams_put(streams, lane, stream);
    }
    return draws;
}

GG_INLINE words streams_next(stream_lanes *streams) {
    words b = streams->b;
    words c = streams->c;
    words draws = streams->a + b + streams->counter;
    streams->a = b ^ b >> 5;
    streams->b = c + (c << 3);
    streams->c = (c << 6 | c >> 10) + draws;
    streams->counter += 1;
    return draws;
}

GG_INLINE words streams_fair_draw(stream_lanes *streams, words bounds) {
    words draws = streams_next(streams);
    word_mask suspects = w_less(draws * bounds ^ 0x8000, bounds ^ 0x8000);
    if (GG_RARELY(w_any(suspects))) draws = redraw_unfair(streams, draws, bounds, w_bits(suspects));
    return draws;
}

GG_INLINE words streams_below(stream_lanes *streams, words bounds) {
    return w_mulhi(streams_fair_draw(streams, bounds), bounds);
}

/* In the rest, only the streams in `drawing` move on. */
GG_INLINE words streams_next_in(stream_lanes *streams, word_mask drawing) {
    stream_lanes after = *streams;
    words draws = streams_next(&after);
    streams_take(streams, &after, drawing);
    return draws;
}

GG_INLINE words streams_fair_draw_in(stream_lanes *streams, words bounds, word_mask drawing) {
    stream_lanes after = *streams;
    words draws = streams_fair_draw(&after, bounds);
    streams_take(streams, &after, drawing);
    return draws;
}

GG_INLINE words streams_below_in(stream_lanes *streams, words bounds, word_mask drawing) {
    return w_mulhi(streams_fair_draw_in(streams, bounds, drawing), bounds);
}

GG_INLINE word_mask streams_chance(stream_lanes *streams, words chances, word_mask asking) {
    word_mask drawing = asking & ~w_is(chances, 0) & ~w_is(chances, GG_CERTAIN);
    words draws = w_any(drawing) ? streams_next_in(streams, drawing) : w_all(0);
    return asking & w_less(w_mulhi(draws, w_all(GG_CERTAIN)), chances);
}

#endif
