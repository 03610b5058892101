#include "sprq/texture.h"
#include "commands/byte_input.h"
#include "commands/picture_options.h"
#include "io/file/path.h"
#include "io/file/record.h"
#include "io/picture/kind.h"
#include "sprq/io/png.h"

#include <stdio.h>
#include <sys/stat.h>

/* Everything that a run holds, released in one place. */
typedef struct texture_job {
    sprq_texture_desc desc;
    sprq_blob texels, tlut;
    sprq_image image;
} texture_job;

static sprq_status read_options(const cli_call *call, sprq_texture_desc *desc, sprq_error *error) {
    static const char *const mirrors[] = {"none", "x", "y", "xy"};
    const char *tlut_format = cli_value(call, "tlut-format");
    int mirror = 0;
    SPRQI_TRY(cli_choice(call, "mirror", SPRQI_NAMES(mirrors), &mirror, error));
    *desc = (sprq_texture_desc){.struct_size = sizeof *desc,
                                .mirror_x = mirror & 1,
                                .mirror_y = mirror & 2,
                                .hardware = cli_value(call, "hardware"),
                                .indexed = cli_value(call, "indexed")};
    SPRQI_TRY(sprq_texture_format_from_name(cli_value(call, "format"), &desc->format, error));
    if (tlut_format)
        SPRQI_TRY(sprq_texture_format_from_name(tlut_format, &desc->tlut_format, error));
    return cli_pair(call, "size", 1, SPRQ_IMAGE_MAX_SIDE, &desc->width, &desc->height, error);
}

static bool has_tlut(const texture_job *job) {
    return job->desc.format == SPRQ_TEXTURE_CI4 || job->desc.format == SPRQ_TEXTURE_CI8;
}

static sprq_status read_tlut(const char *path, texture_job *job, sprq_error *error) {
    SPRQI_TRY(sprq_file_read(path, 0, &job->tlut, error));
    if (sprqi_picture_kind_of(sprqi_bytes(job->tlut.data, job->tlut.size)) != SPRQI_NO_PICTURE)
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s is a picture, not a TLUT", path);
    return SPRQ_OK;
}

static sprq_status decode(const cli_call *call, texture_job *job, sprq_error *error) {
    const char *tlut = cli_value(call, "tlut");
    sprq_bytes texels;
    if (has_tlut(job) && !tlut)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "ci4 and ci8 need --tlut FILE");
    SPRQI_TRY(byte_input_read(call, &job->texels, &texels, error));
    if (tlut)
        SPRQI_TRY(read_tlut(tlut, job, error));
    sprq_status status = sprq_texture_decode(
        &job->desc, texels, sprqi_bytes(job->tlut.data, job->tlut.size), &job->image, error);
    SPRQI_TRY(byte_input_failure(call, status, error));
    return sprq_png_save(cli_value(call, "output"), &job->image, error);
}

static sprq_status write_texture(const cli_call *call, const texture_job *job, bool with_tlut,
                                 sprq_error *error) {
    const char *output = cli_value(call, "output"), *tlut = cli_value(call, "new-tlut");
    tlut = tlut ? tlut : cli_value(call, "tlut");
    char beside[FILENAME_MAX + sizeof ".tlut"];
    snprintf(beside, sizeof beside, "%s.tlut", output);
    const sprq_file files[] = {{output, {job->texels.data, job->texels.size}},
                               {tlut ? tlut : beside, {job->tlut.data, job->tlut.size}}};
    size_t count = with_tlut ? 2 : 1;
    if (with_tlut && !tlut && sprqi_path_is_standard(output))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "give --tlut FILE for the palette");
    return sprq_files_write(files, count, error);
}

