-- Shows the score, the clock and the keys, and cheers what the referee announces.

local controls = require("./controls")
local pitch = require("./pitch")
local sides = require("./sides")

local WHITE = "#fff6e8"

local function write(name, text)
  Text.set_text(Entity.find_by_name(name), text)
end

local function announce(title, color, note)
  local banner = Entity.find_by_name("Banner")
  Text.set_text(banner, title)
  Entity.set(banner, "label", "color", color)
  Transform.set_scale(banner, 0.3, 0.3)
  Tween.to(banner, "transform", "scale", { 1, 1 }, 0.3, { ease = "out_back", real_time = true })
  write("Note", note or "")
end

local function confetti(x, y, angle, color)
  for _, tint in ipairs({ color, WHITE, "#ffe066" }) do
    Particles.burst(x, y, 30, {
      speed = 620, angle = angle, spread = 70, life = 1.4, drag = 2.5, gravity = { 0, 260 },
      size = 5, spin = 600, variance = 0.7, z = 6, color = tint,
    })
  end
end

local function fanfare(notes)
  for i, freq in ipairs(notes) do
    local function sound() Audio.beep({ wave = "triangle", freq = freq, duration = 0.25, volume = 0.3 }) end
    Timer.after(0.11 * (i - 1), sound, { real_time = true })
  end
end

local function cheer_goal(seat)
  local side = sides[seat]
  announce("GOAL!", side.color)
  confetti(pitch.MIDDLE + pitch.GOAL_LINE * side.facing, pitch.FLOOR - 40, -90 - 50 * side.facing, side.color)
  Camera.shake(9, 0.2)
  Audio.beep({ wave = "noise", freq = 1200, slide_to = 300, duration = 0.7, volume = 0.2 })
  fanfare({ 523, 659, 784 })
end

local function cheer_result(result)
  local side = sides[result.winner]
  local color = side and side.color or WHITE
  announce(side and side.name .. " wins!" or "A draw!", color, "Kick for a rematch")
  confetti(120, pitch.FLOOR, -70, color)
  confetti(520, pitch.FLOOR, -110, color)
  fanfare({ 523, 659, 784, 1047, 784, 1047 })
end

function init()
  Game.on("line up", function() announce("Ready", WHITE, "Kick a shot straight back to set the ball on fire") end)
  Game.on("kick off", function()
    announce("", WHITE)
    Audio.beep({ wave = "sine", freq = 1800, slide_to = 2100, duration = 0.2, volume = 0.15 })
  end)
  Game.on("goal", cheer_goal)
  Game.on("result", cheer_result)
end
on_reload = init

function update()
  local match = Entity.get_custom(Entity.find_by_name("Referee"), "Match")
  write("Clock", string.format("%d:%02d", math.floor(match.clock / 60), match.clock % 60))
  for seat, side in ipairs(sides) do
    write("Goals " .. seat, tostring(match.goals[seat]))
    local who = controls.taken(seat) and side.name or side.name .. " is a bot, until a player takes over"
    write("Hint " .. seat, who .. "\n" .. side.hint)
  end
end
