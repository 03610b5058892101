-- Handles keep alive what C borrows and no more, and callbacks cannot pull it away.
local sprq = require("sprq")
local support = require("support")
local test, same, fails, collect = support.test, support.same, support.fails, support.collect

--- A NES that shows one sprite, in colour 0x21 at the corner, from memory that only it holds.
local function nes()
    local console = sprq.nes_create({
        chr = ("\255"):rep(16) .. ("\0"):rep(8176),
        nametables = sprq.buffer(4096):slice(2048),
        palette = ("\15"):rep(19) .. ("\33"):rep(13),
        oam = "\0\0\0\0" .. ("\255"):rep(252),
    })
    console:nes_write(sprq.nes_port.ppumask, 0x14)
    return console
end

local screen = sprq.image(256, 240, "native8")
local function corner(console)
    console:draw_frame(screen)
    return screen.pixels[256]
end

local function small_stage()
    local stage = sprq.stage_create({ width = 4, height = 4 })
    stage:add_layer()
    return stage, sprq.image(4, 4)
end

local function kilobytes_kept_by(step, times)
    collect()
    local before = collectgarbage("count")
    for i = 1, times do
        step(i)
    end
    collect()
    collectgarbage()
    return collectgarbage("count") - before
end

test("a console keeps its memory", function()
    local console = nes()
    collect()
    same(corner(console), 0x21)
    console:nes_map_chr(0, ("\0"):rep(2048))
    console:nes_map_chr(1, ("\0"):rep(1024))
    collect()
    same(corner(console), 0x0F)
    console:nes_map_chr(0, ("\255"):rep(1024))
    fails("argument error", console.nes_map_chr, console, 0, "short")
    collect()
    same(corner(console), 0x21)
end)

test("what is replaced is let go", function()
    local console = nes()
    same(kilobytes_kept_by(function(i)
        local bank = sprq.buffer(1024)
        console:nes_map_chr(i % 8, bank)
        console:filter_sprites(function() return bank[0] == 1 end)
    end, 2000) < 100, true)
end)

test("handles are collected, even through their own callbacks", function()
    local weak = setmetatable({}, { __mode = "k" })
    local function forget()
        local console = nes()
        console:filter_sprites(function() return console == nil end)
        weak[console] = true
    end
    coroutine.wrap(forget)()
    collect()
    same(next(weak), nil)
end)

test("a lent handle keeps its parent, and closes with it", function()
    local queue = sprq.sonic_create({ game = "s2", mappings = "\0\2\0\0" }):queue()
    collect()
    queue:push_priority("level", 2, 7)
    same(queue:objects(2), { 7 })

    local mods = sprq.mods_create({ chr = sprq.buffer(8192) })
    mods:tiles():close()
    local tiles = mods:tiles()
    tiles:flush()
    mods:close()
    mods:close()
    fails("mods is closed", tiles.flush, tiles)
    same(tostring(tiles), "sprq.tile_mods (closed)")
end)

if _VERSION == "Lua 5.4" then
    test("a handle can be a to-be-closed variable", function()
        local queue = sprq.queue_create()
        assert(load("local _ <close> = ..."))(queue)
        fails("queue is closed", queue.clear, queue)
    end)
end

test("what is borrowed outlasts close", function()
    local console, real = nes(), sprq.buffer(256)
    local oam = sprq.oam_create({ system = "nes", table = real, console = console })
    local shadow = oam:shadow():slice(4)
    console:close()
    collect()
    shadow[0] = 9
    oam:commit()
    same(real[4], 9)
    oam:close()
    collect()
    shadow:fill(3)
    same(shadow[251], 3)
end)

test("a finalizer cannot bring back what was destroyed", function()
    local saved
    local function doom()
        local oam = sprq.oam_create({ system = "nes", table = sprq.buffer(256) })
        local shadow = oam:shadow()
        local function rescue() saved = { oam = oam, shadow = shadow } end
        local newproxy = rawget(_G, "newproxy")
        local metatable = newproxy and getmetatable(newproxy(true)) or {}
        metatable.__gc = rescue
        setmetatable({}, metatable)
    end
    coroutine.wrap(doom)()
    collect()
    fails("oam is closed", saved.oam.commit, saved.oam)
    fails("has been collected", saved.shadow.read, saved.shadow)
end)

test("a kept callback runs in whichever coroutine draws", function()
    local console, seen = nes(), nil
    coroutine.wrap(function()
        console:filter_sprites(function(slot, x, y)
            seen = { slot, x, y }
            return true
        end)
    end)()
    collect()
    same(coroutine.wrap(corner)(console), 0x0F)
    same(seen, { 0, 0, 1 })
    console:filter_sprites(nil)
    same(corner(console), 0x21)
end)

test("a callback's error comes out of the call", function()
    local stage, image = small_stage()
    local thrown, lines = {}, 0
    local _, caught = pcall(stage.draw_lines, stage, image, function()
        lines = lines + 1
        error(thrown)
    end)
    same({ rawequal(caught, thrown), lines }, { true, 1 })
    fails("yield", coroutine.wrap(function() stage:draw_lines(image, coroutine.yield) end))
    stage:draw(image)
    local console = nes()
    console:filter_sprites(function() return "yes" end)
    fails("the callback's result must be true or false", corner, console)
end)

