#include "compose/sharp.h"

/* The smaller of two changes, or none if they disagree, so that a jump between lines is not taken
 * for a slope. */
static int64_t sharp_steadier(int64_t a, int64_t b) {
    return a > 0 && b > 0 ? SPRQI_MIN(a, b) : a < 0 && b < 0 ? SPRQI_MAX(a, b) : 0;
}

void sprqi_slope_note(sprqi_slope *slope, int line, sprqi_affine walk, int32_t down_u,
                      int32_t down_v) {
    const int64_t values[4] = {walk.u, walk.v, walk.du, walk.dv},
                  by_registers[4] = {down_u, down_v, 0, 0};
    bool again = slope->lines_known > 0 && line == slope->next_line - 1;
    if (!again)
        slope->lines_known = line == slope->next_line ? SPRQI_MIN(slope->lines_known + 1, 3) : 1;
    for (int i = 0; i < 4; i++) {
        int64_t change = values[i] - slope->latest[i];
        slope->latest[i] = values[i];
        if (again)
            continue;
        slope->slopes[i] =
            slope->lines_known < 3 ? by_registers[i] : sharp_steadier(change, slope->changes[i]);
        slope->changes[i] = change;
    }
    slope->next_line = line + 1;
}

/* A step is rounded to what a walk can hold, so the walk is made exact in the middle of the line.
 */
sprqi_affine sprqi_slope_walk(const sprqi_slope *slope, sprqi_phase phase) {
    enum { MIDDLE = SPRQI_MAX_WALK / 2 };
    int32_t starts[2], steps[2];
    for (int i = 0; i < 2; i++) {
        int64_t step_change = slope->slopes[2 + i] * phase.down;
        steps[i] = (int32_t)(slope->latest[2 + i] + step_change / phase.rows);
        starts[i] = (int32_t)(slope->latest[i] + (int64_t)steps[i] * phase.across / phase.columns +
                              (slope->slopes[i] * phase.down + step_change % phase.rows * MIDDLE) /
                                  phase.rows);
    }
    sprqi_affine walk = {.u = starts[0], .v = starts[1], .du = steps[0], .dv = steps[1]};
    return walk;
}

void sprqi_show_sharp(const sprqi_kernels *kernels, const sprqi_blender *blender,
                      sprqi_target *target, int width, sprqi_phase line, sprqi_phase_drawer *draw,
                      void *front_end, uint16_t *woven) {
    int scale = target->scale;
    sprqi_phase phase = {
        .columns = line.columns * scale, .down = line.down * scale, .rows = line.rows * scale};
    for (int end = phase.down + scale; phase.down < end; phase.down++) {
        sprqi_row row = {.values = woven};
        for (phase.across = 0; phase.across < phase.columns; phase.across++) {
            sprqi_row part = draw(front_end, phase);
            for (int x = 0; x < width; x++)
                woven[x * phase.columns + phase.across] = part.values[x];
            row.is_mixed = part.is_mixed;
        }
        sprqi_output output = target->row;
        output.width *= scale;
        sprqi_write_row(blender, kernels, row, target->x_begin * scale, &output);
        target->row.pixels += output.pitch;
    }
}
