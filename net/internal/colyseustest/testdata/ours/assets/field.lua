-- The same rules as main.go's.
local speed = 120
local walkers = {}

function init(e)
  Room.on_join(function(seat)
    walkers[seat] = Entity.spawn({ components = { transform = { position = { 100 * seat, 100 } }, replicated = { owner = seat } } })
  end)
  Room.on_leave(function(seat)
    Entity.destroy(walkers[seat])
    walkers[seat] = nil
  end)
  Room.on("count", function(seat, number) Room.send(seat, "count", number) end, 0)
end

function fixed_update(e, dt)
  for seat, walker in pairs(walkers) do
    Transform.move(walker, Room.axis(seat, "left", "right") * speed * dt, Room.axis(seat, "up", "down") * speed * dt)
  end
end
