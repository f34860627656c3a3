-- A dot for each easing crosses the screen, while timers run and the player pauses.
local easings = { "linear" }
for _, curve in ipairs({ "quad", "cubic", "sine", "expo", "circ", "back", "elastic", "bounce" }) do
  for _, way in ipairs({ "in_", "out_", "in_out_" }) do table.insert(easings, way .. curve) end
end

local function count(e, field)
  Entity.set_custom(e, "Log", field, Entity.get_custom(e, "Log", field) + 1)
end

function init(e)
  for i, ease in ipairs(easings) do
    local dot = Entity.spawn({ name = ease, tags = { "dot" },
      components = { transform = { position = { 20, 7 * i } }, circle = { radius = 2 } } })
    Tween.move_to(dot, 200, 7 * i, 1.5 + i / 25, { ease = ease, delay = i / 100, done = function() count(e, "arrived") end })
    -- From 0 to 1, so that no digit of the curve is lost in a sum. The bag is named for a mismatch to show.
    Tween.value(0, 1, 3.1, function(value) Entity.set_custom(e, ease, "value", value) end, { ease = ease })
  end

  local arm = Entity.find_by_name("Arm")
  Tween.to(arm, "transform", "rotation", 250, 0.7, { ease = "out_back", ping_pong = true, repeats = -1 })
  Tween.to(arm, "rect", "color", "#08f", 2, { ease = "in_out_expo" })
  Tween.fade_to(arm, 0.25, 2, { ease = "out_sine" })

  Timer.every(0.13, function() count(e, "ticks") end)
  local short = Timer.every(0.1, function() count(e, "cancelled_ticks") end)
  Timer.after(1.05, function()
    Timer.cancel(short)
    Entity.set_custom(e, "Log", "cancelled_at", Game.time())
  end)
end

local slide

function update(e)
  Entity.set_custom(e, "Hand", "at", Transform.world_position(Entity.find_by_name("Hand")))
  if Input.pressed("mouse_left") then
    Tween.cancel(slide)
    local at = Input.pointer()
    slide = Tween.move_to(Entity.find_by_name("Cursor"), at.x, at.y, 0.8, { ease = "out_elastic" })
  end
  if Input.pressed("p") then Game.pause(true) end
end

function paused_update(e)
  count(e, "paused_frames")
  if Input.pressed("enter") then Game.pause(false) end
end
