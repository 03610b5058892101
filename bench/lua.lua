-- What the Lua binding costs, beside the same calls from C: ./run bench lua
-- With no --here, it runs itself under each interpreter.
local flags = table.concat(arg, " ")
if not flags:find("--here", 1, true) then
    for _, interpreter in ipairs({ "lua5.1", "lua5.4", "luajit" }) do
        assert(os.execute(interpreter .. " bench/lua.lua --here " .. flags))
    end
    return
end

local folder = "build/lua/" .. _VERSION:match("%d.*")
package.path, package.cpath = folder .. "/?.lua", folder .. "/?.so"
local sprq = require("sprq")
local c = require("baseline")

local ROUNDS, NS_A_SAMPLE = 101, 2e5
local as_json = flags:find("--json", 1, true)
local language = rawget(_G, "jit") and "LuaJIT" or _VERSION

local function way(name, run)
    return { name = name, run = run, ns = {} }
end

local function sample(timed, runs)
    timed.run(1)
    local start = c.thread_ns()
    timed.run(runs)
    return (c.thread_ns() - start) / runs
end

local function sorted(values)
    table.sort(values)
    return values[math.ceil(#values / 2)], values[1],
        values[math.ceil(#values * 0.75)] - values[math.ceil(#values * 0.25)]
end

--- Times ways in alternation. The first is the baseline; "more" is the median of each round's gap.
local function compare(job, ...)
    local ways = { ... }
    local yardstick = way("yardstick", c.yardstick)
    ways[#ways + 1] = yardstick
    for _, timed in ipairs(ways) do
        timed.runs, timed.gaps = math.ceil(NS_A_SAMPLE / sample(timed, 20)), {}
    end
    for round = 1, ROUNDS do
        for _, timed in ipairs(ways) do
            timed.ns[round] = sample(timed, timed.runs)
            timed.gaps[round] = timed.ns[round] - ways[1].ns[round]
        end
    end
    ways[#ways] = nil
    job = language .. ", " .. job
    if not as_json then
        print("lua: " .. job)
    end
    for _, timed in ipairs(ways) do
        local ns, least, range = sorted(timed.ns)
        local yardsticks, more = ns / sorted(yardstick.ns), sorted(timed.gaps)
        if as_json then
            print(('{"group": "lua", "job": %q, "way": %q, "median_ns": %.5g, "least_ns": %.5g, '
                .. '"spread": %.5g, "yardsticks": %.5g, "baseline": %q, "ratio": %.5g, '
                .. '"more_ns": %.5g}'):format(job, timed.name, ns, least, range / ns, yardsticks,
                ways[1].name, sorted(ways[1].ns) / ns, more))
        else
            print(("  %-44s %10.0f ns +-%3.0f%% %9.3g yardsticks %+9.0f ns"):format(timed.name, ns,
                50 * range / ns, yardsticks, more))
        end
    end
end

local function compare_frames(job, kind, handle, image)
    compare(job,
        way("C", function(runs)
            local pixels = image.pixels:pointer()
            c[kind .. "_draw"](tostring(handle), pixels, image.width, image.height, runs)
        end),
        way(kind .. ":draw(image)", function(runs)
            for _ = 1, runs do handle:draw(image) end
        end))
end

local stage = sprq.stage_create({ width = 320, height = 224 })
local sheet, cells, sprites = sprq.image(64, 64, "index8"), {}, {}
for i = 0, #sheet.pixels - 1 do
    sheet.pixels[i] = math.random(0, 15)
end
for i = 1, 64 * 32 do
    cells[i] = math.random(64)
end
for i = 1, 80 do
    sprites[i] = { cell = math.random(64), x = math.random(320), y = math.random(224) }
end
stage:add_sheet(sheet, { tile_width = 8, tile_height = 8 })
stage:set_map(stage:add_layer(), 8, 8, 64, cells)

compare("a scalar call",
    way("C", function(runs) c.stage_scroll(tostring(stage), runs) end),
    way("stage:scroll(0, 3, 4)", function(runs)
        for _ = 1, runs do stage:scroll(0, 3, 4) end
    end))

local function pushing(batch)
    return function(runs)
        for _ = 1, runs do
            stage:clear_sprites()
            stage:push_sprites(batch)
        end
    end
end
compare("pushing 80 sprites",
    way("from an array", pushing(sprq.array("stage_sprite", sprites))),
    way("from a list of tables", pushing(sprites)))

local map, entries = ("\1\2"):rep(2048), sprq.array("map_entry", 2048)
local function unpacking(into)
    return function(runs)
        for _ = 1, runs do sprq.map_unpack("md", map, nil, 64, into) end
    end
end
compare("unpacking 2,048 map entries",
    way("into an array", unpacking(entries)),
    way("to a list of tables", unpacking(#entries)))

local screen = sprq.image(320, 224)
compare_frames("a stage frame", "stage", stage, screen)
local scene = sprq.scene_load("tests/data/scenes/bench/md_game")
compare_frames("a Mega Drive frame", "scene", scene, screen)

local offsets = sprq.array("int32", 224)
compare("a frame with a scroll for each line",
    way("from a table", function(runs)
        for _ = 1, runs do
            for line = 0, 223 do offsets[line] = line end
            stage:set_table(0, "line_x", offsets)
            stage:draw(screen)
        end
    end),
    way("from a callback", function(runs)
        stage:set_table(0, "line_x", {})
        for _ = 1, runs do
            stage:draw_lines(screen, function(_, line) stage:scroll(0, line, 0) end)
        end
    end))
