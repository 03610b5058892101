/* ROM headers, MIPS code and display lists. */
#include "fuzz/target.h"

static void read_code(trial *t, sprq_buffer code) {
    sprq_rom_info info;
    sprq_mips_constant found[8], constant;
    size_t count;
    if (sprq_rom_inspect(BYTES(code), &info, NULL) == SPRQ_OK) {
        keep_text(t, info.name);
        ok(t, sprq_rom_reorder(code, SPRQ_ROM_Z64, &t->error));
    }
    if (!ok(t, sprq_mips_find(BYTES(code), 0, UINT32_MAX, found, 8, &count, &t->error)))
        return;
    for (size_t i = 0; i < SPRQI_MIN(count, 8); i++)
        if (ok(t, sprq_mips_write(code, found[i].high, found[i].low, ~found[i].value, &t->error))) {
            REQUIRE(!sprq_mips_read(BYTES(code), found[i].high, found[i].low, &constant, NULL));
            REQUIRE(constant.value == ~found[i].value);
        }
}

static void draw_lists(trial *t, sprq_bytes data) {
    static const uint32_t lists[] = {0x06000000, 0x07000000};
    sprq_segments *segments;
    sprq_f3dex_triangle triangles[16];
    size_t count;
    if (!ok(t, sprq_segments_create(&segments, &t->error)))
        return;
    if (ok(t, sprq_segments_set(segments, 6, data, &t->error)) &&
        ok(t, sprq_segments_set(segments, 7, data, &t->error)) &&
        ok(t, sprq_segments_draw(segments, lists, 2, triangles, 16, &count, &t->error)))
        keep(t, &count, sizeof count);
    sprq_segments_destroy(segments);
}

void fuzz_rom(trial *t) {
    unsigned kind = take_byte(t);
    sprq_buffer data = take_rest(t);
    if (kind % 2)
        draw_lists(t, BYTES(data));
    else
        read_code(t, data);
    free(data.data);
}
