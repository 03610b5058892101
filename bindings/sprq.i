/* The public headers, for every language. Run describe.py first, then SWIG with -DSPRQB_CORE,
 * -DSPRQB_IO or both, and with -module; compile the wrapper with the same definitions.
 *
 * A function's parameters are read by convention, as typemaps.i lays out. This file holds what the
 * declarations cannot say. Functions lose their "sprq_", and give their outputs in order.
 */

%{
#include "sprq_types.h"
%}

#if defined(SWIGPYTHON)
%include "python/python.i"
#elif defined(SWIGLUA)
%include "lua/lua.i"
#endif

%include "typemaps.i"

%rename("%(strip:[sprq_])s", %$isfunction) "";
%rename("$ignore", %$not %$isfunction) "";

/* Left out: patterns of function names. */
#define SPRQB_LEAVE_OUT(PATTERN) %rename("$ignore", regextarget=1) PATTERN;

/* The bindings call these themselves. */
SPRQB_LEAVE_OUT("_destroy$")
SPRQB_LEAVE_OUT("_free$")
/* Scripts pass the names. */
SPRQB_LEAVE_OUT("_from_name$")
/* Inline pushes and the pointers that they use. Scripts have sprq_queue_push_priority. */
SPRQB_LEAVE_OUT("^sprq_queue_level(_number)?$")
SPRQB_LEAVE_OUT("^sprq_queue_push(_call|_byte|_word)?$")
/* It edits a C program's argv. */
SPRQB_LEAVE_OUT("^sprq_mods_take_flags$")

/* Structs that scripts never see. */
#define SPRQB_HIDE(TYPE)
SPRQB_HIDE(sprq_error)
SPRQB_HIDE(sprq_level)
SPRQB_HIDE(sprq_tile_mods_cursor)

/* The names of array parameters that are read and changed, where the rule would say output. */
#define SPRQB_IN_PLACE(NAME)
SPRQB_IN_PLACE(objects)
SPRQB_IN_PLACE(sprites)

/* This scene is an input, though not const. */
%typemap(in) (sprq_sonic_scene *scene, sprq_sprite_table *table)
    (sprq_sonic_scene scene, sprq_sprite_table table) {
    SPRQB_CHECK(sprqb_take(&_global_call, $input, "scene", &sprqb_sprq_sonic_scene, &scene))
    $1 = &scene;
    $2 = &table;
}
%typemap(argout) (sprq_sonic_scene *scene, sprq_sprite_table *table) {
    SPRQB_CHECK(sprqb_give(&_global_call, &sprqb_sprq_sprite_table, $2, SPRQB_OWNED))
}

/* The objects are the result, and their count the last parameter. */
SPRQB_RESULT(const uint32_t *sprq_queue_objects,
    SPRQB_CHECK(sprqb_give_array(&_global_call, &sprqb_uint32_t, $1, $1 ? *arg3 : 0)))
%typemap(argout) (int number, size_t *count) ""

SPRQB_CALL(sprq_console_draw_frame, SPRQB_DRAWS | SPRQB_LONG)
SPRQB_CALL(sprq_console_draw_lines, SPRQB_DRAWS)
SPRQB_CALL(sprq_console_draw_part, SPRQB_DRAWS)
SPRQB_CALL(sprq_console_draw_until, SPRQB_DRAWS)
SPRQB_CALL(sprq_nes_catch_up, SPRQB_DRAWS)
SPRQB_CALL(sprq_scene_draw, SPRQB_DRAWS | SPRQB_LONG)
SPRQB_CALL(sprq_stage_draw, SPRQB_DRAWS | SPRQB_LONG)
SPRQB_CALL(sprq_stage_draw_band, SPRQB_DRAWS | SPRQB_LONG)
SPRQB_CALL(sprq_stage_draw_lines, SPRQB_DRAWS | SPRQB_REENTRANT)
SPRQB_CALL(sprq_tiles_decode_sheet, SPRQB_DRAWS | SPRQB_LONG)

SPRQB_CALL(sprq_console_filter_sprites, SPRQB_KEEPS)
SPRQB_CALL(sprq_gb_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_jcap_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_md_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_mods_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_nes_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_nes_map_chr, SPRQB_KEEPS)
SPRQB_CALL(sprq_nes_map_nametable, SPRQB_KEEPS)
SPRQB_CALL(sprq_oam_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_save_hooks_add, SPRQB_KEEPS)
SPRQB_CALL(sprq_save_hooks_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_text_mods_add_encoding, SPRQB_KEEPS)
SPRQB_CALL(sprq_text_mods_create, SPRQB_KEEPS)
SPRQB_CALL(sprq_tile_mods_create, SPRQB_KEEPS)

