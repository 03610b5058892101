/* Reading a level's settings, and joining the files that they name. */
#ifndef SPRQI_SONIC_READER_H
#define SPRQI_SONIC_READER_H

#include "base/names.h"
#include "io/sonic/level_data.h"

enum { UNCOMPRESSED = SPRQ_LZ_FORMAT_COUNT };

typedef struct level_reader {
    sonic_project project;
    sonic_level *level;
    sonic_engine engine;
    sprqi_builder layout;
    sprq_error *error;
} level_reader;

typedef struct named_value {
    const char *name;
    int value;
} named_value;

/* Puts one file of a setting into a part. */
typedef sprq_status member_user(sprqi_builder *part, const sonic_member *member, sprq_error *error);

/* Finds a setting, and fails if there is none. */
sprq_status sprqi_sonic_require(const level_reader *reader, const char *name,
                                const sonic_setting **setting);

/* Finds the setting `part` + `suffix`, such as "tilecmp". Without it, `value` is left alone. */
sprq_status sprqi_sonic_read_choice(const level_reader *reader, const char *part,
                                    const char *suffix, sprqi_names choices, int *value);

/* Sets the engine that the project as a whole is for. */
sprq_status sprqi_sonic_read_version(level_reader *reader);

/* The setting `part` + "fmt", or else the project's engine. */
sprq_status sprqi_sonic_read_engine(const level_reader *reader, const char *part,
                                    sonic_engine *engine);

/* The setting `part` + "cmp". Without it, `codec` is left alone. */
sprq_status sprqi_sonic_read_codec(const level_reader *reader, const char *part, int *codec);

/* Writes over a part from `offset` on, and lengthens it with zeros if need be. */
sprq_status sprqi_sonic_overlay(sprqi_builder *part, size_t offset, const uint8_t *bytes,
                                size_t size, sprq_error *error);

/* Puts each file that `list` names into a part. It is the setting's value, or the end of that. */
sprq_status sprqi_sonic_read_members(level_reader *reader, const sonic_setting *setting,
                                     const char *list, int codec, member_user *use,
                                     sprqi_builder *part);

/* Joins the files of the setting `name`. The setting `stem` + "cmp" overrides the codec. */
sprq_status sprqi_sonic_read_part(level_reader *reader, const char *name, const char *stem,
                                  int codec, sprqi_builder *part);

#endif