test("a finalizer's error never jumps over C", function()
    local newproxy = rawget(_G, "newproxy") -- Lua 5.4 has none, and only warns of such errors.
    local stage = sprq.stage_create({ width = 4, height = 2000 })
    local image, armed, raised = sprq.image(4, 2000), false, 0
    local function finalize()
        if armed then
            armed = false
            error("from a finalizer")
        end
    end
    local function before_line(_, line)
        armed = line < 1999
        local _ = line % 50 == 0 and {}
    end
    for _ = 1, newproxy and 300 or 0 do
        getmetatable(newproxy(true)).__gc = finalize
        local worked = pcall(stage.draw_lines, stage, image, before_line)
        armed, raised = false, raised + (worked and 0 or 1)
        stage:draw(image)
    end
    same(raised > 0 or not newproxy or rawget(_G, "jit") ~= nil, true)
end)

test("a callback cannot upset its own call", function()
    local stage, image = small_stage()
    fails("own callback", stage.draw_lines, stage, image, function() stage:close() end)
    fails("in a callback of sprq.stage_draw_lines", stage.draw_lines, stage, image, function()
        stage:draw(image)
    end)
    stage:draw_lines(image, function()
        image.pixels = nil
        collect()
    end)
    local console = nes()
    console:filter_sprites(function() console:set_scale(4) end)
    fails("in a callback of sprq.console_draw_frame", corner, console)
end)

test("memory may change while it is drawn, by a filter or by the picture itself", function()
    local sizes = {
        md = { vram = 65536, cram = 128, vsram = 80, registers = 24 },
        nes = { chr = 8192, nametables = 2048, palette = 32, oam = 256 },
        gb = { vram = 8192, oam = 160, registers = 12 },
        sms = { vram = 16384, cram = 32, registers = 11 },
        pce = { vram = 65536, sat = 512, palette = 1024, registers = 40 },
        snes = { vram = 65536, cgram = 512, oam = 544 },
        gba = { vram = 98304, palette = 1024, oam = 1024, registers = 86 },
        jcap = { tiles = 8192, cells = 8736, map = 4096, sat = 256, tile_palettes = 4096,
            sprite_palettes = 128, parallax = 1024 },
    }
    local noise = sprq.buffer(103000)
    math.randomseed(7)
    for i = 0, #noise - 1 do
        noise[i] = math.random(0, 255)
    end
    for system, memories in pairs(sizes) do
        local asked = 0
        for round = 1, 40 do
            local canvas, desc = sprq.buffer(640 * 480 * 4), {}
            for name, size in pairs(memories) do
                desc[name] = round % 2 == 0 and sprq.buffer(size)
                    or canvas:slice(math.random(0, 80000), size)
            end
            local function scramble()
                for _, memory in pairs(desc) do
                    memory:write(0, noise:slice(math.random(0, 4000), #memory))
                end
            end
            scramble()
            local console = sprq[system .. "_create"](desc)
            if system == "nes" then
                console:nes_write(sprq.nes_port.ppumask, 0x1E)
            elseif system == "snes" then
                for port = 0x2101, 0x2133 do
                    console:snes_write(port, math.random(0, 255))
                end
                console:snes_write(0x2100, 15)
            end
            console:filter_sprites(function()
                asked = asked + 1
                return asked % 16 == 0 and scramble()
            end)
            local image = console:size()
            image.pixels = canvas:slice(#canvas - image.width * image.height * 4)
            if round % 2 == 1 then
                image.pixels = canvas
            end
            console:draw_frame(image)
            console:close()
        end
        same(asked > 0, true, system)
    end
end)

test("save hooks, encoders, observers and bus readers", function()
    local chr, reports, loaded = sprq.buffer(8192), {}, {}
    local mods = sprq.mods_create({ chr = chr, report = function(_, line)
        reports[#reports + 1] = line
    end })
    for id, state in pairs({ a = "first", b = "second", big = ("x"):rep(513) }) do
        mods:hooks():add(id, function() return state end, function(bytes) loaded[id] = bytes end)
    end
    mods:text():add_encoding("next", 0, function(character) return character + 1 end)
    collect()
    mods:save_state("state.sav", "machine")
    mods:load_state("state.sav", function(machine) loaded.machine = machine end)
    same(loaded, { a = "first", b = "second", machine = "machine" })
    same({ loaded.big == nil, reports[1]:find("big") ~= nil }, { true, true })
    fails("the callback refused", mods.load_state, mods, "state.sav", function() return false end)
    same(mods:text():encode("next", "HAL"), "IBM")

    local transfer
    local tiles = sprq.tile_mods_create({ chr = chr, observer = function(it) transfer = it end })
    tiles:write_bytes(16, "123456789", 0)
    tiles:flush()
    same(transfer, { address = 16, bytes = "123456789", crc = 0xCBF43926 })

    local real = sprq.buffer(256)
    local oam = sprq.oam_create({ system = "nes", table = real, read = function(address)
        return address % 251
    end })
    oam:start_dma(2, 0)
    oam:run_dma(600)
    same(real[5], 0x205 % 251)
end)

test("a raster effect runs for 10,000 frames, as a table or a callback", function()
    local stage, image = small_stage()
    local other, offsets = sprq.image(4, 4), sprq.array("int32", 4)
    stage:set_colours(1, { "#ffffff" })
    local dot = { width = 4, height = 1, format = "index8", pixels = "\1\0\0\0" }
    stage:set_bitmap(0, (stage:add_sheet(dot)))
    stage:set_layer(0, { wrap_x = true, wrap_y = true })
    same(kilobytes_kept_by(function(frame)
        for line = 0, 3 do
            offsets[line] = frame + line
        end
        stage:scroll(0, 0, 0)
        stage:set_table(0, "line_x", offsets)
        stage:draw(image)
        stage:set_table(0, "line_x", {})
        stage:draw_lines(other, function(given, line) given:scroll(0, frame + line, 0) end)
        same(image.pixels[16 + 4 * (-(frame + 1) % 4)], 255)
        same(other.pixels:read(), image.pixels:read())
    end, 10000) < 100, true)
end)
