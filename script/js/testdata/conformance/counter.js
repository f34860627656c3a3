const shared = require("lib/second")
let calls = 0

function count() {
  state.calls = (state.calls ?? 0) + 1
  return [++calls, state.calls, ++shared.calls]
}

function replace_state(count) { state = { calls: count } }

function keep() { Host.keep(count) }

exports.later = async () => {
  await wait(1)
  count()
  keep()
}
