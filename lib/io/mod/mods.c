/* The handle that joins tracking, dumping and hot reload. */
#include "base/error.h"
#include "base/memory.h"
#include "io/mod/dump.h"
#include "io/mod/manifest.h"
#include "io/mod/pack.h"
#include "sprq/io/mod.h"

#include <string.h>
#include <unistd.h>

/* The pack, or the text overrides. */
typedef struct override_set {
    sprqi_path path; /* empty if there is none */
    sprq_status (*load)(sprq_mods *mods, sprqi_folder *folder, sprq_error *error);
    sprqi_watch watch;
    bool in_use;
    size_t faults;
} override_set;

struct sprq_mods {
    sprq_tile_mods *tiles;
    sprq_text_mods *text;
    sprq_save_hooks *hooks;
    sprq_mod_reporter report;
    void *user;
    int frames_since_poll;
    override_set pack, script;
    json_t *pictures;
    sprqi_path script_folder, dump_folder;
    sprqi_dump dump;
    sprq_error dump_fault;
};

static sprqi_folder folder_at(const sprq_mods *mods, const char *path) {
    return (sprqi_folder){.path = path, .report = mods->report, .user = mods->user};
}

static void report_fault(const sprq_mods *mods, const sprq_error *fault) {
    if (mods->report)
        mods->report(fault->status, fault->message, mods->user);
}

/* Faults that a pack has had all along do not stop it from reloading; a new one does. */
static sprq_status accept_faults(override_set *set, const sprqi_folder *folder, sprq_error *error) {
    if (set->in_use && folder->faults > set->faults)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has a new fault", set->path.text);
    set->faults = folder->faults;
    return SPRQ_OK;
}

static sprq_status load_pack(sprq_mods *mods, sprqi_folder *folder, sprq_error *error) {
    if (!mods->pack.in_use && !sprqi_folder_has(folder, SPRQI_MANIFEST)) {
        if (!mods->dump_folder.text[0] && access(folder->path, F_OK) != 0)
            return sprqi_path_fail("read", folder->path, error);
        sprqi_folder_report(folder, SPRQ_OK, "%s has no " SPRQI_MANIFEST " yet", folder->path);
        return SPRQ_OK;
    }
    sprqi_pack pack;
    folder->pictures = mods->pictures;
    sprq_status status = sprqi_pack_read(folder, &pack, error);
    if (status == SPRQ_OK)
        status = accept_faults(&mods->pack, folder, error);
    if (status == SPRQ_OK)
        status = sprq_tile_mods_set(mods->tiles, pack.overrides, pack.count, error);
    sprqi_pack_free(&pack);
    SPRQI_TRY(status);
    mods->pack.in_use = true;
    sprqi_folder_report(folder, SPRQ_OK, "loaded %zu tile override%s from %s", pack.count,
                        pack.count == 1 ? "" : "s", folder->path);
    return SPRQ_OK;
}

static sprq_status load_script(sprq_mods *mods, sprqi_folder *folder, sprq_error *error) {
    const char *path = mods->script.path.text;
    json_t *entries;
    folder->path = mods->script_folder.text;
    SPRQI_TRY(sprqi_folder_read_json_at(folder, path, &entries, error));
    sprq_status status = sprqi_script_stage(folder, path, entries, mods->text, true, error);
    json_decref(entries);
    if (status == SPRQ_OK)
        status = accept_faults(&mods->script, folder, error);
    if (status != SPRQ_OK) {
        sprq_text_mods_discard(mods->text);
        return status;
    }
    size_t count = sprq_text_mods_commit(mods->text);
    mods->script.in_use = true;
    sprqi_folder_report(folder, SPRQ_OK, "replaced %zu string%s from %s", count,
                        count == 1 ? "" : "s", path);
    return SPRQ_OK;
}

static sprq_status load_set(sprq_mods *mods, override_set *set, sprq_error *error) {
    if (!set->path.text[0])
        return SPRQ_OK;
    sprqi_folder folder = folder_at(mods, set->path.text);
    folder.watch = &set->watch;
    sprqi_watch_clear(&set->watch);
    sprq_status status = set->load(mods, &folder, error);
    return set->in_use ? sprqi_error_at(error, status, "keeping the last good set") : status;
}

static void find_pack_beside(const char *program, sprqi_path *pack) {
    sprqi_path executable, manifest;
    if (!(realpath("/proc/self/exe", executable.text) || realpath(program, executable.text)) ||
        sprqi_path_beside(executable.text, "tiles/" SPRQI_MANIFEST, &manifest, NULL) != SPRQ_OK ||
        access(manifest.text, F_OK) != 0)
        return;
    sprqi_path_beside(executable.text, "tiles", pack, NULL);
}

static sprq_status copy_path(const char *name, const char *path, sprqi_path *copy,
                             sprq_error *error) {
    if (path && !*path)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "the path for %s is empty", name);
    return path ? sprqi_path_format(copy, error, "%s", path) : SPRQ_OK;
}

