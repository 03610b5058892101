/* metasprite_build_scalar in two passes. The first lays pieces out in rows, and the second places
 * a row in each lane. These 16-bit words line up:
 *
 *     piece    x   y   width  height   tile  flags  palette, priority  two_player
 *     pose     x   y   object number   tile  flags  palette, priority  matrix, level
 *     sprite   x   y   width  height   tile  flags  palette, priority  matrix, level
 */
#define metasprite_pose TIERED(metasprite_pose)
#define metasprite_place TIERED(metasprite_place)
#define metasprite_were_ordinary TIERED(metasprite_were_ordinary)
#define metasprite_add_rows TIERED(metasprite_add_rows)
#define metasprite_lay_out TIERED(metasprite_lay_out)
#define metasprite_try TIERED(metasprite_try)

/* A constant, by those fields. */
#define METASPRITE_FIELDS(x_y, size, tile, flags, last_four_bytes)                                 \
    v_set32(x_y, size, (uint32_t)(flags) << 16 | (tile), last_four_bytes)

/* An origin far off the screen saturates, and then stays off it whatever a piece adds. */
KERNEL_INLINE vec metasprite_pose(const sprq_object *object, uint32_t number, vec minus_camera,
                                  vec level) {
    vec tail = v_load_lane(&object->y); /* from `tile` on, it lines up too */
    vec fixed = v_shuffle(tail, v_set32(0x0F0F0F0F, 0x0F0F0F0F, 0, 0));
    vec origin = v_add32(v_load_lane(object), v_keep(m_equal(fixed, v_splat8(0)), minus_camera));
    vec head = v_zip32_low(v_pack32_signed(origin, origin), v_splat32(number));
    return v_or(v_or(v_and(head, METASPRITE_FIELDS(~0U, ~0U, 0, 0, 0)), level),
                v_and(tail, METASPRITE_FIELDS(0, 0, 0xFFFF, 0xFFFF, 0xFFFFFF)));
}

KERNEL_INLINE vec metasprite_place(vec pieces, vec poses) {
    vec flags_in_x_y = v_shuffle(poses, METASPRITE_FIELDS(0x0A0A0A0A, 0, 0, 0, 0));
    vmask upright = m_none(flags_in_x_y, METASPRITE_FIELDS(0x02020101, 0, 0, 0, 0));
    /* -1 mirrors a coordinate, and 0 clears two_player. */
    vec factors = v_select(upright, METASPRITE_FIELDS(0x10001, 0x10001, 1, 1, 1), v_splat8(0xFF));
    vec sprites = v_mul16(v_add16(pieces, v_drop(upright, v_shr64(pieces, 32))), factors);
    sprites = v_add16(sprites, v_and(poses, METASPRITE_FIELDS(~0U, 0, 0xFFFF, 0, ~0U)));
    sprites = v_xor(sprites, v_and(poses, METASPRITE_FIELDS(0, 0, 0, METASPRITE_FLIPS, 0)));
    return v_or(sprites, v_and(poses, METASPRITE_FIELDS(0, 0, 0, 0xFFFF ^ METASPRITE_FLIPS, 0)));
}

/* Whether 16 bits were enough, and no flag changes how a piece is culled. The arguments are every
 * piece, with $1000 added to x and y, and every pose, ORed together. */
KERNEL_INLINE bool metasprite_were_ordinary(vec piece_bits, vec pose_bits) {
    vec bits = v_or(piece_bits, v_and(pose_bits, METASPRITE_FIELDS(0, 0, 0xFFFF, 0xFFFF, ~0U)));
    vec unusual = METASPRITE_FIELDS(0xE000E000, 0xF000F000, 0x8000,
                                    SPRQ_SPRITE_KEEP | SPRQ_SPRITE_DOUBLE, 0x8080);
    return m_bits(m_none(bits, unusual)) == UINT64_MAX >> (64 - VEC_BYTES);
}

/* Lists the rows that are in view, by storing each over the last that was not. It fails unless
 * they are ordinary. */
