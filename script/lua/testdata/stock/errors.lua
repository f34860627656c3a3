local n = 0
local function add() n = n + 1; return n end
pcall(error, "x"); n = 5; print(add(), n)
pcall(function() return nil + 1 end); add(); print(n)
local escaped
print(xpcall(function() local v = 7; escaped = function() return v end; error("x", 0) end, function(m) return m .. "!" end))
local a, b, c, d = 10, 11, 12, 13
print(escaped())
print(pcall(error)); print(select(2, pcall(error, { 1 }))[1]); print(pcall(error, "50%d", 0))
local function blame() error("caller", 2) end
print(pcall(function()
  blame()
end))
print(pcall(assert, false, "100%")); print(assert(1, 2))
print((pcall(function() local function f() return 1 + f() end return f() end)), add())

local co = coroutine.create(function(...)
  local p, q, r = coroutine.yield(...)
  print(p, q, r, coroutine.status(coroutine.running()))
  print((pcall(coroutine.yield)))
  return coroutine.yield()
end)
print(coroutine.resume(co, 1, nil)); print(coroutine.resume(co, "p")); print(coroutine.resume(co, 8, 9))
print(coroutine.resume(co)); print(coroutine.status(co), coroutine.running())
print(pcall(coroutine.wrap(function() error({}) end)) == false, add())
print((coroutine.resume(coroutine.create(function() return setmetatable({}, { __index = function() coroutine.yield() end }).x end))))
print((pcall(function() local function f() coroutine.wrap(f)() end f() end)))
