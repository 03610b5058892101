#include "support/random.h"
#include "tiled_support.h"

#include <stdio.h>
#include <sys/stat.h>

static sprq_tiled_info info_of(const sprq_tiled *map) {
    sprq_tiled_info info;
    ASSERT_OK(sprq_tiled_get_info(map, &info, &test_error));
    return info;
}

static sprq_tiled_layer layer_of(const sprq_tiled *map, int index) {
    sprq_tiled_layer layer;
    ASSERT_OK(sprq_tiled_get_layer(map, index, &layer, &test_error));
    return layer;
}

static sprq_tiled_object object_of(const sprq_tiled *map, sprq_tiled_range range, int place) {
    sprq_tiled_object object;
    ck_assert_int_lt(place, range.count);
    ASSERT_OK(sprq_tiled_get_object(map, range.first + place, &object, &test_error));
    return object;
}

static void assert_properties(const sprq_tiled *map, sprq_tiled_range range, const char *expected) {
    char all[512] = "";
    for (int i = 0; i < range.count; i++) {
        sprq_tiled_property property;
        ASSERT_OK(sprq_tiled_get_property(map, range.first + i, &property, &test_error));
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s:%s=%s(%g) ", property.name,
                 property.type, property.text, property.number);
    }
    ck_assert_str_eq(all, expected);
}

static void assert_refused(const char *text, sprq_status status, const char *words) {
    sprq_tiled *map;
    ASSERT_FAILS(try_map(text, &map), status, words);
    ck_assert_ptr_null(map);
}

TEST(the_margin_is_subtracted_once) {
    write_sheet("wide.png", 256, 32, 32);
    sprq_tiled *map = load_map(MAP_WITH("", "<tileset firstgid='1' tilewidth='31' tileheight='31' "
                                            "margin='1' spacing='1'><image source='wide.png'/>"
                                            "</tileset>"));
    sprq_tiled_tileset set;
    ASSERT_OK(sprq_tiled_get_tileset(map, 0, &set, &test_error));
    ck_assert_int_eq(set.columns, 8);
    ck_assert_int_eq(set.tile_count, 8);
    ck_assert_str_eq(set.image, scratch_path("wide.png"));
    sprq_tiled_destroy(map);
}

TEST(keys_and_elements_may_be_in_any_letter_case) {
    const char *const texts[] = {
        "<MAP Width='1' Height='1' TileWidth='2' TileHeight='2'><Tileset FirstGid='1' "
        "tileWidth='2' "
        "tileHeight='2' Spacing='4'><Image Source='sheet.png'/></Tileset><Properties><Property "
        "Name='Door' type='class'><properties><property name='Open' type='int' Value='1'/>"
        "</properties></Property></Properties></MAP>",
        "{\"Width\": 1, \"Height\": 1, \"TileWidth\": 2, \"TileHeight\": 2, \"Tilesets\": [{"
        "\"FirstGid\": 1, \"tileWidth\": 2, \"tileHeight\": 2, \"Spacing\": 4, \"Image\": "
        "\"sheet.png\"}], \"Properties\": [{\"Name\": \"Door\", \"Value\": {\"Open\": 1}}]}"};
    for (size_t i = 0; i < SPRQI_COUNT(texts); i++) {
        sprq_tiled *map = load_map(texts[i]);
        sprq_tiled_tileset set;
        ASSERT_OK(sprq_tiled_get_tileset(map, 0, &set, &test_error));
        ck_assert_int_eq(set.columns, 2);
        assert_properties(map, info_of(map).properties, "Door:class=(0) Door.Open:int=1(1) ");
        sprq_tiled_destroy(map);
    }
    assert_refused(MAP_WITH("Width='3'", ""), SPRQ_ERROR_DATA, "\"width\" and \"Width\"");
}

#define CHUNK(x, cells) "<chunk x='" #x "' y='0' width='2' height='1'>" cells "</chunk>"
#define INFINITE(chunks) MAP_WITH("infinite='1'", TILESET(1, "") LAYER(chunks))

