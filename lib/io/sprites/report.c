#include "base/error.h"
#include "base/memory.h"
#include "io/json/json.h"
#include "sprq/io/sprites.h"

static const char *cost_unit(sprq_system system) {
    return system == SPRQ_SYSTEM_GBA ? "cycles" : "cells";
}

static const char *owner_word(const sprq_sprite_table *table) {
    return table->from_objects ? "object" : "entry";
}

static void print_peak(sprqi_builder *text, const sprq_budget *budget, bool by_cost,
                       const char *unit) {
    int peak = 0, line = 0, limit = by_cost ? budget->info.line_budget : budget->info.line_sprites;
    for (size_t i = 0; i < budget->line_count; i++) {
        int load = by_cost ? budget->lines[i].cost : budget->lines[i].sprites;
        if (load > peak) {
            peak = load;
            line = (int)i;
        }
    }
    if (limit > 0)
        sprqi_builder_printf(text, "Most %s: %d of %d, on line %d\n", unit, peak, limit, line);
}

static void print_reason(sprqi_builder *text, const sprq_sprite_table *table,
                         const sprq_sat_info *info, sprq_drop_reason reason) {
    const char *unit = cost_unit(table->desc.system);
    if (reason == SPRQ_DROP_TOO_MANY)
        sprqi_builder_printf(text, "dropped, over %d sprites a line\n", info->line_sprites);
    else if (reason == SPRQ_DROP_OVER_BUDGET || reason == SPRQ_DROP_CUT)
        sprqi_builder_printf(text, "%s, over %d %s a line\n",
                             reason == SPRQ_DROP_CUT ? "cut short" : "dropped", info->line_budget,
                             unit);
    else if (reason == SPRQ_DROP_TABLE_FULL)
        sprqi_builder_printf(text, "sprites dropped, the table's %d entries are full\n",
                             info->entries);
    else
        sprqi_builder_printf(text, "%s\n",
                             reason == SPRQ_DROP_MASKED    ? "masked by a sprite at X = 0"
                             : reason == SPRQ_DROP_AT_EDGE ? "dropped, it cannot cross that edge"
                                                           : "dropped, its queue level is full");
}

static sprq_status print_report(const sprq_sprite_table *table, const sprq_budget *budget,
                                sprq_blob *result, sprq_error *error) {
    sprqi_builder text = {0};
    sprqi_builder_printf(&text, "%s, %dx%d: %zu of %d entries are on a line of the screen\n",
                         sprq_system_name(table->desc.system), budget->info.width,
                         budget->info.height, table->sprite_count, budget->info.entries);
    print_peak(&text, budget, false, "sprites");
    print_peak(&text, budget, true, cost_unit(table->desc.system));
    for (size_t i = 0; i < budget->drop_count; i++) {
        sprq_drop drop = budget->drops[i];
        const sprq_sprite *sprite = &table->sprites[drop.sprite];
        sprqi_builder_printf(&text, "%s %u, %dx%d at (%d, %d), ", owner_word(table), drop.object,
                             sprite->width, sprite->height, sprite->x, sprite->y);
        if (drop.first_line == drop.last_line)
            sprqi_builder_printf(&text, "line %d: ", drop.first_line);
        else
            sprqi_builder_printf(&text, "lines %d-%d: ", drop.first_line, drop.last_line);
        print_reason(&text, table, &budget->info, drop.reason);
    }
    for (size_t i = 0; i < table->lost_count; i++) {
        sprqi_builder_printf(&text, "object %u: ", table->lost[i].object);
        print_reason(&text, table, &budget->info, table->lost[i].reason);
    }
    if (budget->drop_count + table->lost_count == 0)
        sprqi_builder_printf(&text, "Nothing is dropped\n");
    return sprqi_builder_finish(&text, result, error);
}

static json_t *report_as_json(const sprq_sprite_table *table, const sprq_budget *budget) {
    json_t *drops = json_array(), *lost = json_array(), *sprites = json_array();
    json_t *cost = json_array();
    for (size_t i = 0; i < budget->drop_count; i++) {
        sprq_drop drop = budget->drops[i];
        const sprq_sprite *sprite = &table->sprites[drop.sprite];
        drops = sprqi_json_append(drops, json_pack("{sI si si si si si si ss}", owner_word(table),
                                                   (json_int_t)drop.object, "x", sprite->x, "y",
                                                   sprite->y, "width", sprite->width, "height",
                                                   sprite->height, "first_line", drop.first_line,
                                                   "last_line", drop.last_line, "reason",
                                                   sprq_drop_reason_name(drop.reason)));
    }
    for (size_t i = 0; i < table->lost_count; i++)
        lost = sprqi_json_append(lost,
                                 json_pack("{sI ss}", "object", (json_int_t)table->lost[i].object,
                                           "reason", sprq_drop_reason_name(table->lost[i].reason)));
    for (size_t i = 0; i < budget->line_count; i++) {
        sprites = sprqi_json_append(sprites, json_integer(budget->lines[i].sprites));
        cost = sprqi_json_append(cost, json_integer(budget->lines[i].cost));
    }
    const sprq_sat_info *info = &budget->info;
    return json_pack("{ss s{si si si ss} so so so so}", "system",
                     sprq_system_name(table->desc.system), "limits", "entries", info->entries,
                     "line_sprites", info->line_sprites, "line_cost", info->line_budget,
                     "cost_unit", cost_unit(table->desc.system), "drops", drops, "lost_objects",
                     lost, "line_sprites", sprites, "line_cost", cost);
}

sprq_status sprq_sprite_table_report(const sprq_sprite_table *table, sprq_report_style style,
                                     sprq_blob *text, sprq_error *error) {
    sprq_budget budget;
    SPRQI_REQUIRE(table, error);
    SPRQI_REQUIRE(text, error);
    SPRQI_TRY(sprqi_check_range("style", style, SPRQ_REPORT_TEXT, SPRQ_REPORT_JSON, error));
    SPRQI_TRY(sprqi_check_size("lost", table->lost, table->lost_count, 0, error));
    SPRQI_TRY(
        sprq_budget_report(&table->desc, table->sprites, table->sprite_count, &budget, error));
    json_t *root = style == SPRQ_REPORT_JSON ? report_as_json(table, &budget) : NULL;
    sprq_status status = style == SPRQ_REPORT_TEXT ? print_report(table, &budget, text, error)
                         : root                    ? sprqi_json_format(root, text, error)
                                                   : SPRQI_NO_MEMORY(error);
    json_decref(root);
    sprq_budget_free(&budget);
    return status;
}
