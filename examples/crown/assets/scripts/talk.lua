-- The conversation panel. The player types a word, or picks one of those offered.

local ui = require("./ui")

local X, W, H = 80, 480, 116

local talk = {}
local typed, asked = "", ""
local picked = false -- so that typing replaces the word
local listening = false
local reply = { words = "", lines = {} }

function talk.begin(e)
  Realm.talk(e)
  Realm.say(e, "look")
  typed, asked, listening = "", "", false
end

local function pick(topics, turn)
  local at = table.find(topics, typed)
  if at then return topics[(at - 1 + turn) % #topics + 1] end
  for _, word in ipairs(topics) do
    if word:sub(1, #typed) == typed:lower() then return word end
  end
  return topics[1]
end

function talk.update(e, talking)
  -- A letter key that walked the party here must be let go before it counts as typing.
  listening = listening or not ui.direction(Input.down)
  if listening and Input.text() ~= "" and #typed < 20 then
    typed, picked = (picked and "" or typed) .. Input.text(), false
  end
  if Input.pressed("backspace") then
    typed, picked = typed:gsub("[^\128-\191][\128-\191]*$", ""), false -- one character, of however many bytes
  elseif ui.pressed("tab", "right", "pad_right") then
    typed, picked = pick(talking.topics, 1), true
  elseif ui.pressed("left", "pad_left") then
    typed, picked = pick(talking.topics, -1), true
  elseif Input.pressed("cancel") then
    typed, asked = "", ""
    Realm.end_talk(e)
  elseif ui.pressed("enter", "pad_a") then
    asked, typed = typed:match("%S") and typed or "bye", ""
    Realm.say(e, asked)
    ui.sound("tick")
  end
end

-- The panel keeps clear of the hero, who is at hero_y on the screen.
function talk.draw(talking, hero_y)
  local y = hero_y > 195 and 48 or 352 - H
  ui.panel(X, y, W, H)
  Draw.rect(X + 8, y + 8, 52, 52, ui.shade)
  ui.outline(X + 8, y + 8, 52, 52, ui.faint, 1)
  ui.sprite(talking.gid, X + 10, y + 10, 48)
  ui.text(talking.name, X + 68, y + 8, ui.red)
  if asked ~= "" then ui.text('"' .. asked .. '"', X + W - 8, y + 8, ui.faint, "top_right") end
  if reply.words ~= talking.last then reply = { words = talking.last, lines = ui.typeset(talking.last, W - 76) } end
  ui.prose(reply.lines, X + 68, y + 23)

  local left = X + 8
  for _, word in ipairs(talking.topics) do
    local width = #word * ui.LETTER + 5
    Draw.rect(left, y + H - 39, width, 13, word == typed and ui.red or ui.shade)
    ui.text(word, left + 3, y + H - 37, word == typed and ui.white or ui.ink)
    left = left + width + 3
  end
  Draw.rect(X + 8, y + H - 22, W - 16, 15, ui.ink)
  ui.text("> " .. typed .. (Game.time() % 1 < 0.6 and "_" or ""), X + 12, y + H - 19, ui.gold)
  ui.text("Tab picks · Enter asks · Esc leaves", X + W - 12, y + H - 19, "#b09468", "top_right")
end

return talk
