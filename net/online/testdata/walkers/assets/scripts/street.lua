local walk = require("./walk")
local walkers = {}

function init(e)
  Room.on_join(function(seat)
    walkers[seat] = Entity.spawn({ tags = { "walker" }, components = {
      transform = { position = { 100 * seat, 180 } },
      replicated = { owner = seat, prefab = "prefabs/walker.prefab" },
    } })
  end)
  Room.on_leave(function(seat) Entity.destroy(walkers[seat]) end)
  Room.on("say", function(seat, data) Room.broadcast("said", { seat = seat, text = data.text }) end, { text = "" })
end

function fixed_update(e, dt)
  for _, seat in ipairs(Room.seats()) do
    walk(walkers[seat], Room.input(seat), dt)
  end
end
