#include "sprq/io/mod.h"
#include "base/bytes.h"
#include "cli.h"
#include "io/mod/manifest.h"
#include "sprq/io/file.h"

#include <stdio.h>
#include <unistd.h>

/* `faults` is NULL, or counts them. */
static void print_report(sprq_status status, const char *message, void *faults) {
    if (faults && status != SPRQ_OK)
        ++*(size_t *)faults;
    fprintf(stderr, "%s: %s\n", status == SPRQ_OK ? "note" : "fault", message);
}

static sprq_status compile_folder(const char *folder, sprq_error *error) {
    size_t count;
    SPRQI_TRY(sprq_mods_compile(folder, print_report, NULL, &count, error));
    printf("Compiled %zu picture%s.\n", count, count == 1 ? "" : "s");
    return SPRQ_OK;
}

static sprq_status compile(const cli_call *call, sprq_error *error) {
    return compile_folder(call->operands[0], error);
}

CLI_COMMAND(mod_compile) = {
    .name = "mod --tile-compile",
    .summary = "Refresh the .chr.bin cache of each PNG in a folder",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .example = "sprq mod --tile-compile tiles",
    .run = compile,
};

static sprq_status play_trace(sprq_mods *mods, const char *path, sprq_error *error) {
    sprq_blob trace;
    SPRQI_TRY(sprq_mods_load(mods, error));
    SPRQI_TRY(sprq_file_read(path, 0, &trace, error));
    sprq_status status =
        sprq_tile_mods_replay(sprq_mods_tiles(mods), sprqi_bytes(trace.data, trace.size), error);
    sprq_blob_free(&trace);
    SPRQI_TRY(sprqi_error_at(error, status, "%s", path));
    sprq_tile_mods_flush(sprq_mods_tiles(mods));
    return sprq_mods_write_dumps(mods, error);
}

static sprq_status require_manifest(const char *pack, sprq_error *error) {
    sprqi_path path;
    SPRQI_TRY(sprqi_path_format(&path, error, "%s/" SPRQI_MANIFEST, pack));
    return access(path.text, F_OK) == 0 ? SPRQ_OK : sprqi_path_fail("read", path.text, error);
}

static sprq_status replay(const cli_call *call, sprq_error *error) {
    const char *pack = cli_value(call, "tiles");
    if (cli_value(call, "tile-compile") && (call->operand_count > 0 || cli_value(call, "output")))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "--tile-compile only compiles, so it takes no trace or output");
    if (cli_value(call, "tile-compile"))
        return compile_folder(cli_value(call, "tile-compile"), error);
    if (call->operand_count == 0 || !cli_value(call, "output"))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "expected TRACE and --output FILE");
    if (pack && !cli_value(call, "tile-dump")) /* unlike a game, a replay cannot wait for one */
        SPRQI_TRY(require_manifest(pack, error));
    size_t faults = 0;
    uint8_t chr[SPRQ_TILE_MODS_CHR_SIZE] = {0};
    sprq_mods *mods;
    sprq_mods_desc desc = {.struct_size = sizeof desc,
                           .chr = SPRQ_BUFFER(chr),
                           .tiles = pack,
                           .tile_dump = cli_value(call, "tile-dump") ? "tiles" : NULL,
                           .program = "sprq",
                           .report = print_report,
                           .user = &faults};
    SPRQI_TRY(sprq_mods_create(&desc, &mods, error));
    sprq_status status = play_trace(mods, call->operands[0], error);
    sprq_mods_destroy(mods);
    SPRQI_TRY(status);
    SPRQI_TRY(sprq_file_write(cli_value(call, "output"), SPRQ_BYTES(chr), error));
    if (faults > 0)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA,
                          "the output was written without %zu faulty entr%s", faults,
                          faults == 1 ? "y" : "ies");
    return SPRQ_OK;
}

CLI_COMMAND(mod_replay) = {
    .name = "mod replay",
    .summary = "Play a trace of PPU writes through the tile overrides",
    .operands = "TRACE",
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "FILE", "write the 8 KiB of CHR RAM here", .letter = 'o'),
            CLI_SWITCH("tile-dump", "dump the uploaded tiles into tiles/ in the working directory"),
            CLI_OPTION("tiles", "DIR", "load the pack in this folder"),
            CLI_OPTION("tile-compile", "DIR",
                       "only refresh the .chr.bin cache of each PNG in this folder"),
            {0},
        },
    .example = "sprq mod replay trace.txt --tiles tiles -o chr.bin",
    .run = replay,
};

static sprq_status check(const cli_call *call, sprq_error *error) {
    sprq_blob rom = {0};
    if (cli_value(call, "rom"))
        SPRQI_TRY(sprq_file_read(cli_value(call, "rom"), 0, &rom, error));
    sprq_status status = sprq_mods_check(call->operands[0], sprqi_bytes(rom.data, rom.size),
                                         print_report, NULL, error);
    sprq_blob_free(&rom);
    if (status == SPRQ_OK)
        printf("%s has no faults.\n", call->operands[0]);
    return status;
}

CLI_COMMAND(mod_check) = {
    .name = "mod check",
    .summary = "Explain everything that is wrong with a mod pack",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("rom", "FILE", "compare DIR/text_overrides.json with this game"),
            {0},
        },
    .example = "sprq mod check tiles --rom game.nes",
    .run = check,
};

static sprq_status share(const cli_call *call, sprq_error *error) {
    sprq_blob settings;
    const char *folder = cli_value(call, "output");
    SPRQI_TRY(sprq_file_read(cli_value(call, "settings"), 0, &settings, error));
    sprq_status status =
        sprq_functions_share_files(call->operands[0], sprqi_bytes(settings.data, settings.size),
                                   folder ? folder : "generated", cli_value(call, "prefix"), error);
    sprq_blob_free(&settings);
    return status;
}

CLI_COMMAND(mod_share) = {
    .name = "mod share",
    .summary = "Share one body among recompiled functions that repeat across banks",
    .operands = "FUNCTIONS.json",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("settings", "FILE", "the game's settings, as JSON", .required = true),
            CLI_OPTION("prefix", "NAME", "start the files' names with this", .required = true),
            CLI_OPTION("output", "DIR", "the folder to write into; generated/ by default",
                       .letter = 'o'),
            {0},
        },
    .example = "sprq mod share functions.json --settings game.json --prefix game",
    .run = share,
};
