/* Streamed animation: the tiles that each frame copies to video memory. */
#include "asset/sheet/cutting.h"

void sprqi_sheet_add_copy(sprq_sheet *sheet, sprq_frame *load, int source, int destination,
                          int count) {
    if (load->count > 0 && !sheet->runs.failed && !sheet->copies.failed) {
        size_t last = (size_t)load->first + load->count - 1;
        sprq_tile_run *run = (sprq_tile_run *)sheet->runs.data + last;
        sprqi_sheet_copy *copy = (sprqi_sheet_copy *)sheet->copies.data + last;
        run->count = (uint16_t)(destination - copy->destination);
        if (copy->count == run->count && copy->source + copy->count == source) {
            run->count = copy->count = (uint16_t)(copy->count + count);
            return;
        }
    }
    sprq_tile_run run = {(uint16_t)source, (uint16_t)count};
    sprqi_sheet_copy copy = {
        .source = (uint16_t)source, .destination = (uint16_t)destination, .count = (uint16_t)count};
    sprqi_builder_append(&sheet->runs, &run, sizeof run);
    sprqi_builder_append(&sheet->copies, &copy, sizeof copy);
    load->count++;
}

/* Where a sprite's tiles follow on, all frames take them from one store. */
static int loads_from_store(sprq_sheet *sheet, sprq_piece *pieces, int count, sprq_frame *load) {
    uint16_t sources[SPRQI_COVER_PIECES];
    int loaded = 0;
    for (int i = 0; i < count; i++) {
        int twin = 0, tiles = pieces[i].width * pieces[i].height / 64;
        for (sources[i] = pieces[i].tile; sources[twin] != sources[i];)
            twin++;
        pieces[i].tile = twin < i ? pieces[twin].tile : (uint16_t)loaded;
        if (twin < i)
            continue;
        sprqi_sheet_add_copy(sheet, load, sources[i], loaded, tiles);
        loaded += tiles;
    }
    return loaded;
}

/* Where they lie in rows, the store holds this frame alone. The sheet keeps what each row uses. */
static void loads_from_rows(sprqi_cutting *job, int columns, sprq_frame *load) {
    sprq_sheet *sheet = job->sheet;
    const sprqi_tile_store *store = &job->store;
    size_t size = sprqi_sheet_tile_size(job);
    for (int first = 0; first < (int)store->taken.size; first += columns) {
        int count = SPRQI_MIN(columns, (int)store->taken.size - first);
        while (count > 1 && !store->taken.data[first + count - 1])
            count--;
        sprqi_sheet_add_copy(sheet, load, (int)(sheet->tiles.size / size), first, count);
        sprqi_builder_append(&sheet->tiles, store->tiles.data + first * size, count * size);
    }
}

sprq_status sprqi_sheet_list_loads(sprqi_cutting *job, sprq_piece *pieces, int count, int *loaded,
                                   sprq_error *error) {
    sprq_sheet *sheet = job->sheet;
    sprq_frame load = {(uint32_t)(sheet->runs.size / sizeof(sprq_tile_run)), 0};
    int columns = sprqi_systems[job->desc.system].sprites.tile_columns;
    if (columns == 0) {
        *loaded = loads_from_store(sheet, pieces, count, &load);
    } else {
        *loaded = (int)job->store.taken.size;
        loads_from_rows(job, columns, &load);
        sprqi_tile_store_clear(&job->store);
    }
    sprqi_builder_append(&sheet->loads, &load, sizeof load);
    size_t size = sprqi_sheet_tile_size(job);
    return sprqi_sheet_check_tiles((int)(sheet->tiles.size / size) + columns, error);
}

void sprqi_sheet_take_tiles(sprqi_cutting *job) {
    sprq_sheet *sheet = job->sheet;
    size_t size = sprqi_sheet_tile_size(job);
    const sprq_tile_run *runs = (const sprq_tile_run *)sheet->runs.data;
    const uint8_t blank[128] = {0};
    sprqi_builder_append(&sheet->tiles, job->store.tiles.data, job->store.tiles.size);
    for (size_t i = 0; i < sheet->runs.size / sizeof *runs; i++) /* so that every filler exists */
        while (sheet->tiles.size < (runs[i].first + runs[i].count) * size && !sheet->tiles.failed)
            sprqi_builder_append(&sheet->tiles, blank, size);
    sheet->info.tiles = (int)(sheet->tiles.size / size);
}
