/* Patching strings in the PRG, and in the ring of PPU writes. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "mod/encoding.h"

enum { TEXT_BANK_SIZE = 0x4000, TEXT_BANK_START = 0x8000, TEXT_RING_SIZE = 256 };

typedef struct text_named_encoding {
    char *name;
    sprqi_encoding encoding;
} text_named_encoding;

typedef struct text_patch {
    size_t offset;
    sprq_blob bytes;
} text_patch;

typedef struct text_patches {
    text_patch *items;
    size_t count, capacity;
} text_patches;

typedef struct text_pattern {
    size_t size;
    uint8_t wanted[SPRQ_TEXT_MAX_PATTERN], replacement[SPRQ_TEXT_MAX_PATTERN];
} text_pattern;

struct sprq_text_mods {
    uint8_t *prg, *pristine;
    size_t prg_size;
    text_patches staged, applied;
    text_pattern *patterns;
    size_t pattern_count, pattern_capacity, encoding_count;
    text_named_encoding encodings[SPRQ_TEXT_MAX_ENCODINGS];
};

static int text_encode_ascii(uint32_t character, void *user) {
    (void)user;
    return character >= ' ' && character <= '~' ? (int)character : SPRQ_TEXT_CANNOT_ENCODE;
}

sprq_status sprq_text_mods_create(const sprq_text_mods_desc *desc, sprq_text_mods **mods,
                                  sprq_error *error) {
    sprq_text_mods_desc wanted;
    SPRQI_REQUIRE(mods, error);
    *mods = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    SPRQI_TRY(sprqi_check_size("prg", wanted.prg.data, wanted.prg.size, 0, error));
    sprq_text_mods *made = SPRQI_NEW(sprq_text_mods, 1);
    if (!made || !(made->pristine = (uint8_t *)sprqi_copy(wanted.prg.data, wanted.prg.size)) ||
        sprq_text_mods_add_encoding(made, "ASCII", 0, text_encode_ascii, NULL, NULL) != SPRQ_OK) {
        sprq_text_mods_destroy(made);
        return SPRQI_NO_MEMORY(error);
    }
    made->prg = (uint8_t *)wanted.prg.data;
    made->prg_size = wanted.prg.size;
    *mods = made;
    return SPRQ_OK;
}

static void text_free_patches(text_patches *patches) {
    for (size_t i = 0; i < patches->count; i++)
        sprq_blob_free(&patches->items[i].bytes);
    sprqi_free(patches->items);
    memset(patches, 0, sizeof *patches);
}

void sprq_text_mods_destroy(sprq_text_mods *mods) {
    if (!mods)
        return;
    for (size_t i = 0; i < mods->encoding_count; i++) {
        sprqi_free(mods->encodings[i].name);
        sprqi_encoding_free(&mods->encodings[i].encoding);
    }
    text_free_patches(&mods->staged);
    text_free_patches(&mods->applied);
    sprqi_free(mods->patterns);
    sprqi_free(mods->pristine);
    sprqi_free(mods);
}

/* The place of the encoding called `name`, or the first free one. */
static size_t text_encoding_place(const sprq_text_mods *mods, const char *name) {
    size_t place = 0;
    while (place < mods->encoding_count && strcmp(mods->encodings[place].name, name) != 0)
        place++;
    return place;
}

bool sprq_text_mods_has_encoding(const sprq_text_mods *mods, const char *name) {
    return mods && name && text_encoding_place(mods, name) < mods->encoding_count;
}

static sprq_status text_find_encoding(const sprq_text_mods *mods, const char *name,
                                      const sprqi_encoding **encoding, sprq_error *error) {
    if (!sprq_text_mods_has_encoding(mods, name))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the game has no encoding called \"%s\"", name);
    *encoding = &mods->encodings[text_encoding_place(mods, name)].encoding;
    return SPRQ_OK;
}

static sprq_status text_register(sprq_text_mods *mods, const char *name,
                                 const sprqi_encoding *encoding, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(name, error);
    size_t place = text_encoding_place(mods, name);
    if (place == SPRQ_TEXT_MAX_ENCODINGS)
        return SPRQI_FAIL(error, SPRQ_ERROR_LIMIT, "there are %d encodings already",
                          SPRQ_TEXT_MAX_ENCODINGS);
    text_named_encoding *named = &mods->encodings[place];
    if (place == mods->encoding_count) {
        if (!(named->name = sprqi_copy_string(name)))
            return SPRQI_NO_MEMORY(error);
        mods->encoding_count++;
    }
    sprqi_encoding_free(&named->encoding);
    named->encoding = *encoding;
    return SPRQ_OK;
}

