#include "asset/convert/map_block.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"

sprq_status sprqi_map_block_open(const sprqi_form *form, int columns, int rows,
                                 sprqi_map_block *block, sprq_error *error) {
    bool whole = !form->has_metatiles && !form->has_screens;
    block->columns = whole ? columns : form->block_columns;
    block->rows = whole ? rows : form->block_rows;
    size_t count = (size_t)block->columns * block->rows;
    block->map_size = sprq_map_size(form->target.map_format, count);
    block->attributes_size =
        sprq_map_attributes_size(form->target.map_format, count, block->columns);
    block->size = (block->map_size + block->attributes_size + 7) / 8 * 8;
    block->entries = SPRQI_NEW(sprq_map_entry, count);
    block->bytes = SPRQI_NEW(uint8_t, 2 * block->size); /* the second half is for transposing */
    return block->entries && block->bytes ? SPRQ_OK : SPRQI_NO_MEMORY(error);
}

void sprqi_map_block_close(sprqi_map_block *block) {
    sprqi_free(block->entries);
    sprqi_free(block->bytes);
}

static void map_block_transpose(uint8_t *to, const uint8_t *from, size_t size, size_t columns,
                                size_t rows) {
    size_t item_size = size / (columns * rows);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            for (size_t i = 0; i < item_size; i++)
                to[(x * rows + y) * item_size + i] = from[(y * columns + x) * item_size + i];
}

/* Turns the bytes from row order to column order or back. A byte of NES attributes stays whole. */
static void map_block_reorder(const sprqi_form *form, sprqi_map_block *block, bool to_columns) {
    size_t lines = (size_t)(to_columns ? block->rows : block->columns);
    size_t length = (size_t)(to_columns ? block->columns : block->rows);
    size_t cells = form->target.map_format == SPRQ_MAP_NES ? 4 : 1;
    uint8_t *copy = (uint8_t *)memcpy(block->bytes + block->size, block->bytes, block->size);
    map_block_transpose(block->bytes, copy, block->map_size, length, lines);
    map_block_transpose(block->bytes + block->map_size, copy + block->map_size,
                        block->attributes_size, (length + cells - 1) / cells,
                        (lines + cells - 1) / cells);
}

sprq_status sprqi_map_block_pack(const sprqi_form *form, sprqi_map_block *block,
                                 sprq_error *error) {
    SPRQI_TRY(
        sprq_map_pack(form->target.map_format, block->entries, (size_t)block->columns * block->rows,
                      block->columns, sprqi_buffer(block->bytes, block->map_size),
                      sprqi_buffer(block->bytes + block->map_size, block->attributes_size), error));
    if (form->desc.column_order)
        map_block_reorder(form, block, true);
    return SPRQ_OK;
}

sprq_status sprqi_map_block_unpack(const sprqi_form *form, sprqi_map_block *block,
                                   sprq_error *error) {
    if (form->desc.column_order)
        map_block_reorder(form, block, false);
    return sprq_map_unpack(form->target.map_format, sprqi_bytes(block->bytes, block->map_size),
                           sprqi_bytes(block->bytes + block->map_size, block->attributes_size),
                           block->columns, block->entries, (size_t)block->columns * block->rows,
                           error);
}
