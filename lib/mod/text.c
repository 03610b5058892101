/* The handle of text overrides, and its encodings by name. */
#include "mod/text.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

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

void sprqi_text_free_patches(text_patches *patches) {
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
    sprqi_text_free_patches(&mods->staged);
    sprqi_text_free_patches(&mods->applied);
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

sprq_status sprqi_text_find_encoding(const sprq_text_mods *mods, const char *name,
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
    sprqi_encoding encoding = {
        .terminator = {1, {(uint8_t)terminator}}, .encoder = encoder, .user = user};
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

sprq_status sprq_text_mods_encode(const sprq_text_mods *mods, const char *encoding,
                                  const char *text, sprq_blob *bytes, sprq_error *error) {
    const sprqi_encoding *found;
    SPRQI_REQUIRE(bytes, error);
    memset(bytes, 0, sizeof *bytes);
    SPRQI_REQUIRE(mods, error);
    SPRQI_REQUIRE(encoding, error);
    SPRQI_REQUIRE(text, error);
    SPRQI_TRY(sprqi_text_find_encoding(mods, encoding, &found, error));
    return sprqi_encoding_encode(found, text, false, bytes, error);
}
