#include "grid/stream.h"

gg_stream gg_stream_for(uint64_t seed, uint64_t index) {
    return stream_for_key(seed_key(seed), index);
}
