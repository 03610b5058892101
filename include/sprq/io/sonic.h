/** The files of the Sonic disassemblies: an object's sheet, and the levels of a SonLVL project. */
#ifndef SPRQ_IO_SONIC_H
#define SPRQ_IO_SONIC_H

#include "sprq/sonic_sheet.h"
#include "sprq/stage.h"

SPRQ_BEGIN_DECLS

/** The most bytes in a SonLVL project file, and in each part of a level once it is decoded. */
#define SPRQ_SONIC_LEVEL_MAX_SIZE (1 << 20)

/** The most files that a level may join into one part, and the most 8x8 cells in a plane. */
#define SPRQ_SONIC_LEVEL_MAX_FILES 64
#define SPRQ_SONIC_LEVEL_MAX_CELLS (1 << 22)

/** How to show a level. */
typedef struct sprq_sonic_level_desc {
    size_t struct_size;
    /** The name of one of the level's palettes, such as "Water". The default is the first. */
    const char *palette;
    bool background;    /**< Draws the background plane in a picture, instead of the foreground. */
    bool transparent;   /**< Leaves the backdrop transparent, instead of drawing its colour. */
    size_t end_padding; /**< Unused. */
} sprq_sonic_level_desc;

/** The layers and pictures that a level added to a stage. */
typedef struct sprq_sonic_level_info {
    int foreground, background; /**< The numbers of its layers. */
    int width, height;          /**< The size of the foreground, in pixels. */
    int background_width, background_height;
    uint32_t first, count; /**< Its pictures, as sprq_stage_remove_pictures takes them. */
} sprq_sonic_level_info;

/** Reads an object's files, and draws them as sprq_sonic_sheet_draw does.
 *
 * If the art's file name ends in .nem, .kos, .kosm or .eni, that gives its compression, unless
 * `desc` names one. `dplc_path` and `info` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_sheet_load(const char *art_path, const char *mappings_path,
                                           const char *dplc_path SPRQ_OPTIONAL,
                                           const sprq_sonic_sheet_desc *desc, sprq_image *sheet,
                                           sprq_sonic_sheet_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Patches an object's files to match a sheet, as sprq_sonic_sheet_patch does. Only the files that
 * change are replaced, and a failure replaces none. */
SPRQ_API sprq_status sprq_sonic_sheet_save(const sprq_image *sheet, const char *art_path,
                                           const char *mappings_path,
                                           const char *dplc_path SPRQ_OPTIONAL,
                                           const sprq_sonic_sheet_desc *desc,
                                           sprq_sonic_sheet_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Gives the names of the levels in a SonLVL project file, each on its own line. */
SPRQ_API sprq_status sprq_sonic_levels_list(const char *path, sprq_blob *names SPRQ_HOLDS(char),
                                            sprq_error *error) SPRQ_SLOW;

/** Draws one plane of a level, as an INDEX8 image of 64 colours. Release it with sprq_image_free.
 *
 * `path` is the SonLVL project file. `level` is the level's name in any letter case, with or
 * without the group that comes before a backslash. Animated tiles show the frame that the project
 * gives them. Objects are not drawn. `desc` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_level_draw(const char *path, const char *level,
                                           const sprq_sonic_level_desc *desc, sprq_image *image,
                                           sprq_error *error) SPRQ_SLOW;

/** Adds both planes of a level to a stage, as layers of 8x8 cells, and sets its first 64 colours.
 *
 * The background is at z 0 and the foreground at z 1. Their priority cells are at z 2 and 3, so a
 * sprite at z 1 passes behind those cells, and a sprite at z 4 passes in front. The foreground
 * follows the camera. The background repeats, and follows the camera horizontally at half speed.
 * The stage's palette_size must be at least 64. `desc` and `info` may be NULL.
 */
SPRQ_API sprq_status sprq_stage_load_sonic_level(sprq_stage *stage, const char *path,
                                                 const char *level,
                                                 const sprq_sonic_level_desc *desc,
                                                 sprq_sonic_level_info *info, sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
