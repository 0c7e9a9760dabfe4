/* A game's random stream: sfc16, whose 64 bits of state fit four 16-bit lanes.
 *
 * Any change here changes which games a seed gives, and needs a new GG_STREAM_VERSION. */
#ifndef GG_GRID_STREAM_H
#define GG_GRID_STREAM_H

#include <stdbool.h>

#include "glowgrid.h"
#include "platform/compiler.h"

/* One step of SplitMix64: a bijection in which every bit of the input moves every output bit. */
GG_INLINE uint64_t mix64(uint64_t value) {
    value += UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return value ^ value >> 31;
}

/* Mixed twice, or game i of seed s would be game s of seed i. */
GG_INLINE uint64_t seed_key(uint64_t seed) { return mix64(mix64(seed)); }

GG_INLINE gg_stream stream_for_key(uint64_t key_of_seed, uint64_t index) {
    uint64_t key = mix64(key_of_seed ^ mix64(index));
    return (gg_stream){(uint16_t)key, (uint16_t)(key >> 16), (uint16_t)(key >> 32),
                       (uint16_t)(key >> 48)};
}

GG_INLINE uint16_t stream_next(gg_stream *stream) {
    uint16_t draw = (uint16_t)(stream->a + stream->b + stream->counter);
    stream->counter++;
    stream->a = stream->b ^ stream->b >> 5;
    stream->b = (uint16_t)(stream->c + (stream->c << 3));
    stream->c = (uint16_t)((stream->c << 6 | stream->c >> 10) + draw);
    return draw;
}

/* The top half of draw * bound is uniform if draws are dropped whose low half fails this test. */
GG_INLINE bool draw_is_fair(uint16_t low_half, unsigned bound) {
    return !GG_RARELY(low_half < bound) || low_half >= 65536u % bound;
}

GG_INLINE uint16_t stream_fair_draw(gg_stream *stream, unsigned bound) {
    for (;;) {
        uint16_t draw = stream_next(stream);
        if (draw_is_fair((uint16_t)(draw * bound), bound)) return draw;
    }
}

GG_INLINE int stream_below(gg_stream *stream, unsigned bound) {
    return (int)(stream_fair_draw(stream, bound) * bound >> 16);
}

/* True with a chance of so many parts in GG_CERTAIN. Never and always take no draw. */
GG_INLINE bool stream_chance(gg_stream *stream, int chance) {
    if (chance == 0 || chance == GG_CERTAIN) return chance;
    return (int)(stream_next(stream) * (uint32_t)GG_CERTAIN >> 16) < chance;
}

#endif
