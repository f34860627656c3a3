-- The player's car: its lean, its bounce, its tyre smoke and its somersault.
local SHEET, X, GROUND = "atlases/sunset.png", 320, 352

local car, puffs, owed = {}, {}, 0

-- Whether the tyres are at their limit.
function car.skidding(drive)
  return drive.phase == "driving" and not drive.off_road
    and (math.abs(drive.push) > 0.85 and drive.lean * drive.push > 0.5 or drive.brake > 0.7 and drive.speed > 0.4)
end

function car.update(drive, dt)
  for i = #puffs, 1, -1 do
    puffs[i].age = puffs[i].age + dt * 2.4
    if puffs[i].age >= 1 then table.remove(puffs, i) end
  end
  local dusty = drive.off_road and drive.speed > 0.1
  owed = (dusty or car.skidding(drive) or drive.crash > 0.25 and drive.crash < 0.6) and owed + dt * 24 or 0
  while owed >= 1 do
    owed = owed - 1
    for side = -1, 1, 2 do
      local drift = side * math.random(10, 60) - drive.lean * 70
      puffs[#puffs + 1] = { x = X + side * 72, drift = drift, rise = math.random(0, 26), age = 0, color = dusty and "#e6c48e" or "#ffffff" }
    end
  end
end

local function shadow(width)
  Draw.image(SHEET, X, GROUND - 11, { frame = "shadow", size = { width, 34 }, color = "#ffffff70", origin = "center", world = true })
end

-- A crash is one high somersault, a bounce, a wait, and a blink as the car is put back.
local function draw_crash(crash)
  local flight, bounce = math.min(crash / 0.4, 1), math.max(0, math.min((crash - 0.4) / 0.12, 1))
  local height = 130 * math.sin(math.pi * flight) + 16 * math.sin(math.pi * bounce)
  shadow(216 - height * 0.6)
  if crash < 0.75 or math.floor(crash * 48) % 2 == 0 then
    local frame = "tumble" .. math.floor(flight * 12 + 0.5) % 12
    Draw.image(SHEET, X, GROUND - 72 - height, { frame = frame, size = { 348, 312 }, origin = "center", world = true, z = 1 })
  end
end

function car.draw(drive)
  if drive.phase == "crashed" then
    draw_crash(drive.crash)
  else
    local bounce = math.floor(drive.distance / (drive.off_road and 2 or 7)) % 2 * (drive.off_road and 3 or 1)
    local frame = (drive.brake > 0.1 and "brake" or "car") .. math.floor(drive.lean * 2.4 + 2.5)
    shadow(216)
    Draw.image(SHEET, X, GROUND + 2 - bounce, { frame = frame, color = drive.tunnel and "#d8bca0" or "#ffffff", origin = "bottom", world = true, z = 1 })
  end
  for _, puff in ipairs(puffs) do
    local size, color = 22 + 46 * puff.age, puff.color .. string.format("%02x", math.floor(220 * (1 - puff.age)))
    Draw.image(SHEET, puff.x + puff.drift * puff.age, GROUND - 6 - puff.rise * puff.age,
      { frame = "smoke", size = { size, size }, color = color, origin = "center", world = true, z = 2 })
  end
end

return car
