/* Which colours each palette holds, where that is the packer's to decide. */
#include "asset/convert/faults.h"
#include "asset/pack/packer.h"
#include "base/error.h"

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
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "it has %d colours besides %s, but %s allows %d; redraw or reduce it", size,
                      besides, job->form.name, room);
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
                                          sprqi_pack_outcome outcome, bool *left_over,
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
    sprqi_fault_list(job, left_over, error);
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
static sprq_status palettes_search(sprqi_conversion *job, sprqi_packing *packing, bool *left_over,
                                   sprq_error *error) {
    const sprqi_form *form = &job->form;
    sprqi_pack_job problem = {.sets = job->sets,
                              .count = (size_t)job->patterns.count,
                              .palette_size = form->palette_size - job->first_entry,
                              .most_palettes = job->art->info.palette_budget,
                              .shared = palettes_may_share(job),
                              .effort = form->desc.effort,
                              .progress = job->progress};
    SPRQI_TRY(sprqi_pack(&problem, packing, left_over, error));
    if (packing->outcome > SPRQI_PACK_FITS)
        return palettes_report_no_fit(job, &problem, packing->outcome, left_over, error);
    job->art->info.palettes_minimal = packing->outcome == SPRQI_PACK_MINIMAL;
    if (problem.shared) {
        job->first_entry = 1;
        job->backdrop = palettes_choose_backdrop(job, &packing->shareable);
        if (form->target.zero == SPRQ_ZERO_CLEAR)
            SPRQI_TRY(palettes_try_without_backdrop(job, problem, packing, error));
    }
    SPRQI_TRY(sprqi_convert_allocate_palettes(job, packing->count, error));
    for (int p = 0; p < packing->count; p++) {
        uint8_t colours[SPRQI_CSET_COLOURS];
        int count = sprqi_cset_list(packing->palettes[p], colours), entry = job->first_entry;
        for (int i = 0; i < count; i++)
            if (colours[i] != job->backdrop)
                sprqi_art_palette_put(&job->palettes[p], colours[i], entry++);
        if (job->backdrop != SPRQI_NO_COLOUR)
            sprqi_art_palette_put(&job->palettes[p], job->backdrop, 0);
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
    SPRQI_TRY(sprqi_fault_check_sets(job, palettes_check_size, error));
    sprqi_packing *packing = SPRQI_NEW(sprqi_packing, 2);
    bool *left_over = SPRQI_NEW(bool, job->patterns.count);
    sprq_status status = packing && left_over ? palettes_search(job, packing, left_over, error)
                                              : SPRQI_NO_MEMORY(error);
    sprqi_free(packing);
    sprqi_free(left_over);
    if (status == SPRQ_OK && job->form.desc.system == SPRQ_SYSTEM_GB)
        sprqi_convert_order_by_shade(job);
    return status;
}

sprq_status sprqi_convert_make_palettes(sprqi_conversion *job, sprq_error *error) {
    job->backdrop = SPRQI_NO_COLOUR;
    job->first_entry = SPRQI_MAX(job->form.desc.reserved, (int)job->has_transparency);
    bool given = job->form.desc.keep_indices || job->given_palette.size > 0;
    return given ? sprqi_convert_take_palettes(job, error) : palettes_pack(job, error);
}
