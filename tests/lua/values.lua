-- Values cross to C and back unchanged.
local sprq = require("sprq")
local support = require("support")
local test, same, fails = support.test, support.same, support.fails

test("no global is set", function()
    same(rawget(_G, "swig_type") or rawget(_G, "swig_equals") or rawget(_G, "sprq_core"), nil)
end)

test("integers are integers", function()
    same(tostring(sprq.tile_size("md")), "32")
    same(tostring(sprq.CELL_FLIP_X), "2147483648")
    same(tostring(sprq.sat_describe({ system = "md" }).entries), "80")
    same(sprq.texture_size("ci8", 4.0, 2), 8)
    fails("width must be an integer from -2147483648 to 2147483647, not 2147483648.5",
        sprq.texture_size, "ci8", 2 ^ 31 + 0.5, 2)
    fails("not a string", sprq.texture_size, "ci8", "4", 2)
    local rom = sprq.buffer(sprq.file_read("rom.z64"))
    rom:write(16, "\254\220\186\152\118\84\50\17")
    same(sprq.rom_inspect(rom).checksum, "FEDCBA9876543211")
end)

test("an array in place of a count is filled and returned", function()
    local entries = sprq.array("map_entry", 2)
    assert(rawequal(sprq.map_unpack("md", "\128\5\0\7", nil, 2, entries), entries))
    same(entries:get(0), { tile = 5, priority = true })
    same(entries:get(1), { tile = 7, priority = false })
    fails("must be a list or array of map_entry, not an array of uint8_t",
        sprq.map_unpack, "md", "\0\0", nil, 1, sprq.buffer(64))
end)

test("tiles may be an array of any numbers", function()
    local words = sprq.array("uint16", ("\18"):rep(64))
    same(sprq.decode_tiles(words, "md"), ("\1\2"):rep(64))
    same(sprq.decode_tiles(sprq.buffer(0), "md"), "")
end)

test("fractions are rounded down, unless they name something", function()
    local stage = sprq.stage_create({ width = 8, height = 8 })
    stage:set_time(16.67)
    stage:scroll(stage:add_layer({ tint = { 127.5, 0, 0 } }), 100.9, -0.5)
    same(stage:get_layer(0), { scroll_x = 100, scroll_y = -1, tint = { r = 127 } })
    same(sprq.array("stage_sprite", { { x = 100.9 } }):get(0).x, 100)
    same(sprq.array("int32", { -1.5 })[0], -2)
    fails("layer must be an integer", stage.scroll, stage, 0.5, 0, 0)
    fails("time must be an integer", stage.set_time, stage, 0 / 0)
end)

test("a setter keeps the fields left out", function()
    local stage = sprq.tiled_load("map.tmx"):create_stage()
    stage:set_layer(0, { z = 2, hidden = true })
    stage:set_layer(0, { hidden = false })
    same(stage:get_layer(0), { parallax_x = 1, z = 2, hidden = false })
    local nes = sprq.nes_create({ chr = sprq.buffer(8192), nametables = sprq.buffer(2048),
        palette = sprq.buffer(32), oam = sprq.buffer(256) })
    nes:nes_set_registers({ control = 128 })
    nes:nes_set_registers({ mask = 30 })
    same(nes:nes_get_registers(), { control = 128, mask = 30 })
end)

test("enums are names", function()
    same(sprq.tile_bits("SNES4"), 4)
    same(sprq.lz_measure(sprq.lz_compress({ format = "yaz0" }, "a")).format, "yaz0")
    fails('did you mean "snes4"?', sprq.tile_bits, "sness4")
    fails("choose from dmg, cgb, dmg_on_cgb", sprq.gb_create, { model = "gba" })
    fails("format must be a string, not nil", sprq.tile_bits)
    same(sprq.sprite_flag.flip_y, 2)
end)

test("errors name the call, the place and the cause", function()
    fails("sprq.lz_decompress: data error: ", sprq.lz_decompress, "not a stream at all")
    fails("sprq.png_load: file error: ", sprq.png_load, "absent.png")
    fails('desc: unknown field "level"; did you mean "levels"', sprq.queue_create, { level = 3 })
    local stage = sprq.stage_create({ width = 8, height = 8 })
    fails("sprites[2].x must be an integer", stage.push_sprites, stage, { {}, { x = "1" } })
    fails("sprites must be a list, numbered from 1", stage.push_sprites, stage, { x = 1 })
    fails("numbered from 1", stage.set_table, stage, 0, "line_x", { [0] = 1, 2 })
    fails("stage must be a handle (stage), not a handle (queue)", stage.draw, sprq.queue_create())
    fails("values.lua:", function() stage:scroll() end)
end)

test("nil never stands for content", function()
    fails("content must be a string or a buffer, not nil", sprq.file_write, "colours.hex")
    same(sprq.file_read("colours.hex"), "ff0000\n")
    fails("path has a zero byte", sprq.file_write, "colours.hex\0.bak", "")
end)

