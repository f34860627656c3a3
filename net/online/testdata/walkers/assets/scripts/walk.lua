-- The one rule that the room and the clients share.
return function(e, input, dt)
  Transform.move(e, (input.held.east - input.held.west) * 120 * dt, 0)
end
