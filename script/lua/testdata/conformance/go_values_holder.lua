-- Optional, with go_values: an instance that keeps a value in its state.

function hold(value) state.value = value end
function held() return state.value end
