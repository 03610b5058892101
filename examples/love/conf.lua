function love.conf(settings)
    settings.window.title = "Coin run"
    settings.window.width, settings.window.height = 960, 528
    settings.window.resizable = true
    settings.modules.audio = false
end
