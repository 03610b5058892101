/* The passes of sonic_build.c, on vectors. In culling, an object takes 32 bits of each vector. The
 * last step of a loop goes back over the one before it, so as to stop at the end. */
#define sonic_load_objects TIERED(sonic_load_objects)
#define sonic_store_pairs TIERED(sonic_store_pairs)
#define sonic_test_objects TIERED(sonic_test_objects)
#define sonic_cull_objects TIERED(sonic_cull_objects)
#define sonic_result_bits TIERED(sonic_result_bits)
#define sonic_pack_results TIERED(sonic_pack_results)

/* The first 16 bytes of the objects i, i + 2 and so on, one in each lane. */
KERNEL_INLINE vec sonic_load_objects(const sprq_sonic_object *objects, const uint32_t *order,
                                     size_t i) {
    const uint8_t *addresses[VEC_LANES];
    SPRQI_UNROLL
    for (size_t lane = 0; lane < VEC_LANES; lane++)
        addresses[lane] =
            (const uint8_t *)(order ? &objects[order[i + 2 * lane]] : objects + i + 2 * lane);
    return v_load_lanes(addresses);
}

KERNEL_INLINE void sonic_store_pairs(uint64_t *pairs, vec low, vec high) {
    v_store(pairs, v_zip32_low(low, high));
    v_store(pairs + VEC_BYTES / 8, v_zip32_high(low, high));
}

/* Sets the top bit of the objects that are kept, and finds their positions. `shape` is the bytes
 * width, height, flags and frame. */
KERNEL_INLINE vec sonic_test_objects(vec modes, vec cameras, vec unwrapped, vec shape,
                                     vec *position) {
    vec flags = v_shuffle(shape, v_set32(0x02020202, 0x06060606, 0x0A0A0A0A, 0x0E0E0E0E));
    vec mode = v_shuffle(
        modes, v_or(v_and(v_shr16(flags, 2), v_splat8(7)), v_and(v_shr16(flags, 3), v_splat8(8))));
    vec camera =
        v_shuffle(cameras, v_or(v_and(mode, v_splat8(SPRQI_SONIC_CAMERA)), v_splat32(0x03020100)));
    vec reach = v_shuffle(shape, v_set32(0x80018000, 0x80058004, 0x80098008, 0x800D800C));
    vmask assumed =
        m_equal(v_and(mode, v_splat32(SPRQI_SONIC_BY_HEIGHT << 16)), v_splat32(0x01000101));
    reach = v_select(assumed, v_splat8(32), reach);

    vec edge = v_add16(v_sub16(*position, camera), reach);
    edge = v_clear(edge, v_drop(m_none(mode, v_splat8(SPRQI_SONIC_WRAPS)), unwrapped));
    vec corner = v_sub16(edge, reach);
    *position = v_and(v_add16(corner, v_splat16(128)), v_splat32(0xFFFF01FF));
    vec within = v_clear(v_sub16(v_sub16(corner, reach), v_splat32(224 << 16 | 320)), edge);
    return v_or(v_and(within, v_shl32(within, 16)), mode);
}

/* An object's result has its level in bits 0-2, its old flag in bit 3 and its new one in bit 4. */
KERNEL_INLINE bool sonic_cull_objects(const sprqi_sonic_culler *culler, sprqi_sonic_job *job,
                                      const uint32_t *order) {
    enum { STEP = VEC_BYTES / 4 };
    const vec modes = v_load_lane(culler->modes), cameras = v_load_lane(culler->cameras);
    const vec unwrapped = v_splat32((uint32_t)(uint16_t)~culler->y_wrap << 16);
    const sprqi_priority_coding coding = culler->priority;
    const sprq_sonic_object *objects = job->objects;
    vec priorities = v_splat8(0);
    for (size_t next = 0, count = job->count; next < count; next += STEP) {
        size_t i = SPRQI_MIN(next, count - STEP);
        vec a = sonic_load_objects(objects, order, i);
        vec b = sonic_load_objects(objects, order, i + 1);
        vec c = sonic_load_objects(objects, order, i + STEP / 2);
        vec d = sonic_load_objects(objects, order, i + STEP / 2 + 1);
        vec position = v_zip64_low(v_zip32_low(a, b), v_zip32_low(c, d));
        vec shape = v_zip64_high(v_zip32_low(a, b), v_zip32_low(c, d));
        vec art_and_priority = v_zip64_low(v_zip32_high(a, b), v_zip32_high(c, d));
        vec mappings = v_zip64_high(v_zip32_high(a, b), v_zip32_high(c, d));

        vec kept = sonic_test_objects(modes, cameras, unwrapped, shape, &position);
        vec key =
            v_or(v_and(shape, v_splat32(0xFF000000 | SPRQI_SONIC_KEY_FLAGS << 16)), v_splat32(1));
        sonic_store_pairs(job->keys + i, key, mappings);
        sonic_store_pairs(job->origins + i, position, v_shl32(art_and_priority, 16));
        vec result = v_or(v_shl32(v_shr32(kept, 31), 4), v_and(v_shr32(shape, 20), v_splat32(8)));
        if (!order) {
            vec priority = v_sub16(v_shr32(art_and_priority, 16), v_splat32(coding.base));
            priorities = v_or(priorities, priority);
            result = v_or(result, v_and(v_shr32(priority, (int)coding.shift), v_splat32(7)));
        }
        v_store(job->results + i, v_after_pack(result));
    }
    vec bad_bits = v_clear(priorities, v_splat32(coding.ignored | 7U << coding.shift));
    return m_bits(m_equal(bad_bits, v_splat8(0))) == UINT64_MAX >> (64 - VEC_BYTES);
}

