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
    local held = Room.input(seat).held
    Transform.move(walker, (held.right - held.left) * speed * dt, (held.down - held.up) * speed * dt)
  end
end
