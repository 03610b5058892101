/* An object's sheet, from and to the files of a disassembly. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/names.h"
#include "io/file/record.h"
#include "sprq/io/sonic.h"

enum { ART, MAPPINGS, DPLC, FILE_COUNT };

typedef struct object_files {
    const char *paths[FILE_COUNT];
    sprq_blob read[FILE_COUNT];
    sprq_bytes content[FILE_COUNT];
    sprq_sonic_sheet_desc desc;
} object_files;

static void take_compression_from_name(sprq_sonic_sheet_desc *desc, const char *path) {
    static const struct {
        const char *ending;
        sprq_lz_format format;
    } endings[] = {{".nem", SPRQ_LZ_NEMESIS},
                   {".kos", SPRQ_LZ_KOSINSKI},
                   {".kosm", SPRQ_LZ_KOSINSKI_M},
                   {".eni", SPRQ_LZ_ENIGMA}};
    for (size_t i = 0; i < SPRQI_COUNT(endings); i++)
        if (!desc->has_compression && !desc->compression &&
            sprqi_ends_with(path, endings[i].ending))
            desc->compression = endings[i].format;
}

static sprq_status read_files(object_files *files, const sprq_sonic_sheet_desc *desc,
                              sprq_error *error) {
    const char *art_path = files->paths[ART], *mappings_path = files->paths[MAPPINGS];
    SPRQI_REQUIRE(art_path, error);
    SPRQI_REQUIRE(mappings_path, error);
    SPRQI_TRY(sprqi_read_desc(&files->desc, sizeof files->desc, desc, error));
    files->desc.struct_size = sizeof files->desc;
    take_compression_from_name(&files->desc, art_path);
    for (int i = 0; i < FILE_COUNT && files->paths[i]; i++) {
        SPRQI_TRY(sprqi_file_read_as(SPRQI_FILE_MEMBER, files->paths[i], SPRQ_MAPPINGS_MAX_TEXT,
                                     &files->read[i], error));
        files->content[i] = sprqi_bytes(files->read[i].data, files->read[i].size);
    }
    if (files->paths[DPLC] && files->content[DPLC].size == 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is empty", files->paths[DPLC]);
    return SPRQ_OK;
}

static void free_blobs(sprq_blob blobs[FILE_COUNT]) {
    for (int i = 0; i < FILE_COUNT; i++)
        sprq_blob_free(&blobs[i]);
}

sprq_status sprq_sonic_sheet_load(const char *art_path, const char *mappings_path,
                                  const char *dplc_path, const sprq_sonic_sheet_desc *desc,
                                  sprq_image *sheet, sprq_sonic_sheet_info *info,
                                  sprq_error *error) {
    SPRQI_REQUIRE(sheet, error);
    *sheet = (sprq_image){0};
    object_files files = {.paths = {art_path, mappings_path, dplc_path}};
    sprq_status status = read_files(&files, desc, error);
    if (status == SPRQ_OK)
        status = sprq_sonic_sheet_draw(&files.desc, files.content[ART], files.content[MAPPINGS],
                                       files.content[DPLC], sheet, info, error);
    free_blobs(files.read);
    return status;
}

static sprq_status write_changed(const object_files *files, const sprq_blob made[FILE_COUNT],
                                 sprq_error *error) {
    sprq_file changed[FILE_COUNT];
    size_t count = 0;
    for (int i = 0; i < FILE_COUNT && files->paths[i]; i++) {
        bool same = made[i].size == files->read[i].size &&
                    memcmp(made[i].data, files->read[i].data, made[i].size) == 0;
        if (same || (i == DPLC && strcmp(files->paths[DPLC], files->paths[MAPPINGS]) == 0))
            continue;
        sprq_file_release(files->paths[i]);
        changed[count++] = (sprq_file){.path = files->paths[i],
                                       .content = sprqi_bytes(made[i].data, made[i].size)};
    }
    return count > 0 ? sprq_files_write(changed, count, error) : SPRQ_OK;
}

sprq_status sprq_sonic_sheet_save(const sprq_image *sheet, const char *art_path,
                                  const char *mappings_path, const char *dplc_path,
                                  const sprq_sonic_sheet_desc *desc, sprq_sonic_sheet_info *info,
                                  sprq_error *error) {
    object_files files = {.paths = {art_path, mappings_path, dplc_path}};
    sprq_blob made[FILE_COUNT] = {0};
    sprq_status status = read_files(&files, desc, error);
    if (status == SPRQ_OK)
        status = sprq_sonic_sheet_patch(&files.desc, sheet, files.content[ART],
                                        files.content[MAPPINGS], files.content[DPLC], &made[ART],
                                        &made[MAPPINGS], &made[DPLC], info, error);
    if (status == SPRQ_OK)
        status = write_changed(&files, made, error);
    free_blobs(files.read);
    free_blobs(made);
    return status;
}
