-- The score, and the three ways for a run to end: at the flag, in the river, or on the truck's roof.

local PER_BLOCK = 100
local PER_SECOND = 100 -- for each second under the par time
local PAR = 30

state.score = state.score or 0
state.seconds = state.seconds or 0 -- since the truck first moved off
state.stuck = state.stuck or 0     -- seconds for which it has lain still on its back

local function restart()
  Scene.go("main")
end

local function finish(title, note)
  if state.over then return end
  state.over = true
  local panel = UI.box(nil, { skin = "panel", anchor = "top", offset = { 0, 44 }, min = { 200, 0 } })
  UI.label(panel, { text = title, align = "center" }, { skin = "title" })
  UI.label(panel, { text = note, align = "center" })
  UI.button(panel, { label = "Play again" }, restart, { skin = "primary" })
end

local function win()
  if state.over then return end
  local bonus = math.round(PER_SECOND * math.max(0, PAR - state.seconds))
  finish("You made it!", string.format("%d for blocks and %d for time", state.score, bonus))
  state.score = state.score + bonus

  local flag = Transform.world_position(Entity.find_by_name("Flag"))
  for _, color in ipairs({ "#e8503a", "#ffd35c", "#5fb7c4", "#ffffff" }) do
    Particles.burst(flag.x, flag.y - 110, 25, {
      speed = 220, life = 2, drag = 1.5, gravity = { 0, 160 }, spin = 400, variance = 0.7, color = color,
    })
  end
  Audio.beep({ wave = "triangle", freq = 440, slide_to = 1320, duration = 0.5, volume = 0.4 })
end

local function sink(truck)
  local at = Transform.world_position(truck)
  Particles.burst(at.x, at.y + 20, 50, {
    speed = 300, angle = -90, spread = 70, gravity = { 0, 600 }, variance = 0.6, z = 5, color = "#e6fbff",
  })
  finish("Splash!", "That bridge will not take a hard landing.")
end

function init()
  Physics.on_enter(Entity.find_by_name("Flag"), win, "truck")
  Physics.on_enter(Entity.find_by_name("River"), sink, "truck")
  UI.on_press(UI.find("Restart"), restart)
  Game.on("toppled", function()
    if not state.over then state.score = state.score + PER_BLOCK end
  end)
end
on_reload = init

local function on_its_back(truck)
  local tilt = math.rad(Entity.get(truck, "transform", "rotation"))
  return math.cos(tilt) < 0.2 and math.abs(Rigid.spin(truck)) < 30
end

function update(_, dt)
  if Input.pressed("restart") then restart() end

  if not state.over and (state.seconds > 0 or Input.down("go")) then
    state.seconds = state.seconds + dt
  end
  state.stuck = on_its_back(Entity.find_by_name("Truck")) and state.stuck + dt or 0
  if state.stuck > 1.5 then finish("Wheels up!", "Ease off over the crests.") end

  Text.set_text(Entity.find_by_name("Score"), string.format("Score %d   Time %.1f", state.score, state.seconds))
  Render.set_opacity(Entity.find_by_name("Hint"), math.clamp(4 - state.seconds, 0, 1))
end
