#include "cli.h"

#include <stdio.h>

static sprq_status list_tiers(const cli_call *call, sprq_error *error) {
    (void)call, (void)error;
    for (sprq_tier tier = SPRQ_TIER_SCALAR; tier < SPRQ_TIER_COUNT; tier++)
        if (sprq_tier_available(tier))
            puts(sprq_tier_name(tier));
    return SPRQ_OK;
}

CLI_COMMAND(tiers) = {
    .name = "tiers",
    .summary = "List the SIMD tiers that this CPU can run",
    .example = "sprq tiers",
    .run = list_tiers,
};
