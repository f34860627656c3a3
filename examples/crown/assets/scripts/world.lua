-- The map, the people on it and the light. The realm package fills the ground layer; this dresses it.

local ui = require("./ui")

local TILE = ui.TILE
local UNDERGROUND = { barrow = true, tomb = true }

local world = {}
local map, lights = {}, {}
local hero = { x = 0, y = 0, flip = false }

local function among(glyphs, glyph)
  return glyph ~= "" and glyphs:find(glyph, 1, true) ~= nil
end

local function glyph_at(x, y)
  return x >= 0 and map.rows[y + 1] and map.rows[y + 1]:sub(x + 1, x + 1) or ""
end

-- Finds a new map's lights, and gives its water shores and its walls shadows.
function world.survey(e)
  map, lights = Entity.get_custom(e, "RealmMap"), {}
  local gids, edges = {}, {}
  for gid, name in ipairs(Assets.frames("atlases/tiles.json")) do gids[name] = gid end
  for y = 0, map.height - 1 do
    for x = 0, map.width - 1 do
      local glyph, edge = glyph_at(x, y), nil
      if glyph == "~" then
        local shores = 0
        for side, other in ipairs({ glyph_at(x, y - 1), glyph_at(x + 1, y), glyph_at(x, y + 1), glyph_at(x - 1, y) }) do
          if other ~= "" and not among("~#", other) then shores = shores + 2 ^ (side - 1) end
        end
        edge = gids["shore" .. shores]
      elseif among("HWtRX", glyph_at(x, y - 1)) and not among("HWtRX+GYck", glyph) then
        edge = gids.shadow
      end
      edges[#edges + 1] = edge or 0
      if among("tlFW", glyph) then lights[#lights + 1] = { x = x, y = y, radius = glyph == "W" and 40 or 84 } end
    end
  end
  Tilemap.set_layer(Entity.find_by_name("Ground"), "edges", map.width, edges)
  Camera.set_bounds(0, 0, map.width * TILE, map.height * TILE)
end

function world.name() return map.name end

-- Slides the drawn hero after the real one, and aims the camera. Returns where the hero is on the screen.
function world.follow(e, s, dt)
  if s.map ~= map.id then world.survey(e) end
  if math.abs(s.x - hero.x) + math.abs(s.y - hero.y) > 2 then hero.x, hero.y = s.x, s.y end
  if s.x ~= hero.x then hero.flip = s.x < hero.x end
  hero.x, hero.y = ui.toward(hero.x, s.x, dt * 8), ui.toward(hero.y, s.y, dt * 8)
  Camera.set_position((hero.x + 0.5) * TILE, (hero.y + 0.5) * TILE)
  return Camera.to_screen(hero.x * TILE, hero.y * TILE)
end

local function put(frame, x, y, flip)
  ui.sprite(frame, math.round(x * TILE), math.round(y * TILE), TILE, { world = true, z = 1, flip_x = flip })
end

-- Lights the world for this frame. dark is 0 by day and 1 by night, with a red sky half way.
local function shine(dark)
  Light.set_ambient({ 1 - 0.74 * dark * dark, 1 - 0.72 * dark, 1 - 0.56 * dark })
  Light.shine((hero.x + 0.5) * TILE, (hero.y + 0.5) * TILE, 150, { color = "#e0c090" })
  for _, light in ipairs(lights) do
    Light.shine((light.x + 0.5) * TILE, (light.y + 0.5) * TILE, light.radius, { color = "#ffa838", intensity = 1.3, flicker = 0.15 })
  end
end

function world.leaves()
  local t = Game.time()
  for i = 1, 16 do
    local x, y = (i * 233 + t * 22 + 14 * math.sin(t + i)) % 640, (i * 97 + t * (14 + i % 5 * 4)) % 360
    Draw.rect(math.round(x), math.round(y), math.sin(t * 4 + i) > 0 and 4 or 2, 2, i % 2 == 0 and "#dd8d35" or "#b0562a")
  end
end

function world.draw(e, s)
  local beat = math.floor(Game.time() * 2)
  for _, mark in ipairs(s.marks) do
    put(mark.flag == "fleece" and "ewe" or mark.kind == "item" and "chest" or mark.gid, mark.x, mark.y, mark.x > s.x)
  end
  for _, who in ipairs(Entity.get_custom(e, "RealmPeople", "people")) do
    put(who.gid, who.x, who.y - (who.awake and (beat + who.x) % 2 / 16 or 0))
    if not who.awake then
      Hud.text("zZ", who.x * TILE + 22, who.y * TILE - 2 - beat % 2 * 2, { world = true, z = 4, shadow = "#000000" })
    end
  end
  local walking = hero.x ~= s.x or hero.y ~= s.y
  put(s.party[1].gid, hero.x, hero.y - (walking and math.floor(Game.time() * 12) % 2 / 16 or 0), hero.flip)
  if UNDERGROUND[map.id] then return shine(1) end
  shine(1 - s.daylight)
  if s.daylight > 0.3 then world.leaves() end
end

return world
