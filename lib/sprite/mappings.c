#include "base/names.h"
#include "codec/layouts.h"
#include "sprite/pieces.h"

SPRQI_DEFINE_NAMES(sprq_mappings_format, format, sprqi_mappings_layouts, "mappings format")

/* A piece's attribute is a Mega Drive map entry. */
static const sprqi_map_layout *const mappings_attribute = &sprqi_map_layouts[SPRQ_MAP_MD];

static bool mappings_have_two_player(const sprqi_frames_layout *layout) {
    return layout->item_size == 8;
}

static uint32_t mappings_usual_two_player(uint32_t attribute) {
    uint32_t tile = sprqi_field_get(mappings_attribute->tile, attribute);
    return attribute - tile + tile / 2;
}

static sprq_piece mappings_decode(const sprqi_frames_layout *layout, const uint8_t *stored) {
    sprqi_stored_piece loaded = sprqi_piece_load(layout, stored);
    uint32_t attribute = (uint32_t)loaded.attribute;
    sprq_piece piece = {(int16_t)loaded.x,
                        (int16_t)loaded.y,
                        (uint16_t)sprqi_piece_width(loaded),
                        (uint16_t)sprqi_piece_height(loaded),
                        (uint16_t)sprqi_field_get(mappings_attribute->tile, attribute),
                        (uint16_t)(sprqi_field_get(mappings_attribute->flip_y, attribute) << 1 |
                                   sprqi_field_get(mappings_attribute->flip_x, attribute)),
                        (uint8_t)sprqi_field_get(mappings_attribute->palette, attribute),
                        (uint8_t)sprqi_field_get(mappings_attribute->priority, attribute),
                        0};
    if (mappings_have_two_player(layout))
        piece.two_player =
            (uint16_t)(sprqi_load_be16(stored + 4) ^ mappings_usual_two_player(attribute));
    return piece;
}

static sprq_status mappings_read_piece(const sprqi_frames_layout *layout, const uint8_t *stored,
                                       void *piece, sprq_error *error) {
    if (stored[1] > 15)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "a piece's size is $%02X, above $0F; are these %s mappings?", stored[1],
                          layout->name);
    *(sprq_piece *)piece = mappings_decode(layout, stored);
    return SPRQ_OK;
}

sprq_status sprq_mappings_read(sprq_mappings_format format, sprq_bytes data, size_t offset,
                               size_t frames, sprq_mappings *mappings, sprq_error *error) {
    SPRQI_REQUIRE(mappings, error);
    memset(mappings, 0, sizeof *mappings);
    SPRQI_TRY(sprqi_check_range("format", format, 0, SPRQ_MAPPINGS_FORMAT_COUNT - 1, error));
    sprqi_frames_file file = {&sprqi_mappings_layouts[format], data, offset};
    for (int other = 0; other < SPRQ_MAPPINGS_FORMAT_COUNT && frames == 0; other++)
        SPRQI_TRY(sprqi_frames_rule_out(&file, &sprqi_mappings_layouts[other], error));
    sprqi_frames_read_set set;
    SPRQI_TRY(
        sprqi_frames_read(&file, frames, mappings_read_piece, sizeof(sprq_piece), &set, error));
    sprq_mappings read = {set.frames, set.frame_count, (sprq_piece *)set.items, set.item_count};
    *mappings = read;
    return SPRQ_OK;
}

void sprq_mappings_free(sprq_mappings *mappings) {
    if (!mappings)
        return;
    sprqi_free((void *)mappings->frames);
    sprqi_free((void *)mappings->pieces);
    memset(mappings, 0, sizeof *mappings);
}

static sprq_status mappings_check_piece(const sprqi_frames_layout *layout, sprq_piece piece,
                                        sprq_error *error) {
    int x_most = layout->item_size == 5 ? INT8_MAX : INT16_MAX;
    const struct {
        const char *name;
        int value, least, most, step;
    } fields[] = {{"x", piece.x, -x_most - 1, x_most, 1}, {"y", piece.y, INT8_MIN, INT8_MAX, 1},
                  {"width", piece.width, 8, 32, 8},       {"height", piece.height, 8, 32, 8},
                  {"tile", piece.tile, 0, 2047, 1},       {"flags", piece.flags, 0, 3, 1},
                  {"palette", piece.palette, 0, 3, 1},    {"priority", piece.priority, 0, 1, 1}};
    for (size_t i = 0; i < SPRQI_COUNT(fields); i++)
        if (fields[i].value < fields[i].least || fields[i].value > fields[i].most ||
            fields[i].value % fields[i].step)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is %d, but %s mappings hold %d to %d%s",
                              fields[i].name, fields[i].value, layout->name, fields[i].least,
                              fields[i].most, fields[i].step > 1 ? " in whole cells" : "");
    return SPRQ_OK;
}

