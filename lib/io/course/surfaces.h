/* The types of surface: their codes, their names in JSON, and their colours on the map. */
#ifndef SPRQI_COURSE_SURFACES_H
#define SPRQI_COURSE_SURFACES_H

#include "base/compiler.h"
#include "sprq/base.h"

typedef struct course_surface {
    const char *name;
    uint8_t code;
    uint32_t rgb;
} course_surface;

static const course_surface course_surfaces[] = {
    {.name = "asphalt", .code = 0x01, .rgb = 0x606068},
    {.name = "dirt", .code = 0x02, .rgb = 0xA07040},
    {.name = "sand", .code = 0x03, .rgb = 0xF0D890},
    {.name = "stone", .code = 0x04, .rgb = 0x989890},
    {.name = "snow", .code = 0x05, .rgb = 0xF0F4FF},
    {.name = "bridge", .code = 0x06, .rgb = 0xB08868},
    {.name = "off_road_sand", .code = 0x07, .rgb = 0xD0B060},
    {.name = "grass", .code = 0x08, .rgb = 0x48A040},
    {.name = "ice", .code = 0x09, .rgb = 0xA0E0F0},
    {.name = "wet_sand", .code = 0x0A, .rgb = 0xA89868},
    {.name = "off_road_snow", .code = 0x0B, .rgb = 0xB8C4E0},
    {.name = "cliff", .code = 0x0C, .rgb = 0x705850},
    {.name = "off_road_dirt", .code = 0x0D, .rgb = 0x785028},
    {.name = "railway", .code = 0x0E, .rgb = 0x484058},
    {.name = "cave", .code = 0x0F, .rgb = 0x504030},
    {.name = "rope_bridge", .code = 0x10, .rgb = 0xC8A070},
    {.name = "wooden_bridge", .code = 0x11, .rgb = 0x986030},
    {.name = "wooden_boost_ramp", .code = 0xFC, .rgb = 0xF09020},
    {.name = "out_of_bounds", .code = 0xFD, .rgb = 0x3060B0},
    {.name = "asphalt_boost_ramp", .code = 0xFE, .rgb = 0xF0C020},
    {.name = "wall", .code = 0xFF, .rgb = 0xB04848},
};

/* NULL for a code that the game does not use. */
SPRQI_INLINE const course_surface *course_surface_of(unsigned code) {
    for (size_t i = 0; i < SPRQI_COUNT(course_surfaces); i++)
        if (course_surfaces[i].code == code)
            return &course_surfaces[i];
    return NULL;
}

#endif
