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
    {"asphalt", 0x01, 0x606068},       {"dirt", 0x02, 0xA07040},
    {"sand", 0x03, 0xF0D890},          {"stone", 0x04, 0x989890},
    {"snow", 0x05, 0xF0F4FF},          {"bridge", 0x06, 0xB08868},
    {"off_road_sand", 0x07, 0xD0B060}, {"grass", 0x08, 0x48A040},
    {"ice", 0x09, 0xA0E0F0},           {"wet_sand", 0x0A, 0xA89868},
    {"off_road_snow", 0x0B, 0xB8C4E0}, {"cliff", 0x0C, 0x705850},
    {"off_road_dirt", 0x0D, 0x785028}, {"railway", 0x0E, 0x484058},
    {"cave", 0x0F, 0x504030},          {"rope_bridge", 0x10, 0xC8A070},
    {"wooden_bridge", 0x11, 0x986030}, {"wooden_boost_ramp", 0xFC, 0xF09020},
    {"out_of_bounds", 0xFD, 0x3060B0}, {"asphalt_boost_ramp", 0xFE, 0xF0C020},
    {"wall", 0xFF, 0xB04848},
};

/* NULL for a code that the game does not use. */
SPRQI_INLINE const course_surface *course_surface_of(unsigned code) {
    for (size_t i = 0; i < SPRQI_COUNT(course_surfaces); i++)
        if (course_surfaces[i].code == code)
            return &course_surfaces[i];
    return NULL;
}

#endif
