/* Uses the freedom that is left to save tiles: which palette a pattern takes when several hold its
 * colours, and the order of each palette's entries. */
#include "asset/convert/tileset.h"
#include "base/error.h"

enum { MATCH_ENTRIES = 16 };

/* The first palette from `from` on that holds a pattern's colours, or the count of palettes. */
static int match_next_palette(const sprqi_conversion *job, int pattern, int from) {
    while (from < job->palette_count &&
           !sprqi_cset_within(job->sets[pattern], job->palettes[from].holds))
        from++;
    return from;
}

/* Counts the pattern's cells that need a new tile, and adds them if asked; -1 if out of memory. */
static int match_new_tiles(sprqi_conversion *job, int pattern, int palette, bool add) {
    int count = 0, flips;
    for (int cell = 0; cell < job->area_cells; cell++) {
        uint8_t pixels[SPRQI_MAX_CELL_PIXELS];
        if (!sprqi_tileset_paint(job, pattern, cell, palette, pixels) ||
            sprqi_tileset_find(job, pixels, &flips) >= 0)
            continue;
        count++;
        if (add && job->units.count < SPRQ_CONVERT_MAX_TILES &&
            sprqi_catalogue_append(&job->units, pixels) < 0)
            return -1;
    }
    return count;
}

/* Builds a trial tileset. Patterns that have a choice go last, and take what adds least. */
static sprq_status match_choose_palettes(sprqi_conversion *job, sprq_error *error) {
    SPRQI_TRY(sprqi_tileset_restart(job, error));
    for (int with_choice = 0; with_choice <= 1; with_choice++)
        for (int pattern = 0; pattern < job->patterns.count; pattern++) {
            int best = match_next_palette(job, pattern, 0);
            int other = match_next_palette(job, pattern, best + 1);
            if ((other < job->palette_count) != with_choice)
                continue;
            int least = with_choice ? match_new_tiles(job, pattern, best, false) : 0;
            for (; least > 0 && other < job->palette_count;
                 other = match_next_palette(job, pattern, other + 1)) {
                int count = match_new_tiles(job, pattern, other, false);
                if (count < least) {
                    least = count;
                    best = other;
                }
            }
            job->pattern_palettes[pattern] = (uint8_t)best;
            if (match_new_tiles(job, pattern, best, true) < 0)
                return SPRQI_NO_MEMORY(error);
        }
    return SPRQ_OK;
}

/* A shape is a tile with its free entries renamed in order of appearance, so that tiles which
 * differ only in colour have one shape. A naming gives the entry for each name. */
typedef struct match_naming {
    uint8_t entries[MATCH_ENTRIES];
} match_naming;

typedef struct match_shapes {
    sprqi_catalogue shapes;
    match_naming *namings; /* of the first tile of each shape */
    size_t capacity;
} match_shapes;

/* Returns one more than the last name. */
static int match_make_shape(const sprqi_conversion *job, uint8_t *pixels, match_naming *naming) {
    uint8_t names[MATCH_ENTRIES];
    int count = job->first_entry;
    for (int entry = 0; entry < MATCH_ENTRIES; entry++)
        names[entry] = (uint8_t)(entry < count ? entry : MATCH_ENTRIES);
    for (int i = 0, size = job->form.cell_pixels; i < size; i++) {
        if (names[pixels[i]] == MATCH_ENTRIES) {
            naming->entries[count] = pixels[i];
            names[pixels[i]] = (uint8_t)count++;
        }
        pixels[i] = names[pixels[i]];
    }
    return count;
}

static bool match_learn_shape(const sprqi_conversion *job, match_shapes *known, uint8_t *pixels) {
    match_naming naming = {{0}};
    match_make_shape(job, pixels, &naming);
    if (known->shapes.count == SPRQ_CONVERT_MAX_TILES ||
        sprqi_catalogue_find(&known->shapes, pixels) >= 0)
        return true;
    int shape = sprqi_catalogue_append(&known->shapes, pixels);
    if (shape < 0 ||
        !sprqi_reserve(&known->namings, &known->capacity, (size_t)shape + 1, sizeof naming))
        return false;
    known->namings[shape] = naming;
    return true;
}

/* votes[from][to]: how much speaks for moving an entry's colour to another entry. */
typedef uint32_t match_votes[MATCH_ENTRIES][MATCH_ENTRIES];

/* If a known tile has this one's shape, votes for the moves that would make the two equal. Tiles
 * of many colours say more about a palette than plain ones. */
static void match_vote(const sprqi_conversion *job, const match_shapes *known,
                       const uint8_t *pixels, match_votes votes) {
    for (int flips = 0; flips < SPRQI_FLIPS; flips++) {
        uint8_t shape[SPRQI_MAX_CELL_PIXELS];
        match_naming naming;
        if (!sprqi_tileset_flip(&job->form, pixels, flips, shape))
            continue;
        int end = match_make_shape(job, shape, &naming);
        int found = sprqi_catalogue_find(&known->shapes, shape);
        if (found < 0)
            continue;
        for (int name = job->first_entry; name < end; name++)
            votes[naming.entries[name]][known->namings[found].entries[name]] +=
                (uint32_t)(end - job->first_entry);
        return;
    }
}

