-- A sunset over water, made without any picture files: a sky of line colours, two ranges of hills
-- in parallax, a rippling reflection and animated birds.
--
--     lua examples/lua/scene.lua [OUT.png [FRAME]]
local sprq = require("sprq")

local WIDTH, HEIGHT, HORIZON, BIRDS = 320, 180, 120, 7
local SUN, FAR_HILL, NEAR_HILL, GLITTER, BIRD = 1, 2, 3, 4, 5

local stage = sprq.stage_create({ width = WIDTH, height = HEIGHT })
stage:set_colours(SUN, { "#ffe9a8", "#9c4f7c", "#4a2c5e", "#ffc87a", "#24183c" })

--- Adds a picture whose pixels a function gives, and returns its number.
local function paint(width, height, colour_at)
    local image = sprq.image(width, height, "index8")
    for y = 0, height - 1 do
        for x = 0, width - 1 do
            image.pixels[y * width + x] = colour_at(x, y) or 0
        end
    end
    return (stage:add_sheet(image))
end

local function add_layer(picture, settings)
    local layer = stage:add_layer(settings)
    stage:set_bitmap(layer, picture)
    return layer
end

local function add_hills(colour, height, waves, parallax)
    local picture = paint(WIDTH, height, function(x, y)
        local angle = 2 * math.pi * x / WIDTH
        local ridge = 0.5 + 0.3 * math.sin(angle * waves) + 0.15 * math.sin(angle * (2 * waves + 1))
        return y > height * ridge and colour or nil
    end)
    add_layer(picture, { scroll_y = height - HORIZON, wrap_x = true, parallax_x = parallax })
end

-- The backdrop, colour 0, changes on every line.
local sky = {}
for line = 0, HEIGHT - 1 do
    local glow = line < HORIZON and line / HORIZON or 0.6 * (HEIGHT - line) / (HEIGHT - HORIZON)
    local colour = { math.floor(50 + 205 * glow), math.floor(36 + 120 * glow ^ 2), 104 }
    sky[line + 1] = { line = line, number = 0, colour = colour }
end
stage:set_line_colours(sky)

add_layer(paint(56, 56, function(x, y)
    return (x - 27.5) ^ 2 + (y - 27.5) ^ 2 < 28 ^ 2 and SUN or nil
end), { scroll_x = -192, scroll_y = -48 })
add_hills(FAR_HILL, 48, 2, 0.25)
add_hills(NEAR_HILL, 24, 3, 0.5)
local reflection = add_layer(paint(56, HEIGHT - HORIZON, function(x, y)
    return y % 3 == 1 and math.abs(x - 27.5) < 26 - y / 3 and GLITTER or nil
end), { scroll_x = -192, scroll_y = -HORIZON })

local function wings(slope)
    return paint(11, 7, function(x, y)
        return math.abs(y - 3 + slope * math.abs(x - 5)) < 0.8 and BIRD or nil
    end)
end
local flapping = stage:add_animation({ { wings(0.6), 12 }, { wings(-0.3), 12 } }, true)

-- Arrays are made once, and shared with the library without conversion.
local ripples, flock = sprq.array("int32", HEIGHT), sprq.array("stage_sprite", BIRDS)
local screen = sprq.image(WIDTH, HEIGHT)

local function draw(frame)
    stage:set_time(frame + 100)
    stage:set_camera(frame, 0)
    for line = HORIZON, HEIGHT - 1 do
        ripples[line] = math.floor(5 * math.sin(line * 0.7 + frame / 10))
    end
    stage:set_table(reflection, "line_x", ripples)
    for i = 0, BIRDS - 1 do
        local x, y = (frame + 60 + 14 * i) % WIDTH, 24 + 6 * math.abs(i - 4)
        flock:set(i, { cell = flapping, x = x, y = y, z = 1, start_time = 5 * i })
    end
    stage:clear_sprites()
    stage:push_sprites(flock)
    stage:draw(screen)
end

draw(tonumber(arg[2]) or 0)
sprq.png_save(arg[1] or "scene.png", screen)
