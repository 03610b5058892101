#include "base/names.h"
#include "codec/layouts.h"
#include "sprite/assembly/assembly.h"
#include "sprite/pieces.h"

SPRQI_DEFINE_NAMES(sprq_mappings_format, format, sprqi_mappings_layouts, "mappings format")

/* A piece's attribute is a Mega Drive map entry. */
static const sprqi_map_layout *const mappings_attribute = &sprqi_map_layouts[SPRQ_MAP_MD];

static bool mappings_have_two_player(const sprqi_frames_layout *layout) {
    return layout->item_size == 8;
}

/* Sonic 2's two-player mode is interlaced, where tiles are twice as tall and so half as many. */
static uint32_t mappings_usual_two_player(uint32_t attribute) {
    uint32_t tile = sprqi_field_get(mappings_attribute->tile, attribute);
    return attribute - tile + tile / 2;
}

static sprq_piece mappings_decode(const sprqi_frames_layout *layout, const uint8_t *stored) {
    sprqi_stored_piece loaded = sprqi_piece_load(layout, stored);
    uint32_t attribute = (uint32_t)loaded.attribute;
    sprq_piece piece = {
        .x = (int16_t)loaded.x,
        .y = (int16_t)loaded.y,
        .width = (uint16_t)sprqi_piece_width(loaded),
        .height = (uint16_t)sprqi_piece_height(loaded),
        .tile = (uint16_t)sprqi_field_get(mappings_attribute->tile, attribute),
        .flags = (uint16_t)(sprqi_field_get(mappings_attribute->flip_y, attribute) << 1 |
                            sprqi_field_get(mappings_attribute->flip_x, attribute)),
        .palette = (uint8_t)sprqi_field_get(mappings_attribute->palette, attribute),
        .priority = (uint8_t)sprqi_field_get(mappings_attribute->priority, attribute)};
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
    sprqi_frames_read_set set;
    SPRQI_TRY(
        sprqi_document_read(sprqi_mappings_kind(), format, data, offset, frames, &set, error));
    sprq_mappings read = {.frames = set.frames,
                          .frame_count = set.frame_count,
                          .pieces = (sprq_piece *)set.items,
                          .piece_count = set.item_count};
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
    } fields[] = {
        {.name = "x", .value = piece.x, .least = -x_most - 1, .most = x_most, .step = 1},
        {.name = "y", .value = piece.y, .least = INT8_MIN, .most = INT8_MAX, .step = 1},
        {.name = "width", .value = piece.width, .least = 8, .most = 32, .step = 8},
        {.name = "height", .value = piece.height, .least = 8, .most = 32, .step = 8},
        {.name = "tile", .value = piece.tile, .most = 2047, .step = 1},
        {.name = "flags", .value = piece.flags, .most = 3, .step = 1},
        {.name = "palette", .value = piece.palette, .most = 3, .step = 1},
        {.name = "priority", .value = piece.priority, .most = 1, .step = 1},
    };
    for (size_t i = 0; i < SPRQI_COUNT(fields); i++)
        if (fields[i].value < fields[i].least || fields[i].value > fields[i].most ||
            fields[i].value % fields[i].step)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is %d, but %s mappings hold %d to %d%s",
                              fields[i].name, fields[i].value, layout->name, fields[i].least,
                              fields[i].most, fields[i].step > 1 ? " in whole cells" : "");
    return SPRQ_OK;
}

static uint32_t mappings_join_attribute(int tile, int flip_x, int flip_y, int palette,
                                        int priority) {
    return sprqi_field_put(mappings_attribute->tile, (uint32_t)tile) |
           sprqi_field_put(mappings_attribute->flip_x, (uint32_t)flip_x) |
           sprqi_field_put(mappings_attribute->flip_y, (uint32_t)flip_y) |
           sprqi_field_put(mappings_attribute->palette, (uint32_t)palette) |
           sprqi_field_put(mappings_attribute->priority, (uint32_t)priority);
}

static void mappings_encode(const sprqi_frames_layout *layout, sprqi_stored_piece piece,
                            uint32_t two_player, uint8_t *stored) {
    stored[0] = (uint8_t)piece.y;
    stored[1] = (uint8_t)piece.size;
    if (mappings_have_two_player(layout))
        sprqi_store_be16(stored + 4, two_player);
    sprqi_store_be16(stored + layout->item_size - 2, (uint16_t)piece.x);
    /* Last, as it overwrites the top of a one-byte x. */
    sprqi_store_be16(stored + 2, (unsigned)piece.attribute);
}

