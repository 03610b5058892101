#include "sprite_baselines.h"

#include "base/bytes.h"
#include "sprite/sat_rules.h" /* only for the switch that gives each console a loop of its own */

/* Field by field: gcc builds a compound literal on the stack, and stalls in copying it. */
SPRQI_INLINE void fill(sprq_sprite *s, int x, int y, int width, int height, int tile, int flags,
                       int palette, int priority) {
    s->x = x, s->y = y, s->width = width, s->height = height, s->tile = tile, s->flags = flags;
    s->palette = palette, s->priority = priority, s->matrix = s->level = 0;
}

size_t baseline_list(baseline_numbers *queue, const sprq_object *objects,
                     const sprq_mappings *mappings, sprq_camera camera, sprq_sprite *sprites) {
    size_t count = 0;
    for (int level = 0; level < 8; level++) {
        for (int i = 0; i < queue[level].count; i++) {
            uint32_t number = queue[level].objects[i];
            sprq_object object = objects[number];
            sprq_frame frame = mappings->frames[object.frame];
            const sprq_piece *piece = mappings->pieces + frame.first;
            for (const sprq_piece *end = piece + frame.count; piece < end; piece++) {
                int x =
                    object.x - camera.x + (object.flags & 1 ? -piece->x - piece->width : piece->x);
                int y =
                    object.y - camera.y + (object.flags & 2 ? -piece->y - piece->height : piece->y);
                if (x <= -piece->width || x >= camera.width || y <= -piece->height ||
                    y >= camera.height)
                    continue;
                fill(&sprites[count], x, y, piece->width, piece->height, piece->tile + object.tile,
                     piece->flags ^ object.flags, piece->palette + object.palette,
                     piece->priority + object.priority);
                sprites[count].level = level;
                sprites[count++].object = number;
            }
        }
        queue[level].count = 0;
    }
    return count;
}

static const struct {
    int entries, width, height;
} consoles[SPRQ_SYSTEM_COUNT] = {{64, 256, 240}, {40, 160, 144}, {40, 160, 144},  {64, 256, 192},
                                 {64, 160, 144}, {80, 320, 224}, {128, 256, 224}, {128, 240, 160},
                                 {64, 256, 240}, {64, 320, 240}};

SPRQI_INLINE void put_bytes(uint8_t *entry, int a, int b, int c, int d) {
    entry[0] = a, entry[1] = b, entry[2] = c, entry[3] = d;
}

SPRQI_INLINE void put_words(uint8_t *entry, bool big_endian, int a, int b) {
    sprqi_store16(entry, a, big_endian);
    sprqi_store16(entry + 2, b, big_endian);
}

/* GBA sprites are square, and on the PC Engine at most 32 high. */
SPRQI_INLINE void put_entry(sprq_system system, uint8_t *table, int i, sprq_sprite s) {
    int flips = s.flags & 3, gear = system == SPRQ_SYSTEM_GG;
    switch (system) {
    case SPRQ_SYSTEM_NES:
        put_bytes(table + 4 * i, s.y - 1, s.tile, flips << 6 | s.priority << 5 | s.palette, s.x);
        break;
    case SPRQ_SYSTEM_GB:
    case SPRQ_SYSTEM_CGB:
        put_bytes(table + 4 * i, s.y + 16, s.x + 8, s.tile,
                  s.priority << 7 | flips << 5 |
                      (system == SPRQ_SYSTEM_GB ? s.palette << 4 : s.tile >> 8 << 3 | s.palette));
        break;
    case SPRQ_SYSTEM_SMS:
    case SPRQ_SYSTEM_GG:
        table[i] = s.y - 1 + 24 * gear;
        table[128 + 2 * i] = s.x + 48 * gear, table[129 + 2 * i] = s.tile;
        break;
    case SPRQ_SYSTEM_MD:
        put_words(table + 8 * i, true, s.y + 128,
                  (s.width - 8) << 7 | (s.height - 8) << 5 | (i + 1));
        put_words(table + 8 * i + 4, true,
                  s.priority << 15 | s.palette << 13 | flips << 11 | s.tile, s.x + 128);
        break;
    case SPRQ_SYSTEM_SNES:
        put_bytes(table + 4 * i, s.x, s.y, s.tile,
                  flips << 6 | s.priority << 4 | s.palette << 1 | s.tile >> 8);
        table[512 + i / 4] |= ((s.width > 8) << 1 | (s.x < 0)) << i % 4 * 2;
        break;
    case SPRQ_SYSTEM_GBA:
        put_words(table + 8 * i, false, s.y & 255,
                  (sprqi_lowest_bit(s.width) - 3) << 14 | flips << 12 | (s.x & 511));
        sprqi_store_le16(table + 8 * i + 4, s.palette << 12 | s.priority << 10 | s.tile);
        break;
    case SPRQ_SYSTEM_PCE:
        put_words(table + 8 * i, false, s.y + 64, s.x + 32);
        put_words(table + 8 * i + 4, false, s.tile << 1,
                  (flips & 2) << 14 | s.height >> 5 << 12 | (flips & 1) << 11 | s.width >> 5 << 8 |
                      s.priority << 7 | s.palette);
        break;
    default:
        sprqi_store_le32(table + 4 * i, (uint32_t)s.tile << 24 | (s.x + 16) << 15 |
                                            (s.y + 16) << 7 | s.palette << 4 | flips << 2 |
                                            s.width >> 4 << 1 | s.height >> 4);
    }
}

