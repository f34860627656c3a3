-- The visitor jumps for tickets. Enter rides the wheel, which changes a little of everything.
local find = Entity.find_by_name

Audio.define("organ", { wave = "triangle", duration = 4 })

function init(e)
  -- Beside plain data, the state has one of each kind that JSON cannot hold.
  local tent = { poles = 4 }
  tent.self = tent
  state.tickets = args.tickets
  state.tent, state.home = tent, tent
  state.seats = { [2] = "cat", [10] = "dog", [true] = "taken", [tent] = "pitched" }
  state.mixed = { "first", "second", kind = "list" }
  state.stamp, state.best, state["$price"] = "\255\0", math.huge, 5
  state.reply = json.decode('{"gone": null, "list": [1, null]}')
  on_reload(e)
end

function on_reload(e)
  Physics.on_enter(e, function(ticket)
    state.tickets = state.tickets + 1
    Entity.set(find("Score"), "text", "text", state.tickets .. " tickets")
    Entity.destroy(ticket)
  end, "ticket")
  Physics.on_exit(e, function() Entity.set_custom(e, "Log", "left_lawn", true) end, "lawn")
  Character.on_land(e, function() Entity.set_custom(e, "Log", "landings", Entity.get_custom(e, "Log", "landings") + 1) end)
  local s = state
  Entity.set_custom(e, "Kinds", "found", {
    s.home == s.tent.self and s.home.poles, s.seats[2] .. s.seats[10], s.seats[true], s.seats[s.tent], s.mixed[2] .. s.mixed.kind,
    s.stamp == "\255\0", s.best == math.huge, s["$price"], json.encode(s.reply) })
end

local function ride(e)
  Health.hurt(e, 2)
  Machine.set_state(e, "dizzy")
  Animation.play(e, "gutter")
  Tween.to(find("Wheel"), "transform", "rotation", 180, 2, { ease = "in_out_sine" })
  Tween.move_to(find("Balloon"), 60, 0, 1, { ping_pong = true, repeats = -1 })
  Tween.to(find("Lantern"), "light", "color", "#0000ff", 2)
  Tween.fade_to(find("Stall"), 0.5, 2, { delay = 0.1 })
  Tilemap.set_tile(find("Green"), "grass", 2, 0, 3)
  Camera.shake(3, 1)
  Camera.set_zoom(1.25)
  Viewport.shake(find("Map"), 2, 1)
  Particles.burst(180, 80, 3, { life = 2, speed = 30 })
  Physics.set_gravity(0, 700)
  Light.set_ambient("#302040")
  Render.set_background("#102030")
  Audio.play_music("organ", { fade_in = 1 })
  Input.bind("wave", { "w", "pad_y" })
  Input.player_bind(2, "jump", { "k" })
  Timer.after(9, function() end)
  state.before = Snapshot.take()
end

function fixed_update(e)
  Character.steer(e, Input.axis("left", "right"))
  if Input.pressed("jump") then Character.jump(e) end
end

function update(e)
  if Input.pressed("enter") then ride(e) end
  Entity.set_custom(e, "Log", "tickets", state.tickets)
  Entity.set_custom(e, "Log", "turns", Swing.turns())
  Entity.set_custom(e, "Log", "takings", Till.takings())
end