test("C never writes to a string", function()
    local pixels = ("\0"):rep(256)
    local stage = sprq.stage_create({ width = 8, height = 8 })
    fails("image.pixels must be a buffer", stage.draw, stage,
        { width = 8, height = 8, pixels = pixels })
    fails("pixels must be a buffer", sprq.tiles_decode, "nes", nil, ("\255"):rep(16), pixels)
    same(pixels:find("[^%z]"), nil)
end)

test("an output may touch its input, but not overlap it", function()
    local memory = sprq.buffer(80)
    sprq.tiles_decode("nes", nil, memory:slice(0, 16), memory:slice(16))
    sprq.tiles_decode("nes", nil, memory:slice(64), memory:slice(0, 64))
    fails("pixels overlaps the input", sprq.tiles_decode, "nes", nil, memory:slice(1, 16),
        memory:slice(16))
    local sprites = sprq.array("sprite", 64)
    fails("table must be a buffer", sprq.sat_pack, { system = "nes" }, sprites, sprites)
end)

test("tiles", function()
    local tile = "\128" .. ("\0"):rep(7) .. "\192" .. ("\0"):rep(7)
    same(sprq.decode_tiles(tile, "nes"), "\3\2" .. ("\0"):rep(62))
    same(sprq.encode_tiles("\3\2" .. ("\0"):rep(62), "nes"), tile)
    same(sprq.decode_tiles("", "md"), "")
    fails("sprq.tiles_decode: ", sprq.decode_tiles, tile .. "x", "nes")
    fails("must be a string or a buffer, not nil", sprq.encode_tiles, nil, "nes")
    local words = sprq.array("uint16", tile)
    same(sprq.decode_tiles(words, "nes"), sprq.decode_tiles(tile, "nes"))
end)

test("colours in each spelling", function()
    local stored = sprq.buffer(6)
    sprq.colours_encode("bgr555", nil, { "#ff0000", { 0, 255, 0 }, { b = 255 } }, stored)
    same(stored:read(), "\31\0\224\3\0\124")
    same(sprq.colours_decode("bgr555", nil, stored, 1), { { r = 255, g = 0, b = 0, a = 255 } })
    same(sprq.array("rgba", { "#01020304", { 5, 6, 7 } }):read(), "\1\2\3\4\5\6\7\255")
    fails("must be #rrggbb", sprq.array, "rgba", { "#12345g" })
end)

