-- What lies over the world: the party, the clock, the errand and the news.

local ui = require("./ui")
local story = require("./story")

local status = {}
local news = {}

-- News stays up for about as long as it takes to read.
function status.tell(words, color)
  local text = table.concat(ui.wrap(words, 420), "\n")
  news[#news + 1] = { text = text, size = Hud.measure(text), color = color, ends = Game.time() + 2.5 + #words / 18 }
  if #news > 3 then table.remove(news, 1) end
end

function status.clear() news = {} end

function status.party(s, top)
  for i, m in ipairs(s.party) do
    local y = top + 39 * (i - 1)
    ui.panel(8, y, 122, 32)
    ui.sprite(m.gid, 9, y, ui.TILE, { color = m.hp == 0 and "#40303060" or nil })
    ui.text(m.name, 44, y + 4, s.battle and s.battle.turn == m.id and ui.red or ui.ink)
    ui.text("Lv" .. m.level, 126, y + 4, ui.faint, "top_right")
    ui.bar(45, y + 17, 46, 4, m.hp / m.max_hp, 3 * m.hp < m.max_hp and "#d9534f" or "#8fd060")
    ui.bar(45, y + 24, 46, 1, m.xp / math.max(m.next_xp, 1), ui.gold)
    ui.text(m.hp .. "/" .. m.max_hp, 126, y + 17, ui.ink, "top_right")
  end
end

function status.clock(s, place, y)
  local sky = { 0.06 + 0.25 * s.daylight, 0.06 + 0.48 * s.daylight, 0.18 + 0.62 * s.daylight }
  ui.panel(472, y, 160, 32)
  Draw.rect(476, y + 4, 24, 24, sky)
  Draw.circle(488, y + 16, 7, s.daylight > 0.4 and ui.gold or ui.white)
  if s.daylight <= 0.4 then Draw.circle(491, y + 14, 6, sky) end
  ui.text(place, 505, y + 5, ui.red)
  ui.text(("Day %d %02d:%02d"):format(s.day, s.hour, s.minute), 505, y + 18)
  ui.text(s.gold .. "g", 628, y + 18, ui.ink, "top_right")
end

function status.errand(s)
  local carried = story.carried(s.flags)
  Draw.rect(0, 344, 640, 16, "#1b1526c8")
  ui.text(story.errand(s.flags), 8, 348, ui.gold)
  local keys = (carried ~= "" and " · " or "") .. "C camp · Esc menu"
  ui.text(ui.by_touch() and carried or carried .. keys, 632, 348, ui.white, "top_right")
end

function status.news(bottom)
  for i = #news, 1, -1 do
    local item = news[i]
    if item.ends > Game.time() then
      local size = item.size
      bottom = bottom - size.y - 8
      Draw.rect(314 - size.x / 2, bottom, size.x + 12, size.y + 6, "#1b1526d8")
      ui.text(item.text, 320, bottom + 4, item.color or ui.white, "top")
    end
  end
end

return status
