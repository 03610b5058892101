#include "compose/compositor.h"

void sprqi_kernels_init(sprqi_kernels *kernels, sprq_tier tier) {
    kernels->tier = tier;
    kernels->same = sprqi_same_kernel_for(tier);
    kernels->output = *sprqi_output_kernels_for(tier);
    kernels->merge = *sprqi_merge_kernels_for(tier);
    kernels->mix = *sprqi_mix_kernels_for(tier);
    kernels->sprite_band = sprqi_sprite_band_kernel_for(tier);
    kernels->enlarge = sprqi_enlarge_kernel_for(tier);
    for (int i = 0; i < SPRQI_FETCHINGS; i++) {
        kernels->fetch[i] = sprqi_fetch_kernel_for((sprqi_fetching)i, tier);
        kernels->band[i] = sprqi_band_kernel_for((sprqi_fetching)i, tier);
    }
    for (int i = 0; i < SPRQI_SPRITE_DRAWINGS; i++)
        kernels->sprites[i] = sprqi_sprite_kernel_for((sprqi_sprite_drawing)i, tier);
    for (int i = 0; i < SPRQI_TEXEL_KINDS; i++)
        kernels->sample[i] = sprqi_sample_kernel_for((sprqi_texels)i, tier);
}
