/* The command line of the NES player. */
#include "fail.h"
#include "player.h"
#include "sprq/io/file.h"
#include "sprq/io/png.h"

#include <getopt.h>
#include <stdlib.h>

static const char usage[] =
    "Usage: nes-player GAME.nes [OPTION]...\n"
    "Keys: arrows, X (A), Z (B), Enter (Start), right Shift (Select); F5 saves, F7 loads.\n\n"
    "  --palette FILE          take the colours from a .pal file\n"
    "Without a window:\n"
    "  --frames N              run N frames\n"
    "  --script FILE           obey these lines (- is standard input): run N, hold BUTTON...,\n"
    "                          shot FILE, save FILE, load FILE, hide SPRITES, peek ADDRESS\n"
    "  -o, --output FILE       write the last frame as a PNG\n"
    "  --native                put colour codes in PNGs instead of colours\n"
    "Mods:\n"
    "  --tile-dump             add the game's tiles to tiles/ as PNGs\n"
    "  --tiles DIR             load a tile pack, and reload it when it changes\n"
    "  --tile-compile DIR      refresh a pack's caches, and exit\n"
    "  --text-overrides FILE   patch the game's text, and again when the file changes\n"
    "  --table NAME=FILE       make a .tbl file the encoding NAME\n"
    "  --swap OLD=NEW          replace text in the write buffer, in the last table or ASCII\n"
    "  --ring 500,1F,20        the addresses of that buffer and its read and write indices\n"
    "  --hide SPRITES          hide these sprites, as in 1-4,9\n";

static const struct option options[] = {{"palette", required_argument, NULL, 'p'},
                                        {"frames", required_argument, NULL, 'f'},
                                        {"script", required_argument, NULL, 's'},
                                        {"output", required_argument, NULL, 'o'},
                                        {"native", no_argument, NULL, 'n'},
                                        {"table", required_argument, NULL, 't'},
                                        {"swap", required_argument, NULL, 'w'},
                                        {"ring", required_argument, NULL, 'r'},
                                        {"hide", required_argument, NULL, 'd'},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

typedef struct request {
    const char *rom, *palette, *frames, *script, *output;
    bool native, help;
} request;

static void print_report(sprq_status status, const char *message, void *user) {
    (void)user;
    fprintf(stderr, "%s%s\n", status == SPRQ_OK ? "" : "fault: ", message);
}

static sprq_status read_request(int argc, char **argv, request *asked, sprq_error *error) {
    for (int option; (option = getopt_long(argc, argv, ":o:h", options, NULL)) != -1;) {
        if (option == '?' || option == ':')
            return FAIL(error, SPRQ_ERROR_ARGUMENT, "%s %s", argv[optind - 1],
                        option == ':' ? "needs a value" : "is not an option");
        if (option == 'p')
            asked->palette = optarg;
        else if (option == 'f')
            asked->frames = optarg;
        else if (option == 's')
            asked->script = optarg;
        else if (option == 'o')
            asked->output = optarg;
        else if (option == 'n')
            asked->native = true;
        else if (option == 'h')
            asked->help = true;
    }
    asked->rom = optind == argc - 1 ? argv[optind] : NULL;
    if ((asked->output || asked->native) && !asked->frames && !asked->script)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "--output and --native need --frames or --script");
    return SPRQ_OK;
}

/* These need the game to be open, so they are read in a second pass. */
static sprq_status apply_mod_options(int argc, char **argv, player *p, sprq_error *error) {
    optind = 1;
    for (int option; (option = getopt_long(argc, argv, ":o:h", options, NULL)) != -1;) {
        if (option == 't')
            TRY(player_add_table(p, optarg, error));
        else if (option == 'w')
            TRY(player_add_swap(p, optarg, error));
        else if (option == 'r')
            TRY(player_set_ring(p, optarg, error));
        else if (option == 'd')
            TRY(player_hide_sprites(p, optarg, error));
    }
    return SPRQ_OK;
}

static sprq_status play(player *p, const request *asked, sprq_error *error) {
    sprq_blob colours = {0};
    if (asked->palette)
        TRY(sprq_file_read(asked->palette, 0, &colours, error));
    sprq_status status = player_start(p, asked->native ? SPRQ_PIXEL_NATIVE16 : SPRQ_PIXEL_RGBA32,
                                      (sprq_bytes){colours.data, colours.size}, error);
    sprq_blob_free(&colours);
    TRY(status);
    if (!asked->frames && !asked->script) {
        char save_path[4096];
        snprintf(save_path, sizeof save_path, "%s.state", asked->rom);
        return window_play(p, save_path, error);
    }
    if (asked->script)
        TRY(script_play(p, asked->script, error));
    if (asked->frames)
        TRY(script_run(p, asked->frames, error));
    TRY(sprq_mods_write_dumps(p->mods, error));
    return asked->output ? sprq_png_save(asked->output, &p->nes.screen, error) : SPRQ_OK;
}

static sprq_status run(int argc, char **argv, player *p, sprq_error *error) {
    sprq_mods_desc mods = {.struct_size = sizeof mods, .report = print_report};
    request asked = {0};
    TRY(sprq_mods_take_flags(&mods, &argc, argv, error));
    TRY(read_request(argc, argv, &asked, error));
    if (asked.help) {
        fputs(usage, stdout);
        return SPRQ_OK;
    }
    if (mods.tile_compile) {
        size_t count;
        TRY(sprq_mods_compile(mods.tile_compile, print_report, NULL, &count, error));
        printf("Compiled %zu picture%s.\n", count, count == 1 ? "" : "s");
        return SPRQ_OK;
    }
    if (!asked.rom)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "expected one game; --help lists the options");
    TRY(player_open(p, asked.rom, mods, error));
    TRY(apply_mod_options(argc, argv, p, error));
    return play(p, &asked, error);
}

int main(int argc, char **argv) {
    static player p;
    sprq_error error;
    sprq_status status = run(argc, argv, &p, &error);
    player_close(&p);
    if (status == SPRQ_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "nes-player: %s\n", error.message);
    return status == SPRQ_ERROR_ARGUMENT ? 2 : EXIT_FAILURE;
}
