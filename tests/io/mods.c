/* Hot reload and save files. tests/cli/test_mod_packs.py has loading and dumping. */
#include "sprq/io/file.h"
#include "sprq/io/mod.h"
#include "sprq/io/png.h"
#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static uint8_t chr[SPRQ_TILE_MODS_CHR_SIZE];
static char prg[0x4000], faults[8192], machine[8], machine_at_hook[8];
static int reloads;

static void note(sprq_status status, const char *message, void *user) {
    (void)user;
    size_t used = strlen(faults);
    if (status != SPRQ_OK)
        snprintf(faults + used, sizeof faults - used, "%s\n", message);
    reloads += status == SPRQ_OK;
}

/* In place, as many editors do. */
static void put(const char *name, const char *text) {
    FILE *file = fopen(scratch_path("%s", name), "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void put_tile(const char *name, uint8_t grey) {
    uint8_t pixels[64];
    memset(pixels, grey, sizeof pixels);
    sprq_image tile = {SPRQ_BUFFER(pixels), 8, 8, .format = SPRQ_PIXEL_INDEX8};
    ASSERT_OK(sprq_png_save(scratch_path("%s", name), &tile, &test_error));
}

/* Starts a game that has uploaded 32 bytes of 7 to address 0. */
static sprq_mods *start(const char *manifest, const char *script) {
    sprq_mods *mods;
    sprq_mods_desc desc = {sizeof desc, SPRQ_BUFFER(chr), SPRQ_BUFFER(prg), .report = note};
    memcpy(prg, "HELLO", 6);
    if (manifest)
        put("manifest.json", manifest), desc.tiles = scratch_path(".");
    if (script)
        put("text.json", script), desc.text_overrides = scratch_path("text.json");
    ASSERT_OK(sprq_mods_create(&desc, &mods, &test_error));
    ASSERT_OK(sprq_mods_load(mods, &test_error));
    for (int address = 0; address < 32; address++)
        sprq_tile_mods_write(sprq_mods_tiles(mods), address, 7, 0);
    sprq_tile_mods_flush(sprq_mods_tiles(mods));
    return mods;
}

static void run_a_second(sprq_mods *mods) {
    faults[0] = 0;
    reloads = 0;
    for (int frame = 0; frame < 60; frame++)
        sprq_mods_poll(mods);
}

#define ONE_PICTURE "{\"overrides\": [{\"file\": \"a.png\"}]}"
#define ASSERT_FAULT(words) ck_assert_msg(strstr(faults, words), "the faults were: %s", faults)

TEST(an_edit_shows_without_another_upload_whatever_its_time) {
    put_tile("a.png", 0x55);
    sprq_mods *mods = start(ONE_PICTURE, NULL);
    ck_assert_mem_eq(chr + 7, "\xFF\0", 2);
    run_a_second(mods);
    ck_assert_int_eq(reloads, 0);
    put_tile("a.png", 0xAA);
    const struct timespec long_ago[] = {{1000, 0}, {1000, 0}};
    ck_assert_int_eq(utimensat(AT_FDCWD, scratch_path("a.png"), long_ago, 0), 0);
    run_a_second(mods);
    ck_assert_mem_eq(chr + 7, "\0\xFF", 2);
    ck_assert_int_eq(reloads, 1);
    put("manifest.json", "{\"overrides\": []}");
    run_a_second(mods);
    ck_assert_mem_eq(chr + 7, "\7\7", 2);
    sprq_mods_destroy(mods);
}

TEST(pictures_that_were_saved_long_ago_reload_too) {
    put_tile("a.png", 0x55);
    put_tile("b.png", 0xAA);
    sleep(3); /* only then are their stamps trusted, and their tiles remembered */
    sprq_mods *mods = start(ONE_PICTURE, NULL);
    ck_assert_int_eq(unlink(scratch_path("a.chr.bin")), 0);
    put("manifest.json", ONE_PICTURE " ");
    run_a_second(mods);
    ck_assert_int_eq(reloads, 1);
    ck_assert_mem_eq(chr + 7, "\xFF\0", 2);
    ck_assert_int_ne(access(scratch_path("a.chr.bin"), F_OK), 0); /* it was not decoded again */
    ck_assert_int_eq(unlink(scratch_path("a.png")), 0);
    ck_assert_int_eq(symlink("b.png", scratch_path("a.png")), 0);
    run_a_second(mods);
    ck_assert_mem_eq(chr + 7, "\0\xFF", 2);
    sprq_mods_destroy(mods);
}

TEST(an_edit_of_one_file_in_many_shows_within_a_second) {
    char manifest[30000] = "{\"overrides\": [", name[16];
    for (int i = 599; i >= 0; i--) {
        snprintf(name, sizeof name, "%d", i);
        put(name, "A");
        size_t used = strlen(manifest);
        snprintf(manifest + used, sizeof manifest - used, "{\"ppu_addr\": %d, \"file\": \"%d\"}%s",
                 i, i, i ? "," : "]}");
    }
    sprq_mods *mods = start(manifest, NULL);
    put("0", "B"); /* of the same size, in the same second */
    run_a_second(mods);
    ck_assert_int_eq(chr[0], 'B');
    sprq_mods_destroy(mods);
}

TEST(a_half_saved_file_keeps_the_last_good_set) {
    put_tile("a.png", 0xFF);
    sprq_mods *mods = start(ONE_PICTURE, NULL);
    put("manifest.json", "{\"overrides\": [\n{\"file\": ");
    run_a_second(mods);
    ASSERT_FAULT("manifest.json: line 2");
    ck_assert_int_eq(chr[0], 0xFF);
    put("manifest.json", ONE_PICTURE);
    ck_assert_int_eq(truncate(scratch_path("a.png"), 40), 0);
    run_a_second(mods);
    ASSERT_FAULT("overrides[0]: a.png: ");
    ck_assert_int_eq(chr[0], 0xFF);
    run_a_second(mods);
    ck_assert_str_eq(faults, "");
    put_tile("a.png", 0);
    run_a_second(mods);
    ck_assert_int_eq(chr[0], 0);
    sprq_mods_destroy(mods);
}

TEST(companions_and_failed_entries_are_watched) {
    put_tile("a.png", 0);
    sprq_mods *mods = start("{\"overrides\": [{\"file\": \"a.png\", \"lead_bytes\": 1},"
                            "{\"file\": \"never.bin\", \"ppu_addr\": 99}]}",
                            NULL);
    ck_assert_int_eq(chr[0], 7);
    for (int lead = 'x'; lead <= 'y'; lead++) {
        char companion[] = "?0123456789abcdef";
        companion[0] = (char)lead;
        put("a.bin", companion);
        run_a_second(mods);
        ck_assert_int_eq(chr[0], lead);
    }
    sprq_mods_destroy(mods);
}

#define SCRIPT(encoding, rest)                                                                     \
    "[{\"bank\": 0, \"addr\": \"8000\", \"encoding\": \"" encoding "\", \"replacement\": " rest "}]"

TEST(text_reloads_and_a_removed_entry_is_undone) {
    sprq_mods *mods = start(NULL, SCRIPT("ASCII", "\"HI\""));
    ck_assert_str_eq(prg, "HI");
    put("text.json", SCRIPT("ASCII", "\"HOWDY\" \"source\""));
    run_a_second(mods);
    ASSERT_FAULT("text.json: line 1, column");
    put("text.json", SCRIPT("ASCII", "\"GOOD DAY\""));
    run_a_second(mods);
    ASSERT_FAULT("[0]: the text takes 8 bytes");
    ck_assert_str_eq(prg, "HI");
    put("text.json", SCRIPT("ASCII", "\"GOOD DAY\", \"allow_longer\": true"));
    run_a_second(mods);
    ck_assert_str_eq(prg, "GOOD DAY");
    put("text.json", "[]");
    run_a_second(mods);
    ck_assert_mem_eq(prg, "HELLO\0\0\0\0", 9);
    sprq_mods_destroy(mods);
}

TEST(a_table_beside_the_text_reloads_and_newlines_are_newlines) {
    put("game.tbl", "31=n\n*32\n");
    sprq_mods *mods = start(NULL, SCRIPT("game.tbl", "\"n\\n\""));
    ck_assert_str_eq(prg, "12");
    put("game.tbl", "33=n\n*34\n");
    run_a_second(mods);
    ck_assert_str_eq(prg, "34");
    put("game.tbl", "35=n\n*3");
    run_a_second(mods);
    ASSERT_FAULT("game.tbl: line 2");
    ck_assert_str_eq(prg, "34");
    sprq_mods_destroy(mods);
}

TEST(an_old_fault_does_not_excuse_a_broken_table) {
    put("game.tbl", "31=n");
    sprq_mods *mods =
        start(NULL, SCRIPT("game.tbl", "\"n\"}, {\"bank\": 0, \"addr\": \"8001\", \"encoding\": "
                                       "\"game.tbl\", \"replacement\": \"?\""));
    ASSERT_FAULT("[1]: the encoding has no code");
    put("game.tbl", "3");
    run_a_second(mods);
    ck_assert_str_eq(prg, "1");
    sprq_mods_destroy(mods);
}

TEST(with_no_reporter_a_faulty_entry_fails_the_load) {
    sprq_mods *mods;
    put("text.json", SCRIPT("ASCII", "\"J\"}, {\"bank\": 0"));
    sprq_mods_desc desc = {sizeof desc, SPRQ_BUFFER(chr), SPRQ_BUFFER(prg),
                           .text_overrides = scratch_path("text.json")};
    memcpy(prg, "HELLO", 6);
    ASSERT_OK(sprq_mods_create(&desc, &mods, &test_error));
    ASSERT_FAILS(sprq_mods_load(mods, &test_error), SPRQ_ERROR_DATA, "1 faulty entry");
    ck_assert_str_eq(prg, "J");
    sprq_mods_destroy(mods);
}

TEST(long_texts_and_large_files_load) {
    static char script[100000];
    snprintf(script, sizeof script, SCRIPT("ASCII", "\"%0300d\", \"allow_longer\": true%70000s"), 1,
             "");
    sprq_mods *mods = start(NULL, script);
    ck_assert_int_eq(strlen(prg), 300);
    sprq_mods_destroy(mods);
}

static sprq_status restore_machine(sprq_bytes saved, void *user, sprq_error *error) {
    (void)user, (void)error;
    if (saved.size > sizeof machine)
        return SPRQ_ERROR_DATA;
    memcpy(machine, saved.data, saved.size);
    return SPRQ_OK;
}

static int get_nothing(sprq_buffer record, void *user) {
    (void)record, (void)user;
    return 0;
}

static bool look_at_machine(sprq_bytes record, void *user) {
    (void)record, (void)user;
    memcpy(machine_at_hook, machine, sizeof machine);
    return true;
}

static sprq_mods *start_with_a_save(void) {
    sprq_mods *mods = start(NULL, NULL);
    ASSERT_OK(sprq_save_hooks_add(sprq_mods_hooks(mods), "m", get_nothing, look_at_machine, NULL,
                                  &test_error));
    ASSERT_OK(sprq_mods_save_state(mods, scratch_path("save"), SPRQ_BYTES("first"), &test_error));
    return mods;
}

static sprq_status load(sprq_mods *mods, const char *name) {
    return sprq_mods_load_state(mods, scratch_path("%s", name), restore_machine, NULL, &test_error);
}

TEST(hooks_run_after_the_machine_is_restored_and_not_for_older_saves) {
    sprq_mods *mods = start_with_a_save();
    sprq_tile_mods_write(sprq_mods_tiles(mods), 0, 9, 0);
    ASSERT_OK(load(mods, "save"));
    ck_assert_str_eq(machine_at_hook, "first");
    ck_assert_int_eq(chr[0], 7);
    put("old", "older");
    ASSERT_OK(load(mods, "old"));
    ck_assert_str_eq(machine, "older");
    ck_assert_str_eq(machine_at_hook, "first");
    put("other", "from another game");
    ASSERT_FAILS(load(mods, "other"), SPRQ_ERROR_DATA, "other: the game refused");
    sprq_mods_destroy(mods);
}

TEST(a_failed_save_keeps_the_old_one_and_a_damaged_one_changes_nothing) {
    sprq_mods *mods = start_with_a_save();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    sprq_status status =
        sprq_mods_save_state(mods, scratch_path("save"), SPRQ_BYTES("2"), &test_error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ASSERT_FAILS(status, SPRQ_ERROR_FILE, "save");
    ASSERT_OK(load(mods, "save"));
    ck_assert_str_eq(machine, "first");

    machine[0] = 0;
    struct stat about;
    stat(scratch_path("save"), &about);
    for (off_t size = about.st_size - 1; size > 8; size /= 3) {
        ck_assert_int_eq(truncate(scratch_path("save"), size), 0);
        ASSERT_FAILS(load(mods, "save"), SPRQ_ERROR_DATA, "cut short");
    }
    ck_assert_str_eq(machine, "");
    sprq_mods_destroy(mods);
}

TEST(the_hosts_own_arguments_stay) {
    char *argv[] = {"game", "--tiles", "a",       "rom", "--tile-dump", "--text-overrides=t",
                    "-x",   "--",      "--tiles", NULL};
    int argc = 9;
    sprq_mods_desc desc = {.struct_size = sizeof desc};
    ASSERT_OK(sprq_mods_take_flags(&desc, &argc, argv, &test_error));
    ck_assert_str_eq(desc.tiles, "a");
    ck_assert_str_eq(desc.tile_dump, "tiles");
    ck_assert_str_eq(desc.text_overrides, "t");
    ck_assert_int_eq(argc, 5);
    ck_assert_str_eq(argv[2], "-x");
    ck_assert_str_eq(argv[4], "--tiles");
    argc = 2;
    ASSERT_FAILS(
        sprq_mods_take_flags(&desc, &argc, (char *[]){"game", "--tile-compile"}, &test_error),
        SPRQ_ERROR_ARGUMENT, "--tile-compile needs a value");
}
