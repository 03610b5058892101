-- A platform game. The stage draws each frame, and LÖVE shows it and reads the keys.
--
--     love examples/love
local ffi = require("ffi")
local sprq = require("sprq")

local WIDTH, HEIGHT, TILE = 320, 176, 16
local SPEED, JUMP, GRAVITY = 110, 290, 800 -- in pixels and seconds
local HERO, COIN = 1, 2 -- groups, for collisions
local GRASS, EARTH, COIN_TILE = 0, 1, 2 -- in tiles.png
local LEVELS = {
    {
        sky = "#9cd8f0",
        "                              ",
        "                              ",
        "                              ",
        "                              ",
        "               o o            ",
        "              #####        o  ",
        "         o                ### ",
        "        ####                  ",
        "    o  o      o    o   ##     ",
        "####################  ########",
        "####################  ########",
    },
    {
        sky = "#28285c",
        tint = "#8080c0",
        "                              ",
        "                              ",
        "                       o      ",
        "                      ###     ",
        "                 o            ",
        "                ###           ",
        "           o                  ",
        "          ###              o  ",
        "      o                   ### ",
        "########      ####   #########",
        "########      ####   #########",
    },
}

local stage = sprq.stage_create({ width = WIDTH, height = HEIGHT })
local screen = sprq.image(WIDTH, HEIGHT)
local screen_data = love.image.newImageData(WIDTH, HEIGHT)
local texture = love.graphics.newImage(screen_data)
texture:setFilter("nearest")

local function load(name, sheet)
    return stage:load(love.filesystem.getSource() .. "/" .. name, sheet)
end

local animations = load("hero.aseprite").animations
local glyphs = load("font.png", { tile_width = 3 })
local font = stage:add_font(glyphs.first, glyphs.count, {
    characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/!",
    spacing = 1,
})

local time, level, hero = 0, nil, nil

local function leave_level()
    stage:clear_sprites()
    stage:remove_layer(level.ground)
    stage:remove_layer(level.backdrop)
    stage:remove_pictures(level.tiles.first, level.tiles.count)
    stage:remove_pictures(level.hills.first, level.hills.count)
end

