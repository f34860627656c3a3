local notice

function init()
  Entity.spawn({ name = "Ball", components = { transform = { position = { 40, 280 } }, circle = { radius = 12 },
    body = { velocity = { 60, 0 }, weightless = true } } })
end

function update()
  if Input.pressed("escape") then
    Game.pause(true)
    notice = Entity.spawn({ components = { text = { text = "Paused", size = 30, anchor = "center" } } })
  end
end

function paused_update()
  if Input.pressed("escape") then
    Game.pause(false)
    Entity.destroy(notice)
  end
end
