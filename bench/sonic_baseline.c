#include "sonic_baseline.h"

#include "base/bytes.h"

/* Finds where an object is in the table's coordinates, and says whether it is on screen. */
static bool locate(const sprq_sonic_object *object, int camera_x, int camera_y, int *x, int *y) {
    if (!(object->flags & (SPRQ_SONIC_WORLD | SPRQ_SONIC_BACKGROUND))) {
        *x = object->x, *y = object->y;
        return true;
    }
    int16_t dx = (int16_t)(object->x - camera_x), dy = (int16_t)(object->y - camera_y);
    if (dx + object->width < 0 || dx - object->width >= 320)
        return false;
    *x = dx + 128, *y = dy + 128;
    if (object->flags & SPRQ_SONIC_OWN_HEIGHT)
        return dy + object->height >= 0 && dy - object->height < 224;
    *y &= 0x7FF;
    return *y >= 96 && *y < 384;
}

static int draw(const sprq_sonic_object *object, const uint8_t *mappings, int x, int y,
                uint8_t *table, int count) {
    const uint8_t *piece = mappings + object->mappings;
    int pieces = 1, flags = object->flags, art_tile = object->art_tile;
    if (!(flags & SPRQ_SONIC_STATIC)) {
        piece += (int16_t)sprqi_load_be16(piece + 2 * object->frame);
        pieces = (int16_t)sprqi_load_be16(piece);
        piece += 2;
    }
    for (; pieces > 0; pieces--, piece += 8) {
        /* NOLINTNEXTLINE(bugprone-signed-char-misuse): it is a signed number */
        int dy = (int8_t)piece[0], size = piece[1], dx = (int16_t)sprqi_load_be16(piece + 6);
        int attribute = sprqi_load_be16(piece + 2) + art_tile;
        if (flags & SPRQ_SONIC_FLIP_X)
            dx = -dx - ((size >> 2 & 3) * 8 + 8), attribute ^= 0x0800;
        if (flags & SPRQ_SONIC_FLIP_Y)
            dy = -dy - ((size & 3) * 8 + 8), attribute ^= 0x1000;
        int left = (x + dx) & 0x1FF;
        uint8_t *entry = table + 8 * count++;
        sprqi_store_be16(entry, y + dy);
        entry[2] = (uint8_t)size;
        entry[3] = (uint8_t)count;
        sprqi_store_be16(entry + 4, attribute);
        sprqi_store_be16(entry + 6, left ? left : 1);
    }
    return count;
}

int baseline_build(baseline_level *queue, const uint8_t *mappings, int camera_x, int camera_y,
                   uint8_t *table) {
    int count = 0;
    for (baseline_level *level = queue; level < queue + 8; level++) {
        for (int i = 0; i < level->count; i++) {
            sprq_sonic_object *object = level->objects[i];
            int x, y;
            object->flags &= ~SPRQ_SONIC_ON_SCREEN;
            if (!locate(object, camera_x, camera_y, &x, &y))
                continue;
            object->flags |= SPRQ_SONIC_ON_SCREEN;
            if (count < 80)
                count = draw(object, mappings, x, y, table, count);
        }
        level->count = 0;
    }
    if (count == 80)
        table[79 * 8 + 3] = 0;
    else
        memset(table + 8 * count, 0, 4);
    return count;
}
