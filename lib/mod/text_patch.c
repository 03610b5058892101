/* Checking new strings against the PRG, and patching it. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "mod/text.h"

enum { TEXT_BANK_SIZE = 0x4000, TEXT_BANK_START = 0x8000 };

/* A string in the PRG. */
typedef struct text_place {
    size_t offset;
    size_t length; /* up to its terminator */
    size_t room;   /* up to the end of its bank */
} text_place;

/* Encodes `source` as pairs of a byte and a mask. People write a game's several kinds of space and
 * line break alike, so those fit any code. Gives nothing if the encoding cannot express it. */
static void text_encode_source(const sprqi_encoding *encoding, const char *source,
                               sprqi_builder *pairs) {
    while (*source && strcmp(source, "...") != 0) { /* a quotation may trail off */
        const char *unit = source;
        sprqi_code code;
        if (sprqi_encoding_take(encoding, &source, &code, NULL) != SPRQ_OK) {
            pairs->size = 0;
            return;
        }
        bool is_gap = source == unit + 1 && (*unit == ' ' || *unit == '\n');
        for (size_t i = 0; i < code.size; i++) {
            const uint8_t pair[] = {code.bytes[i], (uint8_t)(is_gap ? 0 : 0xFF)};
            sprqi_builder_append(pairs, pair, sizeof pair);
        }
    }
}

/* The first offset from `start` and before `end` at which the PRG fits the pairs, or `end`. */
static size_t text_find_source(const sprq_text_mods *mods, const sprqi_builder *pairs, size_t start,
                               size_t end) {
    size_t count = pairs->size / 2;
    for (size_t at = start; at < end; at++) {
        const uint8_t *bytes = mods->pristine + at;
        if (count > 0 && pairs->data[1]) /* a script may have thousands of notes to look for */
            bytes = (const uint8_t *)memchr(bytes, pairs->data[0], end - at);
        if (!bytes || (at = (size_t)(bytes - mods->pristine)) + count > mods->prg_size)
            break;
        size_t i = 0;
        while (i < count && ((bytes[i] ^ pairs->data[2 * i]) & pairs->data[2 * i + 1]) == 0)
            i++;
        if (i == count)
            return at;
    }
    return end;
}

static sprq_status text_match_source(const sprq_text_mods *mods, const sprq_text_override *entry,
                                     const sprqi_builder *pairs, text_place place,
                                     sprq_error *error) {
    size_t end = place.offset + SPRQI_MAX(place.length, (size_t)1);
    if (text_find_source(mods, pairs, place.offset, end) < end)
        return SPRQ_OK;
    size_t elsewhere = text_find_source(mods, pairs, 0, mods->prg_size);
    if (elsewhere == mods->prg_size)
        return SPRQI_FAIL(error, SPRQ_ERROR_UNSUPPORTED,
                          "the source \"%.60s\" is nowhere in the game", entry->source);
    return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                      "the source \"%.60s\" is not in bank %d at %04X, but in bank %zu at %04zX; "
                      "correct the place, or remove \"source\"",
                      entry->source, entry->bank, (unsigned)entry->address,
                      elsewhere / TEXT_BANK_SIZE, TEXT_BANK_START + elsewhere % TEXT_BANK_SIZE);
}

static sprq_status text_check_source(const sprq_text_mods *mods, const sprq_text_override *entry,
                                     const sprqi_encoding *encoding, text_place place,
                                     sprq_error *error) {
    sprqi_builder pairs = {0};
    if (entry->source)
        text_encode_source(encoding, entry->source, &pairs);
    sprq_status status = pairs.failed ? SPRQI_NO_MEMORY(error)
                                      : text_match_source(mods, entry, &pairs, place, error);
    sprqi_free(pairs.data);
    return status;
}

static sprq_status text_check_fit(const sprq_text_override *entry, const sprqi_encoding *encoding,
                                  text_place place, size_t size, sprq_error *error) {
    size_t length = size - encoding->terminator.size;
    if (size > place.room)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the text would run %zu bytes past its bank",
                          size - place.room);
    if (length > place.length && !entry->allow_longer)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the text takes %zu bytes and the original only %zu; shorten it, or set "
                          "\"allow_longer\" to overwrite what follows",
                          length, place.length);
    return SPRQ_OK;
}

static size_t text_measure(const uint8_t *text, size_t room, const sprqi_code *terminator) {
    for (size_t length = 0; length + terminator->size <= room; length++)
        if (memcmp(text + length, terminator->bytes, terminator->size) == 0)
            return length;
    return room;
}

static sprq_status text_locate(const sprq_text_mods *mods, const sprq_text_override *entry,
                               const sprqi_encoding *encoding, text_place *place,
                               sprq_error *error) {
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
    place->offset = (size_t)start;
    place->room = (size_t)(SPRQI_MIN(bank_start + TEXT_BANK_SIZE, mods->prg_size) - start);
    place->length = text_measure(mods->pristine + start, place->room, &encoding->terminator);
    return SPRQ_OK;
}

sprq_status sprq_text_mods_stage(sprq_text_mods *mods, const sprq_text_override *entry,
                                 sprq_error *error) {
    const sprqi_encoding *encoding;
    text_place place;
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(entry, error);
    SPRQI_REQUIRE(entry->encoding, error);
    SPRQI_REQUIRE(entry->replacement, error);
    SPRQI_TRY(sprqi_text_find_encoding(mods, entry->encoding, &encoding, error));
    if (!*entry->replacement)
        return SPRQ_OK;
    text_patches *staged = &mods->staged;
    if (!sprqi_reserve(&staged->items, &staged->capacity, staged->count + 1, sizeof(text_patch)))
        return SPRQI_NO_MEMORY(error);
    text_patch *patch = &staged->items[staged->count];
    SPRQI_TRY(text_locate(mods, entry, encoding, &place, error));
    SPRQI_TRY(text_check_source(mods, entry, encoding, place, error));
    patch->offset = place.offset;
    SPRQI_TRY(sprqi_encoding_encode(encoding, entry->replacement, true, &patch->bytes, error));
    sprq_status status = text_check_fit(entry, encoding, place, patch->bytes.size, error);
    if (status == SPRQ_OK)
        staged->count++;
    else
        sprq_blob_free(&patch->bytes);
    return status;
}

void sprq_text_mods_discard(sprq_text_mods *mods) {
    if (mods)
        sprqi_text_free_patches(&mods->staged);
}

size_t sprq_text_mods_commit(sprq_text_mods *mods) {
    if (!mods)
        return 0;
    for (size_t i = 0; i < mods->applied.count; i++) {
        const text_patch *patch = &mods->applied.items[i];
        memcpy(mods->prg + patch->offset, mods->pristine + patch->offset, patch->bytes.size);
    }
    sprqi_text_free_patches(&mods->applied);
    mods->applied = mods->staged;
    memset(&mods->staged, 0, sizeof mods->staged);
    for (size_t i = 0; i < mods->applied.count; i++) {
        const text_patch *patch = &mods->applied.items[i];
        memcpy(mods->prg + patch->offset, patch->bytes.data, patch->bytes.size);
    }
    return mods->applied.count;
}
