/** Mods from files: tile packs and dumps, text overrides, hot reload and save states.
 *
 * One handle gives an emulator or a recompiled game all of these. The host creates it, registers
 * its encodings and save hooks, calls sprq_mods_load, and then reports PPU writes to
 * sprq_mods_tiles and calls sprq_mods_poll. Tile packs for NESRecomp load as they are.
 *
 * A pack cannot name a file outside its folder, by `..` or by a symbolic link. Each of its files
 * may have up to 16 MiB, JSON apart, and each picture up to 65536 tiles.
 */
#ifndef SPRQ_IO_MOD_H
#define SPRQ_IO_MOD_H

#include "sprq/mod_saves.h"
#include "sprq/mod_text.h"
#include "sprq/mod_tiles.h"

SPRQ_BEGIN_DECLS

/** Changed files are looked for, and dumps written, once in this many frames. */
#define SPRQ_MODS_POLL_FRAMES 15

/** A game's mods, and the files that they come from. */
typedef struct sprq_mods sprq_mods;

/** What to load. Paths are copied; `chr` and `prg` must outlive the handle. */
typedef struct sprq_mods_desc {
    size_t struct_size;
    sprq_buffer chr;          /**< The 8 KiB of pattern memory that the host draws from. */
    sprq_buffer prg;          /**< Without an iNES header. Only text overrides need it. */
    const char *tiles;        /**< --tiles DIR: the pack to load. */
    const char *tile_dump;    /**< --tile-dump sets it to "tiles": the folder to dump into. */
    const char *tile_compile; /**< --tile-compile DIR: for the host to give to sprq_mods_compile. */
    const char *text_overrides; /**< --text-overrides FILE. */
    /** argv[0]. If it is set and neither `tiles` nor `tile_dump` is, the pack is the folder "tiles"
     * beside the executable, provided that it has a manifest. */
    const char *program;
    sprq_mod_reporter report; /**< Hears of each fault, reload and dump. Optional. */
    void *user;
} sprq_mods_desc;

/** Puts the machine back as it was saved, or fails and leaves it alone. */
typedef sprq_status (*sprq_machine_restorer)(sprq_bytes machine, void *user, sprq_error *error);

/** Moves the four flags and the program's name from a command line into `desc`.
 *
 * The other arguments stay in `argv`, in order, for the host to parse.
 */
SPRQ_API sprq_status sprq_mods_take_flags(sprq_mods_desc *desc, int *argc, char **argv,
                                          sprq_error *error) SPRQ_C_ONLY;

/** Starts tracking. Nothing is loaded yet. */
SPRQ_API sprq_status sprq_mods_create(const sprq_mods_desc *desc, sprq_mods **mods,
                                      sprq_error *error) SPRQ_KEEPS;

/** Writes the dumps that are waiting, and releases the handle. */
SPRQ_API void sprq_mods_destroy(sprq_mods *mods);

/** Returns the tile tracker, which belongs to `mods`. */
SPRQ_API sprq_tile_mods *sprq_mods_tiles(const sprq_mods *mods);

/** Returns the text patcher, which belongs to `mods`. */
SPRQ_API sprq_text_mods *sprq_mods_text(const sprq_mods *mods);

/** Returns the registry of save hooks, which belongs to `mods`. */
SPRQ_API sprq_save_hooks *sprq_mods_hooks(const sprq_mods *mods);

/** Loads the pack and the text overrides now, and starts to watch their files.
 *
 * At first, a faulty entry is reported and left out; with no reporter, the call fails to say so. A
 * file that cannot be parsed fails too. From then on, so does a set with more faults than the one
 * in use, which stays.
 */
SPRQ_API sprq_status sprq_mods_load(sprq_mods *mods, sprq_error *error) SPRQ_SLOW;

/** Now and then, writes dumps and reloads what has changed. Faults go to the reporter.
 *
 * Call it once a frame, and while paused too.
 */
SPRQ_API void sprq_mods_poll(sprq_mods *mods);

/** Adds the new transfers of 64 bytes or more to the dump folder now, all or none.
 *
 * Of the files that are there, only the manifest changes, and it only gains entries.
 */
SPRQ_API sprq_status sprq_mods_write_dumps(sprq_mods *mods, sprq_error *error) SPRQ_SLOW;

/** Writes the host's state, the tile transfers and the mods' records, whole or not at all. */
SPRQ_API sprq_status sprq_mods_save_state(sprq_mods *mods, const char *path, sprq_bytes machine,
                                          sprq_error *error) SPRQ_SLOW;

/** Checks a save, and then restores the machine, pattern memory and the mods, in that order.
 *
 * A file that sprq_mods_save_state did not write is taken for one of the host's older saves: all of
 * it goes to `restore`, and no hook is called.
 */
SPRQ_API sprq_status sprq_mods_load_state(sprq_mods *mods, const char *path,
                                          sprq_machine_restorer restore, void *user,
                                          sprq_error *error) SPRQ_SLOW;

/** Refreshes NAME.chr.bin for each NAME.png directly in a folder, and counts them.
 *
 * A picture that cannot be used is reported, and makes the call fail once the others are done.
 */
SPRQ_API sprq_status sprq_mods_compile(const char *folder, sprq_mod_reporter report SPRQ_OPTIONAL,
                                       void *user, size_t *count, sprq_error *error) SPRQ_SLOW;

/** Reports each fault in a folder's manifest.json and text_overrides.json, and fails if it has any.
 *
 * What loads but is unlikely to be meant is reported with SPRQ_OK. Text is compared with `rom`, an
 * iNES file, unless that is empty. Nothing is written.
 */
SPRQ_API sprq_status sprq_mods_check(const char *folder, sprq_bytes rom SPRQ_OPTIONAL,
                                     sprq_mod_reporter report SPRQ_OPTIONAL, void *user,
                                     sprq_error *error) SPRQ_SLOW;

/** Runs sprq_functions_share on a JSON file of functions, with a game's settings as JSON text.
 *
 * Writes PREFIX_functions.c and PREFIX_function_groups.json in `folder`, both or neither. With
 * sharing off, an old report is deleted instead.
 */
SPRQ_API sprq_status sprq_functions_share_files(const char *functions_path, sprq_bytes settings,
                                                const char *folder, const char *prefix,
                                                sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
