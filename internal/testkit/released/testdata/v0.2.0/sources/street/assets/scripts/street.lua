-- The room gives each player a walker, and passes on what they say.
local walk = require("./walk")

local function walker(seat) return Entity.find_by_name("Walker " .. seat) end

function init(e)
  Room.on_join(function(seat)
    Entity.spawn({ name = "Walker " .. seat,
      components = { transform = { position = { 100 * seat, 180 } },
        replicated = { owner = seat, prefab = "prefabs/walker.prefab", keys = { "transform", "custom.Walker" } } },
      custom = { Walker = { hat = Room.player(seat).data.hat, friend = Entity.find_by_name("Kiosk") } } })
  end)
  Room.on_leave(function(seat) Entity.destroy(walker(seat)) end)
  Room.on("say", function(seat, text)
    Entity.set_custom(e, "Said", "seat_" .. seat, text)
    Room.broadcast("said", { seat = seat, text = text })
  end, "")
end

function fixed_update(e, dt)
  for _, seat in ipairs(Room.seats()) do walk(walker(seat), Room.input(seat), dt) end
end