/* One bit of each of 64 results. */
KERNEL_INLINE uint64_t sonic_result_bits(const vec *results, int bit) {
    uint64_t bits = 0;
    SPRQI_UNROLL
    for (int part = 0; part < 64 / VEC_BYTES; part++)
        bits |= m_bits(m_none(results[part], v_splat8(1U << bit))) << part * VEC_BYTES;
    return ~bits;
}

KERNEL_INLINE vec sonic_pack_results(const uint32_t *results) {
    return v_after_pack(v_pack16(v_load(results), v_load(results + VEC_BYTES / 4)));
}

KERNEL bool TIERED(sonic_cull)(const sprqi_sonic_culler *culler, sprqi_sonic_job *job) {
    if (job->count < VEC_BYTES / 4)
        return sonic_cull_scalar(culler, job);
    bool levels_exist = job->order ? sonic_cull_objects(culler, job, job->order)
                                   : sonic_cull_objects(culler, job, NULL);
    for (size_t number = 0; number < sonic_group_count(job); number++) {
        vec results[64 / VEC_BYTES];
        SPRQI_UNROLL
        for (int part = 0; part < 64 / VEC_BYTES; part++) {
            const uint32_t *wide = job->results + 64 * number + part * VEC_BYTES;
            results[part] = v_after_pack(
                v_pack16(sonic_pack_results(wide), sonic_pack_results(wide + VEC_BYTES / 2)));
        }
        sprqi_sonic_group *group = &job->groups[number];
        SPRQI_UNROLL
        for (int bit = 0; bit < 3; bit++)
            group->level_bits[bit] = sonic_result_bits(results, bit);
        group->was_on_screen = sonic_result_bits(results, 3);
        group->on_screen = sonic_result_bits(results, 4);
    }
    return levels_exist;
}

/* The plain C, compiled with this tier's instructions. */
KERNEL int TIERED(sonic_place)(sprq_sonic *sonic, int reserved, sprq_error *error) {
    return sonic_place(sonic, reserved, error);
}

KERNEL void TIERED(sonic_store)(const uint64_t *entries, int first, int end, uint8_t *table) {
    enum { STEP = VEC_BYTES / 8 };
    static const uint64_t one_to_eight[8] = {1 << 24, 2 << 24, 3 << 24, 4 << 24,
                                             5 << 24, 6 << 24, 7 << 24, 8 << 24};
    if (end - first < STEP) {
        sonic_store_scalar(entries, first, end, table);
        return;
    }
    for (int next = first; next < end; next += STEP) {
        int i = SPRQI_MIN(next, end - STEP);
        vec entry =
            v_and(v_load(entries + i), v_set32(0xFFFF01FF, 0xFFFFFF18, 0xFFFF01FF, 0xFFFFFF18));
        vec x_is_zero = v_shr16(v_sub16(entry, v_splat16(1)), 15);
        entry = v_or(entry, v_and(x_is_zero, v_set32(1, 0, 1, 0)));
        vec flips = v_and(entry, v_set32(0, 0x18, 0, 0x18));
        entry = v_shuffle(v_xor(entry, v_shl32(flips, 24)),
                          v_set32(0x80050203, 0x00010607, 0x800D0A0B, 0x08090E0F));
        vec links = v_add8(v_load(one_to_eight),
                           v_and(v_splat8((unsigned)i), v_set32(0xFF000000, 0, 0xFF000000, 0)));
        v_store(table + 8 * i, v_or(entry, links));
    }
}

static const sonic_passes TIERED(sonic_passes) = {
    .cull = TIERED(sonic_cull), .place = TIERED(sonic_place), .store = TIERED(sonic_store)};
