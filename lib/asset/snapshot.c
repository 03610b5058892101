#include "asset/snapshot.h"

#include "asset/convert/art.h"
#include "asset/sheet/sheet.h"

#include <string.h>

/* Writes a block after its size and returns it, or reads one into memory of its own. */
static void *snapshot_block(sprqi_snapshot *snapshot, const void *block, size_t size) {
    if (!snapshot->unread.data) {
        sprqi_builder_append(&snapshot->bytes, &size, sizeof size);
        sprqi_builder_append(&snapshot->bytes, block, size);
        return (void *)block;
    }
    const uint8_t *next = (const uint8_t *)snapshot->unread.data;
    bool fits = !snapshot->failed && snapshot->unread.size >= sizeof size &&
                memcmp(next, &size, sizeof size) == 0 &&
                size <= snapshot->unread.size - sizeof size;
    void *copy = fits ? sprqi_alloc(size + 1, 1) : NULL; /* text keeps its zero */
    snapshot->failed = !copy;
    if (!copy)
        return NULL;
    snapshot->unread.data = next + sizeof size + size;
    snapshot->unread.size -= sizeof size + size;
    return memcpy(copy, next + sizeof size, size);
}

static void snapshot_builders(sprqi_snapshot *snapshot, sprqi_builder *const *builders) {
    for (; *builders; builders++) {
        sprqi_builder *builder = *builders;
        void *data = builder->data ? snapshot_block(snapshot, builder->data, builder->size) : NULL;
        if (snapshot->unread.data) {
            builder->data = (uint8_t *)data;
            builder->capacity = builder->size;
        }
    }
}

sprq_art *sprqi_snapshot_art(sprqi_snapshot *snapshot, sprq_art *art) {
    art = (sprq_art *)snapshot_block(snapshot, art, sizeof *art);
    if (!art)
        return NULL;
    sprqi_builder *parts[] = {
        &art->nes_master,          &art->tiles, &art->palettes, &art->metatiles,
        &art->metatile_attributes, NULL};
    snapshot_builders(snapshot, parts);
    size_t size = (size_t)art->info.picture_count * sizeof *art->pictures;
    art->pictures = (sprqi_art_picture *)snapshot_block(snapshot, art->pictures, size);
    if (!art->pictures)
        art->info.picture_count = 0;
    for (int i = 0; i < art->info.picture_count; i++) {
        sprqi_art_picture *picture = &art->pictures[i];
        sprqi_builder *own[] = {&picture->name, &picture->map, &picture->attributes, NULL};
        snapshot_builders(snapshot, own);
    }
    return art;
}

static void snapshot_animation(sprqi_snapshot *snapshot, sprq_animation *animation) {
    size_t length = 0;
    if (!snapshot->unread.data)
        length = strlen(animation->name);
    else if (snapshot->unread.size >= sizeof length)
        memcpy(&length, snapshot->unread.data, sizeof length);
    animation->name = (const char *)snapshot_block(snapshot, animation->name, length);
    animation->steps = (const sprq_animation_step *)snapshot_block(
        snapshot, animation->steps, animation->step_count * sizeof *animation->steps);
}

sprq_sheet *sprqi_snapshot_sheet(sprqi_snapshot *snapshot, sprq_sheet *sheet) {
    sheet = (sprq_sheet *)snapshot_block(snapshot, sheet, sizeof *sheet);
    if (!sheet)
        return NULL;
    sprqi_builder *parts[] = {
        &sheet->tiles, &sheet->palettes, &sheet->nes_master, &sheet->frames,     &sheet->pieces,
        &sheet->loads, &sheet->runs,     &sheet->copies,     &sheet->animations, NULL};
    snapshot_builders(snapshot, parts);
    if (!sheet->animations.data)
        sheet->info.animations = 0;
    for (int i = 0; i < sheet->info.animations; i++)
        snapshot_animation(snapshot, (sprq_animation *)(void *)sheet->animations.data + i);
    if (snapshot->unread.data && !snapshot->failed)
        snapshot->failed = sprqi_sheet_finish(sheet, NULL) != SPRQ_OK;
    return sheet;
}
