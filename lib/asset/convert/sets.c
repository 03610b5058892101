/* From the colours as they were met to the set that each pattern needs. */
#include "asset/convert/conversion.h"
#include "codec/words.h"

static uint64_t sets_rank(const sprqi_form *form, sprqi_colour colour) {
    if (colour.code >= SPRQI_CODE_BLANK)
        return UINT64_MAX - colour.code;
    sprq_rgba shown = sprqi_colour_widen(
        &sprqi_colour_layouts[sprqi_code_format(form->target.colour_format)], colour.code);
    return (uint64_t)~sprqi_colour_brightness(shown) << 16 | colour.code;
}

/* Renumbers the colours from light to dark, so that nothing depends on where they first appear. */
static void sets_sort_colours(sprqi_conversion *job, uint8_t *renumbered) {
    sprqi_colour found[SPRQI_CSET_COLOURS];
    uint64_t ranks[SPRQI_CSET_COLOURS];
    for (int i = 0; i < job->colour_count; i++)
        ranks[i] = sets_rank(&job->form, found[i] = job->colours[i]);
    job->omitted = SPRQI_NO_COLOUR;
    int blanks = 0;
    for (int i = 0; i < job->colour_count; i++) {
        int number = 0;
        for (int j = 0; j < job->colour_count; j++)
            number += ranks[j] < ranks[i];
        renumbered[i] = (uint8_t)number;
        job->colours[number] = found[i];
        blanks += found[i].code >= SPRQI_CODE_BLANK;
        if (found[i].code == SPRQI_CODE_OMITTED)
            job->omitted = number;
    }
    job->colour_count -= blanks;
}

sprq_status sprqi_convert_collect_sets(sprqi_conversion *job, sprq_error *error) {
    uint8_t renumbered[SPRQI_CSET_COLOURS];
    sets_sort_colours(job, renumbered);
    job->sets = SPRQI_NEW(sprqi_cset, job->patterns.count);
    if (!job->sets)
        return SPRQI_NO_MEMORY(error);
    for (int pattern = 0; pattern < job->patterns.count; pattern++) {
        uint8_t *numbers = sprqi_catalogue_at(&job->patterns, pattern);
        uint8_t present[SPRQI_CSET_COLOURS + 2] = {0};
        SPRQI_UNROLL
        for (size_t i = 0, size = job->patterns.item_size; i < size; i++)
            present[numbers[i] = renumbered[numbers[i]]] = 1;
        memset(present + job->colour_count, 0, 2); /* blank and omitted */
        for (int first = 0; first < job->colour_count; first += 8) {
            uint64_t flags = sprqi_load_le64(present + first);
            /* The product gathers the low bit of each byte in its top byte. */
            job->sets[pattern].words[first / 64] |= flags * 0x0102040810204080U >> 56 << first % 64;
        }
    }
    return SPRQ_OK;
}