TEST(chunks_may_lie_left_of_the_origin) {
    sprq_tiled *map = load_map(INFINITE(CHUNK(-16, "3,0") CHUNK(0, "0,2147483650")));
    ck_assert_int_eq(info_of(map).x, -32);
    ck_assert_int_eq(info_of(map).width, 64);
    const int columns[] = {-16, 1, -3, -17, 2};
    const uint32_t gids[] = {3, SPRQ_CELL_FLIP_X | 2, 0, 0, 0};
    for (size_t i = 0; i < SPRQI_COUNT(columns); i++) {
        uint32_t gid;
        ASSERT_OK(sprq_tiled_get_cell(map, 0, columns[i], 0, &gid, &test_error));
        ck_assert_uint_eq(gid, gids[i]);
    }
    sprq_tiled_destroy(map);
}

TEST(layers_take_after_their_groups) {
    sprq_tiled *map =
        load_map(MAP("<group visible='0' opacity='0.5' offsetx='3' tintcolor='#80ff00'>" LAYER_WITH(
            "opacity='0.5' offsetx='-1.5' tintcolor='#8080ffff'", CSV("0,0,0,0")) "</group>"));
    int index;
    ASSERT_OK(sprq_tiled_find_layer(map, "ground", &index, &test_error));
    sprq_tiled_layer layer = layer_of(map, index);
    ck_assert(layer.parent == 0 && !layer.visible && layer.opacity == .25 && layer.offset_x == 1.5);
    ck_assert_mem_eq(&layer.tint, "\x40\xFF\x00\x80", 4);
    ck_assert_int_eq(info_of(map).width, 6);
    ASSERT_FAILS(sprq_tiled_find_layer(map, "sky", &index, &test_error), SPRQ_ERROR_ARGUMENT,
                 "sky");
    ASSERT_FAILS(sprq_tiled_get_layer(map, 2, &layer, &test_error), SPRQ_ERROR_ARGUMENT, "layer 2");
    sprq_tiled_destroy(map);
}

TEST(both_forms_give_the_same_properties_and_shapes) {
    const char *const maps[] = {
        MAP("<properties><property name='sign'>a\n&lt;b</property>"
            "<property name='door' type='class'><properties>"
            "<property name='locked' type='bool' value='true'/>"
            "<property name='speed' type='float' value='0.1'/></properties></property>"
            "<property name='loot' type='list'><item type='int' value='-5'/><item value='7'/>"
            "</property></properties><objectgroup><object class='wall'>"
            "<polygon points='0,0 1.5,-2'/></object><object><text>hi</text></object>"
            "<object><ellipse/></object></objectgroup>"),
        "{\"width\":2,\"height\":2,\"tilewidth\":2,\"tileheight\":2,\"properties\":["
        "{\"name\":\"sign\",\"type\":\"string\",\"value\":\"a\\n<b\"},"
        "{\"name\":\"door\",\"type\":\"class\",\"value\":{\"locked\":true,\"speed\":0.1}},"
        "{\"name\":\"loot\",\"type\":\"list\",\"value\":[{\"type\":\"int\",\"value\":-5},"
        "{\"type\":\"string\",\"value\":\"7\"}]}],\"layers\":[{\"type\":\"objectgroup\","
        "\"objects\":[{\"type\":\"wall\",\"polygon\":[{\"x\":0,\"y\":0},{\"x\":1.5,\"y\":-2}]},"
        "{\"text\":{\"text\":\"hi\"}},{\"ellipse\":true}]}]}"};
    for (size_t i = 0; i < SPRQI_COUNT(maps); i++) {
        sprq_tiled *map = load_map(maps[i]);
        assert_properties(map, info_of(map).properties,
                          "sign:string=a\n<b(0) door:class=(0) door.locked:bool=true(1) "
                          "door.speed:float=0.1(0.1) "
                          "loot:list=(0) loot.0:int=-5(-5) loot.1:string=7(0) ");
        sprq_tiled_range objects = layer_of(map, 0).objects;
        sprq_tiled_object wall = object_of(map, objects, 0);
        ck_assert_str_eq(wall.class_name, "wall");
        ck_assert(wall.shape == SPRQ_TILED_POLYGON && wall.points.count == 2);
        sprq_tiled_point point;
        ASSERT_OK(sprq_tiled_get_point(map, wall.points.first + 1, &point, &test_error));
        ck_assert(point.x == 1.5 && point.y == -2);
        ck_assert_str_eq(object_of(map, objects, 1).text, "hi");
        ck_assert_int_eq(object_of(map, objects, 2).shape, SPRQ_TILED_ELLIPSE);
        sprq_tiled_destroy(map);
    }
}

