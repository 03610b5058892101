/* Any picture with any options through the converter and the sheet cutter, and stored art back. */
#include "fuzz/target.h"

/* Most options are best left at zero, so a byte of 0 gives that. */
static int take_number(trial *t) {
    return (int8_t)take_byte(t);
}

static sprq_convert_desc take_desc(trial *t) {
    unsigned console = take_byte(t);
    sprq_convert_desc desc = {sizeof desc, .system = console % SPRQ_SYSTEM_COUNT,
                              .mode = console / SPRQ_SYSTEM_COUNT % SPRQ_MODE_COUNT};
    int *numbers[] = {&desc.depth,          &desc.unit_width,      &desc.unit_height,
                      &desc.metatile_width, &desc.metatile_height, &desc.screen_width,
                      &desc.screen_height,  &desc.tile_base,       &desc.bank_size,
                      &desc.palette_base,   &desc.reserved,        &desc.max_palettes,
                      &desc.max_tiles,      &desc.crop_x,          &desc.crop_y,
                      &desc.crop_width,     &desc.crop_height};
    bool *flags[] = {&desc.column_order, &desc.no_map,    &desc.keep_indices,    &desc.reduce,
                     &desc.no_flip_x,    &desc.no_flip_y, &desc.keep_duplicates, &desc.omit,
                     &desc.pad,          &desc.priority};
    for (size_t i = 0; i < SPRQI_COUNT(numbers); i++)
        *numbers[i] = take_number(t);
    unsigned bits = take_word(t);
    for (size_t i = 0; i < SPRQI_COUNT(flags); i++)
        *flags[i] = bits >> i & 1;
    desc.dither = (bits >> 10 & 3) % SPRQ_DITHER_COUNT;
    desc.transparent.a = bits >> 12 & 1 ? 255 : 0;
    desc.backdrop.a = bits >> 13 & 1 ? 255 : 0;
    desc.omit_colour.a = bits >> 14 & 1 ? 255 : 0;
    return desc;
}

static void convert(trial *t, const sprq_convert_desc *desc, const sprq_image *image,
                    unsigned options, const sprq_output_desc *output) {
    sprq_picture pictures[] = {{"one", .image = *image}, {"two", *image, *image}};
    size_t count = 1 + options % 2;
    sprq_art *art;
    sprq_image drawn;
    sprq_blob json;
    if (!ok(t, sprq_convert_pictures(desc, pictures, count, &art, &t->error))) {
        if (ok(t, sprq_convert_mark_faults(desc, pictures, count, &drawn, &t->error)))
            keep_image(t, &drawn);
        return;
    }
    if (ok(t, sprq_art_to_image(art, 0, &drawn, &t->error)))
        keep_image(t, &drawn);
    if (ok(t, sprq_art_summarise(art, &json, &t->error)))
        keep_blob(t, &json);
    if (options & 2)
        ok(t, sprq_art_save(art, output, &t->error));
    sprq_art_destroy(art);
}

static void reduce(trial *t, const sprq_convert_desc *like, const sprq_image *image) {
    sprq_reduce_desc desc = {.struct_size = sizeof desc,
                             .colour_format = (sprq_colour_format)like->system,
                             .cell_width = like->unit_width,
                             .cell_height = like->unit_height,
                             .palettes = like->max_palettes,
                             .colours = like->depth,
                             .zero = (sprq_entry_zero)like->reserved,
                             .dither = like->dither,
                             .transparent = like->transparent};
    sprq_image reduced;
    if (ok(t, sprq_reduce(&desc, image, &reduced, &t->error)))
        keep_image(t, &reduced);
}

static void draw_sheet(trial *t, const sprq_sheet *sheet) {
    sprq_sheet_info info;
    sprq_blob gif;
    sprq_sheet_get_info(sheet, &info, NULL);
    if ((size_t)info.frames * info.frame_width * info.frame_height <= MOST_PIXELS &&
        ok(t, sprq_sheet_to_gif(sheet, NULL, &gif, &t->error)))
        keep_blob(t, &gif);
}

static void read_sheet(trial *t, const sprq_convert_desc *like, const sprq_native_picture *parts) {
    sprq_sheet_desc desc = {sizeof desc, like->system, .size_mode = like->depth,
                            .frame_width = like->unit_width, .tile_base = like->tile_base};
    sprq_native_sheet native = {.tiles = parts->tiles,
                                .palettes = parts->palettes,
                                .frames = parts->map,
                                .loads = parts->attributes};
    sprq_sheet *sheet;
    if (!ok(t, sprq_sheet_read(&desc, &native, &sheet, &t->error)))
        return;
    draw_sheet(t, sheet);
    sprq_sheet_destroy(sheet);
}

