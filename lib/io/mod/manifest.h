/* manifest.json: which file replaces which transfer. */
#ifndef SPRQI_MANIFEST_H
#define SPRQI_MANIFEST_H

#include "io/mod/folder.h"

#define SPRQI_MANIFEST "manifest.json"

typedef struct sprqi_manifest_entry {
    uint32_t address, length, crc, lead, trail;
    const char *file;
} sprqi_manifest_entry;

/* An address, length and CRC as the key of a JSON object, which serves as a hash table. */
typedef struct sprqi_identity {
    char text[32];
} sprqi_identity;

sprqi_identity sprqi_identity_of(uint32_t address, uint32_t length, uint32_t crc);

/* Gives the whole manifest, to release with json_decref, and the list of entries inside it. */
sprq_status sprqi_manifest_read(sprqi_folder *folder, json_t **root, json_t **entries,
                                sprq_error *error);

/* The entry's file name points into `object`. */
sprq_status sprqi_manifest_entry_read(const json_t *object, sprqi_manifest_entry *entry,
                                      sprq_error *error);
json_t *sprqi_manifest_entry_write(const sprqi_manifest_entry *entry);

#endif
