-- Strings in arithmetic and in for.
local function works(f) return (pcall(f)) end
print("010" + 0, "0100" * 1, 7 - "0x10", " 9\r" / "2", "-7" % "3", "010" ^ 2, -"010", "1e1" + "\v1")
print(works(function() return "1_0" + 0 end), works(function() return "0b1" + 0 end), works(function() return -"0o7" end))
local vector = setmetatable({}, {__add = function(a, b) return type(a) .. "+" .. type(b) end})
print("1" + vector, vector + "x", "x" + vector)
local bounds = {from = "010", step = "-4"}
for i = bounds.from, tostring(1), bounds.step do io.write(type(i), i, " ") end
print(works(function() for _ = 1, "x" do end end), works(function() for _ = 1, bounds.none do end end))

-- Depth.
local function depth(n) if n == 0 then return 0 end return 1 + depth(n - 1) end
local function under(n) if n == 0 then return depth(1500) end return (select(2, pcall(under, n - 1))) end
print(coroutine.wrap(function() return depth(1500) end)(), under(20), coroutine.wrap(under)(20))

-- os
print(os.date("!%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M %p %r %R %S %T %u %U %V %w %W %x %X %y %Y %z %% Jan 2 %", 1230768000))
print(os.date("!%c %I%p %j %U %W %V %G", 1262539805), os.date("!%F", -1))
local date = os.date("!*t", 951782400 + 3723)
print(date.year, date.month, date.day, date.hour, date.min, date.sec, date.wday, date.yday, date.isdst)
print(os.time({year = 2001, month = 1, day = 32, hour = 0}) - os.time({year = "2001", month = 1, day = 1}), os.difftime(5.5, 2))
print(pcall(os.time, {year = 2001}) == false, os.getenv("NO_SUCH_VARIABLE"))

-- io
print(io.write("a", 1.5, "\n"), io.stdout:write("b\n"), io.flush(), (io.open("no/such/file")), works(function() io.write({}) end))

-- debug
local function where()
  local own, caller = debug.getinfo(1), debug.getinfo(2, "Sl")
  print(own.currentline, own.linedefined, own.lastlinedefined, own.what, own.name, own.func == where, own.source)
  print(caller.currentline, caller.what, caller.short_src)
end
where()
print(debug.getinfo(print).what, debug.getinfo(depth).linedefined, debug.getinfo(99), debug.traceback(bounds) == bounds)
local function fail() error("boom") end
local function middle() fail() end
print((select(2, xpcall(function() middle() end, debug.traceback))):match("^.-'middle'"))
local stopped = coroutine.create(function() middle() end)
coroutine.resume(stopped)
print(debug.traceback(stopped, "stopped"))

-- package
print(require("string") == string, require("_G") == _G, package.loaded.os == os)
package.preload["a.b"] = function(name) print("loading", name) return {} end
print(require("a.b") == require("a.b"))
package.loaded["a.b"] = nil
print(require("a.b") == package.loaded["a.b"])
package.loaded.given = 4
table.insert(package.loaders, function(name) return name == "made" and function() end or "\n\tnot made" end)
print(require("given"), require("made"), (select(2, pcall(require, "absent"))):match("not made"))

-- The names that are kept for older code.
package.preload["old.style"] = function(name)
  module(name, package.seeall)
  function greet() return type(_M) .. " " .. _NAME .. " " .. _PACKAGE end
end
print(require("old.style").greet(), old.style == package.loaded["old.style"], greet)
print(table.foreach({x = 1}, function(k, v) return k .. v end), table.foreachi({5, 6, x = 7}, print))
print(table.getn({1, 2}), math.mod(7, 4), ("a b"):gfind("%a")(), type(gcinfo()), pcall(table.setn, {}, 1) == false)
print((function(...) return arg.n, arg[2] end)("a", "b"))
local proxy = newproxy(true)
getmetatable(proxy).__len = function() return 3 end
print(type(proxy), #newproxy(proxy), getmetatable(newproxy()))
