// Contexts and async functions. This script is optional. A mark has the name of the function that must fail at its line.

function user() { return Job.user() }
function note_user_in_callback() { return Job.shield(() => Job.note(Job.user())) }
function joins() { return [Job.join("-"), Job.join("-", "a"), Job.join("-", "a", "b", "c")] }

// Each of these has its context ended, and must not be able to go on.
function spin() { Job.cancel_soon(); for (;;) {} } // @spin
function spin_catching() { for (;;) try { Job.cancel_soon(); for (;;) {} } catch {} } // @spin_catching
async function spin_suspended() { await null; Job.cancel_soon(); for (;;) await null } // @spin_suspended
function catch_cancel() { try { Job.cancel() } catch { Job.note("caught") } finally { Job.note("finally") } } // @catch_cancel
function cancel_in_callback() { Job.shield(spin); Job.note("shielded") } // @cancel_in_callback
function cancel_outer() { Job.briefly(catch_cancel); Job.note("outlasted") } // @cancel_outer

// Job.briefly stops its callback after a second.
function outlast_inner() { return Job.briefly(slow_loop).includes("deadline exceeded") }

// Slow calls of Go: in a loop, after many quick ones, each in a callback, and made by a library function.
function slow_loop() { for (;;) Job.slow() } // @slow_loop
function slow_after_quick() { for (let i = 1; ; i++) Job.sleep(i > 1000 ? 70 : 0) } // @slow_after_quick
function slow_callbacks() { for (;;) Job.shield(() => Job.slow()) } // @slow_callbacks
function slow_in_library() { Array(1000).fill(0).forEach(Job.slow) } // @slow_in_library
function sleep_twice(milliseconds) { Job.sleep(milliseconds); Job.sleep(milliseconds) } // @sleep_twice

function lookup(key, seconds) { return Job.lookup(key, seconds) } // @lookup
async function one_by_one() { return await lookup("a", 2) + await lookup("b", 3) }

// Three at once: one lookup, two in a row, and none.
function side_by_side() {
  return Promise.all([lookup("a", 3), (async () => await lookup("b", 1) + await lookup("c", 1))(), "none"])
}

// Whether a lookup fails with a message that holds text.
async function caught(key, text) {
  try {
    await lookup(key, 1)
  } catch (error) {
    return error.message.startsWith("Job.lookup: ") && error.message.includes(text)
  }
}

async function first_error() {
  await Promise.all([
    lookup("a", 100).then(() => Job.note("late")),
    Job.lookup("missing", 1)]) // @first_error
}

async function catch_forever() { try { await Job.lookup("a", 100) } finally { Job.note("caught") } } // @catch_forever
async function both_forever() {
  const one = () => Job.lookup("a", 100).catch(() => Job.note("caught")); await Promise.all([one(), one()]) // @both_forever
}
async function lookup_forever() { for (;;) await Job.lookup("a", 1) } // @lookup_forever
async function stuck() { await wait(1); Job.note("woke") } // @stuck

// These return at once, and go on when their results come.
function start(key) { lookup(key, 1).then(Job.note, () => Job.note("failed")) }
function start_side_by_side() { side_by_side().then((results) => Job.note(results.join(" "))) }
function start_uncaught() { lookup("missing", 1) }
function start_and_spin() { start("a"); Job.cancel_soon(); for (;;) {} } // @start_and_spin
