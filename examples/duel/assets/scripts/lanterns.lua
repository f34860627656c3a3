-- Hangs a sagging wire over the pitch, with lanterns that swing on hinges.

local pitch = require("./pitch")

local CORD = 30 -- pixels from a hinge to its lantern

local function wire_y(x)
  local from_middle = (x - pitch.MIDDLE) / pitch.MIDDLE
  return 54 - 40 * from_middle * from_middle
end

function init()
  local points = {}
  for x = -20, 660, 40 do
    table.insert(points, { x, wire_y(x) })
  end
  Entity.spawn({ components = { transform = { z = -3 }, line = { points = points, width = 1.2, color = "#15123a" } } })

  for x = 70, 570, 100 do
    local lantern = Transform.spawn_at("prefabs/lantern.prefab", x, wire_y(x) + CORD)
    Rigid.set_velocity(lantern, math.random(-30, 30))
    Entity.spawn({ components = { joint = { kind = "hinge", b = lantern, anchor = { x, wire_y(x) } } } })
  end
end
