/* Remembering which transfer brought each byte, so that new overrides need not wait for the game to
 * upload its tiles again. */
#include "base/bytes.h"
#include "codec/words.h"
#include "mod/chr.h"

/* A saved log: a count of transfers, `original`, `written_by`, and the transfers. */
enum {
    CHR_SAVED_ORIGINAL = 2,
    CHR_SAVED_WRITERS = CHR_SAVED_ORIGINAL + CHR_SIZE,
    CHR_SAVED_TRANSFERS = CHR_SAVED_WRITERS + 2 * CHR_SIZE,
    CHR_SAVED_TRANSFER_SIZE = 12
};

/* Leaves at most two transfers for each byte, so a third of the log is then free. */
static void chr_log_compact(sprqi_chr_log *log) {
    memset(log->renumbered, 0, (log->count + 1) * sizeof *log->renumbered);
    for (size_t at = 0; at < CHR_SIZE; at++)
        log->renumbered[log->written_by[at]] = log->renumbered[log->overridden_by[at]] = 1;
    log->renumbered[0] = 0;
    size_t kept = 0;
    for (size_t number = 1; number <= log->count; number++)
        if (log->renumbered[number]) {
            log->transfers[++kept] = log->transfers[number];
            log->renumbered[number] = (uint16_t)kept;
        }
    log->count = kept;
    for (size_t at = 0; at < CHR_SIZE; at++) {
        log->written_by[at] = log->renumbered[log->written_by[at]];
        log->overridden_by[at] = log->renumbered[log->overridden_by[at]];
    }
}

/* Stores bytes `step` apart, and marks each with the number of its transfer. */
SPRQI_INLINE void chr_store(uint8_t *memory, uint16_t *marks, const uint8_t *bytes, size_t size,
                            size_t step, uint16_t number) {
    enum { BLOCK = 16 };
    size_t i = 0;
    for (; step == 1 && i + BLOCK <= size; i += BLOCK) {
        memcpy(memory + i, bytes + i, BLOCK);
        for (size_t j = 0; j < BLOCK; j++)
            marks[i + j] = number;
    }
    for (; i < size; i++) {
        memory[i * step] = bytes[i];
        marks[i * step] = number;
    }
}

void sprqi_chr_log_add(sprqi_chr_log *log, sprqi_transfer transfer, sprq_bytes bytes,
                       const sprqi_chr_index *index, uint8_t *chr) {
    if (log->count == CHR_LOG_CAPACITY)
        chr_log_compact(log);
    uint16_t number = (uint16_t)++log->count;
    size_t first = transfer.first;
    log->transfers[number] = transfer;
    chr_store(log->original + first, log->written_by + first, (const uint8_t *)bytes.data,
              bytes.size, transfer.step, number);
    sprq_bytes replacement = sprqi_chr_index_find(index, transfer);
    chr_store(chr + first, log->overridden_by + first, (const uint8_t *)replacement.data,
              replacement.size, transfer.step, number);
}

void sprqi_chr_log_redo(sprqi_chr_log *log, const sprqi_chr_index *index, uint8_t *chr) {
    enum { CHR_RECENT = 256 }; /* few enough to redo them all, whether overwritten or not */
    if (log->count > CHR_RECENT)
        chr_log_compact(log);
    memcpy(chr, log->original, CHR_SIZE);
    for (size_t number = 1; number <= log->count; number++) {
        sprqi_transfer transfer = log->transfers[number];
        sprq_bytes replacement = sprqi_chr_index_find(index, transfer);
        for (size_t i = 0, at = transfer.first; i < replacement.size; i++, at += transfer.step)
            if (log->written_by[at] <= number) {
                chr[at] = ((const uint8_t *)replacement.data)[i];
                log->overridden_by[at] = (uint16_t)number;
            }
    }
}

void sprqi_chr_log_reset(sprqi_chr_log *log, const uint8_t *chr) {
    log->count = 0;
    memcpy(log->original, chr, CHR_SIZE);
    memset(log->written_by, 0, sizeof log->written_by);
    memset(log->overridden_by, 0, sizeof log->overridden_by);
}

void sprqi_chr_log_save(sprqi_chr_log *log, sprqi_builder *state) {
    chr_log_compact(log);
    uint8_t *saved =
        sprqi_builder_extend(state, CHR_SAVED_TRANSFERS + log->count * CHR_SAVED_TRANSFER_SIZE);
    if (!saved)
        return;
    sprqi_store_le16(saved, (unsigned)log->count);
    memcpy(saved + CHR_SAVED_ORIGINAL, log->original, CHR_SIZE);
    for (size_t at = 0; at < CHR_SIZE; at++)
        sprqi_store_le16(saved + CHR_SAVED_WRITERS + 2 * at, log->written_by[at]);
    for (size_t i = 0; i < log->count; i++) {
        sprqi_transfer transfer = log->transfers[i + 1];
        uint8_t *record = saved + CHR_SAVED_TRANSFERS + i * CHR_SAVED_TRANSFER_SIZE;
        sprqi_store_le64(record, transfer.identity);
        sprqi_store_le16(record + 8, transfer.first);
        sprqi_store_le16(record + 10, transfer.step);
    }
}

static sprqi_transfer chr_saved_transfer(const uint8_t *saved, size_t i) {
    const uint8_t *record = saved + CHR_SAVED_TRANSFERS + i * CHR_SAVED_TRANSFER_SIZE;
    sprqi_transfer transfer = {.identity = sprqi_load_le64(record),
                               .first = sprqi_load_le16(record + 8),
                               .step = sprqi_load_le16(record + 10)};
    return transfer;
}

static bool chr_saved_is_whole(const uint8_t *saved, size_t size) {
    if (size < CHR_SAVED_TRANSFERS)
        return false;
    size_t count = sprqi_load_le16(saved);
    if (count > CHR_LOG_CAPACITY || size != CHR_SAVED_TRANSFERS + count * CHR_SAVED_TRANSFER_SIZE)
        return false;
    for (size_t at = 0; at < CHR_SIZE; at++)
        if (sprqi_load_le16(saved + CHR_SAVED_WRITERS + 2 * at) > count)
            return false;
    for (size_t i = 0; i < count; i++) {
        sprqi_transfer transfer = chr_saved_transfer(saved, i);
        if (transfer.first >= CHR_SIZE || (transfer.step != 1 && transfer.step != 32))
            return false;
    }
    return true;
}

bool sprqi_chr_log_restore(sprqi_chr_log *log, const uint8_t *saved, size_t size) {
    if (!chr_saved_is_whole(saved, size))
        return false;
    sprqi_chr_log_reset(log, saved + CHR_SAVED_ORIGINAL);
    log->count = sprqi_load_le16(saved);
    for (size_t at = 0; at < CHR_SIZE; at++)
        log->written_by[at] = sprqi_load_le16(saved + CHR_SAVED_WRITERS + 2 * at);
    for (size_t i = 0; i < log->count; i++)
        log->transfers[i + 1] = chr_saved_transfer(saved, i);
    return true;
}
