-- Drives the truck, by the motors of its two wheel joints.

local TOP_SPEED = 1700 -- of a wheel, in degrees a second
local ENGINE = 17000   -- the torque on each wheel while a pedal is down
local COASTING = 2500  -- and with none, when the motor is a light brake

function fixed_update()
  local pedal = Input.axis("back", "go")
  for _, axle in ipairs(Entity.find_all("axle")) do
    Entity.set(axle, "joint", "motor_speed", pedal * TOP_SPEED)
    Entity.set(axle, "joint", "motor_force", pedal == 0 and COASTING or ENGINE)
  end
end