local function enter_level(number)
    local plan = LEVELS[number]
    level = { number = number, width = #plan[1] * TILE, coins = {}, taken = 0 }
    level.tiles, level.hills = load("tiles.png", { tile_width = TILE }), load("hills.png")
    local cells = {}
    for row, line in ipairs(plan) do
        for column = 1, #line do
            local mark, above = line:sub(column, column), (plan[row - 1] or ""):sub(column, column)
            local tile = level.tiles.first + (above == "#" and EARTH or GRASS)
            table.insert(cells, mark == "#" and tile or 0)
            if mark == "o" then
                table.insert(level.coins, { x = (column - 0.5) * TILE, y = (row - 0.5) * TILE })
            end
        end
    end
    stage:set_colours(0, { plan.sky })
    level.backdrop = stage:add_layer({
        scroll_y = level.hills.height - HEIGHT,
        parallax_x = 0.3,
        wrap_x = true,
        tint = plan.tint,
    })
    stage:set_bitmap(level.backdrop, level.hills.first)
    level.ground = stage:add_layer({ parallax_x = 1, tint = plan.tint })
    stage:set_map(level.ground, TILE, TILE, #plan[1], cells)
    hero = { x = 24, y = 100, speed_y = 0 }
end

--- Says whether the hero, with its feet at a point, would be in the ground.
local function is_blocked(x, y)
    for _, corner in ipairs({ { -5, -1 }, { 4, -1 }, { -5, -14 }, { 4, -14 } }) do
        if stage:sample_layer(level.ground, x + corner[1], y + corner[2]).cell ~= 0 then
            return true
        end
    end
    return x < 6 or x > level.width - 6
end

local function move_hero(seconds)
    local is_down = love.keyboard.isDown
    local way = (is_down("right") and 1 or 0) - (is_down("left") and 1 or 0)
    if not is_blocked(hero.x + way * SPEED * seconds, hero.y) then
        hero.x = hero.x + way * SPEED * seconds
    end
    local standing = is_blocked(hero.x, hero.y + 1)
    if standing then
        hero.speed_y = is_down("space") and -JUMP or 0
    else
        hero.speed_y = hero.speed_y + GRAVITY * seconds
    end
    local y = hero.y + hero.speed_y * seconds
    if not is_blocked(hero.x, y) then
        hero.y = y
    else
        hero.y = hero.speed_y > 0 and math.floor(y / TILE) * TILE or hero.y
        hero.speed_y = 0
    end
    if hero.y > HEIGHT + 2 * TILE then
        hero = { x = 24, y = 100, speed_y = 0, hurt_until = time + 1 }
    end
    hero.faces_left = way < 0 or (way == 0 and hero.faces_left)
    hero.animation = not standing and "jump" or way ~= 0 and "run" or "idle"
end

local function push_sprites()
    local sprites = {}
    for id, coin in ipairs(level.coins) do
        -- A coin spins until it is taken, and then rises and shrinks to nothing.
        local gone = coin.taken_at and math.min((time - coin.taken_at) * 3, 1) or 0
        sprites[id] = {
            cell = level.tiles.first + COIN_TILE,
            x = coin.x,
            y = coin.y - 24 * gone,
            in_world = true,
            pivot_x = TILE / 2,
            pivot_y = TILE / 2,
            scale_x = math.cos(3 * time + id) * (1 - gone),
            scale_y = 1 - gone,
            groups = coin.taken_at and 0 or COIN,
            id = id,
        }
    end
    table.insert(sprites, {
        cell = animations[hero.animation],
        x = hero.x,
        y = hero.y,
        in_world = true,
        flip_x = hero.faces_left,
        tint = time < (hero.hurt_until or 0) and "#ff606080" or nil,
        groups = HERO,
    })
    stage:clear_sprites()
    stage:push_sprites(sprites)
end

local function say(text, x, y, align, tint)
    local at = { cell = font, x = x + 1, y = y + 1, scale_x = 2, scale_y = 2, tint = "#202038" }
    stage:push_text(at, text, { align = align })
    at.x, at.y, at.tint = x, y, tint
    stage:push_text(at, text, { align = align })
end

function love.load()
    enter_level(1)
end

function love.update(seconds)
    seconds = math.min(seconds, 1 / 30)
    time = time + seconds
    if level.cleared_at and time > level.cleared_at + 1.5 then
        leave_level()
        enter_level(level.number % #LEVELS + 1)
    end
    move_hero(seconds)
    stage:set_time(1000 * time)
    stage:set_camera(math.max(0, math.min(hero.x - WIDTH / 2, level.width - WIDTH)), 0)
    push_sprites()
    for _, hit in ipairs(stage:collide(HERO, COIN)) do
        level.coins[hit.id_b].taken_at = time
        level.taken = level.taken + 1
        level.cleared_at = level.taken == #level.coins and time or nil
    end
    say("LEVEL " .. level.number, 6, 6, 0, "#ffffff")
    say(("COINS %d/%d"):format(level.taken, #level.coins), WIDTH - 6, 6, 1, "#ffd84a")
    if level.cleared_at then
        say("LEVEL CLEAR!", WIDTH / 2, 40, 0.5, "#ffffff")
    end
end

function love.draw()
    stage:draw(screen)
    ffi.copy(screen_data:getFFIPointer(), screen.pixels:pointer(), #screen.pixels)
    texture:replacePixels(screen_data)
    local width, height = love.graphics.getDimensions()
    local zoom = math.max(1, math.floor(math.min(width / WIDTH, height / HEIGHT)))
    love.graphics.draw(texture, width / 2, height / 2, 0, zoom, zoom, WIDTH / 2, HEIGHT / 2)
end

function love.keypressed(key)
    if key == "escape" then
        love.event.quit()
    end
end
