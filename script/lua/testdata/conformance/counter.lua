local shared = require("lib/second")
calls = 0

-- Adds one to a top-level variable, to state and to the shared module, and returns all three.
function count()
  calls, state.calls, shared.calls = calls + 1, (state.calls or 0) + 1, shared.calls + 1
  return { calls, state.calls, shared.calls }
end

function replace_state(count) state = { calls = count } end

function keep() Host.keep(count) end

function later()
  coroutine.wrap(function()
    wait(1)
    count()
    keep()
  end)()
end
