-- Swings an entity about where it began, and sells a ticket at each turn.
return {
  name = "swing",
  dependencies = { "jengine-transform", "till" },
  install = function(k)
    k.component("swing", {
      defaults = { reach = { x = 10, y = 0 }, seconds = 1, paint = "#ff0000", riders = {} },
      requires = { "transform" },
      add = function(e, swing)
        swing.rest = Transform.x(e)
        swing.phase = 0
      end,
      fixed_update = function(e, swing, dt)
        swing.phase = swing.phase + dt / swing.seconds
        if swing.phase >= 1 then
          swing.phase = swing.phase - 1
          state.turns = (state.turns or 0) + 1
          Till.sell(e)
        end
        Transform.set_position(e, swing.rest + swing.reach.x * math.sin(2 * math.pi * swing.phase), Transform.y(e))
      end,
    })
    return { turns = function() return state.turns or 0 end }
  end,
}
