-- A player's looks: its colours, and how it stretches, leans, swings its boot and watches the ball.

local shadow = require("./shadow")

-- Gives the entities below one, by their names.
local function parts_of(e, parts)
  for _, child in ipairs(Entity.children(e)) do
    parts[Entity.name(child)] = child
    parts_of(child, parts)
  end
  return parts
end

-- The leg's angle: it flies up in the first quarter of a swing, and sinks back in the rest.
local function leg_angle(swing_left)
  return -115 * math.min((1 - swing_left) * 4, swing_left * 4 / 3)
end

return function(player, side)
  local parts = parts_of(player, {})
  Entity.set(parts.Skin, "gradient", "colors", { side.color, side.shade })
  local figure = {}

  function figure.flash()
    Render.set_flash(parts.Figure, "#ffffff")
    Tween.to(parts.Figure, "style", "flash", "#ffffff00", 0.3)
  end

  -- swing_left goes from 1 to 0 in a kick.
  function figure.pose(ball, swing_left, dazed)
    local x, y, velocity = Transform.x(player), Transform.y(player), Rigid.velocity(player)
    local stretch = 1 + math.min(math.abs(velocity.y) / 4000, 0.15)
    Transform.set_scale(parts.Figure, side.facing / stretch, stretch)
    Transform.set_rotation(parts.Figure, velocity.x / (dazed and 7 or 30))
    Transform.set_rotation(parts.Leg, leg_angle(swing_left))
    Transform.set_rotation(parts.Tail, math.clamp(velocity.y / 12, -40, 40))
    Transform.set_scale(parts.Mouth, 1, dazed and -1 or 0.5 + swing_left)

    local gaze = math.atan2(Transform.y(ball) - y, (Transform.x(ball) - x) * side.facing)
    Transform.set_position(parts.Pupils, 2.6 * math.cos(gaze), 2.6 * math.sin(gaze))
    shadow(x, y, 22)
  end

  return figure
end
