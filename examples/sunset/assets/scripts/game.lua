-- Sunset Coast: the title, the countdown, the race and its result. The road itself is the scaler's.
local backdrop = require("./backdrop")
local car = require("./car")
local hud = require("./hud")
local sound = require("./sound")

local DEMO_ROUTES = { "LRRL", "RLLR", "RRLR", "LLRL" }
local RESULT_SECONDS = 8

local pilot -- the autopilot that -autopilot asked for
local mode, since -- "title", "countdown", "race" or "result", and the seconds spent in it
local score, best, demos = 0, 0, 0
local wheel, manual, extension = 0, false, nil

local function enter(next_mode)
  mode, since = next_mode, 0
  Render.set_hidden(Entity.find_by_name("Touch controls"), mode == "title" or mode == "result")
end

-- Whether the player asks to go on, with a button or with a tap anywhere. A finger works the mouse.
local function goes_on()
  return Input.pressed("start") or Input.last_device() == "touch" and Input.pressed("mouse_left")
end

local function show_title(e)
  demos = demos % #DEMO_ROUTES + 1
  Entity.add(e, "cd_autopilot", { route = DEMO_ROUTES[demos] })
  Scaler.gear(e, 0)
  Scaler.start(e)
  sound.stop()
  enter("title")
end

local function line_up(e)
  Entity.remove(e, "cd_autopilot")
  if pilot then Entity.add(e, "cd_autopilot", pilot) end
  Scaler.start(e)
  Scaler.quit(e) -- stand on the line until the lights change
  Scaler.gear(e, 1)
  score, wheel, manual, extension = 0, 0, false, nil
  sound.start()
  enter("countdown")
end

local function finish(event)
  score = score + math.floor(event.seconds * 10) * 1000
  if score > best and not pilot then
    best = score
    Storage.save("best", best)
  end
  if pilot then print(event.kind, event.stage, string.format("%.2f", event.seconds)) end
  enter("result")
end

local function hear(event)
  sound.play(event)
  if event.kind == "passed" then
    score = score + 2000
  elseif event.kind == "extended" then
    extension = { seconds = event.seconds, at = since }
  elseif event.kind == "crashed" then
    Camera.shake(5, 0.5)
  elseif event.kind == "finished" or event.kind == "timeup" then
    finish(event)
  end
end

function init(e)
  pilot, best = Scene.args(), Storage.load("best", 0)
  Audio.play_music("sounds/theme.wav", { volume = 0.45 })
  if pilot then line_up(e) else show_title(e) end
end

function fixed_update(e, dt)
  if mode ~= "race" then return end
  local speed, gear = Entity.get_custom(e, "cd_drive", "speed"), Entity.get_custom(e, "cd_drive", "gear")
  score = score + math.floor(speed * 5) * 10
  -- The wheel takes a moment to turn, so that a key can steer by less than full lock.
  wheel = wheel + math.max(-7 * dt, math.min(7 * dt, Input.axis("left", "right") - wheel))
  Scaler.input(e, wheel, Input.value("throttle"), Input.value("brake"))
  -- The gearbox is automatic until the driver first touches it.
  if Input.pressed("gear") then
    manual = true
    Scaler.gear(e, 3 - gear)
  elseif not manual and (speed < 0.42 or speed > 0.58) then
    Scaler.gear(e, speed < 0.5 and 1 or 2)
  end
end

local modes = {}

function modes.title(e, drive)
  hud.title(best, since)
  if goes_on() then
    line_up(e)
  elseif drive.phase == "finished" or drive.phase == "timeup" then
    show_title(e)
  end
end

function modes.countdown(e, drive, dt)
  hud.dashboard(drive, score, since)
  hud.lights(since)
  sound.engine(drive, Input.value("throttle"))
  if since == dt or math.floor(since) > math.floor(since - dt) then sound.light(since >= 3) end
  if since >= 3 then
    Scaler.start(e)
    enter("race")
  end
end

function modes.race(_, drive)
  hud.dashboard(drive, score, since)
  if since < 1 then hud.lights(3 + since) end
  if extension and since - extension.at < 3 then hud.extension(drive, extension.seconds, since) end
  sound.engine(drive, 0)
  for _, event in ipairs(drive.events) do hear(event) end
  if Input.pressed("start") then Game.pause(true) end
end

function modes.result(e, drive)
  hud.result(drive, score, best, since)
  sound.engine(drive, 0)
  if since > RESULT_SECONDS or since > 1 and goes_on() then
    if pilot then line_up(e) else show_title(e) end
  end
end

function update(e, dt)
  local drive = Entity.get_custom(e, "cd_drive")
  since = since + dt
  backdrop.draw(drive)
  car.update(drive, dt)
  car.draw(drive)
  modes[mode](e, drive, dt)
  if mode ~= "title" and Input.pressed("back") then show_title(e) end
end

function paused_update(e)
  local drive = Entity.get_custom(e, "cd_drive")
  backdrop.draw(drive)
  car.draw(drive)
  hud.dashboard(drive, score, since)
  hud.banner("PAUSED", "#ffffff")
  if goes_on() then Game.pause(false) end
end
