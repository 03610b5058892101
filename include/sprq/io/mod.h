/** Mods from files: tile packs and dumps, text overrides, hot reload and save states.
 *
 * One handle gives all of these to a host, which is an emulator or a recompiled game. The host
 * creates the handle, registers its encodings and save hooks, and calls sprq_mods_load. While the
 * game runs, it reports PPU writes to sprq_mods_tiles, and calls sprq_mods_poll each frame.
 *
 * A tile pack is a folder of replacement tiles with a manifest.json. Packs for NESRecomp load
 * unchanged. A pack cannot name a file outside its folder, whether by `..` or by a symbolic link.
 * Each of its files, except JSON, may have up to 16 MiB, and each picture up to 65536 tiles.
 */
#ifndef SPRQ_IO_MOD_H
#define SPRQ_IO_MOD_H

#include "sprq/mod_saves.h"
#include "sprq/mod_text.h"
#include "sprq/mod_tiles.h"

SPRQ_BEGIN_DECLS

/** sprq_mods_poll looks for changed files, and writes dumps, once in this many calls. */
#define SPRQ_MODS_POLL_FRAMES 15

/** A game's mods, and the files that they come from. */
typedef struct sprq_mods sprq_mods;

/** What to load. Paths are copied; `chr` and `prg` must outlive the handle. */
typedef struct sprq_mods_desc {
    size_t struct_size;
    sprq_buffer chr;   /**< The 8 KiB of pattern memory that the host draws from. */
    sprq_buffer prg;   /**< The program ROM, without an iNES header. Only text overrides need it. */
    const char *tiles; /**< --tiles DIR: the pack to load. */
    const char *tile_dump;    /**< The folder to dump tiles into. --tile-dump sets it to "tiles". */
    const char *tile_compile; /**< --tile-compile DIR: for the host to give to sprq_mods_compile. */
    const char *text_overrides; /**< --text-overrides FILE. */
    /** The program's path, argv[0]. If it is set, and neither `tiles` nor `tile_dump` is, the
     * folder "tiles" beside the executable is loaded as the pack, provided that it has a
     * manifest. */
    const char *program;
    sprq_mod_reporter report; /**< Receives a message for each fault, reload and dump. Optional. */
    void *user;
} sprq_mods_desc;

/** Restores the host's machine from its saved bytes. If it fails, it must change nothing. */
typedef sprq_status (*sprq_machine_restorer)(sprq_bytes machine, void *user, sprq_error *error);

/** Moves the mod flags from a command line into `desc`, and records the program's name there.
 *
 * The flags are --tiles, --tile-dump, --tile-compile and --text-overrides. The other arguments stay
 * in `argv`, in order, for the host to parse.
 */
SPRQ_API sprq_status sprq_mods_take_flags(sprq_mods_desc *desc, int *argc, char **argv,
                                          sprq_error *error) SPRQ_C_ONLY;

/** Creates the handle and starts to track transfers. Nothing is loaded until sprq_mods_load. */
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
 * On the first load, a faulty entry is reported and left out. If there is no reporter, the call
 * also fails, so that the fault is not missed. A file that cannot be parsed makes the call fail. On
 * later loads, a set with more faults than the one in use is refused, and the old set stays.
 */
SPRQ_API sprq_status sprq_mods_load(sprq_mods *mods, sprq_error *error) SPRQ_SLOW;

/** Writes dumps and reloads changed files, once in every SPRQ_MODS_POLL_FRAMES calls.
 *
 * Call it once a frame, even while the game is paused. Faults go to the reporter.
 */
SPRQ_API void sprq_mods_poll(sprq_mods *mods);

/** Writes the new transfers of 64 bytes or more to the dump folder now. A failure writes none.
 *
 * The only existing file that changes is the manifest, and it only gains entries.
 */
SPRQ_API sprq_status sprq_mods_write_dumps(sprq_mods *mods, sprq_error *error) SPRQ_SLOW;

/** Writes a save file that holds the host's own state (`machine`), the tile transfers and the mods'
 * records. A failure leaves any old file as it was. */
SPRQ_API sprq_status sprq_mods_save_state(sprq_mods *mods, const char *path, sprq_bytes machine,
                                          sprq_error *error) SPRQ_SLOW;

/** Checks a save file, and then restores the machine, pattern memory and the mods, in that order.
 *
 * A file that sprq_mods_save_state did not write is treated as one of the host's older saves. All
 * of it is passed to `restore`, and no hook is called.
 */
SPRQ_API sprq_status sprq_mods_load_state(sprq_mods *mods, const char *path,
                                          sprq_machine_restorer restore, void *user,
                                          sprq_error *error) SPRQ_SLOW;

/** Refreshes the cache NAME.chr.bin for each NAME.png in a folder, but not in its subfolders.
 *
 * `count` receives the number of pictures compiled. A picture that cannot be used is reported, and
 * the call fails with SPRQ_ERROR_DATA after it has done the others.
 */
SPRQ_API sprq_status sprq_mods_compile(const char *folder, sprq_mod_reporter report SPRQ_OPTIONAL,
                                       void *user, size_t *count, sprq_error *error) SPRQ_SLOW;

/** Reports each fault in a folder's manifest.json and text_overrides.json, and fails if it has any.
 *
 * An entry that loads but is probably a mistake is reported with SPRQ_OK. If `rom` is not empty, it
 * is an iNES file that the text overrides are checked against. Nothing is written.
 */
SPRQ_API sprq_status sprq_mods_check(const char *folder, sprq_bytes rom SPRQ_OPTIONAL,
                                     sprq_mod_reporter report SPRQ_OPTIONAL, void *user,
                                     sprq_error *error) SPRQ_SLOW;

/** Runs sprq_functions_share on a JSON file of functions, with a game's settings as JSON text.
 *
 * It writes PREFIX_functions.c and the report PREFIX_function_groups.json in `folder`. A failure
 * writes neither. If sharing is off, no report is written, and an old one is deleted.
 */
SPRQ_API sprq_status sprq_functions_share_files(const char *functions_path, sprq_bytes settings,
                                                const char *folder, const char *prefix,
                                                sprq_error *error) SPRQ_SLOW;

SPRQ_END_DECLS

#endif