sprq_status sprq_text_mods_add_encoding(sprq_text_mods *mods, const char *name, int terminator,
                                        sprq_text_encoder encoder, void *user, sprq_error *error) {
    SPRQI_REQUIRE(encoder, error);
    SPRQI_TRY(sprqi_check_range("terminator", terminator, 0, 255, error));
    sprqi_encoding encoding = {{1, {(uint8_t)terminator}}, encoder, user, NULL, 0, 0, NULL};
    return text_register(mods, name, &encoding, error);
}

sprq_status sprq_text_mods_add_table(sprq_text_mods *mods, const char *name, sprq_bytes table,
                                     sprq_error *error) {
    sprqi_encoding encoding;
    SPRQI_TRY(sprqi_encoding_from_table(table, &encoding, error));
    sprq_status status = text_register(mods, name, &encoding, error);
    if (status != SPRQ_OK)
        sprqi_encoding_free(&encoding);
    return status;
}

static sprq_status text_encode(const sprqi_encoding *encoding, const char *text, bool terminated,
                               sprq_blob *bytes, sprq_error *error) {
    sprqi_builder builder = {NULL, 0, 0, false};
    while (*text) {
        sprqi_code code;
        sprq_status status = sprqi_encoding_take(encoding, &text, &code, error);
        if (status != SPRQ_OK) {
            sprqi_free(builder.data);
            return status;
        }
        sprqi_builder_append(&builder, code.bytes, code.size);
    }
    if (terminated)
        sprqi_builder_append(&builder, encoding->terminator.bytes, encoding->terminator.size);
    return sprqi_builder_finish(&builder, bytes, error);
}

sprq_status sprq_text_mods_encode(const sprq_text_mods *mods, const char *encoding,
                                  const char *text, sprq_blob *bytes, sprq_error *error) {
    const sprqi_encoding *found;
    SPRQI_REQUIRE(bytes, error);
    memset(bytes, 0, sizeof *bytes);
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(encoding, error);
    SPRQI_REQUIRE(text, error);
    SPRQI_TRY(text_find_encoding(mods, encoding, &found, error));
    return text_encode(found, text, false, bytes, error);
}

static bool text_holds_code(sprq_bytes original, size_t at, const sprqi_code *code) {
    return at + code->size <= original.size &&
           memcmp((const uint8_t *)original.data + at, code->bytes, code->size) == 0;
}

/* People write a game's several kinds of space and line break alike, so those fit any code. */
static bool text_source_differs(const sprqi_encoding *encoding, const char *source,
                                sprq_bytes original) {
    bool differs = false;
    sprqi_code code;
    for (size_t at = 0; *source; at += code.size) {
        const char *unit = source;
        if (sprqi_encoding_take(encoding, &source, &code, NULL) != SPRQ_OK)
            return false;
        bool is_gap = source == unit + 1 && (*unit == ' ' || *unit == '\n');
        differs |= !is_gap && !text_holds_code(original, at, &code);
    }
    return differs;
}

/* `original` runs from the string to the end of its bank; `size` includes the terminator. */
static sprq_status text_check_fit(const sprq_text_override *entry, const sprqi_encoding *encoding,
                                  sprq_bytes original, size_t size, sprq_error *error) {
    size_t length = size - encoding->terminator.size, old_length = 0;
    if (entry->source && text_source_differs(encoding, entry->source, original))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "bank %d does not have the source \"%.60s\" at %04X; correct the place, "
                          "or remove \"source\"",
                          entry->bank, entry->source, (unsigned)entry->address);
    if (size > original.size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text would run %zu bytes past its bank",
                          size - original.size);
    if (entry->allow_longer)
        return SPRQ_OK;
    while (old_length < length && !text_holds_code(original, old_length, &encoding->terminator))
        old_length++;
    if (old_length < length)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the text takes %zu bytes and the original only %zu; shorten it, or set "
                          "\"allow_longer\" to overwrite what follows",
                          length, old_length);
    return SPRQ_OK;
}

static sprq_status text_locate(const sprq_text_mods *mods, const sprq_text_override *entry,
                               size_t *offset, sprq_bytes *original, sprq_error *error) {
    if (entry->address < TEXT_BANK_START || entry->address >= TEXT_BANK_START + TEXT_BANK_SIZE)
        return SPRQI_FAIL(
            error, SPRQ_ERROR_DATA,
            "the address is %04X, but must be from 8000 to BFFF, in the fixed bank too",
            (unsigned)entry->address);
    uint64_t bank_start = (uint64_t)(unsigned)entry->bank * TEXT_BANK_SIZE;
    uint64_t start = bank_start + (unsigned)(entry->address - TEXT_BANK_START);
    if (start >= mods->prg_size)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "there is no bank %d: the game has %zu, from 0",
                          entry->bank, mods->prg_size / TEXT_BANK_SIZE);
    *offset = (size_t)start;
    *original =
        sprqi_bytes(mods->pristine + *offset,
                    (size_t)(SPRQI_MIN(bank_start + TEXT_BANK_SIZE, mods->prg_size) - start));
    return SPRQ_OK;
}