SPRQB_CALL(sprq_art_save, SPRQB_LONG)
SPRQB_CALL(sprq_art_to_image, SPRQB_LONG)
SPRQB_CALL(sprq_budget_draw, SPRQB_LONG)
SPRQB_CALL(sprq_convert, SPRQB_LONG)
SPRQB_CALL(sprq_convert_mark_faults, SPRQB_LONG)
SPRQB_CALL(sprq_convert_pictures, SPRQB_LONG)
SPRQB_CALL(sprq_course_build, SPRQB_LONG)
SPRQB_CALL(sprq_course_extract, SPRQB_LONG)
SPRQB_CALL(sprq_course_segments, SPRQB_LONG)
SPRQB_CALL(sprq_file_read, SPRQB_LONG)
SPRQB_CALL(sprq_file_write, SPRQB_LONG)
SPRQB_CALL(sprq_files_write, SPRQB_LONG)
SPRQB_CALL(sprq_functions_share, SPRQB_LONG)
SPRQB_CALL(sprq_functions_share_files, SPRQB_LONG)
SPRQB_CALL(sprq_lz_compress, SPRQB_LONG)
SPRQB_CALL(sprq_lz_decompress, SPRQB_LONG)
SPRQB_CALL(sprq_lz_decompress_into, SPRQB_LONG)
SPRQB_CALL(sprq_lz_find, SPRQB_LONG)
SPRQB_CALL(sprq_lz_measure, SPRQB_LONG)
SPRQB_CALL(sprq_mips_find, SPRQB_LONG)
SPRQB_CALL(sprq_mods_check, SPRQB_LONG)
SPRQB_CALL(sprq_mods_compile, SPRQB_LONG)
SPRQB_CALL(sprq_mods_load, SPRQB_LONG)
SPRQB_CALL(sprq_output_write, SPRQB_LONG)
SPRQB_CALL(sprq_palette_load, SPRQB_LONG)
SPRQB_CALL(sprq_palette_save, SPRQB_LONG)
SPRQB_CALL(sprq_png_decode, SPRQB_LONG)
SPRQB_CALL(sprq_png_encode, SPRQB_LONG)
SPRQB_CALL(sprq_png_load, SPRQB_LONG)
SPRQB_CALL(sprq_png_save, SPRQB_LONG)
SPRQB_CALL(sprq_png_load_sheet, SPRQB_LONG)
SPRQB_CALL(sprq_png_save_sheet, SPRQB_LONG)
SPRQB_CALL(sprq_reduce, SPRQB_LONG)
SPRQB_CALL(sprq_revert, SPRQB_LONG)
SPRQB_CALL(sprq_revert_files, SPRQB_LONG)
SPRQB_CALL(sprq_rom_fix_checksum, SPRQB_LONG)
SPRQB_CALL(sprq_rom_inspect, SPRQB_LONG)
SPRQB_CALL(sprq_rom_reorder, SPRQB_LONG)
SPRQB_CALL(sprq_scene_load, SPRQB_LONG)
SPRQB_CALL(sprq_segments_draw, SPRQB_LONG)
SPRQB_CALL(sprq_sonic_scene_load, SPRQB_LONG)
SPRQB_CALL(sprq_stage_add_atlas, SPRQB_LONG)
SPRQB_CALL(sprq_sheet_save, SPRQB_LONG)
SPRQB_CALL(sprq_stage_add_sheet, SPRQB_LONG)
SPRQB_CALL(sprq_texture_decode, SPRQB_LONG)
SPRQB_CALL(sprq_texture_encode, SPRQB_LONG)
SPRQB_CALL(sprq_texture_encode_for_tlut, SPRQB_LONG)
SPRQB_CALL(sprq_tiled_create_stage, SPRQB_LONG)
SPRQB_CALL(sprq_tiled_load, SPRQB_LONG)
SPRQB_CALL(sprq_tiled_render, SPRQB_LONG)
SPRQB_CALL(sprq_tiles_decode, SPRQB_LONG)
SPRQB_CALL(sprq_tiles_encode, SPRQB_LONG)
SPRQB_CALL(sprq_tiles_encode_sheet, SPRQB_LONG)

#define SPRQ_API
%include "sprq_headers.i"
