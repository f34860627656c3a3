-- Bodies fall in a heap. They move one after another, so the result depends on the order in which they are stored:
-- they have differing sets of components, and come and go all through the game.
local game

local function count(field)
  Entity.set_custom(game, "Log", field, Entity.get_custom(game, "Log", field) + 1)
end

-- Folds an entity into a number that depends on the order of the calls.
local function note(e)
  Entity.set_custom(game, "Log", "order", (Entity.get_custom(game, "Log", "order") * 31 + e % 65521) % 1000003)
end

local function spawn(x, y)
  count("spawned")
  local n = Entity.get_custom(game, "Log", "spawned")
  local components = {
    transform = { position = { x, y } },
    area = {},
    body = {
      velocity = { math.random(-120, 120), math.random(-60, 60) },
      mass = 1 + n % 4, bounce = n % 3 * 0.3, friction = n % 5 * 0.2,
      drag = n % 7 == 0 and 0 or 3 * math.random(),
    },
  }
  if n % 2 == 0 then
    components.circle = { radius = 4 + n % 3, color = "#fc4" }
  else
    components.rect = { size = { 8 + n % 5, 8 }, color = "#4af" }
  end
  if n % 3 == 0 then components.health = { max = 3, grace = 0.2 } end
  if n % 4 == 0 then components.style = { opacity = 0.8 } end
  if n % 9 == 0 then components.lifespan = { seconds = 1 + n / 20, fade = 0.5 } end
  if n % 11 == 0 then components.area = { layer = "ghost", ignore = { "ghost" } } end
  local e = Entity.spawn({ tags = { "piece" }, components = components })
  Physics.on_enter(e, function(other, contact)
    count("hits")
    note(other)
    if components.health and contact.speed > 80 then Health.hurt(e, 1) end
  end)
end

function init(e)
  game = e
  for i = 0, 47 do spawn(50 + i % 12 * 20, math.floor(i / 12) * 18) end
  Physics.on_enter(Entity.find_by_name("Drain"), function(piece)
    count("drained")
    Entity.destroy(piece)
  end, "piece")
end

function fixed_update(e)
  Physics.set_velocity(Entity.find_by_name("Paddle"), 90 * Input.axis("left", "right"), 0)
  if Input.pressed("space") then
    for _, piece in ipairs(Entity.find_all("piece")) do Physics.push(piece, math.random(-150, 150), -420) end
  end
end

function update(e)
  local at = Input.pointer()
  if Input.pressed("mouse_left") then
    for i = -1, 1 do spawn(at.x + 13 * i, at.y) end
  end
  if Input.pressed("mouse_right") then
    for _, found in ipairs(Physics.within(at.x - 20, at.y - 15, 40, 30)) do
      note(found)
      if table.find(Entity.find_all("piece"), found) then
        count("removed")
        Entity.destroy(found)
      end
    end
  end
  local hit = Physics.raycast(160, -30, at.x, 200)
  Entity.set_custom(e, "Ray", "distance", hit and hit.distance or -1)
end