sprq_status sprq_text_mods_stage(sprq_text_mods *mods, const sprq_text_override *entry,
                                 sprq_error *error) {
    const sprqi_encoding *encoding;
    sprq_bytes original;
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(entry, error);
    SPRQI_REQUIRE(entry->encoding, error);
    SPRQI_REQUIRE(entry->replacement, error);
    SPRQI_TRY(text_find_encoding(mods, entry->encoding, &encoding, error));
    if (!*entry->replacement)
        return SPRQ_OK;
    text_patches *staged = &mods->staged;
    if (!sprqi_reserve(&staged->items, &staged->capacity, staged->count + 1, sizeof(text_patch)))
        return SPRQI_NO_MEMORY(error);
    text_patch *patch = &staged->items[staged->count];
    SPRQI_TRY(text_locate(mods, entry, &patch->offset, &original, error));
    SPRQI_TRY(text_encode(encoding, entry->replacement, true, &patch->bytes, error));
    sprq_status status = text_check_fit(entry, encoding, original, patch->bytes.size, error);
    if (status == SPRQ_OK)
        staged->count++;
    else
        sprq_blob_free(&patch->bytes);
    return status;
}

void sprq_text_mods_discard(sprq_text_mods *mods) {
    if (mods)
        text_free_patches(&mods->staged);
}

size_t sprq_text_mods_commit(sprq_text_mods *mods) {
    if (!mods)
        return 0;
    for (size_t i = 0; i < mods->applied.count; i++) {
        const text_patch *patch = &mods->applied.items[i];
        memcpy(mods->prg + patch->offset, mods->pristine + patch->offset, patch->bytes.size);
    }
    text_free_patches(&mods->applied);
    mods->applied = mods->staged;
    memset(&mods->staged, 0, sizeof mods->staged);
    for (size_t i = 0; i < mods->applied.count; i++) {
        const text_patch *patch = &mods->applied.items[i];
        memcpy(mods->prg + patch->offset, patch->bytes.data, patch->bytes.size);
    }
    return mods->applied.count;
}

sprq_status sprq_text_mods_add_pattern(sprq_text_mods *mods, sprq_bytes pattern,
                                       sprq_bytes replacement, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("pattern", pattern.data, pattern.size, 1, error));
    SPRQI_TRY(sprqi_check_size("replacement", replacement.data, replacement.size, 1, error));
    SPRQI_TRY(sprqi_check_range("the pattern's size", (long long)pattern.size, 1,
                                SPRQ_TEXT_MAX_PATTERN, error));
    if (!sprqi_reserve(&mods->patterns, &mods->pattern_capacity, mods->pattern_count + 1,
                       sizeof(text_pattern)))
        return SPRQI_NO_MEMORY(error);
    text_pattern *added = &mods->patterns[mods->pattern_count++];
    added->size = pattern.size;
    memcpy(added->wanted, pattern.data, pattern.size);
    memset(added->replacement, 0x20, pattern.size);
    memcpy(added->replacement, replacement.data, SPRQI_MIN(replacement.size, pattern.size));
    return SPRQ_OK;
}

static void text_scan_tiles(const sprq_text_mods *mods, uint8_t *ring, size_t start, size_t count) {
    uint8_t tiles[SPRQ_TEXT_MAX_PATTERN];
    for (size_t i = 0; i < count; i++)
        tiles[i] = ring[(start + i) % TEXT_RING_SIZE];
    for (size_t i = 0; i < mods->pattern_count; i++) {
        const text_pattern *pattern = &mods->patterns[i];
        for (size_t at = 0; at + pattern->size <= count; at++)
            if (memcmp(tiles + at, pattern->wanted, pattern->size) == 0)
                memcpy(tiles + at, pattern->replacement, pattern->size);
    }
    for (size_t i = 0; i < count; i++)
        ring[(start + i) % TEXT_RING_SIZE] = tiles[i];
}

sprq_status sprq_text_mods_scan(const sprq_text_mods *mods, sprq_buffer ring, int read_index,
                                int write_index, sprq_error *error) {
    enum { HEADER = 3, FIRST_COMMAND = 0xFA, MOST_PACKETS = 256 };
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("ring", ring.data, ring.size, TEXT_RING_SIZE, error));
    uint8_t *packets = (uint8_t *)ring.data, at = (uint8_t)read_index;
    for (int seen = 0; at != (uint8_t)write_index && seen < MOST_PACKETS; seen++) {
        size_t count = packets[at] >= FIRST_COMMAND ? 0 : packets[at] & 0x7F;
        text_scan_tiles(mods, packets, (size_t)at + HEADER, count);
        at = (uint8_t)(at + HEADER + count);
    }
    return SPRQ_OK;
}
