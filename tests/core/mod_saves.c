#include "sprq/mod_saves.h"
#include "support/test.h"

typedef struct mod {
    int size; /* what it claims */
    char state[8];
    int loads;
} mod;

static int warnings;

static int get_state(sprq_buffer record, void *user) {
    ck_assert_int_eq(record.size, 512);
    memcpy(record.data, ((mod *)user)->state, 8);
    return ((mod *)user)->size;
}

static bool set_state(sprq_bytes record, void *user) {
    mod *loaded = user;
    loaded->loads++;
    memcpy(loaded->state, record.data, record.size < 8 ? record.size : 8);
    return (int)record.size == loaded->size;
}

static void count_warning(sprq_status status, const char *message, void *user) {
    (void)user;
    warnings += status != SPRQ_OK && strstr(message, "mod \"") == message;
}

/* Registers the mods as "a", "b" and so on. */
static sprq_save_hooks *hook_up(mod *mods, int count) {
    sprq_save_hooks *hooks;
    sprq_save_hooks_desc desc = {sizeof desc, count_warning, NULL};
    warnings = 0;
    ASSERT_OK(sprq_save_hooks_create(&desc, &hooks, &test_error));
    for (int i = 0; i < count; i++)
        ASSERT_OK(sprq_save_hooks_add(hooks, (char[]){(char)('a' + i), 0}, get_state, set_state,
                                      &mods[i], &test_error));
    return hooks;
}

static sprq_blob save_and_destroy(sprq_save_hooks *hooks) {
    sprq_blob section;
    ASSERT_OK(sprq_save_hooks_save(hooks, &section, &test_error));
    sprq_save_hooks_destroy(hooks);
    return section;
}

TEST(the_section_has_the_published_layout) {
    mod mods[] = {{1, "old", 0}, {0, "", 0}}, again = {3, "new", 0};
    const uint8_t expected[2 + 69 + 66] = {2, 0, 'a', [66] = 3, 0, 'n', 'e', 'w', 'b'};
    sprq_save_hooks *hooks = hook_up(mods, 2);
    ASSERT_OK(sprq_save_hooks_add(hooks, "a", get_state, set_state, &again, &test_error));
    sprq_blob section = save_and_destroy(hooks);
    ck_assert_int_eq(section.size, sizeof expected);
    ck_assert_mem_eq(section.data, expected, sizeof expected);
    sprq_blob_free(&section);
}

TEST(ids_have_1_to_63_bytes) {
    char id[65] = "";
    sprq_save_hooks *hooks = hook_up(NULL, 0);
    ASSERT_FAILS(sprq_save_hooks_add(hooks, id, get_state, set_state, NULL, &test_error),
                 SPRQ_ERROR_ARGUMENT, "length");
    memset(id, 'x', 64);
    ASSERT_FAILS(sprq_save_hooks_add(hooks, id, get_state, set_state, NULL, &test_error),
                 SPRQ_ERROR_ARGUMENT, "length");
    ASSERT_OK(sprq_save_hooks_add(hooks, id + 1, get_state, set_state, NULL, &test_error));
    ASSERT_FAILS(sprq_save_hooks_add(hooks, "a", NULL, set_state, NULL, &test_error),
                 SPRQ_ERROR_ARGUMENT, "get");
    sprq_save_hooks_destroy(hooks);
}

TEST(a_hook_that_does_not_fit_is_left_out) {
    mod mods[] = {{513, "", 0}, {512, "", 0}, {-1, "", 0}};
    sprq_blob section = save_and_destroy(hook_up(mods, 3));
    ck_assert_int_eq(warnings, 2);
    ck_assert_int_eq(section.size, 2 + 66 + 512);
    ck_assert_mem_eq(section.data, "\1\0b", 3);
    sprq_blob_free(&section);
}

TEST(records_of_mods_that_are_off_survive_a_load_and_a_save) {
    mod mods[40], running = {2, "?", 0};
    for (int i = 0; i < 40; i++)
        mods[i] = (mod){2, {'v', (char)i}, 0};
    sprq_blob first = save_and_destroy(hook_up(mods, 40));
    sprq_save_hooks *hooks = hook_up(&running, 1);
    for (int time = 0; time < 2; time++)
        ASSERT_OK(sprq_save_hooks_load(hooks, (sprq_bytes){first.data, first.size}, &test_error));
    ASSERT_OK(sprq_save_hooks_load(hooks, (sprq_bytes){NULL, 0}, &test_error));
    ck_assert_int_eq(running.loads, 2);
    ck_assert_int_eq(warnings, 2 * 39);
    sprq_blob second = save_and_destroy(hooks);
    ck_assert_int_eq(second.size, first.size);
    ck_assert_mem_eq(second.data, first.data, first.size);
    sprq_blob_free(&first);
    sprq_blob_free(&second);
}

TEST(a_damaged_section_calls_no_hook_and_a_refusal_only_warns) {
    mod mods[] = {{4, "one", 0}, {512, "two", 0}, {1, "", 0}};
    sprq_blob section = save_and_destroy(hook_up(mods, 2));
    sprq_save_hooks *hooks = hook_up(mods, 3);
    for (size_t size = 1; size < section.size; size++)
        ASSERT_FAILS(sprq_save_hooks_load(hooks, (sprq_bytes){section.data, size}, &test_error),
                     SPRQ_ERROR_DATA, "cut short");
    section.data[2 + 70 + 64]++;
    ASSERT_FAILS(sprq_save_section_check((sprq_bytes){section.data, section.size}, &test_error),
                 SPRQ_ERROR_DATA, "513 bytes");
    section.data[2 + 70 + 64]--;
    ck_assert_int_eq(mods[0].loads, 0);
    mods[0].size = 5;
    ASSERT_OK(sprq_save_hooks_load(hooks, (sprq_bytes){section.data, section.size}, &test_error));
    ck_assert_int_eq(warnings, 1);
    ck_assert_int_eq(mods[1].loads, 1);
    ck_assert_int_eq(mods[2].loads, 0);
    sprq_blob_free(&section);
    sprq_save_hooks_destroy(hooks);
}