TEST(objects_start_from_their_templates) {
    ck_assert_int_eq(mkdir(scratch_path("parts"), 0777), 0);
    write_text("parts/set.tsx",
               "<tileset tilewidth='2' tileheight='2'><image source='../sheet.png'/>"
               "<tile id='2' type='coin'><objectgroup><object width='1'/>"
               "</objectgroup></tile></tileset>");
    write_text("parts/coin.tx", "<template><tileset firstgid='10' source='set.tsx'/>"
                                "<object name='gold' gid='2147483660' width='6'><properties>"
                                "<property name='a' value='x'/><property name='b' value='y'/>"
                                "</properties></object></template>");
#define COINS                                                                                      \
    "<objectgroup><object name='first'/><object template='parts/coin.tx' height='5'><properties>"  \
    "<property name='b' value='z'/></properties></object></objectgroup>"
    const char *const maps[] = {MAP("<tileset firstgid='5' source='./parts/set.tsx'/>" COINS),
                                MAP(COINS)};
    for (size_t i = 0; i < SPRQI_COUNT(maps); i++) {
        sprq_tiled *map = load_map(maps[i]);
        ck_assert_int_eq(info_of(map).tileset_count, 2);
        const char *path;
        ck_assert_int_eq(info_of(map).file_count, 4); /* the sheet counts once */
        ASSERT_OK(sprq_tiled_get_file(map, 1, &path, &test_error));
        ck_assert_str_eq(path, scratch_path("sheet.png"));
        ck_assert_int_eq(layer_of(map, 0).objects.count, 2);
        sprq_tiled_object coin = object_of(map, layer_of(map, 0).objects, 1);
        ck_assert_uint_eq(coin.gid, SPRQ_CELL_FLIP_X | 7);
        ck_assert(coin.shape == SPRQ_TILED_TILE && coin.width == 6 && coin.height == 2);
        ck_assert_str_eq(coin.name, "gold");
        ck_assert_str_eq(coin.class_name, "coin");
        assert_properties(map, coin.properties, "b:string=z(0) a:string=x(0) ");
        sprq_tiled_tile tile;
        ASSERT_OK(sprq_tiled_get_tile(map, coin.gid, &tile, &test_error));
        ck_assert(tile.tileset == 1 && tile.id == 2 && object_of(map, tile.shapes, 0).width == 1);
        sprq_tiled_destroy(map);
    }
}

TEST(only_a_whole_size_replaces_a_templates) {
    write_text("box.tx", "<template><object width='6' height='7'/></template>");
    sprq_tiled *map =
        load_map(MAP("<objectgroup><object template='box.tx' width='1'/>"
                     "<object template='box.tx' width='1' height='0'/>"
                     "<object template='box.tx' width='1' height='2'/></objectgroup>"));
    for (int i = 0; i < 3; i++) {
        sprq_tiled_object box = object_of(map, layer_of(map, 0).objects, i);
        ck_assert(box.width == (i < 2 ? 6 : 1) && box.height == (i < 2 ? 7 : 2));
    }
    sprq_tiled_destroy(map);
}

TEST(a_float_need_not_be_finite) {
    sprq_tiled *map = load_map(MAP("<properties><property name='a' type='float' value='inf'/>"
                                   "<property name='b' type='float' value='-inf'/>"
                                   "<property name='c' type='float' value='nan'/></properties>"));
    assert_properties(map, info_of(map).properties,
                      "a:float=inf(inf) b:float=-inf(-inf) c:float=nan(nan) ");
    sprq_tiled_destroy(map);
}