/* Makes the moves with most votes first. With nothing else to go by, a colour stays. */
static void match_reorder(const sprqi_conversion *job, sprqi_art_palette *palette,
                          match_votes votes) {
    uint8_t moves[MATCH_ENTRIES];
    int first = job->first_entry, size = job->form.palette_size;
    uint32_t moved = 0, taken = 0;
    for (int round = first; round < size; round++) {
        int64_t most = -1;
        int best_from = 0, best_to = 0;
        for (int from = first; from < size; from++)
            for (int to = first; to < size; to++) {
                int64_t score = 2 * (int64_t)votes[from][to] + (from == to);
                if (!(moved >> from & 1) && !(taken >> to & 1) && score > most) {
                    most = score;
                    best_from = from;
                    best_to = to;
                }
            }
        moves[best_from] = (uint8_t)best_to;
        moved |= 1U << best_from;
        taken |= 1U << best_to;
    }
    for (int colour = 0; colour < job->colour_count; colour++)
        if (sprqi_cset_has(&palette->holds, colour) && palette->entry_of[colour] >= first)
            palette->entry_of[colour] = moves[palette->entry_of[colour]];
}

/* Passes each tile of a palette to match_vote or, without votes, to match_learn_shape. */
static bool match_visit_tiles(const sprqi_conversion *job, int palette, match_shapes *known,
                              match_votes votes) {
    for (int pattern = 0; pattern < job->patterns.count; pattern++)
        for (int cell = 0; cell < job->area_cells && job->pattern_palettes[pattern] == palette;
             cell++) {
            uint8_t pixels[SPRQI_MAX_CELL_PIXELS];
            if (!sprqi_tileset_paint(job, pattern, cell, palette, pixels))
                continue;
            if (votes)
                match_vote(job, known, pixels, votes);
            else if (!match_learn_shape(job, known, pixels))
                return false;
        }
    return true;
}

/* Orders each palette to suit the given tiles and those of the palettes before it. */
static sprq_status match_align(sprqi_conversion *job, match_shapes *known, sprq_error *error) {
    SPRQI_TRY(sprqi_tileset_restart(job, error));
    for (int unit = 0; unit < job->units.count; unit++)
        if (!match_learn_shape(job, known, sprqi_catalogue_at(&job->units, unit)))
            return SPRQI_NO_MEMORY(error);
    for (int palette = 0; palette < job->palette_count; palette++) {
        match_votes votes = {{0}};
        if (known->shapes.count > 0)
            match_visit_tiles(job, palette, known, votes);
        match_reorder(job, &job->palettes[palette], votes);
        if (palette + 1 < job->palette_count && !match_visit_tiles(job, palette, known, NULL))
            return SPRQI_NO_MEMORY(error);
    }
    return SPRQ_OK;
}

/* Entries stay in order of brightness unless another order saves tiles. */
static sprq_status match_try_aligning(sprqi_conversion *job, sprqi_art_palette *plain,
                                      sprq_error *error) {
    size_t size = job->palette_count * sizeof *plain;
    int plain_count = job->units.count;
    memcpy(plain, job->palettes, size);
    match_shapes known;
    memset(&known, 0, sizeof known);
    known.shapes.item_size = (size_t)job->form.cell_pixels;
    sprq_status status = match_align(job, &known, error);
    sprqi_catalogue_clear(&known.shapes);
    sprqi_free(known.namings);
    if (status != SPRQ_OK || memcmp(plain, job->palettes, size) == 0)
        return status;
    SPRQI_TRY(match_choose_palettes(job, error));
    if (job->units.count < plain_count)
        return SPRQ_OK;
    memcpy(job->palettes, plain, size);
    return match_choose_palettes(job, error);
}

sprq_status sprqi_convert_match(sprqi_conversion *job, sprq_error *error) {
    const sprq_convert_desc *desc = &job->form.desc;
    job->pattern_palettes = SPRQI_NEW(uint8_t, job->patterns.count);
    if (!job->pattern_palettes)
        return SPRQI_NO_MEMORY(error);
    bool packed = !desc->keep_indices && job->given_palette.size == 0;
    if (desc->keep_duplicates ||
        (desc->tileset.size == 0 && (!packed || job->palette_count == 1))) {
        for (int pattern = 0; pattern < job->patterns.count; pattern++)
            job->pattern_palettes[pattern] = (uint8_t)match_next_palette(job, pattern, 0);
        return SPRQ_OK;
    }
    SPRQI_TRY(match_choose_palettes(job, error));
    if (!packed || job->form.palette_size > MATCH_ENTRIES)
        return SPRQ_OK;
    sprqi_art_palette *plain = SPRQI_NEW(sprqi_art_palette, job->palette_count);
    sprq_status status = plain ? match_try_aligning(job, plain, error) : SPRQI_NO_MEMORY(error);
    sprqi_free(plain);
    return status;
}
