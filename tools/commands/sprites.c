#include "sprq/io/sprites.h"
#include "cli.h"
#include "sprq/io/file.h"
#include "sprq/io/png.h"

#include <stdio.h>

static const char *const raw_options[] = {"offset", "size-mode", "screen", "shift-left",
                                          "free-hblank"};

static sprq_status load_raw_table(const cli_call *call, sprq_sprite_table *table,
                                  sprq_error *error) {
    sprq_sat_desc desc = {.struct_size = sizeof desc,
                          .shift_left = cli_value(call, "shift-left"),
                          .free_hblank = cli_value(call, "free-hblank")};
    long long offset = 0;
    SPRQI_TRY(sprq_system_from_name(cli_value(call, "system"), &desc.system, error));
    SPRQI_TRY(cli_number(call, "offset", 0, SPRQ_FILE_MAX_SIZE, &offset, error));
    SPRQI_TRY(cli_int(call, "size-mode", 0, 7, &desc.size_mode, error));
    SPRQI_TRY(cli_pair(call, "screen", 1, 512, &desc.width, &desc.height, error));
    return sprq_sprite_table_load(call->operands[0], &desc, (size_t)offset, table, error);
}

static sprq_status build_scene(const cli_call *call, sprq_sprite_table *table, sprq_error *error) {
    for (size_t i = 0; i < SPRQI_COUNT(raw_options); i++)
        if (cli_value(call, raw_options[i]))
            return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "--%s is for a raw table, with --system",
                              raw_options[i]);
    sprq_sonic_scene scene;
    SPRQI_TRY(sprqi_error_at(error, sprq_sonic_scene_load(call->operands[0], &scene, error),
                             "cannot read a scene (for a raw table give --system)"));
    sprq_status status = sprq_sprite_table_build(&scene, table, error);
    sprq_sonic_scene_free(&scene);
    return sprqi_error_at(error, status, "%s", call->operands[0]);
}

static sprq_status write_files(const cli_call *call, const sprq_sprite_table *table,
                               sprq_error *error) {
    sprq_file files[2];
    size_t count = 0;
    sprq_blob png = {0};
    if (cli_value(call, "output"))
        files[count++] =
            (sprq_file){cli_value(call, "output"), {table->bytes.data, table->bytes.size}};
    if (cli_value(call, "picture")) {
        sprq_image picture;
        SPRQI_TRY(
            sprq_budget_draw(&table->desc, table->sprites, table->sprite_count, &picture, error));
        sprq_status status = sprq_png_encode(&picture, &png, error);
        sprq_image_free(&picture);
        SPRQI_TRY(status);
        files[count++] = (sprq_file){cli_value(call, "picture"), {png.data, png.size}};
    }
    sprq_status status = sprq_files_write(files, count, error);
    sprq_blob_free(&png);
    return status;
}

static sprq_status run_sprites(const cli_call *call, sprq_error *error) {
    bool json = cli_value(call, "json");
    bool writes = cli_value(call, "output") || cli_value(call, "picture");
    bool report = json || cli_value(call, "report") || !writes;
    sprq_sprite_table table;
    sprq_blob text = {0};
    SPRQI_TRY((cli_value(call, "system") ? load_raw_table : build_scene)(call, &table, error));
    sprq_status status = write_files(call, &table, error);
    if (status == SPRQ_OK && report)
        status = sprq_sprite_table_report(&table, json ? SPRQ_REPORT_JSON : SPRQ_REPORT_TEXT, &text,
                                          error);
    if (text.data)
        fputs((const char *)text.data, cli_report_stream());
    sprq_blob_free(&text);
    sprq_sprite_table_free(&table);
    return status;
}

CLI_COMMAND(sprites) = {
    .name = "sprites",
    .summary = "Build a Sonic scene's sprite table, or report what any table drops",
    .operands = "SCENE|TABLE",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "FILE", "write the table's bytes", .letter = 'o'),
            CLI_SWITCH("report",
                       "print which sprites are dropped on which lines, and why; the default"),
            CLI_SWITCH("json", "print the report as JSON"),
            CLI_OPTION("picture", "FILE", "draw the report as a PNG"),
            CLI_OPTION("system", "SYSTEM", "the input is a raw table of this console",
                       .letter = 's'),
            CLI_OPTION("offset", "BYTES", "where the table starts in the file"),
            CLI_OPTION("size-mode", "N",
                       "1 for 8x16 sprites; on sms, 2 or 3 to zoom; on snes, the pair of sizes"),
            CLI_OPTION("screen", "WxH", "the screen's size, such as 256x224 for md"),
            CLI_SWITCH("shift-left", "sms: sprites are drawn 8 pixels to the left"),
            CLI_SWITCH("free-hblank", "gba: sprites get no drawing time in the horizontal blank"),
            {0}},
    .example = "sprq sprites sonic-scene -o sat.bin --report",
    .run = run_sprites,
};
