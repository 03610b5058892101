/* The command line of the mGBA player. */
#include "player.h"

#include <getopt.h>

static const char usage[] =
    "Usage: mgba-player ROM [OPTION]...\n"
    "Keys: arrows, X (A), Z (B), A (L), S (R), Enter (Start), right Shift (Select).\n\n"
    "  --renderer NAME     draw with sprq (the default), mgba or none\n"
    "  --tier NAME         use this SIMD tier\n"
    "  --by-line           draw each line when mGBA reaches it, instead of catching up\n"
    "  --autoplay          press buttons in a fixed pattern\n"
    "  --skip N            first run N frames unseen\n"
    "Without a window:\n"
    "  --frames N          run N frames\n"
    "  -o, --output FILE   write the last frame as a PNG\n"
    "  --compare           run mGBA's renderer too, and list the frames that differ\n"
    "  --time              time a frame with each renderer\n";

static const struct option options[] = {{"renderer", required_argument, NULL, 'r'},
                                        {"tier", required_argument, NULL, 'T'},
                                        {"by-line", no_argument, NULL, 'l'},
                                        {"autoplay", no_argument, NULL, 'a'},
                                        {"skip", required_argument, NULL, 's'},
                                        {"frames", required_argument, NULL, 'f'},
                                        {"output", required_argument, NULL, 'o'},
                                        {"compare", no_argument, NULL, 'c'},
                                        {"time", no_argument, NULL, 't'},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

typedef struct request {
    player_desc player;
    const char *output;
    int skip, frames;
    bool compare, time, help;
} request;

static sprq_status read_count(const char *text, int least, int *count, sprq_error *error) {
    enum { MOST_FRAMES = 100000000 };
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > MOST_FRAMES)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "'%s' is not a number of frames from %d to %d",
                    text, least, MOST_FRAMES);
    *count = (int)value;
    return SPRQ_OK;
}

static sprq_status read_renderer(const char *text, renderer *chosen, sprq_error *error) {
    static const char *const names[] = {"sprq", "mgba", "none"};
    for (*chosen = RENDERER_SPRQ; *chosen <= RENDERER_NONE; ++*chosen)
        if (strcasecmp(text, names[*chosen]) == 0)
            return SPRQ_OK;
    return FAIL(error, SPRQ_ERROR_ARGUMENT, "the renderer is sprq, mgba or none, not '%s'", text);
}

static sprq_status read_option(int option, const char *word, request *asked, sprq_error *error) {
    switch (option) {
    case 'r':
        return read_renderer(optarg, &asked->player.renderer, error);
    case 'T':
        return sprq_tier_from_name(optarg, &asked->player.adapter.tier, error);
    case 's':
        return read_count(optarg, 0, &asked->skip, error);
    case 'f':
        return read_count(optarg, 1, &asked->frames, error);
    case 'l':
        asked->player.adapter.by_line = true;
        break;
    case 'a':
        asked->player.autoplay = true;
        break;
    case 'o':
        asked->output = optarg;
        break;
    case 'c':
        asked->compare = true;
        break;
    case 't':
        asked->time = true;
        break;
    case 'h':
        asked->help = true;
        break;
    default:
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "%s %s", word,
                    option == ':' ? "needs a value" : "is not an option");
    }
    return SPRQ_OK;
}

static sprq_status read_request(int argc, char **argv, request *asked, sprq_error *error) {
    for (int option; (option = getopt_long(argc, argv, ":o:h", options, NULL)) != -1;)
        if (read_option(option, argv[optind - 1], asked, error) != SPRQ_OK)
            return error->status;
    if (asked->help)
        return SPRQ_OK;
    if (optind != argc - 1)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "expected one ROM; --help lists the options");
    if ((asked->output || asked->compare || asked->time) && !asked->frames)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "--output, --compare and --time need --frames");
    if (asked->time && (asked->output || asked->compare))
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "--time cannot go with --output or --compare");
    asked->player.rom = argv[optind];
    asked->player.is_live = !asked->frames;
    asked->player.adapter.truncates = asked->compare;
    return SPRQ_OK;
}

static void run_frames(player *p, int frames) {
    while (frames-- > 0)
        player_run_frame(p, 0);
}

static sprq_status play(const request *asked, player *ours, player *theirs, int *differing,
                        sprq_error *error) {
    if (player_open(ours, &asked->player, error) != SPRQ_OK)
        return error->status;
    run_frames(ours, asked->skip);
    if (!asked->frames)
        return window_play(ours, error);
    if (asked->time)
        return time_renderers(ours, asked->frames, error);
    if (asked->compare) {
        player_desc desc = asked->player;
        desc.renderer = RENDERER_MGBA;
        if (player_open(theirs, &desc, error) != SPRQ_OK)
            return error->status;
        run_frames(theirs, asked->skip);
        *differing = compare_players(ours, theirs, asked->frames);
    } else {
        run_frames(ours, asked->frames);
    }
    return asked->output ? player_save_picture(ours, asked->output, error) : SPRQ_OK;
}

int main(int argc, char **argv) {
    enum { EXIT_USAGE = 2, EXIT_DIFFERENT = 3 };
    static player ours, theirs;
    request asked = {0};
    sprq_error error;
    int differing = 0;
    sprq_status status = read_request(argc, argv, &asked, &error);
    if (status == SPRQ_OK && asked.help)
        fputs(usage, stdout);
    else if (status == SPRQ_OK)
        status = play(&asked, &ours, &theirs, &differing, &error);
    player_close(&ours);
    player_close(&theirs);
    if (status == SPRQ_OK)
        return differing > 0 ? EXIT_DIFFERENT : EXIT_SUCCESS;
    fprintf(stderr, "mgba-player: %s\n", error.message);
    return status == SPRQ_ERROR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}
