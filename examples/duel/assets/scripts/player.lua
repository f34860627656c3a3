-- One side's player: running, jumping and kicking. args.seat says which side.

local controls = require("./controls")
local new_bot = require("./bot")
local new_figure = require("./figure")
local pitch = require("./pitch")
local sides = require("./sides")

local RADIUS = 22
local RUN_SPEED = 260     -- pixels a second
local GRIP = 45           -- how much of that speed one step can change
local JUMP_SPEED = 560
local SWING_STEPS = 20    -- from one kick to the next
local STRIKE_STEPS = 8    -- the start of a swing, in which the boot can hit
local REACH = 34          -- from the boot to the middle of what it hits
local DAZE_STEPS = 22

local seat = args.seat
local side = sides[seat]
local swing, daze = 0, 0 -- steps left of each
local struck = false     -- whether this swing has hit already
local ball, rival, referee, figure

local bot = new_bot(seat, function(name, key, field) return Entity.get(Entity.find_by_name(name), key, field) end)

local function knock_back(e, speed)
  Rigid.set_velocity(e, speed, -240)
  daze = DAZE_STEPS
  figure.flash()
  Camera.shake(4, 0.15)
  Audio.beep({ wave = "saw", freq = 190, slide_to = 60, duration = 0.18, volume = 0.3 })
end

function init(e)
  ball, referee = Entity.find_by_name("Ball"), Entity.find_by_name("Referee")
  rival = Entity.find_by_name(sides[3 - seat].name)
  figure = new_figure(e, side)
  Game.on("knock", function(knock)
    if knock.player == e then knock_back(e, knock.speed) end
  end)
  Game.on("line up", function()
    Transform.set_position(e, pitch.MIDDLE - 190 * side.facing, pitch.FLOOR - RADIUS)
    Rigid.set_velocity(e, 0, 0)
    swing, daze = 0, 0
  end)
end
on_reload = init

local function move(e, at, intent)
  local velocity = Rigid.velocity(e)
  local change = math.clamp(intent.run * RUN_SPEED - velocity.x, -GRIP, GRIP)
  Rigid.set_velocity(e, velocity.x + change)

  local jumps = intent.jump and velocity.y > -50 and Rigid.raycast(at.x, at.y, at.x, at.y + RADIUS + 4, { skip = e })
  if jumps then
    Rigid.set_velocity(e, nil, -JUMP_SPEED)
    Particles.burst(at.x, at.y + RADIUS, 8, { speed = 70, angle = -90, spread = 170, life = 0.3, size = 3, color = "#a6f0c6" })
    Audio.beep({ wave = "triangle", freq = 260, slide_to = 520, duration = 0.09, volume = 0.15 })
  end
end

local function within_reach(at, other, reach)
  local x = (Transform.x(other) - at.x) * side.facing
  local y = Transform.y(other) - at.y
  return x > 0 and (x - RADIUS) * (x - RADIUS) + y * y < reach * reach
end

-- Degrees above the level. A kick while backing away is a lob, and one from high in the air is a smash.
local function loft(at, intent)
  if intent.run * side.facing < 0 then return 52 end
  if at.y < pitch.FLOOR - 80 then return -4 end
  return 24
end

local function kick(at, intent)
  if intent.kick and swing == 0 then
    swing, struck = SWING_STEPS, false
    Audio.beep({ wave = "noise", freq = 3000, slide_to = 900, duration = 0.06, volume = 0.07 })
  end
  if struck or swing <= SWING_STEPS - STRIKE_STEPS then return end
  if within_reach(at, ball, REACH) then
    struck = true
    Game.emit("shot", { seat = seat, loft = loft(at, intent) })
  elseif within_reach(at, rival, REACH - 4) then
    struck = true
    Game.emit("knock", { player = rival, speed = 260 * side.facing })
  end
end

function fixed_update(e)
  swing, daze = math.max(swing - 1, 0), math.max(daze - 1, 0)
  if daze > 0 or Entity.get_custom(referee, "Match", "phase") == "ready" then return end
  local intent = controls.taken(seat) and controls.intent(seat) or bot()
  local at = Entity.get(e, "transform", "position")
  move(e, at, intent)
  kick(at, intent)
end

function update()
  figure.pose(ball, swing / SWING_STEPS, daze > 0)
end
