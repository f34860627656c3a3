-- The arrows drive the cart, a click picks a body up or puts it down, and Space tugs at the ball.
local find = Entity.find_by_name

local function count(e, field)
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + 1)
end

function init(e)
  Physics.on_enter(find("Front"), function() count(e, "hits") end, "crate")
  Physics.on_enter(find("Gate"), function() count(e, "gate") end)
  if find("Rope") then Rigid.on_break(find("Rope"), function() count(e, "broke") end) end
end

on_reload = init

function update()
  for _, axle in ipairs(Entity.find_all("axle")) do
    Entity.set(axle, "joint", "motor_speed", 700 * Input.axis("left", "right"))
  end
  if Input.pressed("space") then Rigid.push(find("Ball"), 0, 900) end

  local at = Input.pointer()
  if Input.pressed("mouse_left") and state.hand then
    Entity.destroy(state.hand)
    state.hand = nil
  elseif Input.pressed("mouse_left") then
    local body = Rigid.within(at.x, at.y)[1]
    state.hand = body and Entity.spawn({ components = { joint = { kind = "mouse", b = body, anchor = at } } })
  elseif state.hand then
    Entity.set(state.hand, "joint", "target", at)
  end
end