static sprq_status mappings_store_piece(const sprqi_frames_layout *layout, const void *pieces,
                                        size_t index, sprqi_builder *data, sprq_error *error) {
    sprq_piece piece = ((const sprq_piece *)pieces)[index];
    SPRQI_TRY(mappings_check_piece(layout, piece, error));
    uint32_t attribute = sprqi_field_put(mappings_attribute->tile, piece.tile) |
                         sprqi_field_put(mappings_attribute->flip_x, piece.flags) |
                         sprqi_field_put(mappings_attribute->flip_y, piece.flags >> 1) |
                         sprqi_field_put(mappings_attribute->palette, piece.palette) |
                         sprqi_field_put(mappings_attribute->priority, piece.priority);
    uint8_t stored[8] = {(uint8_t)piece.y,
                         (uint8_t)((piece.width / 8 - 1) << 2 | (piece.height / 8 - 1))};
    sprqi_store_be16(stored + 4, mappings_usual_two_player(attribute) ^ piece.two_player);
    sprqi_store_be16(stored + layout->item_size - 2, (uint16_t)piece.x);
    sprqi_store_be16(stored + 2, attribute); /* last, as it overwrites the top of a one-byte x */
    sprqi_builder_append(data, stored, (size_t)layout->item_size);
    return SPRQ_OK;
}

static void mappings_print_attribute(uint32_t attribute, sprqi_builder *text) {
    sprqi_builder_printf(text, ", $%X, %u, %u, %u, %u",
                         sprqi_field_get(mappings_attribute->tile, attribute),
                         sprqi_field_get(mappings_attribute->flip_x, attribute),
                         sprqi_field_get(mappings_attribute->flip_y, attribute),
                         sprqi_field_get(mappings_attribute->palette, attribute),
                         sprqi_field_get(mappings_attribute->priority, attribute));
}

static void mappings_print_piece(const sprqi_frames_layout *layout, const uint8_t *stored,
                                 sprqi_builder *text) {
    sprq_piece piece = mappings_decode(layout, stored);
    sprqi_builder_printf(text, "\tspritePiece%s\t%d, %d, %d, %d", piece.two_player ? "2P" : "",
                         piece.x, piece.y, piece.width / 8, piece.height / 8);
    mappings_print_attribute(sprqi_load_be16(stored + 2), text);
    if (piece.two_player)
        mappings_print_attribute(sprqi_load_be16(stored + 4), text);
    sprqi_builder_printf(text, "\n");
}

static sprq_status mappings_source(sprq_mappings_format format, const sprq_mappings *mappings,
                                   sprqi_frames_source *source, sprq_error *error) {
    SPRQI_REQUIRE(mappings, error);
    SPRQI_TRY(sprqi_check_range("format", format, 0, SPRQ_MAPPINGS_FORMAT_COUNT - 1, error));
    sprqi_frames_source made = {&sprqi_mappings_layouts[format],
                                mappings->frames,
                                mappings->pieces,
                                mappings->frame_count,
                                mappings->piece_count,
                                "piece",
                                "spriteHeader",
                                "SonicMappingsVer",
                                (int)format + 1,
                                mappings_store_piece,
                                mappings_print_piece};
    *source = made;
    return SPRQ_OK;
}

sprq_status sprq_mappings_write(sprq_mappings_format format, const sprq_mappings *mappings,
                                sprq_blob *data, sprq_error *error) {
    sprqi_frames_source source;
    SPRQI_TRY(mappings_source(format, mappings, &source, error));
    return sprqi_frames_write(&source, data, error);
}

sprq_status sprq_mappings_write_asm(sprq_mappings_format format, const sprq_mappings *mappings,
                                    const char *label, sprq_blob *text, sprq_error *error) {
    sprqi_frames_source source;
    SPRQI_TRY(mappings_source(format, mappings, &source, error));
    return sprqi_frames_write_asm(&source, label, text, error);
}
