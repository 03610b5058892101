/* Reading the two kinds of override. Each reports a faulty entry to the folder and leaves it out,
 * and fails only if the file as a whole is of no use. */
#ifndef SPRQI_PACK_H
#define SPRQI_PACK_H

#include "io/mod/folder.h"
#include "sprq/mod_text.h"
#include "sprq/mod_tiles.h"

typedef struct sprqi_pack {
    sprq_tile_override *overrides;
    size_t count;
} sprqi_pack;

/* Release the pack with sprqi_pack_free, even after a failure. */
sprq_status sprqi_pack_read(sprqi_folder *folder, sprqi_pack *pack, sprq_error *error);
void sprqi_pack_free(sprqi_pack *pack);

/* Stages the entries of a parsed file of text overrides, which messages call `path`. Without a PRG,
 * they are only encoded. */
sprq_status sprqi_script_stage(sprqi_folder *folder, const char *path, const json_t *entries,
                               sprq_text_mods *text, bool has_prg, sprq_error *error);

#endif
