/* Six objects of two sprites each stand in a row on the NES, which has room for eight. The player
 * is pinned, and the others take turns. */
#include <sprq/sprq.h>
#include <stdio.h>

enum { OBJECTS = 6, SPRITES = 2 * OBJECTS };

static const sprq_sat_desc nes = {sizeof nes, .system = SPRQ_SYSTEM_NES, .size_mode = 1};
static const sprq_piece halves[] = {{-8, -16, 8, 16, .tile = 0}, {0, -16, 8, 16, .tile = 2}};
static const sprq_frame standing = {0, 2};
static const sprq_mappings mappings = {&standing, 1, halves, 2};

static bool show_frame(sprq_queue *queue, sprq_flicker *flicker, sprq_error *error) {
    sprq_object objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        objects[i] = (sprq_object){20 + 40 * i, 100, .flags = i == 0 ? SPRQ_SPRITE_PINNED : 0};
        sprq_queue_push(queue, sprq_queue_level(queue, 2), i);
    }

    sprq_camera camera = {0, 0, 256, 240};
    sprq_sprite sprites[SPRITES];
    uint8_t oam[256];
    size_t count;
    if (sprq_sprites_build(queue, objects, OBJECTS, &mappings, camera, sprites, SPRITES, &count,
                           error) ||
        sprq_flicker_schedule(flicker, sprites, count, &count, error) ||
        sprq_sat_pack(&nes, sprites, count, SPRQ_BUFFER(oam), NULL, error))
        return false;

    printf("X in OAM:");
    for (size_t i = 0; i < count; i++)
        printf(" %3d", oam[4 * i + 3]);
    putchar('\n');
    return true;
}

int main(void) {
    sprq_error error;
    sprq_queue *queue;
    sprq_flicker *flicker = NULL;
    bool fine = !sprq_queue_create(NULL, &queue, &error) &&
                !sprq_flicker_create(&nes, SPRITES, &flicker, &error);
    for (int frame = 0; fine && frame < 5; frame++)
        fine = show_frame(queue, flicker, &error);
    if (!fine)
        fprintf(stderr, "%s\n", error.message);
    sprq_flicker_destroy(flicker);
    sprq_queue_destroy(queue);
    return !fine;
}
