/* The colour of each palette entry, as the console stores it. */
#include "asset/convert/conversion.h"
#include "base/error.h"
#include "codec/colours.h"
#include "sprq/colours.h"

enum { ENTRIES_SHADES = 4, ENTRIES_NES = 16 };

static sprq_rgba entries_grey(int shade) {
    return sprqi_colour_widen(&sprqi_colour_layouts[SPRQ_COLOURS_GB], (uint32_t)shade);
}

/* Gives up to four different colours, from light to dark, each a shade of its own. */
static void entries_spread_shades(const sprq_rgba *colours, int count, int *shades) {
    for (int i = 0; i < count; i++) {
        int nearest = (int)sprqi_colour_narrow(&sprqi_colour_layouts[SPRQ_COLOURS_GB], colours[i]);
        shades[i] = SPRQI_MAX(nearest, i > 0 ? shades[i - 1] + 1 : 0);
        shades[i] = SPRQI_MIN(shades[i], ENTRIES_SHADES - count + i);
    }
}

void sprqi_convert_order_by_shade(sprqi_conversion *job) {
    sprqi_art_palette *palette = job->palettes;
    uint8_t numbers[SPRQI_CSET_COLOURS];
    sprq_rgba colours[ENTRIES_SHADES] = {{.a = 0}};
    int count = sprqi_cset_list(palette->holds, numbers), shades[ENTRIES_SHADES];
    for (int i = 0; i < count; i++)
        colours[i] = job->colours[numbers[i]].seen;
    entries_spread_shades(colours, count, shades);
    for (int i = 0; i < count && job->backdrop < 0 && shades[0] >= job->first_entry; i++)
        palette->entry_of[numbers[i]] = (uint8_t)shades[i];
}

/* Lists the different colours of the entries that are in use, from light to dark. */
static int entries_distinct(const sprqi_form *form, const sprq_rgba *entries, int count,
                            sprq_rgba *colours) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        bool is_new = entries[i].a != 0;
        for (int j = 0; j < found; j++)
            is_new &= sprqi_code_of(form->target.colour_format, colours[j]) !=
                      sprqi_code_of(form->target.colour_format, entries[i]);
        if (!is_new)
            continue;
        int at = found++;
        for (; at > 0 &&
               sprqi_colour_brightness(colours[at - 1]) < sprqi_colour_brightness(entries[i]);
             at--)
            colours[at] = colours[at - 1];
        colours[at] = entries[i];
    }
    return found;
}

/* Gives each colour a NES colour of its own, closest pairs first. Art is drawn with many master
 * palettes, and taking the nearest in ours could make two of its colours one. */
static void entries_fit_nes(sprq_bytes master, const sprq_rgba *colours, int count,
                            sprq_rgba *fitted) {
    sprq_rgba offered[SPRQI_NES_COLOURS];
    for (unsigned code = 0; code < SPRQI_NES_COLOURS; code++) {
        offered[code] = sprqi_nes_colour(master, code);
        if (!sprqi_nes_is_offered(code))
            offered[code].a = 0;
    }
    for (uint32_t waiting = (1U << count) - 1; waiting != 0;) {
        uint32_t least = UINT32_MAX;
        int best = sprqi_lowest_bit(waiting);
        fitted[best] = colours[best];
        for (int i = 0; i < count; i++)
            for (int code = 0; code < SPRQI_NES_COLOURS && waiting >> i & 1; code++) {
                uint32_t distance = sprqi_nes_distance(colours[i], offered[code]);
                if (offered[code].a != 0 && distance < least) {
                    least = distance;
                    best = i;
                    fitted[i] = offered[code];
                }
            }
        for (int code = 0; code < SPRQI_NES_COLOURS; code++)
            if (sprqi_colour_same(offered[code], fitted[best]))
                offered[code].a = 0;
        waiting &= ~(1U << best);
    }
}