KERNEL bool metasprite_add_rows(metasprite_job *job, metasprite_rows *rows, size_t count) {
    const vec last_pixel =
        v_splat32((uint32_t)((job->camera.height - 1) << 16 | (job->camera.width - 1)));
    const vec signs = METASPRITE_FIELDS(0x80008000, 0, 0, 0, 0);
    sprq_sprite seen[METASPRITE_ROWS + METASPRITE_STRIDE], *sprite = seen;
    vec piece_bits = v_splat8(0), pose_bits = v_splat8(0);
    v_store(rows->pieces + count, v_splat8(0)); /* nothing, which is never in view */
    v_store(rows->poses + count, v_splat8(0));
    for (size_t row = 0; row < count; row += VEC_LANES) {
        vec pieces = v_load(rows->pieces + row), poses = v_load(rows->poses + row);
        piece_bits = v_or(piece_bits, v_add16(pieces, METASPRITE_FIELDS(0x10001000, 0, 0, 0, 0)));
        pose_bits = v_or(pose_bits, poses);
        vec placed = metasprite_place(pieces, poses);
        /* Negative where the last pixel is before the screen, or the first is after it. */
        vec margins = v_or(v_add16(placed, v_add16(v_shr64(pieces, 32), v_splat8(0xFF))),
                           v_sub16(last_pixel, placed));
        uint64_t outside = m_bits(m_equal(v_and(margins, signs), signs));
        uint8_t lanes[VEC_LANES][16];
        v_store(lanes, placed);
        SPRQI_UNROLL
        for (int lane = 0; lane < VEC_LANES; lane++) {
            memcpy(sprite, lanes[lane], sizeof lanes[lane]);
            sprite->object = rows->poses[row + lane][1];
            sprite += !(outside >> 16 * lane & 0xA); /* the high bytes of x and y */
        }
    }
    if (!metasprite_were_ordinary(piece_bits, pose_bits))
        return false;
    count = (size_t)(sprite - seen);
    if (job->count < job->capacity)
        memcpy(job->sprites + job->count, seen,
               SPRQI_MIN(count, job->capacity - job->count) * sizeof *seen);
    job->count += count;
    return true;
}

/* Most frames take one stride, so there is no branch on their length to mispredict. */
KERNEL_INLINE void metasprite_lay_out(metasprite_rows *rows, size_t row, vec pose,
                                      const sprq_mappings *set, sprq_frame frame) {
    size_t i = 0;
    if (SPRQ_LIKELY((uint64_t)frame.first + METASPRITE_STRIDE <= set->piece_count)) {
        SPRQI_UNROLL
        for (; i < METASPRITE_STRIDE; i += VEC_LANES) {
            v_store(rows->pieces + row + i, v_load(set->pieces + frame.first + i));
            v_store(rows->poses + row + i, pose);
        }
    }
    for (; !SPRQ_LIKELY(i >= frame.count); i++) {
        rows->pieces[row + i] = set->pieces[frame.first + i];
        v_store(rows->poses + row + i, pose);
    }
}

KERNEL_INLINE bool metasprite_try(metasprite_job *job) {
    const metasprite_job given = *job;
    const vec minus_camera = v_set32((uint32_t)-given.camera.x, (uint32_t)-given.camera.y, 0, 0);
    metasprite_rows rows;
    size_t row = 0;
    for (int level = 0; level < given.queue->level_count; level++) {
        const vec level_byte = v_and(v_splat8((unsigned)level), v_set32(0, 0, 0, 0xFF000000));
        const uint32_t *number = sprqi_queue_first(given.queue, level);
        for (const uint32_t *end = number + sprqi_queue_length(given.queue, level); number < end;
             number++) {
            if (*number >= given.object_count ||
                given.objects[*number].frame >= given.set.frame_count)
                return false;
            const sprq_object *object = &given.objects[*number];
            sprq_frame frame = given.set.frames[object->frame];
            if ((uint64_t)frame.first + frame.count > given.set.piece_count)
                return false;
            if (!SPRQ_LIKELY((uint64_t)row + frame.count <= METASPRITE_ROWS)) {
                if (frame.count > METASPRITE_ROWS || !metasprite_add_rows(job, &rows, row))
                    return false;
                row = 0;
            }
            vec pose = metasprite_pose(object, *number, minus_camera, level_byte);
            metasprite_lay_out(&rows, row, pose, &given.set, frame);
            row += frame.count;
        }
    }
    return metasprite_add_rows(job, &rows, row);
}

/* What a vector tier cannot do, plain C does again from the start. */
KERNEL sprq_status TIERED(metasprite_build)(metasprite_job *job, sprq_error *error) {
    sprq_camera camera = job->camera;
    if (SPRQI_MAX(camera.width, camera.height) <= 1 << 14 &&
        SPRQI_MAX(camera.x, camera.y) <= 1 << 30 && SPRQI_MIN(camera.x, camera.y) >= -(1 << 30) &&
        metasprite_try(job))
        return SPRQ_OK;
    job->count = 0;
    return metasprite_build_scalar(job, error);
}

#undef METASPRITE_FIELDS
