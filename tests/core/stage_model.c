#include "stage_model.h"

#include <string.h>

const float model_angles[8] = {0, 90, 180, -90, 30, 135, -60, 405};
static const double cosines[8] = {
    1, 0, -1, 0, 0.8660254037844386, -0.7071067811865476, 0.5, 0.7071067811865476};
static const double sines[8] = {
    0, 1, 0, -1, 0.5, 0.7071067811865476, -0.8660254037844386, 0.7071067811865476};

/* One pixel of the screen, as things are painted on it. */
typedef struct canvas {
    const model *scene;
    int x, y;
    int channels[4];
    const sprq_stage_layer *layer;
    const sprq_stage_sprite *sprite;
    int touches;
} canvas;

static int64_t round_down(double value) {
    return (int64_t)value - (value < (double)(int64_t)value);
}

static int64_t below(int64_t a, int64_t b) {
    return (a - (a % b + b) % b) / b;
}

static int64_t modulo(int64_t a, int64_t b) {
    return (a % b + b) % b;
}

static int mix(int front, int back, int amount) {
    return (front * amount + back * (255 - amount) + 127) / 255;
}

static bool within(sprq_stage_rect rect, int64_t x, int64_t y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static sprq_rgba colour_on_line(const model *scene, int number, int line) {
    sprq_rgba colour = scene->colours[number];
    for (const sprq_stage_cycle *cycle = scene->cycles; cycle < scene->cycles + scene->cycle_count;
         cycle++) {
        if (number < cycle->first || number >= cycle->first + cycle->count)
            continue;
        int64_t way = cycle->backward ? -1 : 1, moved = way * (scene->time / cycle->duration);
        sprq_rgba now =
            scene->colours[cycle->first + modulo(number - cycle->first - moved, cycle->count)];
        sprq_rgba next =
            scene
                ->colours[cycle->first + modulo(number - cycle->first - moved - way, cycle->count)];
        int amount =
            cycle->smooth ? (int)(scene->time % cycle->duration * 255 / cycle->duration) : 0;
        colour = (sprq_rgba){mix(next.r, now.r, amount), mix(next.g, now.g, amount),
                             mix(next.b, now.b, amount), colour.a};
    }
    for (int i = 0; i < scene->change_count && scene->changes[i].line <= line; i++)
        if (scene->changes[i].number == number)
            colour = scene->changes[i].colour;
    if (number == 0 && colour.a == 0)
        return (sprq_rgba){0, 0, 0, 0};
    colour.a = 255;
    return colour;
}

static const sprq_rgba white = {255, 255, 255, 255};

static sprq_rgba tint_of(sprq_rgba tint, bool zero_hides) {
    return tint.a || (zero_hides && tint.r + tint.g + tint.b > 0) ? tint : white;
}

static bool vanishes(float scale_x, float scale_y, bool zero_hides) {
    return (zero_hides && (scale_x == 0 || scale_y == 0)) || scale_x == MODEL_TINY ||
           scale_y == MODEL_TINY;
}

static bool cells_vanish(const model_layer *layer) {
    const sprq_stage_layer *s = &layer->settings;
    return vanishes(s->scale_x, s->scale_y, s->zero_hides) &&
           !layer->table_sizes[SPRQ_TABLE_AFFINE];
}

static void paint(canvas *at, sprq_rgba colour) {
    static const sprq_stage_layer no_layer;
    const sprq_stage_layer *layer = at->layer ? at->layer : &no_layer;
    sprq_rgba tint = tint_of(layer->tint, layer->zero_hides);
    sprq_rgba own = at->sprite ? tint_of(at->sprite->tint, at->sprite->zero_hides) : white;
    tint = (sprq_rgba){mix(tint.r, 0, own.r), mix(tint.g, 0, own.g), mix(tint.b, 0, own.b), tint.a};
    int opacity = mix(tint.a, 0, 255 - layer->transparency);
    int blend = at->sprite && at->sprite->blend ? at->sprite->blend : (int)layer->blend;
    opacity = mix(mix(opacity, 0, own.a), 0, at->sprite ? 255 - at->sprite->transparency : 255);
    int alpha = mix(colour.a, 0, opacity);
    int fronts[3] = {mix(colour.r, 0, tint.r), mix(colour.g, 0, tint.g), mix(colour.b, 0, tint.b)};
    for (int i = 0; i < 3; i++) {
        int front = fronts[i], back = at->channels[i];
        int results[] = {front, front + back > 255 ? 255 : front + back,
                         back < front ? 0 : back - front, mix(front, 0, back),
                         at->scene->blend_table[front * 256 + back]};
        at->channels[i] = mix(results[blend], back, alpha);
    }
    at->channels[3] = mix(255, at->channels[3], alpha);
    at->touches += colour.a != 0;
}

static const model_picture *picture_now(const model *scene, uint32_t cell, uint32_t time) {
    const model_picture *picture = &scene->pictures[cell & SPRQ_CELL_PICTURE];
    uint32_t total = 0;
    for (int i = 0; i < picture->frame_count; i++)
        total += picture->frames[i].duration;
    if (total == 0)
        return picture;
    time = picture->loop ? time % total : time < total ? time : total - 1;
    const sprq_stage_frame *frame = picture->frames;
    for (; time >= frame->duration; frame++)
        time -= frame->duration;
    return &scene->pictures[frame->picture];
}

/* Takes a point back through a cell's flips, within a box that is `width` by `height` once flipped.
 */
static void unflip(uint32_t cell, int width, int height, int64_t *x, int64_t *y) {
    int64_t across = cell & SPRQ_CELL_FLIP_X ? width - 1 - *x : *x;
    int64_t down = cell & SPRQ_CELL_FLIP_Y ? height - 1 - *y : *y;
    *x = cell & SPRQ_CELL_FLIP_D ? down : across;
    *y = cell & SPRQ_CELL_FLIP_D ? across : down;
}

static int flipped_height(const model_picture *picture, uint32_t cell) {
    return cell & SPRQ_CELL_FLIP_D ? picture->width : picture->height;
}

/* Fills in a sample's index and colour. A `line` of -1 gives the colour as it was set. */
static void read_picture(const model *scene, const model_picture *picture, uint32_t cell,
                         int palette, int64_t x, int64_t y, int line, sprq_stage_sample *sample) {
    int height = flipped_height(picture, cell);
    unflip(cell, picture->width + picture->height - height, height, &x, &y);
    if (!within((sprq_stage_rect){0, 0, picture->width, picture->height}, x, y))
        return;
    int64_t at = y * picture->width + x;
    if (picture->true_colour) {
        if (picture->pixels[4 * at + 3])
            memcpy(&sample->colour, &picture->pixels[4 * at], 4);
    } else if (picture->pixels[at]) {
        palette += picture->palette + (int)(cell >> SPRQ_CELL_PALETTE_SHIFT & 255);
        sample->index = picture->pixels[at];
        int number = (palette * scene->palette_size + sample->index) % SPRQ_STAGE_MAX_COLOURS;
        sample->colour = line < 0 ? scene->colours[number] : colour_on_line(scene, number, line);
        if (picture->own_size && palette == 0)
            sample->colour = picture->own[sample->index];
        sample->colour.a = 255;
    }
}

/* Where the centre of the pixel (x, y) from a pivot falls, in 65536ths. */
static void transform(float scale_x, float scale_y, float angle, int64_t x, int64_t y,
                      int64_t point[2]) {
    int turn = 0;
    while (model_angles[turn] != angle)
        turn++;
    double rows[2][3] = {{cosines[turn], sines[turn], scale_x ? scale_x : 1},
                         {-sines[turn], cosines[turn], scale_y ? scale_y : 1}};
    for (int i = 0; i < 2; i++)
        point[i] = below(round_down(rows[i][0] / rows[i][2] * 65536 + 0.5) * (2 * x + 1) +
                             round_down(rows[i][1] / rows[i][2] * 65536 + 0.5) * (2 * y + 1),
                         2);
}

static void paint_sprite(canvas *at, const sprq_stage_sprite *sprite, int64_t scroll_x,
                         int64_t scroll_y) {
    if (vanishes(sprite->scale_x, sprite->scale_y, sprite->zero_hides))
        return;
    const model *scene = at->scene;
    const model_picture *picture =
        picture_now(scene, sprite->cell, scene->time - sprite->start_time);
    int64_t point[2];
    transform(sprite->scale_x, sprite->scale_y, sprite->angle, at->x + scroll_x - sprite->x,
              at->y + scroll_y - sprite->y, point);
    int64_t x = below(point[0] + round_down(sprite->pivot_x * 65536.0 + 0.5), 65536);
    int64_t y = below(point[1] + round_down(sprite->pivot_y * 65536.0 + 0.5), 65536);
    int palette = at->layer ? at->layer->palette : 0;
    sprq_stage_sample sample = {0};
    at->sprite = sprite;
    read_picture(scene, picture, sprite->cell, palette, x, y, at->y, &sample);
    paint(at, sample.colour);
    unflip(sprite->cell, 0, 0, &x, &y);
    for (const sprq_stage_piece *piece = picture->pieces;
         piece < picture->pieces + picture->piece_count; piece++) {
        sample = (sprq_stage_sample){0};
        read_picture(scene, picture_now(scene, piece->cell, 0), piece->cell,
                     palette + (int)(sprite->cell >> SPRQ_CELL_PALETTE_SHIFT & 255), x - piece->x,
                     y - piece->y, at->y, &sample);
        paint(at, sample.colour);
    }
    at->sprite = NULL;
}

static void paint_queued(canvas *at, const sprq_stage_sprite *sprite) {
    paint_sprite(at, sprite, sprite->in_world ? at->scene->camera_x : 0,
                 sprite->in_world ? at->scene->camera_y : 0);
}

static int64_t entry(const model_layer *layer, sprq_stage_table table, int64_t at) {
    return layer->table_sizes[table] ? layer->tables[table][at % layer->table_sizes[table]] : 0;
}

static void scroll_of(const model *scene, const model_layer *layer, int64_t scroll[2]) {
    scroll[0] = layer->settings.scroll_x + round_down(scene->camera_x * layer->settings.parallax_x);
    scroll[1] = layer->settings.scroll_y + round_down(scene->camera_y * layer->settings.parallax_y);
}

/* The pixel of a layer, before wrapping, that a pixel of the screen shows. */
static void layer_point(const model *scene, const model_layer *layer, int x, int y,
                        int64_t point[2]) {
    const sprq_stage_layer *settings = &layer->settings;
    x -= settings->mosaic_width ? x % settings->mosaic_width : 0;
    y -= settings->mosaic_height ? y % settings->mosaic_height : 0;
    int64_t scroll[2], pivot[2] = {settings->pivot_x, settings->pivot_y};
    scroll_of(scene, layer, scroll);
    transform(settings->scale_x, settings->scale_y, settings->angle, x - pivot[0], y - pivot[1],
              point);
    for (int i = 0; i < 2; i++) {
        point[i] += pivot[i] * 65536;
        if (layer->table_sizes[SPRQ_TABLE_AFFINE])
            point[i] = entry(layer, SPRQ_TABLE_AFFINE, 4 * y + i) +
                       x * entry(layer, SPRQ_TABLE_AFFINE, 4 * y + 2 + i);
        point[i] = below(point[i], 65536) + scroll[i] +
                   entry(layer, i ? SPRQ_TABLE_LINE_Y : SPRQ_TABLE_LINE_X, y);
        if (layer->displacement_rows)
            point[i] +=
                layer->displacement[2 * (y % layer->displacement_rows * layer->displacement_width +
                                         x % layer->displacement_width) +
                                    i];
    }
    int64_t across = modulo(point[0], layer->columns * layer->cell_width);
    point[1] +=
        entry(layer, SPRQ_TABLE_COLUMN_Y,
              across / (settings->column_width ? settings->column_width : layer->cell_width));
}

/* What the cell that is (right, down) from a point's own shows at that point. */
static sprq_stage_sample read_cell(const model *scene, const model_layer *layer,
                                   const int64_t point[2], int right, int down, int line) {
    int64_t column = below(point[0], layer->cell_width) + right,
            row = below(point[1], layer->cell_height) + down;
    int64_t x = point[0] - column * layer->cell_width, y = point[1] - row * layer->cell_height;
    column = layer->settings.wrap_x ? modulo(column, layer->columns) : column;
    row = layer->settings.wrap_y ? modulo(row, layer->rows) : row;
    if (!within((sprq_stage_rect){0, 0, layer->columns, layer->rows}, column, row))
        return (sprq_stage_sample){.column = -1, .row = -1};
    uint32_t cell = layer->cells[row * layer->columns + column];
    sprq_stage_sample sample = {
        .column = (int)column, .row = (int)row, .cell = cell, .x = (int)x, .y = (int)y};
    const model_picture *picture = picture_now(scene, cell, scene->time);
    read_picture(scene, picture, cell, layer->settings.palette, x - picture->offset_x,
                 y - picture->offset_y - layer->cell_height + flipped_height(picture, cell), line,
                 &sample);
    return sample;
}

static bool cuts_pictures(const model_layer *layer) {
    const sprq_stage_layer *s = &layer->settings;
    return (s->scale_x != 0 && s->scale_x != 1) || (s->scale_y != 0 && s->scale_y != 1) ||
           s->angle != 0 || s->mosaic_width > 1 || s->mosaic_height > 1 ||
           layer->displacement_rows || layer->table_sizes[SPRQ_TABLE_AFFINE] ||
           layer->table_sizes[SPRQ_TABLE_COLUMN_Y];
}

static void paint_cells(canvas *at, const model_layer *layer, bool priority) {
    int reach = cuts_pictures(layer) ? 0 : 2; /* no random picture reaches further */
    int64_t point[2];
    layer_point(at->scene, layer, at->x, at->y, point);
    for (int down = -reach; down <= reach; down++) {
        for (int right = -reach; right <= reach; right++) {
            sprq_stage_sample sample =
                read_cell(at->scene, layer, point, layer->settings.leftward ? -right : right,
                          layer->settings.upward ? -down : down, at->y);
            if (sample.colour.a && !(sample.cell & SPRQ_CELL_PRIORITY) == !priority)
                paint(at, sample.colour);
        }
    }
}

static void paint_layer(canvas *at, const model_layer *layer, bool priority) {
    sprq_stage_rect window = layer->settings.window;
    bool shown =
        within(window, at->x, at->y) || !(window.x | window.y | window.width | window.height);
    int64_t into = at->x - entry(layer, SPRQ_TABLE_WINDOW, 2 * at->y), scroll[2];
    if (layer->table_sizes[SPRQ_TABLE_WINDOW])
        shown = into >= 0 && into < entry(layer, SPRQ_TABLE_WINDOW, 2 * at->y + 1);
    if (layer->settings.hidden || shown == layer->settings.invert_window)
        return;
    at->layer = &layer->settings;
    if (!priority)
        paint(at, layer->settings.fill);
    if (layer->rows && !cells_vanish(layer))
        paint_cells(at, layer, priority);
    scroll_of(at->scene, layer, scroll);
    for (int i = 0; !priority && i < layer->object_count; i++)
        if (!layer->objects[i].masked || !within(at->scene->mask, at->x, at->y))
            paint_sprite(at, &layer->objects[i], scroll[0], scroll[1]);
    at->layer = NULL;
}

sprq_rgba model_pixel(const model *scene, int x, int y) {
    sprq_rgba backdrop = colour_on_line(scene, 0, y);
    canvas at = {.scene = scene,
                 .x = x,
                 .y = y,
                 .channels = {backdrop.r, backdrop.g, backdrop.b, backdrop.a}};
    const model_layer *layers = scene->layers;
    for (int z = -1; z < 8; z++) {
        for (int i = 0; i < scene->layer_count; i++)
            if (layers[i].settings.z == z)
                paint_layer(&at, &layers[i], false);
        for (int i = 0; i < scene->sprite_count; i++)
            if (scene->sprites[i].z == z &&
                (!scene->sprites[i].masked || !within(scene->mask, x, y)))
                paint_queued(&at, &scene->sprites[i]);
        for (int i = 0; i < scene->layer_count; i++)
            if (layers[i].settings.z + layers[i].settings.priority_lift == z)
                paint_layer(&at, &layers[i], true);
    }
    return (sprq_rgba){at.channels[0], at.channels[1], at.channels[2], at.channels[3]};
}

sprq_stage_sample model_sample(const model *scene, const model_layer *layer, int x, int y) {
    if (cells_vanish(layer))
        return (sprq_stage_sample){.column = -1, .row = -1};
    int64_t point[2];
    layer_point(scene, layer, x, y, point);
    return read_cell(scene, layer, point, 0, 0, -1);
}

bool model_sprite_covers(const model *scene, const sprq_stage_sprite *sprite, int x, int y) {
    canvas at = {.scene = scene, .x = x, .y = y};
    paint_queued(&at, sprite);
    return at.touches > 0;
}
