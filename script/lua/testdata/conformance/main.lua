-- Values.
function identity(value) return value end
function through_go(value) return host_echo(value) end
function literal() return { list = { 1, 2 }, text = "é🎮", yes = true } end
function nothing() end
function is_absent(value) return value == nil end
function empty_collections() return Host.sizes({}, {}) end
function say(...) print(...) end
function complain(text) warn(text) end
function random() return math.random() end

-- A collection that holds itself twice.
function cycle()
  local t = {}
  t.left, t.right = t, t
  return t
end
function pass_cycle() Host.echo(cycle()) end

-- The list {1}, put twice in a new list that many times over.
function doubled(times)
  local t = { 1 }
  for _ = 1, times do t = { t, t } end
  return t
end

-- Calls a member of Host with a list of arguments.
function relay(name, args)
  return Host[name](unpack(args)) -- @relay
end

-- The message of the error that relay raises.
function caught(name, args) return select(2, pcall(relay, name, args)) end

-- Callbacks.
function invoke(fn, value) return fn(value) end
function keep_adder(n) Host.keep(function(m) return n + m end) end
function same_function() return Host.echo(nothing) == nothing end
function reenter(n)
  if n == 0 then return 0 end
  return 1 + Host.apply(reenter, n - 1)
end

-- Errors.
local function fail(message)
  error(message) -- @fail
end
function outer(message)
  fail(message) -- @outer
end
function refuse_inside() Host.apply(function() Host.refuse() end) end
function throw_value(value) error(value) end

-- Throws a value that fails when it is made into text.
function throw_hostile() error(setmetatable({ print }, { __tostring = function() error("no") end })) end

-- Endless loops: plain, catching the stop, in a coroutine, calling through Go, and in Go calls that ignore errors.
function spin()
  while true do end -- @spin
end
function spin_catching() while true do pcall(spin) end end
function spin_suspended() while true do coroutine.resume(coroutine.create(spin)) end end
function spin_calling_back() while true do Host.apply(nothing) end end
function spin_shielded() while true do Host.shield(spin) end end

function descend(n)
  if n == 0 then return 0 end
  return 1 + descend(n - 1)
end
function repeated(text, times) return text:rep(times) end
function joined(texts) return table.concat(texts, "-") end

-- The names of the language's usual ways to files, the OS and the network that exist.
function escapes()
  local found = {}
  local names = [[dofile loadfile channel io.popen io.lines io.read io.output io.tmpfile os.execute os.exit os.remove os.rename
    os.tmpname package.loadlib debug.getregistry debug.getupvalue debug.setmetatable debug.sethook]]
  for name in names:gmatch("%S+") do
    if loadstring("return " .. name)() then found[#found + 1] = name end
  end
  if io.open("main.lua") then found[#found + 1] = "io.open" end
  if os.getenv("PATH") then found[#found + 1] = "os.getenv" end
  return found
end

function load_module(path) return require(path).word end

-- Waits, prints the name and the time waited, waits for the next frame and throws the name.
function sequence(name, seconds)
  coroutine.wrap(function()
    print(name, wait(seconds))
    wait()
    error(name) -- @late
  end)()
end
