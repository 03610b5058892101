/* One course as the game's table lays it out in the ROM. */
#ifndef SPRQI_COURSE_GAME_H
#define SPRQI_COURSE_GAME_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "sprq/io/course.h"
#include "sprq/rom.h"

enum {
    GAME_TABLE = 0x122390,
    GAME_ENTRY_SIZE = 48,
    GAME_CODE_END = 0x132B50, /* where the graphics common to all courses begin */
    GAME_TEXTURES = 0x641F70, /* what texture pointers count from */
    GAME_TEXTURE_ROW_SIZE = 16,
    GAME_MOST_TEXTURES = 256,
    GAME_MAX_SEGMENT = 1 << 22 /* all the console's memory */
};

/* The offsets of words in a course's entry. A block's end follows its start. */
enum {
    ENTRY_DATA = 0x00,
    ENTRY_GEOMETRY = 0x08,
    ENTRY_TABLES = 0x10,
    ENTRY_VERTICES = 0x18,
    ENTRY_VERTEX_COUNT = 0x1C,
    ENTRY_BYTECODE = 0x20,
    ENTRY_TEXTURE_LIST = 0x28
};

enum {
    SEGMENT_VERTICES = 4,
    SEGMENT_TEXTURES = 5,
    SEGMENT_DATA = 6,
    SEGMENT_GEOMETRY = 7,
    SEGMENT_TABLES = 9,
    SEGMENT_COMMON = 13,
    SEGMENT_ROM = 15
};

SPRQI_INLINE uint32_t segment_of(uint32_t address) {
    return address >> 24;
}

SPRQI_INLINE uint32_t offset_of(uint32_t address) {
    return address & 0xFFFFFF;
}

SPRQI_INLINE uint32_t address_in(uint32_t segment, size_t offset) {
    return segment << 24 | (uint32_t)offset;
}

typedef struct course_game {
    sprqi_builder rom; /* a big-endian copy */
    sprq_rom_info info;
    int number;
    sprqi_builder segments[16];
    sprq_segments *original; /* the same segments, before any edit */
    size_t texture_count;
} course_game;

sprq_status sprqi_course_number(const char *name, int *number, sprq_error *error);

/* `game` starts as zeros, and must be released whether or not this succeeds. */
sprq_status sprqi_game_load(course_game *game, sprq_bytes rom, int number, sprq_error *error);
void sprqi_game_release(course_game *game);

/* A word of an entry in the table. */
SPRQI_INLINE uint8_t *game_entry(const course_game *game, int number, int field) {
    return game->rom.data + GAME_TABLE + number * GAME_ENTRY_SIZE + field;
}

SPRQI_INLINE uint32_t game_field(const course_game *game, int field) {
    return sprqi_load_be32(game_entry(game, game->number, field));
}

/* A row of the texture list: its pointer, stream size and decoded size. */
SPRQI_INLINE uint8_t *game_texture_row(const course_game *game, size_t row) {
    return game->segments[SEGMENT_TABLES].data + offset_of(game_field(game, ENTRY_TEXTURE_LIST)) +
           row * GAME_TEXTURE_ROW_SIZE;
}

bool sprqi_game_has_stream(const course_game *game, size_t offset);

/* Appends what the MIO0 stream from `start` of the ROM holds. It may not reach past `end`. */
sprq_status sprqi_game_decompress(const course_game *game, size_t start, size_t end,
                                  sprqi_builder *output, sprq_error *error);

/* Unpacks segment 7's bytecode into F3DEX commands. */
sprq_status sprqi_bytecode_unpack(sprq_bytes bytecode, sprqi_builder *commands, sprq_error *error);

#endif
