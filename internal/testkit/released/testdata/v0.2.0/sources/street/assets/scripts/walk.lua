-- The room and its clients share this rule.
return function(e, input, dt)
  Transform.move(e, (input.held.east - input.held.west) * 120 * dt, 0)
end
