#include "compose/compositor.h"

static void choose_common_kernels(sprqi_kernels *kernels, sprq_tier tier) {
    kernels->tier = tier;
    kernels->same = sprqi_same_kernel_for(tier);
    kernels->enlarge = sprqi_enlarge_kernel_for(tier);
}

void sprqi_choose_one_layer_kernels(sprqi_kernels *kernels, sprq_tier tier) {
    choose_common_kernels(kernels, tier);
    kernels->merge_narrow = sprqi_narrow_kernel_for(tier);
    kernels->look_up = sprqi_look_up_kernel_for(tier);
    kernels->merge_to_pixels[0] = sprqi_one_layer_kernel_for(tier);
}

void sprqi_choose_two_layer_kernels(sprqi_kernels *kernels, sprq_tier tier) {
    choose_common_kernels(kernels, tier);
    kernels->merge_narrow = sprqi_narrow_kernel_for(tier);
    kernels->look_up = sprqi_look_up_many_kernel_for(tier);
    kernels->merge_to_pixels[1] = sprqi_two_layer_kernel_for(tier);
}

void sprqi_choose_wide_kernels(sprqi_kernels *kernels, sprq_tier tier) {
    choose_common_kernels(kernels, tier);
    kernels->wide = sprqi_wide_kernels_for(tier);
    kernels->look_up = sprqi_look_up_many_kernel_for(tier);
    kernels->look_up_wide = sprqi_look_up_wide_kernel_for(tier);
    kernels->look_up_doubled = sprqi_look_up_doubled_kernel_for(tier);
}

void sprqi_choose_blending_kernels(sprqi_kernels *kernels, sprq_tier tier) {
    sprqi_choose_wide_kernels(kernels, tier);
    kernels->mix = *sprqi_mix_kernels_for(tier);
    for (int i = 0; i < SPRQI_TEXEL_KINDS; i++)
        kernels->sample[i] = sprqi_sample_kernel_for((sprqi_texels)i, tier);
}
