/* Packed games: a letter for the game, the format, the fields with the lowest byte first, and an
 * Adler-32 of all that. One list of fields per game serves both packing and unpacking. */
#ifndef GG_GAMES_COMMON_PACKING_H
#define GG_GAMES_COMMON_PACKING_H

#include <stdbool.h>

#include "glowgrid.h"
#include "platform/compiler.h"

enum { PACKED_HEAD = 2, PACKED_CHECKSUM = 4 };

typedef struct {
    uint8_t bytes[GG_MAX_PACKED];
    size_t at;
    bool unpacking;
} packer;

GG_INLINE int packed_format(const packer *pack) { return pack->bytes[1]; }

/* Writes `value` and returns it, or else returns what is read. */
GG_INLINE uint64_t pass_value(packer *pack, uint64_t value, size_t size) {
    uint8_t *bytes = pack->bytes + pack->at;
    uint64_t passed = 0;
    for (size_t i = 0; i < size; i++) {
        if (!pack->unpacking) bytes[i] = (uint8_t)(value >> 8 * i);
        passed |= (uint64_t)bytes[i] << 8 * i;
    }
    pack->at += size;
    return passed;
}

#define PASS(pack, field)                                                                          \
    ((field) = (__typeof__(field))pass_value(pack, (uint64_t)(field), sizeof(field)))

static inline uint32_t adler32(const uint8_t *bytes, size_t length) {
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < length; i++) {
        low += bytes[i];
        high += low;
    }
    return high % 65521 << 16 | low % 65521;
}

GG_INLINE packer begin_packing(char letter, uint8_t format) {
    return (packer){.bytes = {(uint8_t)letter, format}, .at = PACKED_HEAD};
}

GG_INLINE size_t end_packing(packer *pack, uint8_t *bytes) {
    pass_value(pack, adler32(pack->bytes, pack->at), PACKED_CHECKSUM);
    __builtin_memcpy(bytes, pack->bytes, pack->at);
    return pack->at;
}

GG_INLINE gg_status begin_unpacking(packer *pack, char letter, int newest_format,
                                    const uint8_t *bytes, size_t length) {
    if (length < PACKED_HEAD || length > GG_MAX_PACKED || bytes[0] != (uint8_t)letter || !bytes[1])
        return GG_DAMAGED;
    if (bytes[1] > newest_format) return GG_NEWER_FORMAT;
    *pack = (packer){.at = PACKED_HEAD, .unpacking = true};
    __builtin_memcpy(pack->bytes, bytes, length);
    return GG_OK;
}

GG_INLINE gg_status end_unpacking(packer *pack, size_t length) {
    uint32_t checksum = adler32(pack->bytes, pack->at);
    bool whole = pass_value(pack, 0, PACKED_CHECKSUM) == checksum && pack->at == length;
    return whole ? GG_OK : GG_DAMAGED;
}

#endif
