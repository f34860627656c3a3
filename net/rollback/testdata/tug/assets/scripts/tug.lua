function init(e)
  Input.player_bind(1, "pull", { "a" })
  Input.player_bind(2, "pull", { "l" })
end

function fixed_update(e, dt)
  if Input.player_pressed(1, "pull") then Transform.move(e, -20, 0) end
  if Input.player_pressed(2, "pull") then Transform.move(e, 20, 0) end
  local x = Entity.get(e, "transform", "position.x")
  if x <= 120 or x >= 520 then
    Game.emit("won", x <= 120 and 1 or 2)
    Game.quit()
  end
end