TEST(old_json_keeps_its_properties) {
    sprq_tiled *map = load_map(
        "{\"width\": 1, \"height\": 1, \"tilewidth\": 2, \"tileheight\": 2, \"properties\": "
        "{\"Tint\": \"#ff0000\", \"tiles\": 3}, \"propertytypes\": {\"Tint\": \"color\"}, "
        "\"tilesets\": [{\"firstgid\": 1, \"tilewidth\": 2, \"tileheight\": 2, \"image\": "
        "\"sheet.png\", \"tileproperties\": {\"2\": {\"Drag\": 1}}, \"tilepropertytypes\": "
        "{\"2\": {\"Drag\": \"float\"}}}]}");
    assert_properties(map, info_of(map).properties, "Tint:color=#ff0000(0) tiles:int=3(3) ");
    sprq_tiled_tile tile;
    ASSERT_OK(sprq_tiled_get_tile(map, 3, &tile, &test_error));
    assert_properties(map, tile.properties, "Drag:float=1(1) ");
    sprq_tiled_destroy(map);
}

TEST(sheets_share_a_palette) {
    write_sheet("more.png", 12, 2, 2);
    sprq_tiled *map = load_map(MAP("<imagelayer><image source='more.png'/></imagelayer>"));
    ck_assert_int_eq(info_of(map).colours.size, (1 + 6) * sizeof(sprq_rgba));
    sprq_tiled_destroy(map);
}

TEST(what_is_unsupported_is_named) {
    const char *const cases[][2] = {
        {"<map orientation='isometric'/>", "orientation \"isometric\" is not supported"},
        {"{\"orientation\": \"hexagonal\"}", "\"hexagonal\""},
        {PACKED("lzma", "AAAA"), "layer \"ground\": compression \"lzma\""},
        {MAP(LAYER_WITH("", "<data encoding='hex'/>")), "layer \"ground\": encoding \"hex\""},
        {MAP(LAYER_WITH("mode='overlay'", CSV("0,0,0,0"))), "\"overlay\""},
        {MAP("<imagelayer><image source='map.tmx'/></imagelayer>"), "a Tiled file"},
        {"<!DOCTYPE map [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><map class='&b;'/>", "entities"}};
    for (size_t i = 0; i < SPRQI_COUNT(cases); i++)
        assert_refused(cases[i][0], SPRQ_ERROR_UNSUPPORTED, cases[i][1]);
}

TEST(damage_is_placed) {
    const char *const cases[][2] = {
        {"", "map.tmx: line 1"},
        {"<map>\n<layer>\n</map>", "map.tmx: line 3: mismatched tag"},
        {"<svg/>", "not a Tiled map"},
        {"<tileset/>", "is a tileset, not a map"},
        {"{}", "is missing"},
        {MAP_WITH("", "<tileset firstgid='1' source='map.tmx'/>"), "is a map, not a tileset"},
        {MAP(LAYER("1,2,3")), "layer \"ground\": the data has 3 cells, but should have 2x2"},
        {MAP(LAYER("1,2,3,4,1")), "more than the 2x2"},
        {MAP(LAYER("1,-2,3,4")), "value 2"},
        {MAP(LAYER("1,2,4294967296,4")), "value 3"},
        {MAP("<group>" LAYER("1,2,5,4") "</group>"), "\"ground\": cell 0, 1: no tileset has gid 5"},
        {MAP(LAYER_WITH("", "")), "has 0 cells"},
        {MAP(LAYER_WITH("opacity='half'", "")), "opacity is not a number"},
        {MAP("<objectgroup><object id='3' gid='9'/></objectgroup>"), "object 3: no tileset has"},
        {INFINITE(CHUNK(-16, "1")), "the chunk at -16, 0"},
        {PACKED("", "AQ*A"), "not base64"},
        {PACKED("zlib", "eJxjZGBgYAJiZiBmAWIAAGAA"), "ends early"},
        {PACKED("zlib", "eNrtwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB"), "more than the 2x2"},
        {PACKED("zstd", "KLUv/aBAQg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="),
         "more than the 2x2"}};
    for (size_t i = 0; i < SPRQI_COUNT(cases); i++)
        assert_refused(cases[i][0], SPRQ_ERROR_DATA, cases[i][1]);
}

