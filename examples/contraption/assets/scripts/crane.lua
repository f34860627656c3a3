-- Lets the wrecking ball go when the truck crosses the trigger, and draws its rope.

local function release()
  local latch = Entity.find_by_name("Latch")
  if latch then
    Entity.destroy(latch)
    Entity.set(Entity.find_by_name("Trigger"), "rect", "color", "#ffd35c")
    Audio.beep({ wave = "triangle", freq = 660, slide_to = 220, volume = 0.4 })
  end
end

local function crash(_, hit)
  if (hit.impulse or 0) > 100 then
    Camera.shake(3, 0.2)
    Audio.beep({ wave = "noise", freq = 240, slide_to = 60, duration = 0.25, volume = 0.4 })
  end
end

function init()
  Physics.on_enter(Entity.find_by_name("Trigger"), release, "truck")
  Physics.on_enter(Entity.find_by_name("Ball"), crash)
end
on_reload = init

function update()
  local pulley = Transform.world_position(Entity.find_by_name("Pulley"))
  local ball = Transform.world_position(Entity.find_by_name("Ball"))
  Draw.line(pulley, ball, 2, "#4a4458", { world = true, z = -1 })
end
