-- The mouse, or a finger, drags whatever has the tag "loose". A mouse joint pulls the body, so it still hits things on its way.

local REACH = 12       -- pixels round the pointer, so that a finger can pick up a thin plank
local STRENGTH = 20000 -- the most force that it pulls with

local function grab(at)
  for _, body in ipairs(Rigid.overlap({ radius = REACH }, at.x, at.y)) do
    if Entity.has_tag(body, "loose") then
      return Entity.spawn({ components = { joint = { kind = "mouse", b = body, anchor = at, hertz = 10, motor_force = STRENGTH } } })
    end
  end
end

function update()
  local pointer = Input.pointer()
  local at = Camera.to_world(pointer.x, pointer.y)
  if not Entity.exists(state.joint) then
    state.joint = Input.pressed("mouse_left") and grab(at) or nil
  elseif Input.down("mouse_left") then
    Entity.set(state.joint, "joint", "target", at)
    Draw.arc(at.x, at.y, REACH, "#ffffff", { world = true, z = 5, width = 2 })
  else
    Entity.destroy(state.joint)
  end
end
