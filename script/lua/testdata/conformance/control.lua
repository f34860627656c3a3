-- Contexts and async functions. This script is optional. A mark has the name of the function that must fail at its line.

function user() return Job.user() end
function note_user_in_callback() return Job.shield(function() Job.note(Job.user()) end) end
function joins() return { Job.join("-"), Job.join("-", "a"), Job.join("-", "a", "b", "c") } end

-- Each of these has its context ended, and must not be able to go on.
function spin() Job.cancel_soon() while true do end end -- @spin
function spin_catching() while true do pcall(function() Job.cancel_soon() while true do end end) end end -- @spin_catching
function spin_suspended() coroutine.wrap(function() Job.cancel_soon() while true do end end)() end -- @spin_suspended
function catch_cancel() pcall(Job.cancel) Job.note("caught") end -- @catch_cancel
function cancel_in_callback() Job.shield(spin) Job.note("shielded") end -- @cancel_in_callback
function cancel_outer() Job.briefly(catch_cancel) Job.note("outlasted") end -- @cancel_outer

-- Job.briefly stops its callback after a second.
function outlast_inner() return Job.briefly(slow_loop):find("deadline exceeded", 1, true) ~= nil end

-- Slow calls of Go: in a loop, after many quick ones, each in a callback, and made by a library function.
function slow_loop() while true do Job.slow() end end -- @slow_loop
function slow_after_quick() for i = 1, 1e9 do Job.sleep(i > 1000 and 70 or 0) end end -- @slow_after_quick
function slow_callbacks() while true do Job.shield(function() Job.slow() end) end end -- @slow_callbacks
function slow_in_library() (("x"):rep(1000)):gsub(".", Job.slow) end -- @slow_in_library
function sleep_twice(milliseconds) Job.sleep(milliseconds) Job.sleep(milliseconds) end -- @sleep_twice

function lookup(key, seconds) return Job.lookup(key, seconds) end -- @lookup
function one_by_one() return lookup("a", 2) .. lookup("b", 3) end

-- Three at once: one lookup, two in a row, and none.
function side_by_side()
  return { coroutine.all(
    function() return lookup("a", 3) end,
    function() return lookup("b", 1) .. lookup("c", 1) end,
    function() return "none" end) }
end

-- Whether a lookup fails with a message that holds text.
function caught(key, text)
  local ok, message = pcall(lookup, key, 1)
  return not ok and message:find(text, 1, true) ~= nil
end

function first_error()
  coroutine.all(
    function() lookup("a", 100) Job.note("late") end,
    function() Job.lookup("missing", 1) end) -- @first_error
end

function catch_forever() pcall(Job.lookup, "a", 100) Job.note("caught") end -- @catch_forever
function both_forever()
  local function one() pcall(Job.lookup, "a", 100) Job.note("caught") end coroutine.all(one, one) -- @both_forever
end
function lookup_forever() while true do Job.lookup("a", 1) end end -- @lookup_forever
function stuck() coroutine.all(function() wait(1) Job.note("woke") end) end -- @stuck

-- These return at once, and go on when their results come.
function start(key)
  coroutine.wrap(function()
    local ok, result = pcall(lookup, key, 1)
    Job.note(ok and result or "failed")
  end)()
end
function start_side_by_side() coroutine.wrap(function() Job.note(table.concat(side_by_side(), " ")) end)() end
function start_uncaught() coroutine.wrap(lookup)("missing", 1) end
function start_and_spin() start("a") Job.cancel_soon() while true do end end -- @start_and_spin
