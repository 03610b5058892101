/** Mod save states: each mod's own bytes, kept under its id in a section of the host's save.
 *
 * The host is the emulator or recompiled game. Each mod registers a hook: a pair of functions that
 * save and restore its state.
 *
 * The section starts with a little-endian 16-bit count of records. Each record is an id padded with
 * zeros to 64 bytes, a 16-bit length, and that many bytes. To load a save, check the section,
 * restore the machine, and then load the section. sprq/io/mod.h does all three, and also writes the
 * file.
 */
#ifndef SPRQ_MOD_SAVES_H
#define SPRQ_MOD_SAVES_H

#include "sprq/base.h"

SPRQ_BEGIN_DECLS

/** The most bytes in an id, the most in a record, and the most hooks. */
#define SPRQ_SAVE_MAX_ID 63
#define SPRQ_SAVE_MAX_RECORD 512
#define SPRQ_SAVE_MAX_HOOKS 256

/** A registry of the mods that keep state in a save. */
typedef struct sprq_save_hooks sprq_save_hooks;

/** Receives a message for the user. The status is that of a fault that was worked around, or
 * SPRQ_OK if the message is only a remark. */
typedef void (*sprq_mod_reporter)(sprq_status status, const char *message, void *user);

/** Writes a mod's state into `record`. Returns its size, or a negative number if it does not
 * fit. */
typedef int (*sprq_save_getter)(sprq_buffer record, void *user) SPRQ_DEFAULT(-1);

/** Restores a mod's state from `record`. Returns false if it could not. */
typedef bool (*sprq_save_setter)(sprq_bytes record, void *user) SPRQ_DEFAULT(1);

/** How to make a registry. */
typedef struct sprq_save_hooks_desc {
    size_t struct_size;
    sprq_mod_reporter report; /**< Optional. */
    void *user;
} sprq_save_hooks_desc;

/** Makes an empty registry. `desc` may be NULL. */
SPRQ_API sprq_status sprq_save_hooks_create(const sprq_save_hooks_desc *desc,
                                            sprq_save_hooks **hooks, sprq_error *error) SPRQ_KEEPS;

/** Releases the registry. */
SPRQ_API void sprq_save_hooks_destroy(sprq_save_hooks *hooks);

/** Registers a mod's hook under an id of 1 to SPRQ_SAVE_MAX_ID bytes.
 *
 * Registering an id again replaces its functions, and keeps its place in the order. More than
 * SPRQ_SAVE_MAX_HOOKS ids fail with SPRQ_ERROR_LIMIT.
 */
SPRQ_API sprq_status sprq_save_hooks_add(sprq_save_hooks *hooks, const char *id,
                                         sprq_save_getter get, sprq_save_setter set, void *user,
                                         sprq_error *error) SPRQ_KEEPS;

/** Builds a section from the hooks' records, in order. Release it with sprq_blob_free.
 *
 * Records that were loaded earlier but have no hook follow them. A hook whose state does not fit is
 * reported and left out.
 */
SPRQ_API sprq_status sprq_save_hooks_save(const sprq_save_hooks *hooks, sprq_blob *section,
                                          sprq_error *error);

/** Checks that a section is undamaged, without calling any hook. An empty section is valid. */
SPRQ_API sprq_status sprq_save_section_check(sprq_bytes section, sprq_error *error);

/** Gives each record to its hook, in the section's order. A damaged section changes nothing.
 *
 * A record that its hook refuses is reported. A record that has no hook is also reported, and is
 * kept for the next save. An empty section, such as an older save has, leaves every mod as it is.
 */
SPRQ_API sprq_status sprq_save_hooks_load(sprq_save_hooks *hooks, sprq_bytes section,
                                          sprq_error *error);

SPRQ_END_DECLS

#endif
