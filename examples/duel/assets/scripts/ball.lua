-- The ball. Each shot that is kicked straight back heats it: it flies faster, and bowls over a rival who does not kick it.

local pitch = require("./pitch")
local shadow = require("./shadow")
local sides = require("./sides")

local SHOT_SPEED = 520   -- pixels a second, when it is cold
local SPEED_PER_HEAT = 110
local ON_FIRE = 1        -- the heat at which it bowls players over
local HOTTEST = 4
local RETURN_STEPS = 90  -- how long a shot stays hot
local RETURN_AFTER = 6   -- steps. Two kicks that come closer than this are a clash.
local ROOF_STEPS = 45    -- how long it may stay over a goal

local heat = 0
local shooter            -- the seat whose shot is flying, if any
local age = 0            -- steps since that shot
local on_roof = 0        -- steps for which it has been over a goal

local function sparks(e, count, speed, color)
  Particles.burst(Transform.x(e), Transform.y(e), count, {
    speed = speed, life = 0.4, drag = 4, size = 4, grow = -1, variance = 0.6, additive = true, z = 3, color = color,
  })
end

local function cool()
  heat, shooter = 0, nil
end

-- Both have kicked at once, so the ball goes straight up and neither has the better of it.
local function clash(e)
  cool()
  Rigid.set_velocity(e, math.random(-60, 60), -520)
  sparks(e, 24, 320, "#ffffff")
  Camera.shake(4, 0.15)
  Audio.beep({ freq = 900, slide_to = 1500, duration = 0.1, volume = 0.15 })
end

local function shoot(e, shot)
  local returned = shooter ~= nil and shooter ~= shot.seat
  if returned and age < RETURN_AFTER then return clash(e) end
  heat = returned and math.min(heat + 1, HOTTEST) or 0
  shooter, age = shot.seat, 0

  local side, speed, loft = sides[shot.seat], SHOT_SPEED + SPEED_PER_HEAT * heat, math.rad(shot.loft)
  Rigid.set_velocity(e, side.facing * speed * math.cos(loft), -speed * math.sin(loft))
  Rigid.set_spin(e, side.facing * 900)
  sparks(e, 12 + 8 * heat, 260, side.color)
  Camera.shake(2 + heat, 0.12)
  Audio.beep({ freq = 240 + 90 * heat, slide_to = 70, duration = 0.12, volume = 0.25 })
end

local function bounce(e, other, hit)
  if hit.speed < 80 then return end
  local pan = (Transform.x(e) - pitch.MIDDLE) / 400
  Audio.beep({ wave = "sine", freq = 200, slide_to = 110, duration = 0.07, volume = math.min(hit.speed / 1200, 0.4), pan = pan })
  if heat >= ON_FIRE and Entity.name(other) == sides[3 - shooter].name then
    Game.emit("knock", { player = other, speed = 380 * sides[shooter].facing })
    sparks(e, 30, 340, "#ffd166")
    cool()
  end
end

function init(e)
  Game.on("shot", function(shot) shoot(e, shot) end)
  Physics.on_enter(e, function(other, hit) bounce(e, other, hit) end)
  Game.on("line up", function()
    cool()
    Transform.set_position(e, pitch.MIDDLE, 190)
    Rigid.set_velocity(e, 0, 0)
    Rigid.set_spin(e, 0)
    Entity.set(e, "rigid", "weightless", true)
  end)
  Game.on("kick off", function(toward)
    Entity.set(e, "rigid", "weightless", false)
    Rigid.set_velocity(e, toward * 90, -300)
  end)
end
on_reload = init

-- Throws the ball back off a goal's roof, where a player could pin it until the clock ran out.
local function clear_the_roof(e)
  local from_middle = Transform.x(e) - pitch.MIDDLE
  on_roof = math.abs(from_middle) > pitch.GOAL_LINE and Transform.y(e) < pitch.CROSSBAR and on_roof + 1 or 0
  if on_roof < ROOF_STEPS then return end
  on_roof = 0
  Rigid.set_velocity(e, -240 * math.sign(from_middle), -420)
  sparks(e, 12, 200, "#ffffff")
end

function fixed_update(e)
  age = age + 1
  if age > RETURN_STEPS then cool() end
  clear_the_roof(e)
end

function update(e)
  Entity.set(e, "particles", "rate", shooter and 40 + 70 * heat or 0)
  Entity.set(e, "particles", "size", 7 + 4 * heat)
  shadow(Transform.x(e), Transform.y(e), 12)
end
