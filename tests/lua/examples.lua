-- Good arguments for every function, for sweep.lua to spoil. Each call of make() gives new ones.
local sprq = require("sprq")

local rom = sprq.file_read("rom.z64")
local sonic_scene = sprq.sonic_scene_load("sonic")
local stream = sprq.lz_compress({}, ("abc"):rep(20))
local code = "\60\4\6\0\52\132\1\0" -- lui a0, 0x600; ori a0, a0, 0x100
local colours = { "#000000", "#ffffff", "#ff0000", "#0000ff" }

local function nothing() end

local function zeros(size)
    return ("\0"):rep(size)
end

local function indexed()
    local image = sprq.image(16, 16, "index8", colours)
    image.pixels:slice(0, 100):fill(1)
    return image
end

local function mappings()
    return { frames = { { first = 0, count = 1 } }, pieces = { { width = 8, height = 8 } } }
end

local function dplc()
    return { frames = { { first = 0, count = 1 } }, runs = { { first = 0, count = 2 } } }
end

local make

-- By type. A function is called for a new value.
local of_type = {
    bool = true, float = 1.5, double = 1.5, string = "name",
    int = 0, unsigned = 0, size_t = 0, int16_t = 0, int32_t = 0,
    uint8_t = 0, uint16_t = 0, uint32_t = 1,
    bytes = "\1\2\3\4", buffer = function() return sprq.buffer(65536) end,
    image = indexed, mappings = mappings, dplc = dplc,
    tile_format = "nes", system = "md",
    sprite = function() return { x = 8, y = 8, width = 8, height = 8 } end,
    camera = function() return { width = 320, height = 224 } end,
    picture = function() return { name = "a", image = indexed() } end,
    flipbook = function()
        return { image = indexed(), frame_width = 16, frame_height = 16, frames = { {} } }
    end,
    file = function() return { path = "out.bin", content = "a" } end,
    output_part = function() return { name = "part", content = "a" } end,
    native_picture = function()
        return { tiles = zeros(32), palettes = zeros(32), map = zeros(2), width = 1 }
    end,
    ["function"] = function()
        return { address = 0x8000, text = "void func_8000_b0(void) {}" }
    end,
    function_rule = function() return { action = "exclude", address = 0x8000 } end,
    tile_override = function() return { replacement = "abcd" } end,
    text_override = function()
        return { address = 0x8000, encoding = "ASCII", replacement = "A", allow_longer = true }
    end,
    stage_rect = function() return { width = 8, height = 8 } end,
    stage_frame = function() return { picture = 1, duration = 1 } end,
    stage_piece = function() return { cell = 1 } end,
    stage_cycle = function() return { count = 4, duration = 1 } end,
    stage_sprite = function() return { cell = 1, groups = 1 } end,
    sonic_scene = function() return sprq.sonic_scene_load("sonic") end,
    sonic_object = function() return sprq.sonic_scene_load("sonic").objects[1] end,
    sprite_table = function() return sprq.sprite_table_build(sonic_scene) end,

    convert_desc = function() return { system = "md" } end,
    sheet_desc = function() return { system = "md", dplc = true, row_animations = true } end,
    sat_desc = function() return { system = "md" } end,
    tiles_desc = function() return { format = "nes" } end,
    texture_desc = function() return { format = "ci4", width = 16, height = 16 } end,
    stage_desc = function() return { width = 16, height = 16, sprites = 16 } end,
    palette_desc = function() return { format = "hex" } end,
    output_desc = function() return { prefix = "out", inputs = { "rom.z64" } } end,
    functions_desc = function() return { bank_count = 2 } end,
    sonic_desc = function() return { game = "s2", mappings = sonic_scene.mappings } end,
    oam_desc = function()
        return { system = "nes", table = sprq.buffer(256), console = make("console") }
    end,
    md_desc = function()
        return { vram = zeros(65536), cram = zeros(128), vsram = zeros(80), registers = zeros(24) }
    end,
    gb_desc = function() return { vram = zeros(8192), oam = zeros(160), registers = zeros(12) } end,
    nes_desc = function()
        return { chr = zeros(8192), nametables = zeros(2048), palette = zeros(32),
            oam = zeros(256) }
    end,
    jcap_desc = function()
        return { tiles = zeros(8192), cells = zeros(8736), map = zeros(4096), sat = zeros(256),
            tile_palettes = zeros(16), sprite_palettes = zeros(16) }
    end,
    tile_mods_desc = function() return { chr = sprq.buffer(8192), observer = nothing } end,
    text_mods_desc = function() return { prg = sprq.buffer(16384) } end,
    mods_desc = function() return { chr = sprq.buffer(8192), report = nothing } end,

    art = function() return sprq.convert(make("convert_desc"), indexed()) end,
    sheet = function() return sprq.sheet_cut(make("sheet_desc"), indexed()) end,
    console = function() return sprq.nes_create(make("nes_desc")) end,
    flicker = function() return sprq.flicker_create(make("sat_desc"), 8) end,
    mods = function() return sprq.mods_create(make("mods_desc")) end,
    oam = function() return sprq.oam_create(make("oam_desc")) end,
    queue = sprq.queue_create, save_hooks = sprq.save_hooks_create,
    scene = function() return sprq.scene_load("scene") end,
    sonic = function() return sprq.sonic_create(make("sonic_desc")) end,
    text_mods = function() return sprq.text_mods_create(make("text_mods_desc")) end,
    tile_mods = function() return sprq.tile_mods_create(make("tile_mods_desc")) end,
    tiled = function() return sprq.tiled_load("map.tmx") end,
    segments = function()
        local segments = sprq.segments_create()
        segments:set(0, "\184" .. zeros(65535)) -- a list that ends at once
        return segments
    end,
    stage = function()
        local stage = sprq.stage_create(make("stage_desc"))
        stage:add_sheet(indexed())
        stage:set_map(stage:add_layer(), 16, 16, 2, { 1, 1, 1, 1 })
        stage:push_sprites({ make("stage_sprite"), make("stage_sprite") })
        stage:add_font(1, 1, { characters = "a" })
        return stage
    end,
}

