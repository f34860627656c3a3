-- The conversation panel. The player types a word, or picks or taps one of those offered.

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

function talk.is_open(e)
  return Entity.get_custom(e, "RealmState", "talking") ~= nil
end

-- The panel keeps clear of the hero, who is at hero_y on the screen.
local function panel_top(hero_y)
  return hero_y > 195 and 48 or 352 - H
end

-- Where each offered word goes, in a panel whose top is at y.
local function place_words(topics, y)
  local places, left = {}, X + 8
  for i, word in ipairs(topics) do
    places[i] = { word = word, x = left, y = y + H - 39, w = #word * ui.LETTER + 5, h = 13 }
    left = left + places[i].w + 3
  end
  return places
end

-- The word nearest a tap, if any is near. A finger is wider than a word is tall.
local function tapped_word(tap, topics, y)
  local nearest, least = nil, 16
  for _, place in ipairs(place_words(topics, y)) do
    local distance = ui.distance(tap, place.x, place.y, place.w, place.h)
    if distance < least then nearest, least = place.word, distance end
  end
  return nearest
end

local function ask(e, word)
  asked, typed = word, ""
  Realm.say(e, word)
  ui.sound("tick")
end

local function pick(topics, turn)
  local at = table.find(topics, typed)
  if at then return topics[(at - 1 + turn) % #topics + 1] end
  for _, word in ipairs(topics) do
    if word:sub(1, #typed) == typed:lower() then return word end
  end
  return topics[1]
end

function talk.update(e, talking, hero_y)
  local tap, y = ui.tap(), panel_top(hero_y)
  local tapped = tap and tapped_word(tap, talking.topics, y)
  if tapped then return ask(e, tapped) end
  local tapped_outside = tap and ui.distance(tap, X, y, W, H) > 0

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
  elseif Input.pressed("cancel") or tapped_outside then
    typed, asked = "", ""
    Realm.end_talk(e)
  elseif ui.pressed("enter", "pad_a") then
    ask(e, typed:match("%S") and typed or "bye")
  end
end

function talk.draw(talking, hero_y)
  local y = panel_top(hero_y)
  ui.panel(X, y, W, H)
  Draw.rect(X + 8, y + 8, 52, 52, ui.shade)
  ui.outline(X + 8, y + 8, 52, 52, ui.faint, 1)
  ui.sprite(talking.gid, X + 10, y + 10, 48)
  ui.text(talking.name, X + 68, y + 8, ui.red)
  if asked ~= "" then ui.text('"' .. asked .. '"', X + W - 8, y + 8, ui.faint, "top_right") end
  if reply.words ~= talking.last then reply = { words = talking.last, lines = ui.typeset(talking.last, W - 76) } end
  ui.prose(reply.lines, X + 68, y + 23)

  for _, place in ipairs(place_words(talking.topics, y)) do
    Draw.rect(place.x, place.y, place.w, place.h, place.word == typed and ui.red or ui.shade)
    ui.text(place.word, place.x + 3, place.y + 2, place.word == typed and ui.white or ui.ink)
  end
  Draw.rect(X + 8, y + H - 22, W - 16, 15, ui.ink)
  ui.text("> " .. typed .. (Game.time() % 1 < 0.6 and "_" or ""), X + 12, y + H - 19, ui.gold)
  local hint = ui.by_touch() and "Tap a word to ask · Tap outside to leave" or "Tab picks · Enter asks · Esc leaves"
  ui.text(hint, X + W - 12, y + H - 19, "#b09468", "top_right")
end

return talk
