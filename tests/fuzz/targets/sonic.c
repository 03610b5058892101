/* The Sonic disassemblies' files: an object's sheet, and a SonLVL project. */
#include "fuzz/target.h"

/* The rest of the input is strokes: a frame, a place in its cell, and a colour. */
static void scribble(trial *t, const sprq_image *sheet) {
    size_t side = (size_t)sheet->width / SPRQ_SONIC_SHEET_COLUMNS;
    for (int strokes = 0; strokes < 6 && t->input.size > 0; strokes++) {
        size_t left = take_byte(t) % SPRQ_SONIC_SHEET_COLUMNS * side + side / 2 - 8;
        size_t x = left + take_byte(t) % 16, y = side / 2 - 8 + take_byte(t) % 16;
        ((uint8_t *)sheet->pixels.data)[y * (size_t)sheet->width + x] =
            (uint8_t)(take_byte(t) % 64);
    }
}

static void edit_object(trial *t, unsigned format, unsigned options) {
    sprq_sonic_sheet_desc desc = {.struct_size = sizeof desc,
                                  .format = format,
                                  .has_format = true,
                                  .palette_line = (int)options % 4,
                                  .two_player = options & 4,
                                  .append = options & 8};
    sprq_buffer mappings = take_block(t), dplc = take_block(t),
                art = spare((size_t)32 * (options & 16 ? 40 : 1900));
    memset(art.data, 0x10, art.size);
    sprq_image sheet;
    sprq_blob made[3];
    if (ok(t, sprq_sonic_sheet_draw(&desc, BYTES(art), BYTES(mappings), BYTES(dplc), &sheet, NULL,
                                    &t->error))) {
        scribble(t, &sheet);
        if (sheet.pixels.size <= (size_t)8 * MOST_PIXELS &&
            ok(t, sprq_sonic_sheet_patch(&desc, &sheet, BYTES(art), BYTES(mappings), BYTES(dplc),
                                         &made[0], &made[1], &made[2], NULL, &t->error)))
            for (int i = 0; i < 3; i++)
                keep_blob(t, &made[i]);
        sprq_image_free(&sheet);
    }
    free(mappings.data);
    free(dplc.data);
    free(art.data);
}

static void edit_files(trial *t, unsigned format) {
    sprq_sonic_sheet_desc desc = {
        .struct_size = sizeof desc, .format = format % 3, .has_format = true};
    take_folder(t);
    trial_path art = path_of(t, "art.nem"), mappings = path_of(t, "map"), dplc = path_of(t, "dplc");
    sprq_image sheet;
    if (!ok(t, sprq_sonic_sheet_load(art.text, mappings.text, dplc.text, &desc, &sheet, NULL,
                                     &t->error)))
        return;
    size_t middle = (size_t)sheet.width / SPRQ_SONIC_SHEET_COLUMNS / 2;
    ((uint8_t *)sheet.pixels.data)[middle * (size_t)sheet.width + middle] ^= 1;
    if (sheet.pixels.size <= (size_t)8 * MOST_PIXELS)
        ok(t, sprq_sonic_sheet_save(&sheet, art.text, mappings.text, dplc.text, &desc, NULL,
                                    &t->error));
    sprq_image_free(&sheet);
}

static void read_level(trial *t, unsigned options) {
    trial_path path = take_folder(t);
    sprq_sonic_level_desc desc = {.struct_size = sizeof desc, .palette = options & 1 ? "w" : NULL};
    sprq_stage_desc screen = {
        .struct_size = sizeof screen, .width = 32, .height = 32, .sprites = 1};
    sprq_blob names;
    sprq_stage *stage;
    if (ok(t, sprq_sonic_levels_list(path.text, &names, &t->error)))
        keep_blob(t, &names);
    if (!ok(t, sprq_stage_create(&screen, &stage, &t->error)))
        return;
    sprq_sonic_level_info info;
    sprq_image plane;
    if (ok(t, sprq_stage_load_sonic_level(stage, path.text, "a", &desc, &info, &t->error)) &&
        (int64_t)info.width * info.height <= MOST_PIXELS &&
        ok(t, sprq_sonic_level_draw(path.text, "a", &desc, &plane, &t->error)))
        keep_image(t, &plane);
    sprq_stage_destroy(stage);
}

void fuzz_sonic(trial *t) {
    unsigned kind = take_byte(t), options = take_byte(t);
    if (kind < 3)
        edit_object(t, kind, options);
    else if (kind == 4)
        edit_files(t, options);
    else
        read_level(t, options);
}
