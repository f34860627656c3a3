-- The battle screen. The rules are the package's; this paces the turns and shows the blows.

local ui = require("./ui")

local TILE, LEFT, TOP, PAUSE = ui.TILE, 144, 36, 0.35
local OUTCOMES = { won = "Victory", lost = "Defeat", fled = "You get away", draw = "Both sides withdraw" }

-- A map's character gives the battlefield's ground, and the obstacle that stands on it.
local SCENERY = {
  T = { "grass", "tree" }, ["%"] = { "swamp", "tree" }, ["="] = { "road", "boulder" }, [":"] = { "sand", "boulder" },
  [";"] = { "cavern", "boulder" }, [">"] = { "cavern", "boulder" }, G = { "floor", "pillar" }, _ = { "floor", "pillar" }, r = { "floor", "pillar" },
}

local battle = {}
local shown -- the last battle seen, which stays up a moment after it ends
local fighters, places, blows, target, auto, delay, outcome

function battle.active() return shown ~= nil end

function battle.see(now)
  if not now then return end
  if not shown or outcome then
    places, blows, target, auto, delay, outcome = {}, {}, nil, false, 2 * PAUSE, nil
    ui.sound("horn")
  end
  if not shown or shown.turn ~= now.turn or shown.moves ~= now.moves then
    target = target and table.find(now.in_reach, target) and target or now.nearest
  end
  shown, fighters = now, {}
  for _, f in ipairs(now.fighters) do
    fighters[f.id] = f
    places[f.id] = places[f.id] or { x = f.x, y = f.y }
  end
end

function battle.hear(event)
  if not shown then return end
  if event.kind == "hit" and fighters[event.target] then
    event.age = 0
    blows[#blows + 1] = event
    ui.sound("hit")
  elseif event.kind == "down" and fighters[event.who] then
    fighters[event.who].hp = 0
  elseif event.kind == "battle_over" then
    outcome, delay = event.outcome, 1.2
  end
end

local function command(e)
  local me, foes = fighters[shown.turn], {}
  local dx, dy = ui.direction(Input.pressed)
  for _, f in ipairs(shown.fighters) do
    if not f.party and f.hp > 0 then
      if dx and f.x == me.x + dx and f.y == me.y + dy then return Realm.battle_attack(e, f.id) end
      foes[#foes + 1] = f.id
    end
  end
  if not target or not table.find(foes, target) then target = shown.nearest end
  if dx then Realm.battle_move(e, dx, dy)
  elseif ui.pressed("tab", "pad_x") then target = foes[table.find(foes, target) % #foes + 1]
  elseif ui.pressed("g", "pad_b") then Realm.battle_guard(e)
  elseif ui.pressed("f", "pad_back") then Realm.battle_flee(e)
  elseif not Input.pressed("confirm") then return
  elseif table.find(shown.in_reach, target) then Realm.battle_attack(e, target)
  elseif shown.moves > 0 then Realm.battle_approach(e, target)
  else Realm.battle_end_turn(e)
  end
end

function battle.update(e, dt)
  delay = delay - dt
  for _, blow in ipairs(blows) do blow.age = blow.age + dt end
  if blows[1] and blows[1].age > 0.8 then table.remove(blows, 1) end
  for _, f in ipairs(shown.fighters) do
    local at = places[f.id]
    at.x, at.y = ui.toward(at.x, f.x, dt * 14), ui.toward(at.y, f.y, dt * 14)
  end
  if not Entity.get_custom(e, "RealmState", "battle.turn") then
    if delay <= 0 or Input.pressed("confirm") then shown = nil end
    return
  end
  if ui.pressed("z", "pad_y") then auto = not auto end
  if shown.can_act and not auto then
    command(e)
    delay = PAUSE
  elseif delay <= 0 then
    if shown.can_act then Realm.battle_auto(e) else Realm.battle_ai(e) end
    delay = PAUSE
  end
end

local function screen(at) return math.round(LEFT + at.x * TILE), math.round(TOP + at.y * TILE) end

local function draw_field()
  local ground, obstacle = unpack(SCENERY[shown.terrain] or { "grass", "boulder" })
  Draw.rect(0, 0, 640, 360, "#140e14c8")
  ui.panel(LEFT - 4, TOP - 4, 11 * TILE + 8, 9 * TILE + 8)
  for y = 0, 8 do
    for x = 0, 10 do
      local left, top = LEFT + x * TILE, TOP + y * TILE
      ui.sprite(ground, left, top)
      if (x + y) % 2 == 1 then Draw.rect(left, top, TILE, TILE, "#00000012") end
      if shown.ground[y + 1]:sub(x + 1, x + 1) == "#" then ui.sprite(obstacle, left, top) end
    end
  end
end

local function draw_fighter(f, choosing)
  local x, y = screen(places[f.id])
  if f.id == shown.turn and not outcome then ui.outline(x, y, TILE, TILE, ui.gold, 2) end
  if f.id == target and choosing then ui.outline(x, y, TILE, TILE, table.find(shown.in_reach, target) and "#e0403a" or "#ffffff80", 2) end
  local last = blows[#blows]
  local struck = last and last.target == f.id and last.age < 0.15
  ui.sprite(f.gid, struck and x + 2 or x, y - 2, TILE, { flip_x = not f.party, color = struck and "#ff7060" or nil })
  ui.bar(x + 4, y + 28, 24, 2, f.hp / f.max_hp, f.guarding and "#a5d8ee" or f.party and "#8fd060" or "#e0403a")
end

local function draw_foes()
  local y = TOP - 2
  for _, f in ipairs(shown.fighters) do
    if not f.party then
      ui.panel(510, y, 122, 32)
      ui.sprite(f.gid, 512, y, TILE, { flip_x = true, color = f.hp == 0 and "#40303060" or nil })
      ui.text(f.name, 548, y + 6, f.id == target and ui.red or ui.ink)
      ui.bar(549, y + 21, 76, 4, f.hp / f.max_hp, "#d9534f")
      y = y + 39
    end
  end
end

function battle.draw()
  local choosing = shown.can_act and not auto and not outcome
  draw_field()
  for _, f in ipairs(shown.fighters) do
    local x, y = screen(f)
    if f.hp == 0 then ui.sprite(f.gid, x + 16, y + 20, TILE, { origin = "center", rotation = 90, color = "#40384870" }) end
  end
  for _, f in ipairs(shown.fighters) do
    if f.hp > 0 then draw_fighter(f, choosing) end
  end
  for _, blow in ipairs(blows) do
    local x, y = screen(places[blow.target])
    local from_x, from_y = screen(places[blow.who])
    if blow.age < 0.15 then Draw.line({ x = from_x + 16, y = from_y + 16 }, { x = x + 16, y = y + 16 }, 2, "#fff2c0c0") end
    ui.caption(blow.damage, x + 16, y - 8 - 20 * blow.age, fighters[blow.target].party and "#ff7060" or ui.gold, 20)
  end
  draw_foes()
  local me = fighters[shown.turn]
  if outcome then
    ui.panel(190, 158, 260, 40)
    ui.text(OUTCOMES[outcome], 320, 169, ui.red, "top", 20)
  elseif choosing then
    ui.caption(("%s: %d to walk, reach %d%s"):format(me.name, shown.moves, me.reach, shown.can_flee and ", can flee" or ""), 320, 14, ui.gold)
  else
    ui.caption(me.name, 320, 14)
  end
  if ui.by_touch() then return ui.caption("Arrows move · OK strikes", 320, 340) end
  ui.caption("Arrows move · Enter strikes · Tab targets · G guards · F flees from an edge · Z auto", 320, 340)
end

return battle
