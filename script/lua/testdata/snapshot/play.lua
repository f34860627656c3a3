-- A script whose every move changes something that a snapshot must put back. show prints all of it.
local moves = 0
local Class = { made = 0 }
Class.__index = Class
local tables = { state, {}, { 1, 2, 3 }, { a = 1, b = 2, c = 3 } }
local words = ("a b c d e f g h i j k l m n o p"):gmatch("%a")
local zero = 0

local function pick(list) return list[math.random(#list)] end

local function counter()
  local count = 0
  return function()
    count = count + 1
    return count
  end
end
local counters = { counter() }
local function colour() return shade end

local function randomKey()
  return pick({ math.random(6), math.random(6), pick({ "a", "b", "c", "d", "e" }), -math.random(3), 0.5, true, pick(tables) })
end

local function describe(value)
  return type(value) == "table" and "table " .. table.find(tables, value) or tostring(value)
end

local actions = {
  function() pick(tables)[randomKey()] = moves end,
  function() pick(tables)[randomKey()] = pick(tables) end,
  function() pick(tables)[randomKey()] = nil end,
  function()
    local t = pick(tables)
    t[next(t) or 1] = nil
  end,
  function() table.insert(pick(tables), moves) end,
  function() table.remove(pick(tables), math.random(3)) end,
  function() table.insert(tables, {}) end,
  function() setmetatable(pick(tables), pick({ Class, false }) or nil) end,
  function() Class.made = Class.made + 1 end,
  function() table.insert(counters, counter()) end,
  function() print(pick(counters)(), words()) end,
  function() Host.keep(counter()) end,
  function() require(pick({ "one", "two" })).add() end,
  function() _G[pick({ "alpha", "beta" })] = pick({ moves, false }) or nil end,
  function() string.extra, getmetatable("").tag = moves, moves end,
  function() setfenv(colour, { shade = moves }) end,
  function() zero, state.zero = -zero, -zero end,
  function() math.randomseed(moves) end,
  function() own = counter() end,
}

function move()
  moves = moves + 1
  pick(actions)()
end

function show()
  for _, t in ipairs(tables) do
    local parts = { #t, tostring(t.made), describe((next(t, 5))) } -- next from past the list's end depends on its storage
    for key, value in pairs(t) do
      table.insert(parts, describe(key) .. "=" .. describe(value))
    end
    print(table.concat(parts, " "))
  end
  print(moves, alpha, beta, string.extra, getmetatable("").tag, colour(), 1 / zero, own and own())
end
