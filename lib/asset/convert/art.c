#include "asset/convert/art.h"

#include "base/bytes.h"
#include "base/error.h"

static sprq_bytes art_part(const sprqi_builder *part) {
    return sprqi_bytes(part ? part->data : NULL, part ? part->size : 0);
}

static const sprqi_art_picture *art_picture(const sprq_art *art, int picture) {
    return art && picture >= 0 && picture < art->info.picture_count ? &art->pictures[picture]
                                                                    : NULL;
}

void sprq_art_destroy(sprq_art *art) {
    if (!art)
        return;
    for (int i = 0; i < art->info.picture_count; i++) {
        sprqi_free(art->pictures[i].name.data);
        sprqi_free(art->pictures[i].map.data);
        sprqi_free(art->pictures[i].attributes.data);
    }
    sprqi_free(art->pictures);
    sprqi_free(art->nes_master.data);
    sprqi_free(art->tiles.data);
    sprqi_free(art->palettes.data);
    sprqi_free(art->metatiles.data);
    sprqi_free(art->metatile_attributes.data);
    sprqi_free(art);
}

sprq_bytes sprq_art_tiles(const sprq_art *art) {
    return art_part(art ? &art->tiles : NULL);
}

sprq_bytes sprq_art_palettes(const sprq_art *art) {
    return art_part(art ? &art->palettes : NULL);
}

sprq_bytes sprq_art_metatiles(const sprq_art *art) {
    return art_part(art ? &art->metatiles : NULL);
}

sprq_bytes sprq_art_map(const sprq_art *art, int picture) {
    const sprqi_art_picture *found = art_picture(art, picture);
    return art_part(found ? &found->map : NULL);
}

sprq_bytes sprq_art_attributes(const sprq_art *art, int picture) {
    const sprqi_art_picture *found = art_picture(art, picture);
    if (!found)
        return art_part(NULL);
    return art_part(art->info.metatiles > 0 ? &art->metatile_attributes : &found->attributes);
}

sprq_status sprq_art_get_info(const sprq_art *art, sprq_art_info *info, sprq_error *error) {
    SPRQI_REQUIRE(art, error);
    SPRQI_REQUIRE(info, error);
    *info = art->info;
    return SPRQ_OK;
}

sprq_status sprq_art_get_picture(const sprq_art *art, int picture, sprq_art_picture *about,
                                 sprq_error *error) {
    SPRQI_REQUIRE(art, error);
    SPRQI_REQUIRE(about, error);
    SPRQI_TRY(sprqi_check_range("picture", picture, 0, art->info.picture_count - 1, error));
    about->name = (const char *)art->pictures[picture].name.data;
    about->width = art->pictures[picture].width;
    about->height = art->pictures[picture].height;
    return SPRQ_OK;
}

sprq_status sprq_art_to_image(const sprq_art *art, int picture, sprq_image *image,
                              sprq_error *error) {
    sprq_art_picture about;
    SPRQI_TRY(sprq_art_get_picture(art, picture, &about, error));
    sprq_native_picture native = {.tiles = sprq_art_tiles(art),
                                  .palettes = sprq_art_palettes(art),
                                  .map = sprq_art_map(art, picture),
                                  .attributes = sprq_art_attributes(art, picture),
                                  .metatiles = sprq_art_metatiles(art),
                                  .width = about.width,
                                  .clear_zero = art->info.transparent};
    return sprq_revert(&art->desc, &native, image, error);
}
