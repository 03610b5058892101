/* SGDK's MapDefinition: metatiles of 2x2 cells, blocks of 8x8 metatiles, and rows of blocks. Each
 * different one is stored once. */
#include "base/bytes.h"
#include "io/toolchain/toolchains.h"

enum { BLOCK_SIDE = 8, BLOCK_CELLS = 2 * BLOCK_SIDE };

/* The items of blocks and rows are big-endian words until it is known whether bytes will do. */
typedef struct map_levels {
    sprqi_writer *writer;
    const sprqi_part *map;
    sprqi_numbering metatiles, blocks, rows;
} map_levels;

/* Cells past the edges are tile 0. */
static size_t number_metatile(map_levels *levels, int left, int top) {
    const sprqi_part *map = levels->map;
    uint8_t cells[8] = {0};
    for (size_t i = 0; i < 4; i++) {
        size_t x = (size_t)left + i % 2, y = (size_t)top + i / 2;
        if (x < (size_t)map->columns && y < (size_t)map->rows)
            memcpy(cells + 2 * i,
                   (const uint8_t *)map->content.data + 2 * (y * (size_t)map->columns + x), 2);
    }
    return sprqi_number_item(levels->writer, &levels->metatiles, sprqi_bytes(cells, sizeof cells));
}

static size_t number_block(map_levels *levels, int left, int top) {
    uint8_t block[BLOCK_SIDE * BLOCK_SIDE][2];
    for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
        sprqi_store_be16(block[i], (unsigned)number_metatile(levels, left + i % BLOCK_SIDE * 2,
                                                             top + i / BLOCK_SIDE * 2));
    return sprqi_number_item(levels->writer, &levels->blocks, sprqi_bytes(block, sizeof block));
}

static void write_level(const map_levels *levels, const char *name, sprqi_builder *words,
                        bool as_bytes) {
    size_t size = as_bytes ? words->size / 2 : words->size;
    for (size_t i = 0; as_bytes && i < size; i++)
        words->data[i] = words->data[2 * i + 1];
    sprqi_write_array(levels->writer, (sprqi_part){.role = SPRQI_ROLE_MAP,
                                                   .owner = levels->map->owner,
                                                   .name = name,
                                                   .content = sprqi_bytes(words->data, size),
                                                   .unit = as_bytes ? 1 : 2});
}

static void write_levels(map_levels *levels, int across, int down, sprq_bytes offsets) {
    sprqi_writer *writer = levels->writer;
    const char *owner = levels->map->owner;
    write_level(levels, "metatiles", &levels->metatiles.kept, false);
    write_level(levels, "blocks", &levels->blocks.kept, levels->metatiles.count <= 256);
    write_level(levels, "block_indexes", &levels->rows.kept, levels->blocks.count <= 256);
    sprqi_write_array(
        writer, (sprqi_part){.owner = owner, .name = "block_rows", .content = offsets, .unit = 2});

    int each_compression = 0x111 * sprqi_sgdk_compression(writer, SPRQI_ROLE_MAP);
    sprqi_write_definition(writer, "MapDefinition", owner, "map", 0);
    sprqi_builder_printf(&writer->texts[SPRQI_SOURCE],
                         "\n    %d, %d, %zu, 0x%03X, %zu, %zu,"
                         "\n    (u16 *)%s, (void *)%s, (void *)%s, (u16 *)%s\n};\n",
                         across, down, levels->rows.count, each_compression,
                         levels->metatiles.count, levels->blocks.count,
                         sprqi_writer_symbol(writer, owner, "metatiles").text,
                         sprqi_writer_symbol(writer, owner, "blocks").text,
                         sprqi_writer_symbol(writer, owner, "block_indexes").text,
                         sprqi_writer_symbol(writer, owner, "block_rows").text);
}

void sprqi_sgdk_write_map_definition(sprqi_writer *writer, const sprqi_part *map) {
    enum { MOST_BLOCKS = SPRQ_IMAGE_MAX_SIDE / (8 * BLOCK_CELLS) + 1 };
    map_levels levels = {.writer = writer, .map = map};
    int across = (map->columns + BLOCK_CELLS - 1) / BLOCK_CELLS;
    int down = (map->rows + BLOCK_CELLS - 1) / BLOCK_CELLS;
    uint8_t row[MOST_BLOCKS][2], offsets[MOST_BLOCKS][2];
    for (int y = 0; y < down; y++) {
        for (int x = 0; x < across; x++)
            sprqi_store_be16(row[x],
                             (unsigned)number_block(&levels, x * BLOCK_CELLS, y * BLOCK_CELLS));
        size_t number =
            sprqi_number_item(writer, &levels.rows, sprqi_bytes(row, 2 * (size_t)across));
        sprqi_store_be16(offsets[y], (unsigned)(number * (size_t)across));
    }
    if (levels.metatiles.count > UINT16_MAX || levels.rows.count * (size_t)across > UINT16_MAX)
        SPRQI_WRITER_FAIL(
            writer, SPRQ_ERROR_DATA,
            "the map has %zu different metatiles and %zu blocks in its different rows, "
            "but a MapDefinition holds 65535 of each",
            levels.metatiles.count, levels.rows.count * (size_t)across);
    if (writer->status == SPRQ_OK)
        write_levels(&levels, across, down, sprqi_bytes(offsets, 2 * (size_t)down));
    sprqi_numbering_release(&levels.metatiles);
    sprqi_numbering_release(&levels.blocks);
    sprqi_numbering_release(&levels.rows);
}
