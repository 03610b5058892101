/* Every compression format: streams to decode, and input to take there and back. */
#include "fuzz/target.h"

enum { ROUND_TRIP = 1, OPTIMAL = 2, WRAM = 4, NARROW_WINDOW = 8, SCALAR = 16 };

static bool same(sprq_blob a, sprq_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* The bytes that were read must be enough by themselves, and one fewer must not. */
static void decode(trial *t, const sprq_lz_desc *desc, sprq_bytes stream) {
    sprq_blob output, again;
    size_t bytes_read;
    if (!ok(t, sprq_lz_decode(desc, stream, &output, &bytes_read, &t->error)))
        return;
    REQUIRE(bytes_read <= stream.size && output.size <= desc->max_size);
    sprq_buffer exact = spare(bytes_read);
    memcpy(exact.data, stream.data, bytes_read);
    if (ok(t, sprq_lz_decode(desc, BYTES(exact), &again, NULL, &t->error)))
        REQUIRE(same(again, BYTES(output)));
    REQUIRE(t->failure.status == SPRQ_OK || t->out_of_memory);
    sprq_blob_free(&again);
    exact.size--;
    REQUIRE(!ok(t, sprq_lz_decode(desc, BYTES(exact), &again, NULL, &t->error)));
    free(exact.data);
    keep_blob(t, &output);
}

static void round_trip(trial *t, const sprq_lz_desc *desc, sprq_bytes input) {
    sprq_blob stream, again;
    if (!ok(t, sprq_lz_compress(desc, input, &stream, &t->error)))
        return;
    if (ok(t, sprq_lz_decode(desc, BYTES(stream), &again, NULL, &t->error)))
        REQUIRE(same(again, input));
    REQUIRE(t->failure.status == SPRQ_OK || t->out_of_memory);
    sprq_blob_free(&again);
    keep_blob(t, &stream);
}

void fuzz_compression(trial *t) {
    unsigned format = take_byte(t), options = take_byte(t);
    const sprq_lz_desc desc = {.struct_size = sizeof desc,
                               .format = format % SPRQ_LZ_FORMAT_COUNT,
                               .tier = options & SCALAR ? SPRQ_TIER_SCALAR : SPRQ_TIER_BEST,
                               .optimal = options & OPTIMAL,
                               .wram = options & WRAM,
                               .window = options & NARROW_WINDOW ? 100 : 0,
                               .max_size = MOST_BYTES};
    sprq_buffer data = take_rest(t);
    if (options & ROUND_TRIP)
        round_trip(t, &desc, BYTES(data));
    else
        decode(t, &desc, BYTES(data));
    free(data.data);
}
