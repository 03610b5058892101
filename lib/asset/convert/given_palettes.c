/* Which colours each palette holds, where fixed palettes or the picture's indices decide. */
#include "asset/convert/faults.h"
#include "base/error.h"
#include "codec/colours.h"

static bool given_any_holds(const sprqi_conversion *job, sprqi_cset set) {
    for (int p = 0; p < job->palette_count; p++)
        if (sprqi_cset_within(set, job->palettes[p].holds))
            return true;
    return false;
}

/* The palettes that the given entries reach into, as far as the console has them. */
static int given_count(const sprqi_conversion *job, int entries) {
    int given = (int)(job->given_palette.size / sizeof(sprq_rgba));
    int count = sprqi_steps_to_cover(SPRQI_MAX(given, entries), job->form.palette_size);
    return SPRQI_MIN(count, job->art->info.palette_budget);
}

static sprq_status given_check_indices(const sprqi_conversion *job, sprqi_cset set,
                                       sprq_error *error) {
    if (given_any_holds(job, set))
        return SPRQ_OK;
    uint8_t colours[SPRQI_CSET_COLOURS];
    int size = job->form.palette_size, lowest = SPRQI_CSET_COLOURS, highest = 0;
    for (int i = sprqi_cset_list(set, colours); i-- > 0;) {
        int index = job->colours[colours[i]].code;
        if (index % size != 0 || job->form.target.zero == SPRQ_ZERO_OWN) {
            lowest = SPRQI_MIN(lowest, index);
            highest = SPRQI_MAX(highest, index);
        }
    }
    if (highest / size >= job->palette_count)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "index %d is past the %d entries on offer; match by colour instead",
                          highest, job->palette_count * size);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "indices %d and %d are in different palettes of %d entries; match by colour "
                      "instead, with the picture itself as the fixed palette",
                      lowest, highest, size);
}

static sprq_status given_keep_indices(sprqi_conversion *job, sprq_error *error) {
    int size = job->form.palette_size, entries = 1;
    for (int colour = 0; colour < job->colour_count; colour++)
        entries = SPRQI_MAX(entries, job->colours[colour].code + 1);
    SPRQI_TRY(sprqi_convert_allocate_palettes(job, given_count(job, entries), error));
    for (int colour = 0; colour < job->colour_count; colour++) {
        int index = job->colours[colour].code;
        bool in_all = index % size == 0 && job->form.target.zero != SPRQ_ZERO_OWN;
        for (int p = 0; p < job->palette_count; p++)
            if (in_all || index / size == p)
                sprqi_art_palette_put(&job->palettes[p], colour, index % size);
    }
    return sprqi_fault_check_sets(job, given_check_indices, error);
}

static sprq_status given_check_fixed(const sprqi_conversion *job, sprqi_cset set,
                                     sprq_error *error) {
    if (given_any_holds(job, set))
        return SPRQ_OK;
    for (int p = 0; p < job->palette_count; p++)
        set = sprqi_cset_without(set, job->palettes[p].holds);
    uint8_t missing[SPRQI_CSET_COLOURS];
    if (sprqi_cset_list(set, missing) == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "none of the given palettes has all its colours");
    sprq_rgba colour = job->colours[missing[0]].seen;
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "#%02x%02x%02x is not among the entries that the given palettes can show",
                      colour.r, colour.g, colour.b);
}

/* What the console shows for an entry of a fixed palette; alpha 0 if it is not to be used. */
static sprq_rgba given_fixed_entry(const sprqi_conversion *job, int palette, int entry) {
    const sprqi_form *form = &job->form;
    size_t place = (size_t)palette * form->palette_size + entry;
    bool is_backdrop = entry == 0 && form->target.zero != SPRQ_ZERO_OWN;
    sprq_rgba colour = sprqi_entry_colour(job->given_palette, is_backdrop ? 0 : place);
    if (entry < job->first_entry || place >= job->given_palette.size / sizeof colour ||
        colour.a < SPRQI_CLEAR_BELOW || (is_backdrop && !sprqi_form_has_backdrop(form)))
        colour.a = 0;
    return colour;
}

/* Puts each colour that is not `settled` at the first entry with its code. Where entry 0 lets
 * another layer through, it is the last resort. */
static void given_match_fixed(sprqi_conversion *job, sprq_colour_format format,
                              sprqi_cset *settled) {
    const sprqi_form *form = &job->form;
    sprqi_cset found = *settled;
    unsigned codes[SPRQI_CSET_COLOURS];
    for (int colour = 0; colour < job->colour_count; colour++)
        codes[colour] =
            sprqi_colour_to_code(format, form->desc.nes_master, job->colours[colour].seen);
    for (int p = 0; p < job->palette_count; p++)
        for (int step = form->palette_size; step-- > 0;) {
            int entry = (step + (form->target.zero == SPRQ_ZERO_CLEAR)) % form->palette_size;
            sprq_rgba shown = given_fixed_entry(job, p, entry);
            unsigned code = sprqi_colour_to_code(format, form->desc.nes_master, shown);
            for (int colour = 0; colour < job->colour_count && shown.a != 0; colour++)
                if (codes[colour] == code && !sprqi_cset_has(settled, colour)) {
                    sprqi_art_palette_put(&job->palettes[p], colour, entry);
                    sprqi_cset_add(&found, colour);
                }
        }
    *settled = found;
}

static sprq_status given_take_fixed(sprqi_conversion *job, sprq_error *error) {
    sprqi_cset settled = {{0}};
    SPRQI_TRY(sprqi_convert_allocate_palettes(job, given_count(job, 1), error));
    given_match_fixed(job, sprqi_code_format(job->form.target.colour_format), &settled);
    if (sprqi_cset_size(settled) < job->colour_count)
        given_match_fixed(job, job->form.target.colour_format, &settled);
    return sprqi_fault_check_sets(job, given_check_fixed, error);
}

sprq_status sprqi_convert_take_palettes(sprqi_conversion *job, sprq_error *error) {
    return job->form.desc.keep_indices ? given_keep_indices(job, error)
                                       : given_take_fixed(job, error);
}