static void cut(trial *t, const sprq_convert_desc *like, const sprq_image *image, unsigned options,
                const sprq_output_desc *output) {
    sprq_sheet_desc desc = {sizeof desc,
                            like->system,
                            .size_mode = like->depth,
                            .frame_width = like->unit_width,
                            .frame_height = like->unit_height,
                            .pivot_x = like->crop_x,
                            .pivot_y = like->crop_y,
                            .fewest_tiles = options & 1,
                            .dplc = options & 2,
                            .tile_base = like->tile_base,
                            .palette_base = like->palette_base,
                            .max_palettes = like->max_palettes,
                            .keep_indices = like->keep_indices,
                            .palette = like->palette,
                            .transparent = like->transparent,
                            .reduce = like->reduce,
                            .dither = like->dither,
                            .toolchain = like->toolchain,
                            .grid = options & 4,
                            .keep_blank = (options & 12) == 12,
                            .sprite_width = like->metatile_width,
                            .sprite_height = like->metatile_height,
                            .max_sprites = like->max_tiles,
                            .within_frame = options & 16,
                            .keep_duplicates = like->keep_duplicates,
                            .no_flips = like->no_flip_x,
                            .no_overlays = options & 32,
                            .two_player = options & 64,
                            .row_animations = like->pad};
    sprq_sheet *sheet;
    sprq_blob written;
    if (!ok(t, sprq_sheet_cut(&desc, image, &sheet, &t->error)))
        return;
    if (ok(t, sprq_sheet_write_frames(sheet, &written, &t->error)))
        keep_blob(t, &written);
    if (ok(t, sprq_sheet_summarise(sheet, &written, &t->error)))
        keep_blob(t, &written);
    const char *sonic = like->priority ? "s2" : NULL;
    ok(t, sprq_sheet_save(sheet, output, sonic, desc.dplc ? sonic : NULL, &t->error));
    sprq_image drawn;
    if (ok(t, sprq_sheet_to_image(sheet, &drawn, &t->error)))
        keep_image(t, &drawn);
    else
        REQUIRE(t->out_of_memory);
    draw_sheet(t, sheet);
    sprq_sheet_destroy(sheet);
}

void fuzz_converter(trial *t) {
    enum { PALETTE, PIXELS, FIXED, TILESET, METATILES, BLOCKS };
    unsigned kind = take_byte(t) % 4, options = take_byte(t), width = take_byte(t);
    trial_path prefix = path_of(t, "art"), rule = path_of(t, "rule");
    sprq_output_desc output = take_output(t, &prefix);
    output.dependencies = output.format == SPRQ_OUTPUT_C ? rule.text : NULL;
    sprq_convert_desc desc = take_desc(t);
    sprq_buffer blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        blocks[i] = take_block(t);
    sprq_image image = {blocks[PIXELS], (int)width, (int)(blocks[PIXELS].size / (width + !width)),
                        SPRQ_PIXEL_INDEX8, .palette = BYTES(blocks[PALETTE])};
    if (options & 128) {
        image.format = SPRQ_PIXEL_RGBA32;
        image.height /= 4;
    }
    if (kind == 2) {
        sprq_native_picture native = {BYTES(blocks[TILESET]),
                                      BYTES(blocks[PALETTE]),
                                      BYTES(blocks[PIXELS]),
                                      BYTES(blocks[FIXED]),
                                      BYTES(blocks[METATILES]),
                                      (int)width,
                                      options & 1};
        if (options & 2)
            read_sheet(t, &desc, &native);
        else if (ok(t, sprq_revert(&desc, &native, &image, &t->error)))
            keep_image(t, &image);
    } else if (kind == 3) {
        reduce(t, &desc, &image);
    } else {
        desc.palette = BYTES(blocks[FIXED]);
        desc.tileset = BYTES(blocks[TILESET]);
        desc.toolchain = toolchain_of(&output);
        (kind == 0 ? convert : cut)(t, &desc, &image, options, &output);
    }
    for (int i = 0; i < BLOCKS; i++)
        free(blocks[i].data);
}