/* A TLUT that is there already may serve other textures, so it is used and never replaced. */
static const char *tlut_to_use(const cli_call *call) {
    const char *tlut = cli_value(call, "tlut");
    struct stat about;
    bool exists = tlut && stat(tlut, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0;
    return exists ? tlut : cli_value(call, "use-tlut");
}

static sprq_status encode(const cli_call *call, texture_job *job, sprq_error *error) {
    if (!!cli_value(call, "tlut") + !!cli_value(call, "use-tlut") + !!cli_value(call, "new-tlut") >
        1)
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "give only one of --tlut, --use-tlut and --new-tlut");
    SPRQI_TRY(picture_options_load(call, call->operands[0], &job->image, error));
    if (cli_value(call, "tlut")) /* whether it is then used or written, it cannot be the picture */
        SPRQI_TRY(sprqi_record_check(SPRQI_FILE_BYTES, cli_value(call, "tlut"), error));
    const char *given = tlut_to_use(call);
    if (!given) {
        sprq_status status =
            sprq_texture_encode(&job->desc, &job->image, &job->texels, &job->tlut, error);
        SPRQI_TRY(byte_input_failure(call, status, error));
        return write_texture(call, job, has_tlut(job), error);
    }
    SPRQI_TRY(read_tlut(given, job, error));
    if (!cli_value(call, "use-tlut") && (job->tlut.size % 2 != 0 || job->tlut.size > 512))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT,
                          "%s is there already and is not a TLUT; only --new-tlut replaces it",
                          given);
    sprq_status status = sprq_texture_encode_for_tlut(
        &job->desc, &job->image, sprqi_bytes(job->tlut.data, job->tlut.size), &job->texels, error);
    if (status == SPRQ_ERROR_DATA)
        sprqi_error_at(error, status, "with the TLUT in %s, which only --new-tlut replaces", given);
    SPRQI_TRY(byte_input_failure(call, status, error));
    return write_texture(call, job, false, error);
}

static sprq_status run_job(const cli_call *call,
                           sprq_status (*work)(const cli_call *, texture_job *, sprq_error *),
                           sprq_error *error) {
    texture_job job = {0};
    SPRQI_TRY(read_options(call, &job.desc, error));
    if (!has_tlut(&job) && (cli_value(call, "tlut") || cli_value(call, "new-tlut")))
        return SPRQI_FAIL(error, SPRQ_ERROR_ARGUMENT, "only ci4 and ci8 take --tlut");
    sprq_status status = work(call, &job, error);
    sprq_blob_free(&job.texels);
    sprq_blob_free(&job.tlut);
    sprq_image_free(&job.image);
    return status;
}

static sprq_status run_decode(const cli_call *call, sprq_error *error) {
    return run_job(call, decode, error);
}

static sprq_status run_encode(const cli_call *call, sprq_error *error) {
    return run_job(call, encode, error);
}

#define TEXTURE_OPTIONS                                                                            \
    CLI_OPTION("format", "TEXELS", "how the texels are stored", .letter = 'f', .required = true),  \
        CLI_OPTION("tlut-format", "rgba16|ia16", "how the TLUT is stored; rgba16 by default"),     \
        CLI_OPTION("mirror", "x|y|xy", "the picture is the texture and its reflection")

CLI_COMMAND(texture_decode) = {
    .name = "texture decode",
    .summary = "Turn a Nintendo 64 texture into a PNG",
    .operands = "IN.bin",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "FILE", "the PNG to write", .letter = 'o', .required = true),
            CLI_OPTION("size", "WxH", "the texture's size as stored", .letter = 's',
                       .required = true),
            TEXTURE_OPTIONS,
            CLI_OPTION("tlut", "FILE", "the palette of a CI texture"),
            CLI_SWITCH("indexed", "write a CI texture as an indexed PNG"),
            CLI_SWITCH("hardware", "widen colours as the console does, not as n64graphics does"),
            OFFSET_OPTION,
            {0},
        },
    .example = "sprq texture decode plant.bin -f ci8 -s 32x64 --tlut plant.tlut --mirror x -o "
               "plant.png",
    .run = run_decode,
};

CLI_COMMAND(texture_encode) = {
    .name = "texture encode",
    .summary = "Turn a picture into a Nintendo 64 texture",
    .operands = "IN.png",
    .least_operands = 1,
    .most_operands = 1,
    .options =
        (const cli_option[]){
            CLI_OPTION("output", "FILE", "the texture to write", .letter = 'o', .required = true),
            CLI_OPTION("size", "WxH", "fail unless the stored texture would have this size",
                       .letter = 's'),
            TEXTURE_OPTIONS,
            CLI_OPTION("tlut", "FILE",
                       "use this palette if the file exists, and otherwise write it"),
            CLI_OPTION("use-tlut", "FILE", "take colours from this palette, which must exist"),
            CLI_OPTION("new-tlut", "FILE",
                       "write the palette here; by default .tlut is added to the output's name"),
            CLI_SWITCH("indexed", "keep the indices and palette of an indexed picture"),
            PICTURE_OPTIONS,
            {0},
        },
    .example = "sprq texture encode tree.png --format ci8 --tlut tree.tlut -o tree.bin",
    .run = run_encode,
};
