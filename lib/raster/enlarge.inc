/* enlarge_line_scalar in vectors. The last steps back to end with the line. */
#define enlarge_by TIERED(enlarge_by)

KERNEL_INLINE void enlarge_by(const sprqi_zoom *zoom, size_t scale, const uint8_t *pixels,
                              size_t size, sprqi_output output) {
    for (size_t next = 0; next < size; next += VEC_BYTES) {
        size_t at = SPRQI_MIN(next, size - VEC_BYTES);
        for (size_t part = 0; part < scale; part++) {
            const uint8_t *lanes[VEC_LANES];
            SPRQI_UNROLL
            for (size_t lane = 0; lane < VEC_LANES; lane++)
                lanes[lane] = pixels + at + zoom->sources[part * VEC_LANES + lane];
            vec repeated = v_shuffle(v_load_lanes(lanes), v_load(zoom->picks[part * VEC_LANES]));
            for (size_t row = 0; row < scale; row++)
                v_store(output.pixels + row * output.pitch + at * scale + part * VEC_BYTES,
                        repeated);
        }
    }
}

KERNEL void TIERED(enlarge_line)(const sprqi_zoom *zoom, const uint8_t *pixels, int width,
                                 const sprqi_output *output) {
    size_t size = (size_t)width * zoom->pixel_size;
    if (size < VEC_BYTES)
        enlarge_line_scalar(zoom, pixels, width, output);
    else if (zoom->scale == 2)
        enlarge_by(zoom, 2, pixels, size, *output);
    else
        enlarge_by(zoom, (size_t)zoom->scale, pixels, size, *output);
}