local function screen()
    return sprq.image(320, 240)
end

local function saved_state(kind, size)
    return function()
        local state = sprq.buffer(size)
        make(kind):save_state(state)
        return state
    end
end

-- By a pattern of "function.parameter". The longest that fits wins.
local of_parameter = {
    ["%.nes_master"] = "", ["%.palette"] = 0, ["image_create.palette"] = "",
    ["%.width"] = 1, ["%.height"] = 1, ["%.count"] = 1, ["%.capacity"] = 4,
    ["%.columns"] = 1, ["%.cell_"] = 8, ["%.scale"] = 1, ["%.path"] = "out.bin",
    ["%.folder"] = "pack", ["%.encoding"] = "ASCII", ["%.priority$"] = 0,
    ["%.objects"] = function() return {} end,
    ["stage_set_objects.objects"] = function() return { make("stage_sprite") } end,
    ["sprites_build.objects"] = function() return { {} } end,
    ["^sonic_.*%.objects"] = function() return sprq.sonic_scene_load("sonic").objects end,
    ["^sonic_.*%.children"] = function() return sprq.sonic_scene_load("sonic").children end,
    ["^console_.*%.image"] = screen, ["^nes_.*%.image"] = screen, ["^scene_.*%.image"] = screen,
    ["^stage_draw.*%.image"] = function() return sprq.image(16, 16) end,
    ["console_load_state.state"] = saved_state("console", sprq.CONSOLE_STATE_SIZE),
    ["oam_load_state.state"] = saved_state("oam", sprq.OAM_STATE_SIZE),
    ["nes_map_.*%.[cp][ha][rg]e?$"] = zeros(1024),
    ["stage_set_blend_table.table"] = zeros(65536),
    ["stage_set_displacement.values"] = function() return { 1, 2 } end,
    ["^tiles_.*%.tiles"] = function() return sprq.buffer(64) end,
    ["^tiles_.*%.pixels"] = function() return sprq.buffer(256) end,
    ["map_pack.entries"] = function() return { { tile = 1 } } end,
    ["sat_unpack.table"] = zeros(640),
    ["%.stream"] = stream, ["lz_find.data"] = stream,
    ["%.texels"] = zeros(128), ["%.tlut"] = "\0\1\255\255" .. zeros(28),
    ["^mappings_.*%.data"] = sprq.mappings_write("s1", mappings()),
    ["^dplc_.*%.data"] = sprq.dplc_write("s1", dplc()),
    ["^mappings_.*%.format"] = "s1", ["^dplc_.*%.format"] = "s1",
    ["^mips_.*%.code"] = function() return sprq.buffer(code) end, ["%.low"] = 4,
    ["mips_write_all.constants"] = { { low = 4, value = 1 } },
    ["^rom_.*%.rom"] = function() return sprq.buffer(rom:sub(1, 0x101000)) end, ["%.chip"] = 6102,
    ["^course_.*%.rom"] = rom, ["%.course"] = "mario_raceway", ["%.profile"] = nothing,
    ["^course_.*%.folder"] = function()
        sprq.course_extract(rom, nil, nil, "course")
        return "course"
    end,
    ["segments_draw.lists"] = function() return { 0 } end,
    ["segments_read.address"] = 0, ["sonic_display_ram.object"] = 0xB000,
    ["%.section"] = "", ["tile_mods_load_state.state"] = "", ["%.trace"] = "data 01\n",
    ["tile_mods_map_bank.bank"] = zeros(8192), ["text_mods_add_table.table"] = "41=A\n",
    ["mods_check.rom"] = "", ["%.functions_path"] = "functions.json",
    ["share_files.settings"] = "{}",
    ["mods_load_state.path"] = "functions.json", ["file_read.path"] = "functions.json",
    ["png_decode.png"] = sprq.png_encode(indexed()), ["png_load.*.path"] = "tiles.png",
    ["png_[a-z]*.mode"] = "rgba",
    ["palette_decode.content"] = "ff0000\n", ["palette_load.path"] = "colours.hex",
    ["^scene_load.path"] = "scene", ["sonic_scene_load.path"] = "sonic",
    ["sprite_table_load.path"] = "tiles.bin", ["tiled_load.path"] = "map.tmx",
    ["tiled_find_layer.name"] = "ground",
    ["%.[a-z_]*compression"] = nothing, ["%.animation$"] = nothing,
    ["^image_load.path"] = "tiles.png", ["flipbook_load.path"] = "tiles.png",
    ["image_decode.file"] = sprq.png_encode(indexed()),
    ["%.text$"] = "a", ["measure_text.font"] = 2,
    ["stage_push_text.sprite"] = function() return { cell = 2 } end,
    ["console_set_colours.colours"] = zeros(2048), ["%.f[de]$"] = zeros(4096),
    ["nes_map_attributes.attributes"] = zeros(1024),
    ["^nes_map_attributes%.chr$"] = zeros(4096),
    ["sheet_save.mappings"] = nothing, ["sheet_save.dplc"] = "s2",
    ["revert_files.picture"] = nothing, ["revert_files.width"] = 2,
    ["revert_files.prefix"] = function()
        make("art"):save({ prefix = "art" })
        return "art"
    end,
}

