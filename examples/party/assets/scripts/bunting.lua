-- A string of flags and lights, which hangs from args.from to args.to and sags by args.sag pixels.

local COLORS = { "#ff5d8f", "#ffd166", "#4cc9f0", "#7ae582", "#c77dff" }
local STEPS = 20

-- The point that is a share of the way along the string.
local function point_at(share)
  local x = args.from.x + (args.to.x - args.from.x) * share
  local y = args.from.y + (args.to.y - args.from.y) * share
  return { x = x, y = y + 4 * args.sag * share * (1 - share) }
end

local function hang(e, components)
  Entity.set_parent(Entity.spawn({ components = components }), e)
end

local function hang_flag(e, left, right, color)
  local tip = { x = (left.x + right.x) / 2, y = (left.y + right.y) / 2 + 22 }
  hang(e, { transform = {}, mesh = { points = {
    { position = left, color = color }, { position = right, color = color }, { position = tip, color = color .. "b0" },
  } } })
end

local function hang_light(e, at)
  for radius, color in ipairs({ "#fffbe6", "#ffe9a070", "#ffd16628", "#ffd16614" }) do
    hang(e, { transform = { position = at }, circle = { radius = 2.2 * radius, color = color }, style = { additive = true } })
  end
end

function init(e)
  local points = { point_at(0) }
  for step = 1, STEPS do
    points[step + 1] = point_at(step / STEPS)
    if step % 2 == 1 then
      hang_flag(e, point_at((step - 1.1) / STEPS), point_at((step + 0.1) / STEPS), COLORS[step % #COLORS + 1])
    else
      hang_light(e, point_at((step - 0.5) / STEPS))
    end
  end
  Entity.add(e, "line", { points = points, color = "#d9ccff" })
end
