-- Builds the stars and the city behind the pitch. Each layer is one entity, which keeps a snapshot of the game small.

local HORIZON = 290

local function add_box(mesh, x, y, w, h, color)
  local first = #mesh.points
  for _, corner in ipairs({ { x, y }, { x + w, y }, { x + w, y + h }, { x, y + h } }) do
    table.insert(mesh.points, { position = corner, color = color })
  end
  for _, corner in ipairs({ 0, 1, 2, 0, 2, 3 }) do
    table.insert(mesh.indices, first + corner)
  end
end

local function add_windows(mesh, left, top, width)
  for y = top + 7, HORIZON - 8, 10 do
    for x = left + 5, left + width - 7, 8 do
      if math.random() < 0.25 then add_box(mesh, x, y, 3, 4, "#ffd9a0b0") end
    end
  end
end

-- A row of towers, which are lowest in the middle so that the sun shows.
local function towers(tallest, color, lit)
  local mesh, x = { points = {}, indices = {} }, -30
  while x < 670 do
    local width = math.random(24, 46)
    local height = tallest * (0.35 + 0.65 * math.abs(x - 300) / 340) * (0.6 + 0.4 * math.random())
    add_box(mesh, x, HORIZON - height, width, height, color)
    if math.random() < 0.3 then add_box(mesh, x + width / 2, HORIZON - height - 12, 1.5, 12, color) end
    if lit then add_windows(mesh, x, HORIZON - height, width) end
    x = x + width + math.random(0, 4)
  end
  return mesh
end

local function stars()
  local mesh = { points = {}, indices = {} }
  for _ = 1, 40 do
    local y = math.random(0, 130)
    add_box(mesh, math.random(0, 640), y, 1.2, 1.2, { 1, 1, 1, 0.9 - y / 160 })
  end
  return mesh
end

function init()
  for i, mesh in ipairs({ stars(), towers(170, "#8f4f8c", false), towers(115, "#4a2f6e", true) }) do
    Entity.spawn({ components = { transform = { z = i - 18 }, mesh = mesh } })
  end
end
