#include "compress/enigma.h"

#include "compress/bits.h"
#include "compress/formats.h"

/* How inline values are stored. */
typedef struct enigma_inline {
    unsigned bits, value_bits;
    uint16_t flags[1 << ENIGMA_FLAGS]; /* the entry's top bits, by those that are stored */
} enigma_inline;

static void enigma_describe_inline(enigma_inline *layout, unsigned value_bits, unsigned mask) {
    unsigned count = 0, flags = 0;
    do /* every combination of the mask's bits, in rising order */
        layout->flags[count++] = (uint16_t)(flags << ENIGMA_FLAG_SHIFT);
    while ((flags = (flags - mask) & mask) != 0);
    layout->value_bits = value_bits;
    layout->bits = value_bits + (unsigned)sprqi_count_bits(mask);
}

SPRQI_INLINE unsigned enigma_inline_entry(const enigma_inline *layout, uint64_t bits) {
    unsigned stored = (unsigned)(bits >> (64 - layout->bits));
    return layout->flags[stored >> layout->value_bits] +
           (stored & ((1U << layout->value_bits) - 1));
}

/* Writes the longest run there can be, so that the loop has a fixed length. */
SPRQI_INLINE void enigma_write_run(uint8_t *to, unsigned first, unsigned step) {
    uint16_t entry = (uint16_t)first;
    for (size_t i = 0; i < ENIGMA_LONGEST; i++, entry = (uint16_t)(entry + step))
        sprqi_store_be16(to + 2 * i, entry);
}

sprq_status sprqi_enigma_decode(sprqi_decompression *job) {
    sprqi_decoder decoder = sprqi_decoder_start(job, 0);
    unsigned value_bits = sprqi_decoder_byte(&decoder), mask = sprqi_decoder_byte(&decoder);
    unsigned counter = sprqi_decoder_word(&decoder, true);
    unsigned common = sprqi_decoder_word(&decoder, true);
    if (value_bits > 16)
        return sprqi_decoder_fail(&decoder, 0, "has inline values of more than 16 bits");
    enigma_inline layout;
    enigma_describe_inline(&layout, value_bits, mask % (1 << ENIGMA_FLAGS));

    for (uint64_t position = 8 * (uint64_t)ENIGMA_HEADER_SIZE;;) {
        uint64_t bits = sprqi_bits_peek(&decoder, position);
        unsigned mode = (unsigned)(bits >> 61), item_bits = mode >= ENIGMA_SAME ? 7 : 6;
        size_t count = (size_t)(bits >> (64 - item_bits) & 15) + 1;
        position += item_bits;
        sprqi_bits_reach(&decoder, position);
        if (mode == ENIGMA_INLINE && count == ENIGMA_LONGEST)
            return sprqi_decoder_finish(&decoder);
        SPRQI_TRY(sprqi_decoder_reserve(&decoder, 2 * count));
        uint8_t *to = decoder.output + decoder.done;
        decoder.done += 2 * count;
        if (mode < ENIGMA_COMMON) {
            enigma_write_run(to, counter, 1);
            counter += (unsigned)count;
        } else if (mode < ENIGMA_SAME) {
            enigma_write_run(to, common, 0);
        } else if (value_bits == 0) {
            return sprqi_decoder_fail(&decoder, decoder.read - 1,
                                      "has an inline value of 0 bits, which the game cannot read");
        } else if (mode < ENIGMA_INLINE) {
            unsigned step = mode == ENIGMA_FALLING ? 0xFFFF : mode - ENIGMA_SAME;
            enigma_write_run(to, enigma_inline_entry(&layout, bits << item_bits), step);
            position += layout.bits;
        } else {
            for (size_t i = 0; i < count; i++, position += layout.bits)
                sprqi_store_be16(to + 2 * i,
                                 enigma_inline_entry(&layout, sprqi_bits_peek(&decoder, position)));
        }
    }
}
