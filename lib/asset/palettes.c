/* Which colours each palette holds: packed, or as a given palette or the picture's indices say. */
#include "asset/faults.h"
#include "asset/packer.h"
#include "base/error.h"
#include "codec/colours.h"

/* Says why no palette can hold a set, if that is so. */
typedef sprq_status palettes_check(const sprqi_conversion *job, sprqi_cset set, sprq_error *error);

static sprq_status palettes_check_areas(sprqi_conversion *job, palettes_check *check,
                                        sprq_error *error) {
    bool all_pass = true;
    for (int pattern = 0; pattern < job->patterns.count && all_pass; pattern++)
        all_pass = check(job, job->sets[pattern], NULL) == SPRQ_OK;
    for (sprqi_input *input = job->inputs; !all_pass && input < job->inputs + job->input_count;
         input++)
        for (int area = 0; area < input->area_columns * input->area_rows; area++) {
            int pattern = input->patterns[area];
            if (pattern != SPRQI_NO_PATTERN && check(job, job->sets[pattern], NULL) != SPRQ_OK)
                check(job, job->sets[pattern], sprqi_fault_mark(job, input, area, error));
        }
    return sprqi_fault_report(job, error);
}

static sprq_status palettes_allocate(sprqi_conversion *job, int count, sprq_error *error) {
    job->palette_count = count;
    job->palettes = SPRQI_NEW(sprqi_art_palette, count);
    return job->palettes ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

static void palettes_put(sprqi_art_palette *palette, int colour, int entry) {
    sprqi_cset_add(&palette->holds, colour);
    palette->entry_of[colour] = (uint8_t)entry;
}

static bool palettes_any_holds(const sprqi_conversion *job, sprqi_cset set) {
    for (int p = 0; p < job->palette_count; p++)
        if (sprqi_cset_within(set, job->palettes[p].holds))
            return true;
    return false;
}

/* The palettes that the given entries reach into, as far as the console has them. */
static int palettes_given_count(const sprqi_conversion *job, int entries) {
    int given = (int)(job->given_palette.size / sizeof(sprq_rgba));
    int count = sprqi_steps_to_cover(SPRQI_MAX(given, entries), job->form.palette_size);
    return SPRQI_MIN(count, job->art->info.palette_budget);
}

static sprq_status palettes_check_indices(const sprqi_conversion *job, sprqi_cset set,
                                          sprq_error *error) {
    if (palettes_any_holds(job, set))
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

static sprq_status palettes_keep_indices(sprqi_conversion *job, sprq_error *error) {
    int size = job->form.palette_size, entries = 1;
    for (int colour = 0; colour < job->colour_count; colour++)
        entries = SPRQI_MAX(entries, job->colours[colour].code + 1);
    SPRQI_TRY(palettes_allocate(job, palettes_given_count(job, entries), error));
    for (int colour = 0; colour < job->colour_count; colour++) {
        int index = job->colours[colour].code;
        bool in_all = index % size == 0 && job->form.target.zero != SPRQ_ZERO_OWN;
        for (int p = 0; p < job->palette_count; p++)
            if (in_all || index / size == p)
                palettes_put(&job->palettes[p], colour, index % size);
    }
    return palettes_check_areas(job, palettes_check_indices, error);
}

static sprq_status palettes_check_fixed(const sprqi_conversion *job, sprqi_cset set,
                                        sprq_error *error) {
    if (palettes_any_holds(job, set))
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
static sprq_rgba palettes_fixed_entry(const sprqi_conversion *job, int palette, int entry) {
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
static void palettes_match_fixed(sprqi_conversion *job, sprq_colour_format format,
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
            sprq_rgba shown = palettes_fixed_entry(job, p, entry);
            unsigned code = sprqi_colour_to_code(format, form->desc.nes_master, shown);
            for (int colour = 0; colour < job->colour_count && shown.a != 0; colour++)
                if (codes[colour] == code && !sprqi_cset_has(settled, colour)) {
                    palettes_put(&job->palettes[p], colour, entry);
                    sprqi_cset_add(&found, colour);
                }
        }
    *settled = found;
}

static sprq_status palettes_take_fixed(sprqi_conversion *job, sprq_error *error) {
    sprqi_cset settled = {{0}};
    SPRQI_TRY(palettes_allocate(job, palettes_given_count(job, 1), error));
    palettes_match_fixed(job, sprqi_code_format(job->form.target.colour_format), &settled);
    if (sprqi_cset_size(settled) < job->colour_count)
        palettes_match_fixed(job, job->form.target.colour_format, &settled);
    return palettes_check_areas(job, palettes_check_fixed, error);
}

/* Whether the packer may choose a colour for every palette's entry 0. */
static bool palettes_may_share(const sprqi_conversion *job) {
    return job->first_entry == 0 && sprqi_form_has_backdrop(&job->form);
}

static sprq_status palettes_check_size(const sprqi_conversion *job, sprqi_cset set,
                                       sprq_error *error) {
    int room = job->form.palette_size - job->first_entry, size = sprqi_cset_size(set);
    if (size <= room)
        return SPRQ_OK;
    const char *besides = job->form.desc.reserved > 1      ? "the reserved entries"
                          : job->form.desc.backdrop.a != 0 ? "the backdrop"
                          : job->has_transparency          ? "transparency"
                                                           : "entry 0";
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "it has %d colours besides %s, but %s allows %d",
                      size, besides, job->form.name, room);
}

/* Of the colours that could be the backdrop, the one that most pixels of the patterns have. */
static int palettes_choose_backdrop(const sprqi_conversion *job, const sprqi_cset *shareable) {
    size_t pixels[SPRQI_CSET_COLOURS] = {0};
    for (size_t i = 0; i < job->patterns.count * job->patterns.item_size; i++)
        pixels[job->patterns.items[i]]++;
    int best = SPRQI_NO_COLOUR;
    for (int colour = 0; colour < job->colour_count; colour++)
        if (sprqi_cset_has(shareable, colour) && (best < 0 || pixels[colour] >= pixels[best]))
            best = colour;
    return best;
}

static sprq_status palettes_report_no_fit(sprqi_conversion *job, const sprqi_pack_job *problem,
                                          sprqi_pack_outcome outcome, bool *blamed,
                                          sprq_error *error) {
    sprq_status status = outcome == SPRQI_PACK_GAVE_UP ? SPRQ_ERROR_LIMIT : SPRQ_ERROR_DATA;
    sprqi_error_set(error, status,
                    outcome == SPRQI_PACK_GAVE_UP
                        ? "gave up looking for a fit in %d palette%s of %d colours%s, though more "
                          "effort might find one; these cells were left over"
                        : "it is impossible for %d palette%s of %d colours%s to hold these cells",
                    problem->most_palettes, problem->most_palettes == 1 ? "" : "s",
                    problem->palette_size,
                    problem->shared && problem->most_palettes > 1 ? " with one backdrop" : "");
    sprqi_fault_list(job, blamed, error);
    return status;
}

/* Layers that let others through use entry 0 for a colour only if that saves a palette. */
static sprq_status palettes_try_without_backdrop(sprqi_conversion *job, sprqi_pack_job problem,
                                                 sprqi_packing *packing, sprq_error *error) {
    sprqi_packing *other = packing + 1;
    problem.shared = false;
    problem.any_fit = true;
    problem.palette_size--;
    problem.most_palettes = packing->count;
    *other = *packing;
    if (sprqi_cset_size(packing->palettes[0]) > problem.palette_size)
        SPRQI_TRY(sprqi_pack(&problem, other, NULL, error));
    if (other->outcome <= SPRQI_PACK_FITS) {
        *packing = *other;
        job->backdrop = SPRQI_NO_COLOUR;
    }
    return SPRQ_OK;
}

/* `packing` has room for two. */
static sprq_status palettes_search(sprqi_conversion *job, sprqi_packing *packing, bool *blamed,
                                   sprq_error *error) {
    const sprqi_form *form = &job->form;
    sprqi_pack_job problem = {job->sets,
                              (size_t)job->patterns.count,
                              form->palette_size - job->first_entry,
                              job->art->info.palette_budget,
                              palettes_may_share(job),
                              false,
                              form->desc.effort};
    SPRQI_TRY(sprqi_pack(&problem, packing, blamed, error));
    if (packing->outcome > SPRQI_PACK_FITS)
        return palettes_report_no_fit(job, &problem, packing->outcome, blamed, error);
    job->art->info.palettes_minimal = packing->outcome == SPRQI_PACK_MINIMAL;
    if (problem.shared) {
        job->first_entry = 1;
        job->backdrop = palettes_choose_backdrop(job, &packing->shareable);
        if (form->target.zero == SPRQ_ZERO_CLEAR)
            SPRQI_TRY(palettes_try_without_backdrop(job, problem, packing, error));
    }
    SPRQI_TRY(palettes_allocate(job, packing->count, error));
    for (int p = 0; p < packing->count; p++) {
        uint8_t colours[SPRQI_CSET_COLOURS];
        int count = sprqi_cset_list(packing->palettes[p], colours), entry = job->first_entry;
        for (int i = 0; i < count; i++)
            if (colours[i] != job->backdrop)
                palettes_put(&job->palettes[p], colours[i], entry++);
        if (job->backdrop != SPRQI_NO_COLOUR)
            palettes_put(&job->palettes[p], job->backdrop, 0);
    }
    return SPRQ_OK;
}

static void palettes_take_backdrop(sprqi_conversion *job) {
    unsigned code = sprqi_code_of(job->form.target.colour_format, job->form.desc.backdrop);
    job->first_entry = SPRQI_MAX(job->first_entry, 1);
    for (int colour = 0; colour < job->colour_count; colour++)
        if (job->colours[colour].code == code)
            job->backdrop = colour;
    for (int pattern = 0; pattern < job->patterns.count && job->backdrop >= 0; pattern++)
        sprqi_cset_remove(&job->sets[pattern], job->backdrop);
}

static sprq_status palettes_pack(sprqi_conversion *job, sprq_error *error) {
    if (job->form.desc.backdrop.a != 0)
        palettes_take_backdrop(job);
    if (job->form.target.zero != SPRQ_ZERO_OWN && !palettes_may_share(job))
        job->first_entry = SPRQI_MAX(job->first_entry, 1);
    SPRQI_TRY(palettes_check_areas(job, palettes_check_size, error));
    sprqi_packing *packing = SPRQI_NEW(sprqi_packing, 2);
    bool *blamed = SPRQI_NEW(bool, job->patterns.count);
    sprq_status status =
        packing && blamed ? palettes_search(job, packing, blamed, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(packing);
    sprqi_free(blamed);
    if (status == SPRQ_OK && job->form.desc.system == SPRQ_SYSTEM_GB)
        sprqi_convert_order_by_shade(job);
    return status;
}

sprq_status sprqi_convert_make_palettes(sprqi_conversion *job, sprq_error *error) {
    job->backdrop = SPRQI_NO_COLOUR;
    job->first_entry = SPRQI_MAX(job->form.desc.reserved, (int)job->has_transparency);
    if (job->form.desc.keep_indices)
        return palettes_keep_indices(job, error);
    return job->given_palette.size > 0 ? palettes_take_fixed(job, error)
                                       : palettes_pack(job, error);
}
