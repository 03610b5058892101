/* What the parts of the reader share. The first failure sticks, and later reads give harmless
 * values, so a run of fields needs one check. Whoever began a part names it with TILED_ERROR_AT. */
#ifndef SPRQI_TILED_READER_H
#define SPRQI_TILED_READER_H

#include "base/error.h"
#include "base/names.h"
#include "io/tiled/model.h"

/* The furthest that anything may be from the origin, in pixels or cells. */
enum { TILED_MAX_DISTANCE = 1 << 24 };

typedef struct tiled_reader {
    sprq_tiled *map;
    const char *path;      /* of the file in hand, which others are found from */
    sprq_blob content;     /* of the map's own file, until it is parsed */
    json_t *documents;     /* by identity */
    json_t *image_numbers; /* by identity and colour key */
    int64_t cells, pixels; /* taken so far */
    bool is_infinite, is_in_tileset;
    sprq_status status;
    sprq_error *error;
} tiled_reader;

#define TILED_FAILED(reader) ((reader)->status != SPRQ_OK)
#define TILED_FAIL(reader, failure, ...)                                                           \
    (void)(TILED_FAILED(reader) ||                                                                 \
           ((reader)->status = SPRQI_FAIL((reader)->error, failure, __VA_ARGS__)))
#define TILED_NO_MEMORY(reader) TILED_FAIL(reader, SPRQ_ERROR_MEMORY, "out of memory")
/* Makes a call unless something has failed, and says whether all is still well. */
#define TILED_TRY(reader, call) (!TILED_FAILED(reader) && ((reader)->status = (call)) == SPRQ_OK)
#define TILED_ERROR_AT(reader, ...) sprqi_error_at((reader)->error, (reader)->status, __VA_ARGS__)

/* Walks the list at `key`, which may be absent, until something fails. */
#define TILED_EACH(reader, owner, key, item)                                                       \
    for (size_t item##_index = 0; ((item) = sprqi_tiled_item(reader, owner, key, item##_index));   \
         item##_index++)
json_t *sprqi_tiled_item(tiled_reader *reader, const json_t *owner, const char *key, size_t index);

/* Adds a copy of `item` to the map's list of that name, and says whether all is still well. */
#define TILED_ADD(reader, list, limit, item)                                                       \
    (sprqi_tiled_make_room(reader, &(reader)->map->list.items, &(reader)->map->list.capacity,      \
                           (reader)->map->list.count, sizeof(item), limit, #list) &&               \
     ((reader)->map->list.items[(reader)->map->list.count++] = (item), true))
bool sprqi_tiled_make_room(tiled_reader *reader, void *items, size_t *capacity, size_t count,
                           size_t item_size, size_t limit, const char *kind);

/* fields.c: numbers may be strings, as XML leaves them. An absent field gives `otherwise`, which
 * is an error if it lies outside the range. */
double sprqi_tiled_number(tiled_reader *reader, const json_t *value, const char *name, double least,
                          double most, double otherwise);
double sprqi_tiled_real(tiled_reader *reader, const json_t *owner, const char *key,
                        double otherwise);
int64_t sprqi_tiled_whole(tiled_reader *reader, const json_t *value, const char *name,
                          int64_t least, int64_t most, int64_t otherwise);
int sprqi_tiled_int(tiled_reader *reader, const json_t *owner, const char *key, int least, int most,
                    int otherwise);
bool sprqi_tiled_flag(tiled_reader *reader, const json_t *owner, const char *key, bool otherwise);
double sprqi_tiled_opacity(tiled_reader *reader, const json_t *owner);
sprq_rgba sprqi_tiled_colour(tiled_reader *reader, const json_t *owner, const char *key,
                             sprq_rgba otherwise);
/* An absent or empty choice is the first; an unknown one is refused as unsupported. */
int sprqi_tiled_choice(tiled_reader *reader, const json_t *owner, const char *key,
                       sprqi_names choices);
/* Both last as long as the map. The second takes the reference to `string`. */
const char *sprqi_tiled_text(tiled_reader *reader, const json_t *owner, const char *key);
const char *sprqi_tiled_keep(tiled_reader *reader, json_t *string);
/* The class of a tile or an object. */
const char *sprqi_tiled_class(tiled_reader *reader, const json_t *owner);

/* files.c: `name` is found from the file in hand. */
const char *sprqi_tiled_locate(tiled_reader *reader, const char *name);
/* The root of a file whose type is `type`, or NULL. It belongs to the reader. */
json_t *sprqi_tiled_open(tiled_reader *reader, const char *path, const char *type);
/* The index of the image that a tileset, tile or layer has, or -1. */
int sprqi_tiled_read_image(tiled_reader *reader, const json_t *owner);

/* old_json.c: rewrites one object of a file from before Tiled 1.2 in today's form. */
void sprqi_tiled_update_json(tiled_reader *reader, json_t *node);

/* images.c: counts an image's pixels, and says whether all is still well. */
bool sprqi_tiled_allow_pixels(tiled_reader *reader, uint64_t count);
/* Both return the index of a new image, or -1. The first takes over `pixels`, and makes
 * its pixels of colour `key` clear. */
int sprqi_tiled_add_image(tiled_reader *reader, sprq_image pixels, sprq_rgba key);
int sprqi_tiled_stretch_tile(tiled_reader *reader, const tiled_tile *tile, tiled_scale scale,
                             int width, int height);

/* cells.c */
void sprqi_tiled_read_cells(tiled_reader *reader, const json_t *source, tiled_layer *layer);
bool sprqi_tiled_decode_base64(tiled_reader *reader, const json_t *text, sprq_blob *bytes);

/* tilesets.c */
void sprqi_tiled_read_tilesets(tiled_reader *reader, const json_t *root);
/* Turns a gid of a template into one of the map, adding the template's tileset if need be. */
uint32_t sprqi_tiled_adopt_gid(tiled_reader *reader, const json_t *tileset, uint32_t gid);

/* objects.c */
sprq_tiled_range sprqi_tiled_read_objects(tiled_reader *reader, const json_t *layer);

/* properties.c: those of `owner`, then those of `base`, if any, that it does not replace. */
sprq_tiled_range sprqi_tiled_read_properties(tiled_reader *reader, const json_t *owner,
                                             const json_t *base);

/* layers.c */
void sprqi_tiled_read_layers(tiled_reader *reader, const json_t *root);

#endif
