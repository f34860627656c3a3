-- Rolling ground with a cliff at each end. args.hills lists its crests and dips, from left to right.

local STEP = 10       -- pixels from one point of the surface to the next
local TREE_LINE = 296 -- pines grow only above this, which leaves the flats clear
local BOTTOM = 520

-- The points of a smooth curve through the hills.
local function surface()
  local points = { args.hills[1] }
  for i = 2, #args.hills do
    local x1, y1 = unpack(args.hills[i - 1])
    local x2, y2 = unpack(args.hills[i])
    for x = x1 + STEP, x2, STEP do
      table.insert(points, { x, y1 + (y2 - y1) * Tween.ease("in_out_sine", (x - x1) / (x2 - x1)) })
    end
  end
  return points
end

local function paint_stripe(points, depth, width, color)
  Entity.spawn({ components = {
    transform = { position = { 0, depth }, z = 4 }, line = { points = points, width = width, color = color },
  } })
end

local function plant_pines(points)
  for i = 6, #points - 14, 11 do
    local size = 0.6 + 0.5 * math.random()
    local at = points[i + math.random(0, 7)]
    if at[2] < TREE_LINE then
      Entity.spawn({ prefab = "prefabs/pine.prefab", components = { transform = { position = at, scale = { size, size } } } })
    end
  end
end

function init(e)
  local points = surface()
  paint_stripe(points, 58, 5, "#744e42")
  paint_stripe(points, 32, 10, "#855a45")
  paint_stripe(points, 10, 8, "#4f9a52")
  paint_stripe(points, 4, 8, "#8fd05f")
  plant_pines(points)

  -- A chain that runs to the right blocks from above, and wheels never catch on its joins.
  table.insert(points, 1, { points[1][1] - 50, BOTTOM })
  table.insert(points, { points[#points][1] + 50, BOTTOM })
  Entity.add(e, "collider", { chain = true, points = points, friction = 0.9 })
  Entity.add(e, "polygon", { points = points })
  Entity.add(e, "gradient", { colors = { "#a9744f", "#4f3a40" }, angle = 90 })
end
