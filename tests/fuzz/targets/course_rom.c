/* Reading a course from a damaged ROM. */
#include "fuzz/target.h"

/* Each file is named for the offset that it has in a ROM of zeros. */
void fuzz_course_rom(trial *t) {
    bool extract = take_byte(t) % 2;
    sprq_buffer rom = spare(0x730000);
    sprq_segments *segments;
    trial_file file;
    while (take_file(t, &file)) {
        size_t offset = strtoul(file.name, NULL, 16) % rom.size;
        memcpy((char *)rom.data + offset, file.content.data,
               SPRQI_MIN(file.content.size, rom.size - offset));
        free(file.content.data);
    }
    if (extract)
        ok(t,
           sprq_course_extract(BYTES(rom), "big_donut", NULL, path_of(t, "out").text, &t->error));
    else if (ok(t, sprq_course_segments(BYTES(rom), "big_donut", &segments, &t->error)))
        sprq_segments_destroy(segments);
    free(rom.data);
}
