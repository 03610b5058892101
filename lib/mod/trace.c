/* Playing a text of PPU accesses through the tile tracker. */
#include "base/error.h"
#include "base/names.h"
#include "base/span.h"
#include "mod/chr.h"

enum { TRACE_ADDR, TRACE_DATA, TRACE_READ, TRACE_CTRL, TRACE_FRAME };
static const char *const trace_commands[] = {"addr", "data", "read", "ctrl", "frame"};

typedef struct trace_ppu {
    sprq_tile_mods *mods; /* NULL while the trace is only being checked */
    unsigned address, ctrl;
} trace_ppu;

static void trace_advance(trace_ppu *ppu) {
    ppu->address = (ppu->address + (unsigned)sprqi_chr_step((int)ppu->ctrl)) & CHR_ADDRESS_MASK;
}

static bool trace_has_more(sprqi_span *line) {
    return sprqi_span_skip_blanks(line) && *line->at != '#';
}

static sprq_status trace_take_command(sprqi_span *line, int *command, sprq_error *error) {
    char word[16] = "";
    for (size_t i = 0; i + 1 < sizeof word && line->at < line->end; i++, line->at++) {
        if (*line->at == ' ' || *line->at == '\t' || *line->at == '#')
            break;
        if (*line->at < ' ' || *line->at > '~')
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "the command is not ASCII text");
        word[i] = *line->at;
    }
    if (sprqi_name_find(SPRQI_NAMES(trace_commands), "command", word, command, error) == SPRQ_OK)
        return SPRQ_OK;
    return sprqi_error_in_data(error);
}

static sprq_status trace_take_number(sprqi_span *line, int digits, unsigned *value,
                                     sprq_error *error) {
    sprqi_span_skip_blanks(line);
    if (sprqi_span_take_hex(line, digits, value) == 0 || trace_has_more(line))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "expected up to %d hexadecimal digits", digits);
    return SPRQ_OK;
}

static sprq_status trace_play_data(trace_ppu *ppu, sprqi_span line, sprq_error *error) {
    for (unsigned value; trace_has_more(&line); trace_advance(ppu)) {
        if (sprqi_span_take_hex(&line, 2, &value) != 2)
            return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "expected pairs of hexadecimal digits");
        sprq_tile_mods_write(ppu->mods, (int)ppu->address, (uint8_t)value, (int)ppu->ctrl);
    }
    return SPRQ_OK;
}

static sprq_status trace_play_line(trace_ppu *ppu, sprqi_span line, sprq_error *error) {
    int command;
    if (!trace_has_more(&line))
        return SPRQ_OK;
    SPRQI_TRY(trace_take_command(&line, &command, error));
    switch (command) {
    case TRACE_DATA:
        return trace_play_data(ppu, line, error);
    case TRACE_CTRL:
        return trace_take_number(&line, 2, &ppu->ctrl, error);
    case TRACE_ADDR:
        SPRQI_TRY(trace_take_number(&line, 4, &ppu->address, error));
        sprq_tile_mods_seek(ppu->mods, (int)ppu->address, (int)ppu->ctrl);
        return SPRQ_OK;
    case TRACE_READ:
        trace_advance(ppu);
        break;
    default:
        sprq_tile_mods_flush(ppu->mods);
    }
    if (trace_has_more(&line))
        return SPRQI_FAIL(error, SPRQ_ERROR_DATA, "%s takes no value", trace_commands[command]);
    return SPRQ_OK;
}

static sprq_status trace_play(sprq_tile_mods *mods, sprq_bytes trace, sprq_error *error) {
    trace_ppu ppu = {.mods = mods};
    sprqi_span text = sprqi_span_of_text(trace);
    for (size_t number = 1; text.at < text.end; number++) {
        sprq_status status = trace_play_line(&ppu, sprqi_span_take_line(&text), error);
        SPRQI_TRY(sprqi_error_at(error, status, "line %zu", number));
    }
    return SPRQ_OK;
}

sprq_status sprq_tile_mods_replay(sprq_tile_mods *mods, sprq_bytes trace, sprq_error *error) {
    SPRQI_REQUIRE(mods, error);
    SPRQI_TRY(sprqi_check_size("trace", trace.data, trace.size, 0, error));
    SPRQI_TRY(trace_play(NULL, trace, error));
    return trace_play(mods, trace, error);
}
