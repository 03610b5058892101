#include "core/stage_model.h"
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct job {
    const sprq_stage *stage;
    int worker;
    sprq_image band;
    int failures;
} job;

static void *draw_often(void *context) {
    job *mine = context;
    for (int i = 0; i < 20; i++)
        mine->failures +=
            sprq_stage_draw_band(mine->stage, mine->worker, &mine->band, NULL) != SPRQ_OK;
    return NULL;
}

TEST(two_threads_draw_what_one_does) {
    for (int seed = 63; seed < 4 * 64; seed += 64) {
        const model *scene = model_random(seed);
        sprq_stage *stage = model_build(scene, SPRQ_TIER_BEST, 0, NULL);
        sprq_image whole, halves;
        ASSERT_OK(sprq_image_create(scene->width, scene->height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0},
                                    &whole, &test_error));
        ASSERT_OK(sprq_image_create(scene->width, scene->height, SPRQ_PIXEL_RGBA32, (sprq_bytes){0},
                                    &halves, &test_error));
        job jobs[2];
        pthread_t threads[2];
        for (int i = 0; i < 2; i++) {
            size_t size = halves.pixels.size / 2;
            jobs[i] = (job){stage, i, halves, 0};
            jobs[i].band.pixels = (sprq_buffer){(uint8_t *)halves.pixels.data + i * size, size};
            jobs[i].band.height /= 2;
            jobs[i].band.top = i * jobs[i].band.height;
            ck_assert_int_eq(pthread_create(&threads[i], NULL, draw_often, &jobs[i]), 0);
        }
        for (int i = 0; i < 2; i++) {
            pthread_join(threads[i], NULL);
            ck_assert_int_eq(jobs[i].failures, 0);
        }
        ASSERT_OK(sprq_stage_draw(stage, &whole, &test_error));
        ck_assert(memcmp(whole.pixels.data, halves.pixels.data, whole.pixels.size) == 0);
        sprq_image_free(&whole);
        sprq_image_free(&halves);
        sprq_stage_destroy(stage);
    }
}
