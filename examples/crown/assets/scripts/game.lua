-- Hollow Crown's screens, and which of them has the keys. The story's rules are all in the data tables.

local ui = require("./ui")
local story = require("./story")
local world = require("./world")
local talk = require("./talk")
local battle = require("./battle")
local status = require("./status")

local STEP_SECONDS = 0.125
local SAVE = "quest"

local game -- the entity
local screen -- the function that runs each frame
local menu
local until_step = 0
local play, show_title

local function resume()
  Realm.pause(game, false)
  screen, menu = play, nil
end

-- Runs something that touches the disk, and tells the player how it went.
local function attempt(action, done)
  local ok, why = pcall(action)
  if ok then resume() else warn(why) end
  status.tell(ok and done or "That did not work. The reason is in the log.")
end

local function save()
  resume()
  attempt(function() Storage.save(SAVE, Realm.save(game)) end, "Saved.")
end

local function restore()
  if not Storage.exists(SAVE) then return status.tell("Nothing has been saved yet.") end
  attempt(function() Realm.load(game, Storage.load(SAVE)) end, "The quest goes on.")
end

-- Shows a page of the story until a key is pressed.
local function show_page(page, after)
  local paragraphs, height = {}, 144
  for i, words in ipairs(page) do
    paragraphs[i] = ui.typeset(words, 392)
    height = height + 12 * #paragraphs[i] + 10
  end
  local top = 180 - height / 2
  screen = function()
    Draw.rect(0, 0, 640, 360, "#140e14c8")
    world.leaves()
    ui.panel(100, top, 440, height)
    ui.sprite(page.picture, 288, top + 8, 64)
    ui.text(page.title, 320, top + 80, ui.red, "top", 20)
    local y = top + 116
    for _, lines in ipairs(paragraphs) do y = ui.prose(lines, 124, y) + 10 end
    ui.text(ui.by_touch() and "Tap to go on" or "Press Enter", 320, y + 6, ui.faint, "top")
    if Input.pressed("confirm") or ui.tap() then after() end
  end
end

local function begin()
  Realm.new_game(game)
  world.survey(game)
  status.clear()
  show_page(story.prologue, resume)
end

function show_title()
  Realm.new_game(game)
  Realm.travel(game, "vale", 7, 5)
  world.survey(game)
  local choices = { { "Begin the quest", begin }, { "Quit", function() Game.quit() end } }
  if Storage.exists(SAVE) then table.insert(choices, 1, { "Continue", restore }) end
  local choose = ui.menu(nil, choices, 230)
  screen = function()
    Camera.set_position(520 + 180 * math.sin(Game.time() / 16), 290)
    Draw.rect(0, 0, 640, 360, "#24121470")
    world.leaves()
    ui.sprite("crown", 272, 24 + math.round(3 * math.sin(Game.time() * 1.5)), 96)
    ui.caption("HOLLOW CROWN", 320, 124, ui.gold, 50)
    ui.caption("The king is dead, and he has taken it with him", 320, 182)
    status.news(350)
    choose()
  end
end

local function open_menu(title, choices)
  Realm.pause(game, true)
  menu = ui.menu(title, choices, 120)
end

local function open_camp(s)
  local function rest(hours)
    return function()
      resume()
      Realm.rest(game, hours)
    end
  end
  local function till(hour) return rest((hour - s.hour + 23) % 24 + 1) end
  open_menu("Make camp", { { "For an hour", rest(1) }, { "Until morning", till(8) }, { "Until dark", till(20) }, { "Not now", resume } })
end

local function step(s, dx, dy)
  until_step = STEP_SECONDS
  Realm.move(game, dx, dy)
  if Entity.get_custom(game, "RealmState", "steps") ~= s.steps then return ui.sound("step") end
  until_step = 1 -- a wall, a locked door, or someone to talk to
  for _, who in ipairs(Entity.get_custom(game, "RealmPeople", "people")) do
    for n = 1, 2 do
      if who.x == s.x + n * dx and who.y == s.y + n * dy then return talk.begin(game) end
    end
  end
end

local function walk(s, dt)
  until_step = until_step - dt
  local dx, dy = ui.direction(Input.pressed)
  if not dx and until_step <= 0 then dx, dy = ui.direction(Input.down) end
  if ui.pressed("confirm", "t") then talk.begin(game)
  elseif ui.pressed("c", "pad_y") then open_camp(s)
  elseif Input.pressed("f5") then save()
  elseif Input.pressed("f9") then restore()
  elseif Input.pressed("cancel") then
    open_menu("Paused", { { "Go on", resume }, { "Save (F5)", save }, { "Load (F9)", restore }, { "Quit", function() Game.quit() end } })
  elseif dx then step(s, dx, dy)
  end
end

-- What each kind of event tells the player: its words, their colour, and perhaps a sound.
local news = {
  reply = function(v, s) return not s.talking and v.name .. ": " .. v.text end,
  locked = function(v) return v.text end,
  found = function(v) return "Found: " .. v.name .. ".", ui.gold, "chime" end,
  gold = function(v) return (v.delta > 0 and "You are given %d gold." or "You pay %d gold."):format(math.abs(v.delta)), ui.gold end,
  joined = function(v) return v.name .. " joins you.", ui.gold, "chime" end,
  level = function(v) return ("%s reaches level %d."):format(v.name, v.level), ui.gold end,
  rested = function() return "You wake, stiff but whole." end,
  spoils = function(v) return v.xp .. " experience" .. (v.gold > 0 and " and " .. v.gold .. " gold." or "."), ui.gold end,
  event = function(v) return v.name == "crown_taken" and "The shade comes apart like smoke. The crown is yours.", ui.gold end,
}

function play(dt)
  local s = Entity.get_custom(game, "RealmState")
  for _, event in ipairs(Entity.get_custom(game, "RealmEvents", "events")) do
    if news[event.kind] then
      local words, color, tone = news[event.kind](event, s)
      if words then status.tell(words, color) end
      if tone then ui.sound(tone) end
    end
    battle.hear(event)
  end
  battle.see(s.battle)

  local hero = world.follow(game, s, dt)
  world.draw(game, s)
  if battle.active() then
    battle.draw()
    status.party(s, 34)
    status.news(322)
    return battle.update(game, dt)
  end
  -- In a map's top corners the camera cannot keep the hero clear of the panels, so they give way.
  status.party(s, hero.x < 170 and hero.y < 150 and not s.talking and 344 - 39 * #s.party or 8)
  status.clock(s, world.name(), hero.x > 410 and hero.y < 80 and not s.talking and 305 or 8)
  if s.flags.crowned then
    ui.sound("chime")
    show_page(story.ending(s), show_title)
  elseif s.over then
    Realm.effect(game, "travel:keep,12,11; gold-5; wait:720; heal")
    show_page(story.defeat, resume)
  elseif s.talking then
    talk.draw(s.talking, hero.y)
    status.news(hero.y > 195 and 350 or 230)
    talk.update(game, s.talking, hero.y)
  else
    status.errand(s)
    status.news(340)
    if not menu then walk(s, dt) elseif Input.pressed("cancel") then resume() else menu() end
  end
end

function init(e)
  game = e
  show_title()
end

function update(_, dt)
  screen(dt)
  -- The other screens, and a conversation, are tapped directly.
  local needs_controls = screen == play and not talk.is_open(game)
  Render.set_hidden(Entity.find_by_name("Touch controls"), not needs_controls)
end
