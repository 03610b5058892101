/* Sonic mappings and DPLCs as assembly, to each format and dialect and back. */
#include "fuzz/target.h"

static bool convert(trial *t, bool is_dplc, unsigned from, unsigned to,
                    const sprq_frames_desc *desc, sprq_bytes data, sprq_blob *converted) {
    return ok(t, is_dplc ? sprq_dplc_convert(from, data, to, desc, converted, &t->error)
                         : sprq_mappings_convert(from, data, to, desc, converted, &t->error));
}

void fuzz_assembly(trial *t) {
    bool is_dplc = take_byte(t) % 2;
    unsigned formats = take_byte(t);
    size_t offset = take_byte(t), frames = take_byte(t);
    unsigned from = formats % 3, to = formats / 3 % 3;
    sprq_buffer text = take_rest(t);
    sprq_frames_desc desc = {.struct_size = sizeof desc, .offset = offset, .frames = frames};
    for (; desc.dialect <= SPRQ_DIALECT_PLAIN; desc.dialect++) {
        sprq_blob converted, bytes;
        if (!convert(t, is_dplc, from, to, &desc, BYTES(text), &converted))
            break;
        sprq_frames_desc first = {.struct_size = sizeof first, .frames = 1};
        if (desc.dialect != SPRQ_DIALECT_BYTES &&
            convert(t, is_dplc, to, to, &first, BYTES(converted), &bytes))
            keep_blob(t, &bytes);
        keep_blob(t, &converted);
    }
    free(text.data);
}
