-- Everything that is written over the road.
local map = require("./map")

local INK, GOLD, PINK, CYAN, WHITE, PANEL = "#1a0c38", "#ffd23f", "#ff5f8f", "#5ff0ff", "#ffffff", "#1a0c38b0"
local TOP_SPEED = 290 -- km/h

local function text(words, x, y, size, color, origin)
  Hud.text(words, x, y, { size = size, color = color, shadow = INK, origin = origin or "top", z = 1 })
end

local function clock(seconds)
  return string.format("%d'%02d\"%02d", math.floor(seconds / 60), math.floor(seconds % 60), math.floor(seconds * 100 % 100))
end

local hud = {}

function hud.banner(words, color)
  text(words, 320, 72, 40, color)
end

function hud.title(best, time)
  local by_touch = Input.last_device() == "touch"
  Draw.image("atlases/sunset.png", 320, 14, { frame = "logo", origin = "top" })
  Draw.rect(240, 196, 160, 26, PANEL)
  text(by_touch and "TAP TO START" or "PRESS ENTER", 321, 200, 20, time % 1 < 0.5 and WHITE or GOLD)
  text("BEST " .. best, 632, 6, 10, GOLD, "top_right")
  if by_touch then return end
  Draw.rect(0, 344, 640, 16, "#1a0c38c0")
  text("← → STEER    ↑ THROTTLE    ↓ BRAKE    SHIFT GEAR    ENTER PAUSE", 320, 347, 10, WHITE)
end

local function speedometer(drive)
  Draw.rect(8, 304, 136, 48, PANEL)
  text(math.floor(drive.speed * TOP_SPEED + 0.5), 72, 306, 30, WHITE, "top_right")
  text("KM/H", 76, 321, 10, GOLD, "top_left")
  text(drive.gear == 1 and "LO" or "HI", 139, 313, 20, drive.gear == 1 and CYAN or PINK, "top_right")
  local revs = drive.gear == 1 and drive.speed / 0.62 or drive.speed
  for i = 1, 16 do
    local lit = i > 13 and "#ff3d5a" or i > 9 and GOLD or "#52e07a"
    Draw.rect(5 + 8 * i, 338, 6, 9, i <= revs * 16 + 0.5 and lit or "#ffffff30")
  end
end

local function signposts(fork)
  Draw.rect(80, 62, 480, 26, PANEL)
  text("← " .. fork.left_name:upper(), 296, 66, 20, fork.side == "left" and GOLD or WHITE, "top_right")
  text(fork.right_name:upper() .. " →", 344, 66, 20, fork.side == "right" and GOLD or WHITE, "top_left")
end

function hud.dashboard(drive, score, time)
  Draw.rect(8, 6, 108, 32, PANEL)
  Draw.rect(280, 6, 80, 48, PANEL)
  Draw.rect(524, 6, 108, 32, PANEL)
  text("SCORE", 13, 8, 10, PINK, "top_left")
  text(score, 13, 17, 20, WHITE, "top_left")
  text("TIME", 320, 8, 10, WHITE)
  text(math.ceil(drive.clock), 322, 15, 40, drive.clock < 10 and time % 0.5 < 0.25 and "#ff3d5a" or GOLD)
  text("TOTAL", 627, 8, 10, CYAN, "top_right")
  text(clock(drive.elapsed), 629, 17, 20, WHITE, "top_right")
  speedometer(drive)
  Draw.rect(520, 280, 112, 72, PANEL)
  map.draw(drive, 576, 329, 10, time)
  text(drive.stage_name:upper(), 576, 336, 10, WHITE)
  Draw.rect(524, 347, 104, 2, "#ffffff40")
  Draw.rect(524, 347, 104 * drive.progress, 2, GOLD)
  if drive.fork and drive.fork.widen < 120 then signposts(drive.fork) end
end

function hud.lights(time)
  Draw.rect(262, 150, 116, 32, INK)
  for i = 0, 3 do
    local lit = time >= 3 and "#52ff7a" or time >= i and "#ff3d3d" or "#4a3a58"
    Draw.circle(278 + 28 * i, 166, 11, lit)
  end
end

function hud.extension(drive, seconds, time)
  Draw.rect(140, 62, 360, 60, PANEL)
  text("EXTENDED TIME +" .. seconds, 320, 66, 30, time % 0.24 < 0.12 and GOLD or WHITE)
  text("STAGE " .. #drive.route .. "  " .. drive.stage_name:upper(), 320, 98, 20, CYAN)
end

function hud.result(drive, score, best, time)
  local won = drive.phase == "finished"
  Draw.rect(120, 16, 400, 206, "#1a0c38d0")
  text(won and "GOAL!" or "TIME UP", 320, 22, 40, won and GOLD or PINK)
  text(drive.stage_name:upper() .. "  " .. clock(drive.elapsed), 320, 64, 20, WHITE)
  map.draw(drive, 320, 176, 19, time)
  text("SCORE " .. score, 132, 194, 20, CYAN, "top_left")
  text("BEST " .. best, 508, 200, 10, GOLD, "top_right")
end

return hud
