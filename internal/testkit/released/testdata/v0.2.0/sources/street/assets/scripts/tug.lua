-- Each wave pulls the knot toward a player, by as much as the match and their boots allow.
function fixed_update(e)
  for player, way in ipairs({ -1, 1 }) do
    if Input.player_pressed(player, "wave") then
      Transform.move(e, way * Scene.args().pull * Rollback.player(player).boots, math.random(9))
    end
  end
end
