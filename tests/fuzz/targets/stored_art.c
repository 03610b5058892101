/* The binary parts of a picture or a sheet, with their hidden record, read back from a folder. */
#include "fuzz/target.h"

static void read_picture(trial *t, sprq_system system, int width) {
    sprq_convert_desc desc = {.struct_size = sizeof desc, .system = system};
    sprq_image image;
    if (ok(t, sprq_revert_files(path_of(t, "art").text, &desc, NULL, width, false, NULL, NULL,
                                &image, &t->error)))
        keep_image(t, &image);
}

static void read_sheet(trial *t, sprq_system system) {
    sprq_sheet_desc desc = {.struct_size = sizeof desc, .system = system};
    sprq_sheet *sheet;
    sprq_blob summary;
    if (!ok(t, sprq_sheet_read_files(path_of(t, "art").text, &desc, 0, NULL, &sheet, &t->error)))
        return;
    if (ok(t, sprq_sheet_summarise(sheet, &summary, &t->error)))
        keep_blob(t, &summary);
    sprq_sheet_destroy(sheet);
}

void fuzz_stored_art(trial *t) {
    sprq_system system = take_byte(t) % SPRQ_SYSTEM_COUNT;
    int width = (int)take_byte(t);
    sprq_buffer record = take_block(t);
    take_folder(t);
    if (record.size > 0)
        put_file(t, ".art.sprq", BYTES(record));
    free(record.data);
    if (width > 0)
        read_picture(t, system, width);
    else
        read_sheet(t, system);
}
