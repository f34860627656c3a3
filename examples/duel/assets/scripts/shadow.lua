local pitch = require("./pitch")

-- Draws the shadow of something round on the floor, for this frame. It shrinks with the height.
return function(x, y, radius)
  local half = radius * math.max(1.1 - (pitch.FLOOR - y) / 300, 0.3)
  Draw.rect(x - half, pitch.FLOOR + 2, 2 * half, 5, "#0d0a2860", { world = true, radius = 2.5, z = -7 })
end