/* Replaces colours with those that the NES or the Game Boy has, keeping different ones apart. */
static void entries_fit_to_list(const sprqi_form *form, sprq_rgba *entries, int count) {
    sprq_rgba colours[ENTRIES_NES] = {{.a = 0}}, fitted[ENTRIES_NES];
    int distinct = entries_distinct(form, entries, count, colours), shades[ENTRIES_SHADES];
    if (form->desc.system == SPRQ_SYSTEM_NES) {
        entries_fit_nes(form->desc.nes_master, colours, distinct, fitted);
    } else {
        entries_spread_shades(colours, distinct, shades);
        for (int i = 0; i < distinct; i++)
            fitted[i] = entries_grey(shades[i]);
    }
    for (int i = 0; i < count; i++) {
        unsigned code = sprqi_code_of(form->target.colour_format, entries[i]);
        for (int j = 0; j < distinct && entries[i].a != 0; j++)
            if (sprqi_code_of(form->target.colour_format, colours[j]) == code)
                entries[i] = fitted[j];
    }
}

/* Entries that are transparent or not in use get alpha 0. */
static void entries_of_palette(const sprqi_conversion *job, int number, sprq_rgba *entries) {
    const sprq_convert_desc *desc = &job->form.desc;
    const sprqi_art_palette *palette = &job->palettes[number];
    size_t size = (size_t)job->form.palette_size;
    for (size_t i = 0; i < size; i++) {
        size_t place = number * size + i;
        bool is_given = place < job->given_palette.size / sizeof *entries;
        entries[i] = is_given || desc->system != SPRQ_SYSTEM_GB
                         ? sprqi_entry_colour(job->given_palette, place)
                         : entries_grey((int)i);
        entries[i].a = is_given && entries[i].a >= SPRQI_CLEAR_BELOW ? 255 : 0;
    }
    if (job->given_palette.size == 0 && !desc->keep_indices) {
        if (desc->backdrop.a != 0 || (job->has_transparency && desc->transparent.a != 0))
            entries[0] = desc->backdrop.a != 0 ? desc->backdrop : desc->transparent;
        for (int colour = 0; colour < job->colour_count; colour++)
            if (sprqi_cset_has(&palette->holds, colour))
                entries[palette->entry_of[colour]] = job->colours[colour].seen;
    }
    if (job->art->info.transparent)
        entries[0].a = 0;
}

static sprq_status entries_store(sprqi_conversion *job, sprq_rgba *entries, sprq_error *error) {
    const sprqi_form *form = &job->form;
    sprq_colour_format format = form->target.colour_format;
    int count = job->palette_count * form->palette_size;
    for (int p = 0; p < job->palette_count; p++)
        entries_of_palette(job, p, entries + p * form->palette_size);
    memcpy(job->entries, entries, count * sizeof *entries);
    if (sprqi_code_format(format) != format)
        entries_fit_to_list(form, entries, count);
    size_t size = sprq_colours_size(format, count);
    uint8_t *stored = sprqi_builder_extend(&job->art->palettes, size);
    if (!stored)
        return SPRQI_NO_MEMORY(error);
    SPRQI_TRY(sprq_colours_encode(format, form->desc.nes_master, entries, count,
                                  sprqi_buffer(stored, size), error));
    if (form->desc.system == SPRQ_SYSTEM_CGB && job->art->info.transparent)
        for (int i = 0; i < count; i += form->palette_size)
            stored[2 * i + 1] |= SPRQI_CGB_TRANSPARENT;
    return SPRQ_OK;
}

static bool entries_zero_is_transparent(const sprqi_conversion *job) {
    if (!job->form.desc.keep_indices)
        return job->has_transparency && job->form.desc.backdrop.a == 0;
    if (job->keeps_clear_zero)
        return true;
    for (int p = 0; p < job->palette_count; p++) {
        size_t first = (size_t)p * job->form.palette_size;
        if (sprqi_entry_colour(job->given_palette, first).a < SPRQI_CLEAR_BELOW)
            continue;
        if (p == 0 || job->form.target.zero == SPRQ_ZERO_OWN)
            return false;
    }
    return true;
}

sprq_status sprqi_convert_store_palettes(sprqi_conversion *job, sprq_error *error) {
    size_t count = (size_t)job->palette_count * job->form.palette_size;
    job->entries = SPRQI_NEW(sprq_rgba, 2 * count); /* the second half is for fitting */
    job->art->info.transparent = entries_zero_is_transparent(job);
    return job->entries ? entries_store(job, job->entries + count, error) : SPRQI_NO_MEMORY(error);
}
