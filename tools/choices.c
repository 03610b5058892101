#include "choices.h"

#include "sprq/io/course.h"
#include "sprq/io/output.h"
#include "sprq/io/palette.h"
#include "sprq/lz.h"
#include "sprq/mappings.h"
#include "sprq/reduce.h"
#include "sprq/rom.h"

#include <string.h>

const char *choices_name(const char *value, int number) {
    const struct {
        const char *value, *name;
    } kinds[] = {
        {"CODEC", sprq_lz_format_name(number)},    {"COLOURS", sprq_colour_format_name(number)},
        {"COURSE", sprq_course_name(number)},      {"DITHER", sprq_dither_name(number)},
        {"DPLC", sprq_dplc_format_name(number)},   {"KIND", sprq_palette_format_name(number)},
        {"LAYOUT", sprq_tile_format_name(number)}, {"MAPPINGS", sprq_mappings_format_name(number)},
        {"ORDER", sprq_rom_order_name(number)},    {"SYNTAX", sprq_output_format_name(number)},
        {"SYSTEM", sprq_system_name(number)},      {"TEXELS", sprq_texture_format_name(number)},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(kinds[i].value, value) == 0)
            return kinds[i].name;
    return NULL;
}