SPRQI_INLINE void hide_entry(sprq_system system, uint8_t *table, int i) {
    if (system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG)
        table[i] = 0xD0, table[128 + 2 * i] = table[129 + 2 * i] = 0;
    else if (system == SPRQ_SYSTEM_MD || system == SPRQ_SYSTEM_PCE)
        memset(table + 8 * i, 0, 8);
    else if (system == SPRQ_SYSTEM_GBA)
        memcpy(table + 8 * i, "\0\2\0\0\0", 6);
    else
        put_bytes(table + 4 * i, system == SPRQ_SYSTEM_NES ? 255 : 0,
                  system == SPRQ_SYSTEM_SNES ? 224 : 0, 0, 0);
}

/* JCAP's table is filled from the back of the list, so that must fit. */
SPRQI_INLINE size_t pack(sprq_system system, const sprq_sprite *sprites, size_t count,
                         uint8_t *table) {
    int packed = 0;
    if (system == SPRQ_SYSTEM_SNES)
        memset(table + 512, 0, 32);
    for (size_t i = 0; i < count && packed < consoles[system].entries; i++) {
        sprq_sprite s = sprites[system == SPRQ_SYSTEM_JCAP ? count - 1 - i : i];
        if (s.x > -s.width && s.x < consoles[system].width && s.y > -s.height &&
            s.y < consoles[system].height)
            put_entry(system, table, packed++, s);
    }
    if (system == SPRQ_SYSTEM_MD && packed > 0)
        table[8 * packed - 5] = 0;
    for (int i = packed; i < consoles[system].entries; i++)
        hide_entry(system, table, i);
    return packed;
}

size_t baseline_pack(sprq_system system, const sprq_sprite *sprites, size_t count, uint8_t *table) {
    SPRQI_SAT_RETURN_FOR(system, pack, sprites, count, table);
}

SPRQI_INLINE void get_entry(sprq_system system, const uint8_t *table, int i, sprq_sprite *s) {
    const uint8_t *e = table + 4 * i, *words = table + 8 * i;
    bool md = system == SPRQ_SYSTEM_MD, gear = system == SPRQ_SYSTEM_GG;
    int a = 0, b = 0, c = 0, d = 0, high;
    if (md || system == SPRQ_SYSTEM_GBA || system == SPRQ_SYSTEM_PCE) {
        a = sprqi_load16(words, md), b = sprqi_load16(words + 2, md);
        c = sprqi_load16(words + 4, md), d = sprqi_load16(words + 6, md);
    }
    switch (system) {
    case SPRQ_SYSTEM_NES:
        fill(s, e[3], e[0] + 1, 8, 8, e[1], e[2] >> 6, e[2] & 3, e[2] >> 5 & 1);
        break;
    case SPRQ_SYSTEM_GB:
        fill(s, e[1] - 8, e[0] - 16, 8, 8, e[2], e[3] >> 5 & 3, e[3] >> 4 & 1, e[3] >> 7);
        break;
    case SPRQ_SYSTEM_CGB:
        fill(s, e[1] - 8, e[0] - 16, 8, 8, (e[3] & 8) << 5 | e[2], e[3] >> 5 & 3, e[3] & 7,
             e[3] >> 7);
        break;
    case SPRQ_SYSTEM_SMS:
    case SPRQ_SYSTEM_GG:
        fill(s, table[128 + 2 * i] - 48 * gear, table[i] + 1 - 24 * gear, 8, 8, table[129 + 2 * i],
             0, 0, 0);
        break;
    case SPRQ_SYSTEM_MD:
        fill(s, (d & 511) - 128, (a & 511) - 128, (b >> 7 & 24) + 8, (b >> 5 & 24) + 8, c & 2047,
             c >> 11 & 3, c >> 13 & 3, c >> 15);
        break;
    case SPRQ_SYSTEM_SNES:
        high = table[512 + i / 4] >> i % 4 * 2;
        fill(s, e[0] - (high & 1) * 256, e[1], high & 2 ? 16 : 8, high & 2 ? 16 : 8,
             (e[3] & 1) << 8 | e[2], e[3] >> 6, e[3] >> 1 & 7, e[3] >> 4 & 3);
        break;
    case SPRQ_SYSTEM_GBA:
        fill(s, (b & 255) - (b & 256), a & 0x200 ? 160 : a & 255, 8 << (b >> 14), 8 << (b >> 14),
             c & 1023, b >> 12 & 3, c >> 12, c >> 10 & 3);
        break;
    case SPRQ_SYSTEM_PCE:
        fill(s, (b & 1023) - 32, (a & 1023) - 64, 16 << (d >> 8 & 1), 16 << (d >> 12 & 1),
             c >> 1 & 1023, (d >> 14 & 2) | (d >> 11 & 1), d & 15, d >> 7 & 1);
        break;
    default:
        a = (int)(sprqi_load_le32(e) & 0xFFFFFF);
        fill(s, (a >> 15) - 16, (a >> 7 & 255) - 16, 8 << (a >> 1 & 1), 8 << (a & 1), e[3],
             a >> 2 & 3, a >> 4 & 7, 0);
        break;
    }
}