static sprq_status mappings_store_piece(const sprqi_frames_layout *layout, const void *pieces,
                                        size_t index, sprqi_builder *data, sprq_error *error) {
    sprq_piece piece = ((const sprq_piece *)pieces)[index];
    SPRQI_TRY(mappings_check_piece(layout, piece, error));
    uint32_t attribute = mappings_join_attribute(piece.tile, piece.flags, piece.flags >> 1,
                                                 piece.palette, piece.priority);
    sprqi_stored_piece fields = {.x = piece.x,
                                 .y = piece.y,
                                 .size = (piece.width / 8 - 1) << 2 | (piece.height / 8 - 1),
                                 .attribute = (int)attribute};
    uint8_t stored[8];
    mappings_encode(layout, fields, mappings_usual_two_player(attribute) ^ piece.two_player,
                    stored);
    sprqi_builder_append(data, stored, (size_t)layout->item_size);
    return SPRQ_OK;
}

/* The macros let a field that is too large wrap or spill into its neighbour, and the disassemblies
 * differ in which, so it is refused. */
static sprq_status mappings_expand_piece(const sprqi_frames_layout *layout, const int32_t *operands,
                                         int count, uint8_t *stored, sprq_error *error) {
    enum { X, Y, WIDTH, HEIGHT, ATTRIBUTE, TWO_PLAYER = ATTRIBUTE + 5 };
    int x_half = layout->item_size == 5 ? 128 : 32768;
    const struct {
        const char *name;
        int least, most;
    } fields[] = {
        {.name = "x", .least = -x_half, .most = 2 * x_half - 1},
        {.name = "y", .least = -128, .most = 255},
        {.name = "the width", .least = 1, .most = 4},
        {.name = "the height", .least = 1, .most = 4},
        {.name = "the tile", .most = 2047},
        {.name = "the x flip", .most = 1},
        {.name = "the y flip", .most = 1},
        {.name = "the palette", .most = 3},
        {.name = "the priority", .most = 1},
    };
    for (int i = 0; i < count; i++) {
        int field = i < TWO_PLAYER ? i : i - TWO_PLAYER + ATTRIBUTE;
        SPRQI_TRY(sprqi_check_range(fields[field].name, operands[i], fields[field].least,
                                    fields[field].most, error));
    }
    uint32_t attributes[2];
    for (int i = 0; i < 2; i++) {
        const int32_t *given = operands + (i == 1 && count > TWO_PLAYER ? TWO_PLAYER : ATTRIBUTE);
        attributes[i] = mappings_join_attribute(given[0], given[1], given[2], given[3], given[4]);
    }
    sprqi_stored_piece piece = {.x = operands[X],
                                .y = operands[Y],
                                .size = (operands[WIDTH] - 1) << 2 | (operands[HEIGHT] - 1),
                                .attribute = (int)attributes[0]};
    mappings_encode(layout, piece,
                    count > TWO_PLAYER ? attributes[1] : mappings_usual_two_player(attributes[0]),
                    stored);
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

const sprqi_frames_kind *sprqi_mappings_kind(void) {
    static const sprqi_frames_kind kind = {
        .name = "mappings",
        .item_name = "piece",
        .usual_label = "Map",
        .version_symbol = "SonicMappingsVer",
        .header_macro = "spriteHeader",
        .item_macros = {{.name = "spritePiece", .operands = 9},
                        {.name = "spritePiece2P", .operands = SPRQI_FRAMES_MOST_OPERANDS}},
        .layouts = {&sprqi_mappings_layouts[0], &sprqi_mappings_layouts[1],
                    &sprqi_mappings_layouts[2]},
        .item_size = sizeof(sprq_piece),
        .read = mappings_read_piece,
        .store = mappings_store_piece,
        .print = mappings_print_piece,
        .expand = mappings_expand_piece};
    return &kind;
}

static sprqi_frames_source mappings_source(sprq_mappings_format format,
                                           const sprq_mappings *mappings) {
    sprqi_frames_source source = {.kind = sprqi_mappings_kind(),
                                  .format = (int)format,
                                  .frames = mappings->frames,
                                  .items = mappings->pieces,
                                  .frame_count = mappings->frame_count,
                                  .item_count = mappings->piece_count};
    return source;
}

sprq_status sprq_mappings_write(sprq_mappings_format format, const sprq_mappings *mappings,
                                sprq_blob *data, sprq_error *error) {
    SPRQI_REQUIRE(mappings, error);
    sprqi_frames_source source = mappings_source(format, mappings);
    return sprqi_frames_write(&source, data, error);
}

sprq_status sprq_mappings_write_asm(sprq_mappings_format format, const sprq_mappings *mappings,
                                    const char *label, sprq_blob *text, sprq_error *error) {
    SPRQI_REQUIRE(mappings, error);
    sprqi_frames_source source = mappings_source(format, mappings);
    return sprqi_assembly_write(&source, SPRQ_DIALECT_MACROS, label, text, error);
}

sprq_status sprq_mappings_convert(sprq_mappings_format format, sprq_bytes data,
                                  sprq_mappings_format new_format, const sprq_frames_desc *desc,
                                  sprq_blob *converted, sprq_error *error) {
    return sprqi_document_convert(sprqi_mappings_kind(), format, new_format, desc, data, converted,
                                  error);
}