local function value_of(example)
    if type(example) == "function" then
        return (example())
    end
    return example
end

local api = require("api")

--- Returns a good value of a type.
function make(name)
    if of_type[name] ~= nil then
        return value_of(of_type[name])
    elseif api.callbacks[name] then
        return nothing
    end
    local record = {} -- A new console's descriptor most likely wants plenty of each memory.
    for _, field in ipairs(sprq[name:gsub("_desc$", "_create")] and api.records[name] or {}) do
        record[field.name] = field.type == "bytes" and zeros(2 ^ 17)
            or field.type == "buffer" and sprq.buffer(2 ^ 17) or nil
    end
    return api.enums[name] or record
end

--- Returns a good argument for a parameter of a function.
local function argument(name, parameter)
    local best
    for pattern in pairs(of_parameter) do
        if (name .. "." .. parameter.name):find(pattern) and #pattern > #(best or "") then
            best = pattern
        end
    end
    if best then
        return value_of(of_parameter[best])
    end
    local console = parameter.type == "console" and sprq[name:match("^%w+") .. "_create"]
    if console then
        return select(2, pcall(console, make(name:match("^%w+") .. "_desc")))
    end
    return parameter.list and { make(parameter.type) } or make(parameter.type)
end

return { make = make, argument = argument }
