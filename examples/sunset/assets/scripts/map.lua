-- The route map: the pyramid of stages, laid out from the table's own branches.
local stages, order = {}, Data.get("data/stages")
for _, stage in ipairs(order) do stages[stage.id] = stage end

local function place(stage, across, depth)
  stage.across, stage.depth, stage.at = across, depth, {}
  if stage.left then
    place(stages[stage.left], across - 1, depth + 1)
    place(stages[stage.right], across + 1, depth + 1)
  end
end
place(order[1], 0, 0)

local function at(id) return stages[id].at end

local map = {}

-- Draws the map upwards from its first stage at x, y, with step pixels between rows.
function map.draw(drive, x, y, step, time)
  for _, stage in ipairs(order) do stage.at[1], stage.at[2] = x + stage.across * step, y - stage.depth * step end
  local width = step / 7
  for _, stage in ipairs(order) do
    if stage.left then
      Draw.line(stage.at, at(stage.left), width, "#ffffff70")
      Draw.line(stage.at, at(stage.right), width, "#ffffff70")
    else
      Draw.circle(stage.at[1], stage.at[2], width * 1.6, "#ffffff")
    end
  end
  for i = 2, #drive.route do Draw.line(at(drive.route[i - 1]), at(drive.route[i]), width * 2, "#ffd23f") end
  local here = at(drive.stage)
  Draw.circle(here[1], here[2], width * 2.6, time % 0.5 < 0.25 and "#ff3d5a" or "#ffffff")
end

return map
