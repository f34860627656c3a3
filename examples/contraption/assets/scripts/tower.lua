-- A tower of args.floors floors, which stands at args.x on args.ground. Each block that is knocked out of its place scores once.

local COLORS = { "#ef7d6b", "#f5b55a", "#5fb7c4", "#9a86cf" } -- one for each floor
local POST, BEAM, BAY = 30, 8, 32                            -- a post's height, a beam's, and the gap between posts
local KNOCKED = 16                                           -- pixels from its place at which a block counts

local function block(x, y, shape, color)
  local components = { transform = { position = { x, y } }, rigid = {}, collider = { density = 0.8, friction = 0.4 } }
  if shape.points then
    components.polygon = { points = shape.points, color = color }
  else
    components.rect = { size = shape, radius = 1, color = color }
  end
  local entity = Entity.spawn({ tags = { "block", "loose" }, components = components })
  table.insert(state.standing, { entity = entity, x = x, y = y })
end

function init()
  state.standing = {}
  local y = args.ground
  for floor = 1, args.floors do
    for bay = -1, 1 do
      block(args.x + bay * BAY, y - POST / 2, { 12, POST }, COLORS[(floor - 1) % #COLORS + 1])
    end
    y = y - POST - BEAM
    block(args.x, y + BEAM / 2, { 2 * BAY + 20, BEAM }, "#fff3dc")
  end
  block(args.x, y, { points = { { -34, 0 }, { 0, -30 }, { 34, 0 } } }, "#e8503a")
end

function update()
  for i = #state.standing, 1, -1 do
    local home = state.standing[i]
    local at = Transform.world_position(home.entity)
    if math.abs(at.x - home.x) + math.abs(at.y - home.y) > KNOCKED then
      table.remove(state.standing, i)
      Particles.burst(at.x, at.y, 5, { speed = 90, life = 0.6, spin = 300, z = 5, color = "#ffd35c" })
      Entity.add(home.entity, "lifespan", { seconds = 2 + math.random(), fade = 0.5 }) -- or the rubble would block the road
      Game.emit("toppled")
    end
  end
end
