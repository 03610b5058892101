#include "io/asset/animations.h"

#include "base/bytes.h"

#include <stdio.h>

long long sprqi_ticks(int milliseconds, long long *behind) {
    if (milliseconds <= 0)
        return 0;
    long long thousandths = 60LL * milliseconds + *behind;
    long long ticks = SPRQI_MAX((thousandths + 500) / 1000, 1);
    *behind = SPRQI_MAX(thousandths - 1000 * ticks, -500);
    return ticks;
}

/* Editors let tags share a name, or have none. Those get their number too. */
static void write_name(sprqi_writer *writer, const char *tag, int number) {
    char name[96];
    int length = snprintf(name, sizeof name, "anim.%.60s", tag ? tag : "");
    bool unnamed = !tag || !*tag;
    if (unnamed || json_object_get(writer->symbols, sprqi_writer_symbol(writer, NULL, name).text))
        snprintf(name + length, sizeof name - (size_t)length, "%s%d", unnamed ? "" : ".", number);
    sprqi_write_constant(writer, NULL, name, number);
}

typedef enum table_kind { STARTS, LOOPS, FRAMES, TICKS, TABLE_COUNT } table_kind;

static void append_word(sprqi_writer *writer, sprqi_builder *table, size_t value) {
    uint8_t word[2];
    sprqi_store16(word, (unsigned)value, writer->asset.system == SPRQ_SYSTEM_MD);
    sprqi_builder_append(table, word, sizeof word);
}

static void append_animation(sprqi_writer *writer, const sprq_animation *animation,
                             sprqi_builder *tables) {
    long long behind = 0;
    for (size_t i = 0; i < animation->step_count; i++) {
        long long ticks = sprqi_ticks(animation->steps[i].duration, &behind);
        if (ticks > UINT16_MAX)
            SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_LIMIT,
                              "frame %d lasts %d ms, which is past the limit of 65535 sixtieths",
                              animation->steps[i].frame, animation->steps[i].duration);
        append_word(writer, &tables[FRAMES], (size_t)animation->steps[i].frame);
        append_word(writer, &tables[TICKS], (size_t)ticks);
    }
    if (tables[FRAMES].size / 2 > UINT16_MAX)
        SPRQI_WRITER_FAIL(writer, SPRQ_ERROR_LIMIT, "the animations have more than 65535 steps");
    append_word(writer, &tables[STARTS], tables[FRAMES].size / 2);
    sprqi_builder_append(&tables[LOOPS], &(uint8_t){animation->loops}, 1);
}

void sprqi_write_animations(sprqi_writer *writer) {
    static const char *const names[TABLE_COUNT] = {"animation.starts", "animation.loops",
                                                   "step.frames", "step.ticks"};
    int count = writer->asset.cut.animations;
    bool has_tables = !writer->format->plays_animations;
    if (count == 0)
        return;
    sprqi_builder tables[TABLE_COUNT] = {0};
    sprqi_write_constant(writer, NULL, "animation.count", count);
    append_word(writer, &tables[STARTS], 0);
    for (int i = 0; i < count; i++) {
        sprq_animation animation;
        sprq_sheet_get_animation(writer->asset.sheet, i, &animation, NULL);
        write_name(writer, animation.name, i);
        if (has_tables)
            append_animation(writer, &animation, tables);
    }
    for (int i = 0; i < TABLE_COUNT; i++) {
        if (tables[i].failed)
            sprqi_writer_check(writer, SPRQI_NO_MEMORY(writer->error));
        if (has_tables)
            sprqi_write_part(writer, (sprqi_part){.name = names[i],
                                                  .content = {tables[i].data, tables[i].size},
                                                  .unit = i == LOOPS ? 1 : 2});
        sprqi_free(tables[i].data);
    }
}