SPRQI_INLINE size_t unpack(sprq_system system, const uint8_t *table, sprq_sprite *sprites) {
    size_t count = 0;
    for (int step = 0, link = 0; step < consoles[system].entries; step++) {
        int i = system == SPRQ_SYSTEM_MD ? link : system == SPRQ_SYSTEM_JCAP ? 63 - step : step;
        if ((system == SPRQ_SYSTEM_SMS || system == SPRQ_SYSTEM_GG) && table[i] == 0xD0)
            break;
        sprq_sprite *s = &sprites[count];
        get_entry(system, table, i, s);
        s->object = i;
        if (s->y > -s->height && s->y < consoles[system].height)
            count++;
        if (system == SPRQ_SYSTEM_MD && (link = table[8 * i + 3]) == 0)
            break;
    }
    return count;
}

size_t baseline_unpack(sprq_system system, const uint8_t *table, sprq_sprite *sprites) {
    SPRQI_SAT_RETURN_FOR(system, unpack, table, sprites);
}

size_t baseline_flicker(const sprq_sat_info *info, size_t start, sprq_sprite *sprites,
                        size_t count) {
    sprq_line_load lines[240] = {{0}};
    bool shown[256] = {false};
    int room = info->entries, most = info->line_sprites,
        budget = info->line_budget ? info->line_budget : INT16_MAX;
    for (size_t step = 0, i = start; step < count && room > 0;
         step++, i = i + 1 < count ? i + 1 : 0) {
        int y = sprites[i].y, bottom = y + sprites[i].height, cost = sprites[i].width / 8;
        while (y < bottom && lines[y].sprites < most && lines[y].cost + cost <= budget)
            y++;
        if (y < bottom)
            continue;
        for (y = sprites[i].y; y < bottom; y++)
            lines[y].sprites++, lines[y].cost += cost;
        shown[i] = true, room--;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (shown[i])
            sprites[kept++] = sprites[i];
    return kept;
}

size_t baseline_report(const sprq_sat_info *info, const sprq_sprite *sprites, size_t count,
                       sprq_line_load *lines, sprq_drop *drops) {
    enum { SHOWN = SPRQ_DROP_REASON_COUNT };
    int most = info->line_sprites, budget = info->line_budget ? info->line_budget : INT16_MAX;
    size_t drop_count = 0;
    memset(lines, 0, info->height * sizeof *lines);
    for (uint32_t i = 0; i < count; i++) {
        sprq_sprite s = sprites[i];
        for (int y = s.y, cost = s.width / 8, above = SHOWN; y < s.y + s.height; y++) {
            int reason = lines[y].sprites >= most        ? SPRQ_DROP_TOO_MANY
                         : lines[y].cost >= budget       ? SPRQ_DROP_OVER_BUDGET
                         : lines[y].cost + cost > budget ? SPRQ_DROP_CUT
                                                         : SHOWN;
            lines[y].sprites++, lines[y].cost += cost;
            if (reason != SHOWN && reason == above)
                drops[drop_count - 1].last_line = y;
            else if (reason != SHOWN)
                drops[drop_count++] = (sprq_drop){i, s.object, y, y, reason};
            above = reason;
        }
    }
    return drop_count;
}
