-- The far scenery, between the scaler's sky and its ground. It slides in bends, and fades from theme to theme.
local SHEET, WIDTH, HORIZON = "atlases/sunset.png", 960, 184

local themes = {}
for _, theme in ipairs(Data.get("data/themes")) do themes[theme.id] = theme end

local function draw_theme(theme, heading, opacity, z)
  local alpha = string.format("%02x", math.floor(opacity * 255))
  for i, layer in ipairs(theme.layers) do
    local options = { frame = layer.art, color = layer.color .. alpha, origin = "bottom_left", world = true, z = z + i }
    local x = ((layer.x or 0) - heading * layer.slide) % WIDTH
    Draw.image(SHEET, math.floor(x), layer.y or HORIZON, options)
    Draw.image(SHEET, math.floor(x) - WIDTH, layer.y or HORIZON, options)
  end
  -- What shows below the horizon when the road drops away.
  Draw.rect(-8, HORIZON - 2, 656, 186, theme.floor .. alpha, { world = true, z = z + 9 })
end

local backdrop = {}

function backdrop.draw(drive)
  if drive.blend < 1 then draw_theme(themes[drive.last_theme], drive.heading, math.min(2 - 2 * drive.blend, 1), -90) end
  draw_theme(themes[drive.theme], drive.heading, drive.blend, -70)
end

return backdrop
