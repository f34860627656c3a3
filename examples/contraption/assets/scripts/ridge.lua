-- A line of far hills, args.height pixels high, with a corner every args.step pixels.

local WIDTH, DEPTH = 2200, 220

function init(e)
  local points = { { WIDTH, DEPTH }, { 0, DEPTH } }
  for x = 0, WIDTH, args.step do
    local wave = math.sin(x / 71 + args.height) + 0.6 * math.sin(x / 29) * args.step / 30
    table.insert(points, { x, -args.height * (1 + wave) / 2 })
  end
  Entity.add(e, "polygon", { points = points })
  Entity.add(e, "gradient", { colors = args.colors, angle = 90 })
end
