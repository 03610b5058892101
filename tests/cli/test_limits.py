"""Past a limit of docs/limits.md, the command refuses within a small cap on time and memory."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "support"))

import past_limits as past
import past_picture_limits as pictures
import past_sonic_limits as sonic
import sized_jobs as jobs

SECONDS, MEMORY = 3, 256 << 20

# The job, a size just past its limit, and what the message says.
CASES = [
    (jobs.file_bytes, 2**30 + 1, "limit of 1073741824"),
    (jobs.json_bytes, 2**28 + 1, "limit of 268435456"),
    (jobs.json_depth, 2049, "depth"),
    (past.json_items, 2**24 + 1, "more than 16777216 keys and values"),
    (jobs.scene_writes, 2**20, "more than 1048576 objects"),
    (jobs.stated_png_side, 65537, "limit of 65536"),
    (jobs.stated_png_side, 16385, "268435456 in all"),
    (jobs.stated_lz_bytes, 2**30 + 1, "limit of 1073741824"),
    (jobs.palette_colours, 4097, "limit of 4096"),
    (jobs.mapping_pieces, 2**20 + 1, "over 1048576"),
    (jobs.map_cells, 2**26 + 1, "limit of 67108864"),
    (jobs.map_layers, 16385, "more than 16384"),
    (jobs.map_tilesets, 16384, "more than 16384"),
    (jobs.map_depth, 66, "more than 64"),
    (jobs.pictures, 4097, "4096"),
    (jobs.different_cells, 65537, "65536"),
    (jobs.sheet_frames, 8193, "limit of 8192"),
    (jobs.manifest_entries, 100_001, "limit of 100000"),
    (past.xml_bytes, 2**28 + 1, "limit of 268435456"),
    (past.xml_depth, 257, "more than 256 deep"),
    (past.path_bytes, 4096, "longer than 4095"),
    (past.palette_bytes, 2**24 + 1, "limit of 16777216"),
    (past.console_scale, 17, "to 16"),
    (past.children_of_one, 9, "room for 8"),
    (past.children_in_all, 65536, "over 65535 children"),
    (past.sonic_mapping_bytes, 2**24 + 1, "limit of 16777216"),
    (past.sonic_frame_pieces, 1025, "1024"),
    (past.mapping_frames, 16384, "to 16383"),
    (past.map_pixels, 2**28, "more than 268435456 pixels"),
    (past.map_tiles, 500_001, "more than 500000 tiles"),
    (past.class_depth, 65, "more than 64 deep"),
    (past.member_name_bytes, 1024, "longer than 1023"),
    (past.map_distance, 2**24 + 1, "to 16777216"),
    (past.picture_colours, 257, "256"),
    (past.different_metatiles, 65537, "more than 65536 different metatiles"),
    (past.sheet_frame_side, 257, "limit of 256"),
    (past.sheet_tiles, 65537, "limit of 65536 tiles"),
    (past.effort, 1001, "to 1000"),
    (past.pack_file_bytes, 2**24 + 1, "limit of 16777216"),
    (past.pack_picture_tiles, 65537, "more than 65536 tiles"),
    (past.tables, 256, "256 encodings"),
    (past.table_code_bytes, 17, "longer than 16"),
    (past.table_text_bytes, 256, "longer than 255"),
    (past.function_banks, 4097, "to 4096"),
    (past.course_segment_bytes, 2**22 + 1, "limit of 4194304"),
    (past.course_textures, 257, "within 256 rows"),
    (past.course_triangles, 2**18 + 1, "limit of 262144"),
    (past.course_records, 4097, "more than 4096 records"),
    (past.profile_sites, 257, "more than 256 sites"),
    (past.profile_lists, 65, "more than 64 lists"),
    (past.profile_signs, 65, "more than 64 signs"),
    (past.profile_textures, 65, "more than 64 textures"),
    (past.bytes_to_compress, 2**24, "limit of 16777215"),
    (past.decoded_bytes, 2**24, "limit of 16777215"),
    (pictures.gif_frames, 65536, "more than 65535 frames"),
    (pictures.frame_pixels, 2**28 + 1, "268435456 in all"),
    (pictures.drawn_pixels, 2**31 + 1, "2147483648 pixels to draw"),
    (pictures.animation_steps, 2**20 + 1, "more than 1048576 steps"),
    (pictures.saved_steps, 65536, "more than 65535 steps"),
    (pictures.layers, 4097, "more than 4096 layers"),
    (pictures.tilesets, 4097, "more than 4096 tilesets"),
    (pictures.group_depth, 65, "more than 64 deep"),
    (pictures.cel_pixels, 2**28 + 1, "more than 268435456 pixels"),
    (pictures.tileset_pixels, 2**28 + 1, "more than 268435456 pixels"),
    (pictures.level_planes, 65, "64"),
    (pictures.object_fields, 65, "64"),
    (pictures.merged_cells, 65537, "65536"),
    (pictures.symbol_length, 239, "more than 238 characters"),
    (sonic.assembly_bytes, 2**24 + 1, "limit of 16777216"),
    (sonic.assembly_tables, 1025, "over 1024 tables"),
    (sonic.assembly_pieces, 2**20 + 1, "over 1048576 pieces"),
    (sonic.label_length, 256, "over 255 characters"),
    (sonic.object_frames, 4097, "limit of 4096"),
    (sonic.object_pieces, 65537, "pieces are past the limit of 4096 and 65536"),
    (sonic.object_runs, 65537, "runs are past the limit of 4096 and 65536"),
    (sonic.cell_side, 1025, "limit of 1024"),
    (sonic.object_tiles, 65537, "limit of 65536"),
    (sonic.recut_side, 257, "over 256 pixels a side"),
    (sonic.project_bytes, 2**20 + 1, "limit of 1048576"),
    (sonic.part_bytes, 2**20 + 1, "limit of 1048576"),
    (sonic.decoded_part_bytes, 2**20 + 1, "decodes past the limit of 1048576"),
    (sonic.joined_files, 65, "over 64 files"),
    (sonic.plane_cells, 2**22 + 1, "limit of 4194304"),
]

# These are counted only once a large file is parsed.
PARSED_CASES = [
    (jobs.map_objects, 500_001, "more than 500000"),
    (jobs.map_objects, 2**20, "more than 1048576 objects"),
    (past.map_points, 500_001, "more than 500000 points"),
    (past.map_properties, 500_001, "more than 500000 properties"),
    (past.map_frames, 500_001, "more than 500000 frames"),
    (pictures.map_images, 500_001, "more than 500000 images"),
]


def refusal(build, folder, line, allowance):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS * allowance,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY * allowance,) * 2)

    command = [build / "sprq", *line.split()]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, preexec_fn=cap)
    assert result.returncode in (1, 2) and not list(folder.glob("out*")), result.stderr
    return result.stderr


@pytest.mark.parametrize(("job", "size", "words"), CASES)
def test_refusal_is_cheap(build, tmp_path, job, size, words):
    assert words in refusal(build, tmp_path, job(tmp_path, size), 1)


@pytest.mark.slow
@pytest.mark.parametrize(("job", "size", "words"), PARSED_CASES)
def test_refusal_costs_only_the_parsing(build, tmp_path, job, size, words):
    assert words in refusal(build, tmp_path, job(tmp_path, size), 4)