TEST(a_missing_file_is_named) {
    assert_refused(MAP("<tileset firstgid='5' source='gone.tsx'/>"), SPRQ_ERROR_FILE, "gone.tsx");
    assert_refused(MAP("<imagelayer><image source='gone.png'/></imagelayer>"), SPRQ_ERROR_FILE,
                   "gone.png");
    assert_refused(MAP("<objectgroup><object template='gone.tx'/></objectgroup>"), SPRQ_ERROR_FILE,
                   "gone.tx");
    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_refused(MAP("<tileset firstgid='5' source='pipe'/>"), SPRQ_ERROR_FILE, "ordinary file");
}

static void assert_nesting_refused(int depth, const char *words) {
    char text[20000];
    char *end = stpcpy(text, "<map width='1' height='1' tilewidth='1' tileheight='1'>");
    for (int i = 0; i < 2 * depth; i++)
        end = stpcpy(end, i < depth ? "<group>" : "</group>");
    stpcpy(end, "</map>");
    assert_refused(text, SPRQ_ERROR_LIMIT, words);
}

TEST(size_and_nesting_are_bounded) {
    assert_refused(MAP("<layer width='99999' height='99999'/>"), SPRQ_ERROR_LIMIT, "99999x99999");
    assert_refused(INFINITE(CHUNK(0, "1,1") "<chunk x='90000' y='90000' width='1' height='1'/>"),
                   SPRQ_ERROR_LIMIT, "90001x90001");
    assert_nesting_refused(SPRQ_TILED_MAX_DEPTH + 1, "groups are nested");
    assert_nesting_refused(1000, "more than 256 deep");

    sprq_tiled *map = load_map("<map width='9000' height='9000' tilewidth='8' tileheight='8'/>");
    sprq_image image;
    ASSERT_FAILS(sprq_tiled_render(map, NULL, &image, &test_error), SPRQ_ERROR_LIMIT,
                 "72000x72000");
    sprq_tiled_destroy(map);
}

/* Swaps digits and signs, which keeps the syntax whole often enough to reach the drawing. */
TEST(a_changed_map_is_drawn_or_refused) {
    const char *original = MAP_WITH(
        "infinite='1'",
        "<tileset firstgid='1' tilewidth='2' tileheight='2' margin='0' spacing='0'>" SHEET
        "<tileoffset x='100' y='-10'/><tile id='0'><animation><frame tileid='1' duration='10'/>"
        "</animation></tile></tileset>" LAYER_WITH(
            "offsetx='1e1' parallaxx='1e0' opacity='0.5'",
            CSV(CHUNK(-16, "1,2147483650")
                    CHUNK(100, "3,4"))) "<objectgroup><object gid='2' "
                                        "x='1e0' y='1e1' width='1e1' height='1e-1' "
                                        "rotation='100'/></objectgroup>");
    uint64_t seed = 1;
    int drawn = 0;
    for (int round = 0; round < 300; round++) {
        char text[1024];
        size_t length = (size_t)(stpcpy(text, original) - text);
        for (int changes = 0; changes < 2;) {
            char *letter = text + random_between(&seed, 0, (int)length - 1);
            if (*letter >= '0' && *letter <= '9')
                *letter = "0123456789-e"[random_between(&seed, 0, 11)], changes++;
        }
        sprq_tiled *map;
        sprq_stage *stage = NULL;
        sprq_stage_desc desc = {.struct_size = sizeof desc, .width = 16, .height = 16};
        uint32_t pixels[16 * 16];
        sprq_image screen = {.pixels = SPRQ_BUFFER(pixels), .width = 16, .height = 16};
        sprq_status status = try_map(text, &map);
        if (status == SPRQ_OK)
            status = sprq_tiled_create_stage(map, &desc, &stage, &test_error);
        ck_assert_int_ne(status, SPRQ_ERROR_ARGUMENT);
        if (status == SPRQ_OK)
            ASSERT_OK(sprq_stage_draw(stage, &screen, &test_error));
        drawn += status == SPRQ_OK;
        sprq_stage_destroy(stage);
        sprq_tiled_destroy(map);
    }
    ck_assert_int_gt(drawn, 10);
}