static sprq_status set_up(sprq_mods *mods, const sprq_mods_desc *desc, sprq_error *error) {
    sprq_tile_mods_desc tiles = {.struct_size = sizeof tiles,
                                 .chr = desc->chr,
                                 .observer = desc->tile_dump ? sprqi_dump_observe : NULL,
                                 .user = &mods->dump};
    sprq_text_mods_desc text = {sizeof text, desc->prg};
    sprq_save_hooks_desc hooks = {
        .struct_size = sizeof hooks, .report = desc->report, .user = desc->user};
    mods->report = desc->report;
    mods->user = desc->user;
    mods->pictures = json_object();
    mods->pack.load = load_pack;
    mods->script.load = load_script;
    SPRQI_TRY(copy_path("tiles", desc->tiles, &mods->pack.path, error));
    SPRQI_TRY(copy_path("tile_dump", desc->tile_dump, &mods->dump_folder, error));
    SPRQI_TRY(copy_path("text_overrides", desc->text_overrides, &mods->script.path, error));
    SPRQI_TRY(sprqi_path_beside(mods->script.path.text, ".", &mods->script_folder, error));
    if (desc->program && !desc->tiles && !desc->tile_dump)
        find_pack_beside(desc->program, &mods->pack.path);
    SPRQI_TRY(sprq_tile_mods_create(&tiles, &mods->tiles, error));
    SPRQI_TRY(sprq_text_mods_create(&text, &mods->text, error));
    return sprq_save_hooks_create(&hooks, &mods->hooks, error);
}

sprq_status sprq_mods_create(const sprq_mods_desc *desc, sprq_mods **mods, sprq_error *error) {
    sprq_mods_desc wanted;
    SPRQI_REQUIRE(mods, error);
    *mods = NULL;
    SPRQI_TRY(sprqi_read_desc(&wanted, sizeof wanted, desc, error));
    sprq_mods *made = SPRQI_NEW(sprq_mods, 1);
    sprq_status status = made ? set_up(made, &wanted, error) : SPRQI_NO_MEMORY(error);
    if (status == SPRQ_OK)
        *mods = made;
    else
        sprq_mods_destroy(made);
    return status;
}

/* A fault that lasts is tried again at each poll, but reported once. */
static void write_dumps_or_report(sprq_mods *mods) {
    sprq_error before = mods->dump_fault;
    if (sprq_mods_write_dumps(mods, NULL) != SPRQ_OK &&
        strcmp(before.message, mods->dump_fault.message) != 0)
        report_fault(mods, &mods->dump_fault);
}

void sprq_mods_destroy(sprq_mods *mods) {
    if (!mods)
        return;
    write_dumps_or_report(mods);
    json_decref(mods->pictures);
    sprqi_dump_free(&mods->dump);
    sprqi_watch_free(&mods->pack.watch);
    sprqi_watch_free(&mods->script.watch);
    sprq_tile_mods_destroy(mods->tiles);
    sprq_text_mods_destroy(mods->text);
    sprq_save_hooks_destroy(mods->hooks);
    sprqi_free(mods);
}

sprq_tile_mods *sprq_mods_tiles(const sprq_mods *mods) {
    return mods ? mods->tiles : NULL;
}

sprq_text_mods *sprq_mods_text(const sprq_mods *mods) {
    return mods ? mods->text : NULL;
}

sprq_save_hooks *sprq_mods_hooks(const sprq_mods *mods) {
    return mods ? mods->hooks : NULL;
}

/* An entry that is left out must not go unheard of. */
static sprq_status load_set_openly(sprq_mods *mods, override_set *set, sprq_error *error) {
    SPRQI_TRY(load_set(mods, set, error));
    if (set->faults > 0 && !mods->report)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s has %zu faulty entr%s", set->path.text,
                          set->faults, set->faults == 1 ? "y" : "ies");
    return SPRQ_OK;
}

sprq_status sprq_mods_load(sprq_mods *mods, sprq_error *error) {
    sprq_error second;
    SPRQI_REQUIRE(mods, error);
    sprq_status status = load_set_openly(mods, &mods->pack, error);
    if (status == SPRQ_OK)
        return load_set_openly(mods, &mods->script, error);
    if (load_set_openly(mods, &mods->script, &second) != SPRQ_OK)
        report_fault(mods, &second);
    return status;
}

static void reload_if_changed(sprq_mods *mods, override_set *set) {
    sprq_error fault;
    if (sprqi_watch_changed(&set->watch) && load_set(mods, set, &fault) != SPRQ_OK)
        report_fault(mods, &fault);
}

void sprq_mods_poll(sprq_mods *mods) {
    if (!mods || ++mods->frames_since_poll < SPRQ_MODS_POLL_FRAMES)
        return;
    mods->frames_since_poll = 0;
    write_dumps_or_report(mods);
    reload_if_changed(mods, &mods->pack);
    reload_if_changed(mods, &mods->script);
}

sprq_status sprq_mods_write_dumps(sprq_mods *mods, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    sprqi_folder folder = folder_at(mods, mods->dump_folder.text);
    mods->dump_fault.message[0] = 0;
    sprq_status status = sprqi_dump_write(&mods->dump, &folder, &mods->dump_fault);
    if (status != SPRQ_OK && error)
        *error = mods->dump_fault;
    return status;
}
