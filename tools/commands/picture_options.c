#include "commands/picture_options.h"

#include "base/memory.h"

/* The caller frees the list of layers. */
static sprq_status read_layers(const cli_call *call, sprq_load_desc *desc, sprq_error *error) {
    const char **layers = SPRQI_NEW(const char *, call->use_count);
    desc->struct_size = sizeof *desc;
    desc->layers = layers;
    if (!layers)
        return SPRQI_NO_MEMORY(error);
    for (int i = 0; i < call->use_count; i++)
        if (strcmp(call->uses[i].option, "layer") == 0)
            layers[desc->layer_count++] = call->uses[i].value;
    return SPRQ_OK;
}

sprq_status frame_option_read(const cli_call *call, sprq_load_desc *desc, sprq_error *error) {
    desc->has_frame = cli_value(call, "frame");
    return cli_int(call, "frame", 0, SPRQ_FLIPBOOK_MAX_FRAMES - 1, &desc->frame, error);
}

sprq_status picture_options_load(const cli_call *call, const char *path, sprq_image *image,
                                 sprq_error *error) {
    sprq_load_desc wanted = {0};
    SPRQI_TRY(frame_option_read(call, &wanted, error));
    SPRQI_TRY(read_layers(call, &wanted, error));
    sprq_status status = sprq_image_load(path, &wanted, image, error);
    sprqi_free((void *)wanted.layers);
    return status;
}

sprq_status picture_options_load_frames(const cli_call *call, const char *path,
                                        sprq_flipbook *flipbook, sprq_error *error) {
    sprq_load_desc wanted = {0};
    SPRQI_TRY(read_layers(call, &wanted, error));
    sprq_status status = sprq_flipbook_load(path, &wanted, flipbook, error);
    sprqi_free((void *)wanted.layers);
    return status;
}
