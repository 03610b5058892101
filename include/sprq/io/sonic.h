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
    /** Which of the level's palettes: the first by default, or such as "Water". */
    const char *palette;
    bool background;    /**< A picture is of the background plane, and not of the foreground. */
    bool transparent;   /**< What the planes leave uncovered is clear, not the backdrop colour. */
    size_t end_padding; /**< Unused. */
} sprq_sonic_level_desc;

/** What a level gave to a stage. */
typedef struct sprq_sonic_level_info {
    int foreground, background; /**< The numbers of its layers. */
    int width, height;          /**< Of the foreground, in pixels. */
    int background_width, background_height;
    uint32_t first, count; /**< Its pictures, as sprq_stage_remove_pictures takes them. */
} sprq_sonic_level_info;

/** Reads an object's files, and draws them as sprq_sonic_sheet_draw does.
 *
 * Art whose name ends in .nem, .kos, .kosm or .eni has that compression, unless `desc` gives one.
 * `dplc_path` and `info` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_sheet_load(const char *art_path, const char *mappings_path,
                                           const char *dplc_path SPRQ_OPTIONAL,
                                           const sprq_sonic_sheet_desc *desc, sprq_image *sheet,
                                           sprq_sonic_sheet_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Patches those files as sprq_sonic_sheet_patch does, and replaces the ones that change: all of
 * them or none. */
SPRQ_API sprq_status sprq_sonic_sheet_save(const sprq_image *sheet, const char *art_path,
                                           const char *mappings_path,
                                           const char *dplc_path SPRQ_OPTIONAL,
                                           const sprq_sonic_sheet_desc *desc,
                                           sprq_sonic_sheet_info *info, sprq_error *error)
    SPRQ_SLOW;

/** Gives the names of the levels in a SonLVL project file, one a line. */
SPRQ_API sprq_status sprq_sonic_levels_list(const char *path, sprq_blob *names SPRQ_HOLDS(char),
                                            sprq_error *error) SPRQ_SLOW;

/** Draws one plane of a level, as an INDEX8 image of 64 colours. Release it with sprq_image_free.
 *
 * `level` is its name in any letter case; the group before a backslash may be left out. Animated
 * tiles have the frame that the project gives them. Objects are not drawn. `desc` may be NULL.
 */
SPRQ_API sprq_status sprq_sonic_level_draw(const char *path, const char *level,
                                           const sprq_sonic_level_desc *desc, sprq_image *image,
                                           sprq_error *error) SPRQ_SLOW;

/** Adds both planes of a level to a stage, as layers of 8x8 cells, and sets its first 64 colours.
 *
 * The background is at z 0 and the foreground at z 1, and their priority cells at 2 and 3. So a
 * sprite at z 1 passes behind those, and one at z 4 in front. The foreground follows the camera,
 * and the background repeats and follows it across at half speed. The stage's palettes must hold 64
 * colours or more. `desc` and `info` may be NULL.
 */
SPRQ_API sprq_status sprq_stage_load_sonic_level(sprq_stage *stage, const char *path,
                                                 const char *level,
                                                 const sprq_sonic_level_desc *desc,
                                                 sprq_sonic_level_info *info, sprq_error *error)
    SPRQ_SLOW;

SPRQ_END_DECLS

#endif
