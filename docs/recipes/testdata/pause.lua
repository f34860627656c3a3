local menu

local function resume()
  Game.pause(false)
  Entity.destroy(menu)
end

function init()
  Entity.spawn({ name = "Ball", components = { transform = { position = { 40, 280 } }, circle = { radius = 12 },
    body = { velocity = { 60, 0 }, weightless = true } } })
end

function update()
  if Input.pressed("escape") or Input.pressed("pad_start") then
    Game.pause(true)
    menu = UI.box(nil, { skin = "panel" })
    UI.button(menu, { label = "Resume" }, resume)
    UI.button(menu, { label = "Give up" }, function() Scene.go("title", nil, { reset_time = true }) end)
  end
end

function paused_update()
  if Input.pressed("escape") or Input.pressed("pad_start") then resume() end
end
