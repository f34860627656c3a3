-- The engine's note, the tyres, and a sound for each event.
local car = require("./car")

local sound, voices = {}, nil

function sound.start()
  sound.stop()
  voices = {
    engine = Audio.beep({ wave = "saw", freq = 55, loop = true, volume = 0.4 }),
    growl = Audio.beep({ wave = "square", freq = 28, loop = true, volume = 0.25 }),
    tyres = Audio.beep({ wave = "square", freq = 930, loop = true, volume = 0 }),
    dirt = Audio.beep({ wave = "noise", freq = 300, loop = true, volume = 0 }),
  }
end

function sound.stop()
  if not voices then return end
  for _, name in ipairs({ "engine", "growl", "tyres", "dirt" }) do Audio.stop(voices[name], 0.2) end
  voices = nil
end

-- blip revs the engine of a car that is standing still.
function sound.engine(drive, blip)
  local revs = math.max(drive.gear == 1 and drive.speed / 0.62 or drive.speed, blip * 0.7)
  Audio.set_pitch(voices.engine, 1 + 2.6 * revs)
  Audio.set_pitch(voices.growl, 1 + 2.6 * revs)
  Audio.set_volume(voices.engine, (0.3 + 0.2 * drive.throttle) * (drive.tunnel and 1.6 or 1))
  Audio.set_pitch(voices.tyres, 1 + 0.04 * math.sin(drive.distance * 1.7))
  Audio.set_volume(voices.tyres, car.skidding(drive) and 0.14 or 0)
  Audio.set_volume(voices.dirt, drive.off_road and math.min(drive.speed * 2, 0.7) or 0)
end

function sound.light(green)
  Audio.beep({ freq = green and 880 or 440, duration = green and 0.7 or 0.25 })
end

local function chord(seconds, ...)
  for i, freq in ipairs({ ... }) do
    Audio.beep({ wave = "triangle", freq = freq, duration = seconds, attack = 0.08 * i })
  end
end

function sound.play(event)
  if event.kind == "passed" then
    Audio.beep({ wave = "noise", freq = 2400, slide_to = 500, duration = 0.35, volume = 0.4, pan = event.side == "left" and -0.7 or 0.7 })
  elseif event.kind == "bumped" then
    Audio.beep({ wave = "noise", freq = 400, slide_to = 80, duration = 0.2, volume = 1.5 })
  elseif event.kind == "crashed" then
    Audio.beep({ wave = "noise", freq = 1800, slide_to = 40, duration = 1.3, volume = 2 })
  elseif event.kind == "extended" then
    chord(0.9, 659, 831, 988, 1319)
  elseif event.kind == "finished" then
    chord(2.2, 523, 659, 784, 1047)
  elseif event.kind == "timeup" then
    Audio.beep({ freq = 330, slide_to = 70, duration = 1.4 })
  end
end

return sound