test("arrays", function()
    local bytes = sprq.buffer("abcdef")
    local middle = bytes:slice(2, 3)
    middle[0] = 67
    middle:write(1, "DE")
    same({ bytes:read(), #middle, bytes[5], bytes:read(4) }, { "abCDEf", 3, 102, "Ef" })
    middle:fill(0)
    same(bytes:read(), "ab\0\0\0f")
    fails("index must be an integer from 0 to 2, not 3", middle.get, middle, 3)
    fails("from 0 to 255, not 256", middle.set, middle, 0, 256)
    fails("3 items from 1 do not fit in 3", middle.write, middle, 1, "xyz")
    fails("limit of 1 GiB", sprq.array, "sprite", 2 ^ 30)
    fails("without pointers", sprq.array, "image", 1)
    fails("a list or array of map_entry", sprq.array, "map_entry", ("\2"):rep(6))

    local sprites = sprq.array("stage_sprite", { { x = -1, y = 2, blend = "add" } })
    sprites:set(0, { y = 3 })
    same(sprites:get(0), { x = -1, y = 3, blend = sprq.blend.add, masked = false })
    fails("use get and set", function() sprites[0].x = 1 end)
end)

test("a list of results is whole, however long", function()
    local stream = sprq.lz_compress({}, "abc")
    local found = sprq.lz_find(stream:rep(1000))
    same({ #found, found[1000].offset }, { 1000, 999 * #stream })
end)

test("the Sonic pipeline updates its objects", function()
    local scene = sprq.sonic_scene_load("sonic")
    local sonic = sprq.sonic_create({ game = scene.game, mappings = scene.mappings })
    local sat, first = sprq.buffer(sprq.SONIC_TABLE_SIZE), scene.objects[1]
    first.flags = first.flags % sprq.sonic_flag.on_screen
    sonic:build_all(scene.view, scene.objects, scene.children, sat)
    same(sat:read(), sprq.file_read("sonic/sat.bin"))
    same(rawequal(scene.objects[1], first) and first.flags >= sprq.sonic_flag.on_screen, true)
end)

test("an array of objects builds an array of the same sprites as a list does", function()
    local stored = sprq.mappings_write("s2", {
        frames = { { 0, 2 } },
        pieces = { { 0, 0, 8, 8 }, { 8, 0, 16, 8 } },
    })
    local mappings, queue = sprq.mappings_read("s2", stored), sprq.queue_create({ capacity = 200 })
    local objects, levels = {}, {}
    for i = 1, 200 do
        objects[i], levels[i] = { x = i, y = 9 }, i % 8
    end
    local function build(given)
        queue:push_all("level", levels, 0)
        return sprq.sprites_build(queue, given, mappings, { width = 320, height = 224 })
    end
    local array = build(sprq.array("object", objects))
    same(#array, 400)
    same(array:read(), sprq.array("sprite", build(objects)):read())
end)

test("sprite tables and mappings are read as arrays", function()
    local sat = sprq.buffer(640)
    sprq.sat_pack({ system = "md" }, { { x = 5, y = 9, width = 8, height = 8 } }, sat)
    local sprites = sprq.sat_unpack({ system = "md" }, sat)
    same({ #sprites, sprites:get(0).y }, { 1, 9 })
    local stored = sprq.mappings_write("s2", { frames = { { 0, 1 } }, pieces = { { 3, 0, 8, 8 } } })
    local mappings = sprq.mappings_read("s2", stored)
    same({ mappings.frames:get(0).count, mappings.pieces:get(0).x }, { 1, 3 })
    same(sprq.mappings_write("s2", mappings), stored)
end)

test("flips are fields", function()
    local sprites = sprq.array("stage_sprite", { { flip_x = true, cell = 5, flip_y = false } })
    local sprite = sprites:get(0)
    same(sprite, { cell = 5 + sprq.CELL_FLIP_X, flip_x = true, flip_y = false })
    sprite.flip_x, sprite.flip_y = false, true
    sprites:set(0, sprite)
    same(sprites:get(0).cell, 5 + sprq.CELL_FLIP_Y)
    local plain = sprq.array("sprite", { { flags = sprq.sprite_flag.pinned, flip_y = true } })
    sprite = plain:get(0)
    same(sprite.flags, sprq.sprite_flag.pinned + sprq.sprite_flag.flip_y)
    sprite.flags = sprq.sprite_flag.flip_x
    plain:set(0, sprite)
    same(plain:get(0), { flip_x = true, flip_y = false })
end)

test("a scale is 1 until it is given, and 0 shows nothing", function()
    local stage, screen = sprq.stage_create({ width = 2, height = 2 }), sprq.image(2, 2)
    local cell = stage:add_sheet({ width = 2, height = 2, pixels = ("\255"):rep(16) })
    local sprites = sprq.array("stage_sprite", 1)
    for _, case in ipairs({ { { cell = cell }, 255 }, { { scale_x = 0 }, 0 } }) do
        sprites:set(0, case[1])
        stage:clear_sprites()
        stage:push_sprites(sprites)
        stage:draw(screen)
        same(screen.pixels[0], case[2])
    end
end)

test("a long call reports its progress, and stops when told", function()
    local text, heard = ("some words"):rep(20000), {}
    sprq.lz_compress({ progress = function(done) heard[#heard + 1] = done end }, text)
    same(heard[1] >= 0 and heard[#heard] <= 1, true)
    fails("cancelled", sprq.lz_compress, { progress = function() return false end }, text)
end)

test("flicker moves sprites without changing their tables", function()
    local mine = {}
    for i = 1, 10 do
        mine[i] = { x = 8 * i, y = 20, width = 8, height = 8, object = i }
    end
    local flicker, seen = sprq.flicker_create({ system = "nes" }, 10), {}
    for _ = 1, 2 do
        local list = { support.unpack(mine) }
        for i = 1, flicker:schedule(list) do
            seen[list[i].object] = true
        end
    end
    same(#seen, 10)
    for i = 1, 10 do
        same(mine[i].object, i)
    end
end)

test("a map gives its tilesets, cells, objects and picture", function()
    local map = sprq.tiled_load("map.tmx")
    same(map:get_tileset(0), { name = "blocks", tile_count = 2, first_gid = 1 })
    same(map:get_property(map:get_info().properties.first), { name = "gravity", number = 9.5 })
    same(sprq.array("uint32", map:get_layer(0).cells)[1], sprq.CELL_FLIP_X + 1)
    same(map:get_object(0), { name = "slope", shape = "polygon", points = { count = 3 } })
    same(map:render().pixels:read(28, 8), "\0\0\255\255\255\0\0\255")
end)

test("a table of values by name goes back in", function()
    local art = sprq.convert({ system = "md" }, sprq.image(8, 8, "rgba32"))
    art:save({ prefix = "named", format = "c", constants = { b = 2, a = 1 } })
    assert(sprq.file_read("named.h"):find("named_a 1\n#define named_b 2", 1, true))
end)

test("a console draws what the scene's picture shows", function()
    local scene, expected = sprq.scene_load("scene"), sprq.png_load("scene/frame.png", "codes")
    local image = sprq.image(expected.width, expected.height, "native16")
    scene:draw(image)
    same(image.pixels:read(), expected.pixels:read())
end)

test("a course is rebuilt as it was", function()
    local rom = sprq.file_read("rom.z64")
    sprq.course_extract(rom, "mario_raceway", nil, "course")
    same(sprq.course_build(rom, nil, "course"), rom)
end)
