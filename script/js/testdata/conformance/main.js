// The Lua backend's copy of this folder says what each function is for.
function identity(value) { return value }
function through_go(value) { return host_echo(value) }
function literal() { return { list: [1, 2], text: "é🎮", yes: true, gone: undefined } }
function nothing() {}
function is_absent(value) { return value === null }
function empty_collections() { return Host.sizes([], {}) }
function say(...values) { print(...values) }
function complain(text) { warn(text) }
function random() { return Math.random() }

function cycle() {
  const o = {}
  o.left = o.right = o
  return o
}
function pass_cycle() { Host.echo(cycle()) }
function doubled(times) {
  let list = [1]
  for (let i = 0; i < times; i++) list = [list, list]
  return list
}

function relay(name, args) {
  return Host[name](...args) // @relay
}
function caught(name, args) {
  try { relay(name, args) } catch (error) { return error.message }
}

function invoke(fn, value) { return fn(value) }
function keep_adder(n) { Host.keep((m) => n + m) }
function same_function() { return Host.echo(nothing) === nothing }
function reenter(n) { return n === 0 ? 0 : 1 + Host.apply(reenter, n - 1) }

function fail(message) {
  throw new Error(message) // @fail
}
function outer(message) {
  fail(message) // @outer
}
function refuse_inside() { Host.apply(() => Host.refuse()) }
function throw_value(value) { throw value }
function throw_hostile() { throw { toString() { throw Object.create(null) } } }

function spin() {
  for (let n = 0; ; n++) {} // @spin
}
function spin_catching() { for (;;) try { spin() } catch {} finally {} }
async function spin_suspended() { for (;;) await null }
function spin_calling_back() { for (;;) Host.apply(nothing) }
function spin_shielded() { for (;;) Host.shield(spin) }

function descend(n) { return n === 0 ? 0 : 1 + descend(n - 1) }
function repeated(text, times) { return text.repeat(times) }
function joined(texts) { return texts.join("-") }

function escapes() {
  return ["process", "fetch", "XMLHttpRequest", "WebSocket", "Deno"].filter((name) => name in globalThis)
}

function load_module(path) { return require(path).word }

async function sequence(name, seconds) {
  print(name, await wait(seconds))
  await wait()
  throw new Error(name) // @late
}
