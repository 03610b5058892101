/* Playing without a window, by one command a line. */
#include "fail.h"
#include "player.h"
#include "sprq/io/png.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

sprq_status script_run(player *p, const char *count, sprq_error *error) {
    char *end;
    long frames = strtol(count, &end, 10);
    if (frames < 1 || *end)
        return FAIL(error, SPRQ_ERROR_ARGUMENT, "\"%s\" is not a number of frames", count);
    while (frames-- > 0)
        TRY(player_run_frame(p, error));
    return SPRQ_OK;
}

static sprq_status hold(player *p, const char *buttons, sprq_error *error) {
    static const char *const names[BUTTON_COUNT] = {"a",  "b",    "select", "start",
                                                    "up", "down", "left",   "right"};
    char name[16];
    p->nes.buttons = 0;
    for (int used; sscanf(buttons, "%15s%n", name, &used) == 1; buttons += used) {
        int button = 0;
        while (button < BUTTON_COUNT && strcasecmp(name, names[button]) != 0)
            button++;
        if (button == BUTTON_COUNT)
            return FAIL(error, SPRQ_ERROR_DATA, "there is no button \"%s\"", name);
        p->nes.buttons |= 1 << button;
    }
    return SPRQ_OK;
}

static sprq_status peek(player *p, const char *text, sprq_error *error) {
    const machine_state *s = &p->nes.state;
    char *end;
    unsigned long address = strtoul(text, &end, 16), in_work_ram = address - 0x6000;
    if (end == text || *end || (address >= RAM_SIZE && in_work_ram >= WORK_RAM_SIZE))
        return FAIL(error, SPRQ_ERROR_DATA, "\"%s\" is not an address in RAM", text);
    printf("%02X ", address < RAM_SIZE ? s->ram[address] : s->work_ram[in_work_ram]);
    return SPRQ_OK;
}

static sprq_status shoot(player *p, const char *path, sprq_error *error) {
    return sprq_png_save(path, &p->nes.screen, error);
}

static sprq_status obey(player *p, const char *line, sprq_error *error) {
    static const struct {
        const char *name;
        sprq_status (*run)(player *p, const char *argument, sprq_error *error);
    } commands[] = {{"run", script_run},  {"hold", hold},  {"hide", player_hide_sprites},
                    {"peek", peek},       {"shot", shoot}, {"save", player_save},
                    {"load", player_load}};
    char name[16];
    int used;
    if (sscanf(line, "%15s %n", name, &used) != 1 || name[0] == '#')
        return SPRQ_OK;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcasecmp(name, commands[i].name) == 0)
            return commands[i].run(p, line + used, error);
    return FAIL(error, SPRQ_ERROR_DATA, "there is no command \"%s\"", name);
}

sprq_status script_play(player *p, const char *path, sprq_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!file)
        return FAIL(error, SPRQ_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    char line[4096];
    sprq_error fault;
    sprq_status status = SPRQ_OK;
    for (int number = 1; status == SPRQ_OK && fgets(line, sizeof line, file); number++) {
        for (size_t end = strlen(line); end > 0 && strchr(" \t\r\n", line[end - 1]);)
            line[--end] = 0;
        if (obey(p, line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0), &fault) != SPRQ_OK)
            status = FAIL(error, SPRQ_ERROR_DATA, "%.200s: line %d: %.700s", path, number,
                          fault.message);
        else
            puts(line);
        fflush(stdout);
    }
    fclose(file);
    return status;
}
