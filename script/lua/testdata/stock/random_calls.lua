-- Makes random calls of the library, and prints each with its results. The test sets seed.
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end
local function pick(list) return list[random(#list)] end
local function some(list, most)
  local parts = {}
  for i = 1, random(most + 1) - 1 do parts[i] = pick(list) end
  return table.concat(parts)
end

local function show(value)
  if type(value) == "string" then return '"' .. value:gsub("[%c\128-\255]", function(c) return "\\" .. c:byte() end) .. '"' end
  if type(value) == "number" then return value ~= value and "nan" or ("%.17g"):format(value) end
  if type(value) ~= "table" then return type(value) == "function" and "function" or tostring(value) end
  local items = {}
  for i = -3, 12 do items[#items + 1] = value[i] ~= nil and i .. "=" .. show(value[i]) or nil end
  return "{" .. table.concat(items, " ") .. "}"
end
local function list(...)
  local shown = {}
  for i = 1, select("#", ...) do shown[i] = show((select(i, ...))) end
  return table.concat(shown, ", ")
end
local function outcome(ok, ...) return ok and list(...) or "error" end
local function try(name, fn, ...)
  local before = list(...)
  local results = outcome(pcall(fn, ...))
  print(name .. "(" .. before .. ") -> " .. results, type((...)) == "table" and show((...)) or "")
end

local letters = { "a", "a", "b", "b", "c", "A", "1", "2", " ", "(", ")", "[", "]", "-", "%", ".", "^", "$", "\n", "\200" }
local items = {
  "a", "a", "b", "c", ".", ".", "%a", "%d", "%s", "%w", "%p", "%u", "%l", "%x", "%c", "%A", "%S", "%W", "%z", "%Z", "%.", "%%", "%]",
  "*", "*", "+", "+", "-", "-", "?", "?", "(", ")", "(.)", "(a*)", "(.-)", "()", "%1", "%2", "%0", "^", "$", "[", "]", "%", "\200",
  "[ab]", "[^a]", "[a-c]", "[%d-]", "[]a]", "[^]]", "[a-]", "[%a-c]", "[+-a]", "%b()", "%b[]", "%baa", "%f[%w]", "%f[^a]", "%f[%z]",
}
local function text() return some(letters, 10) end
local function pattern() return some(items, 5) end
local function position() return random(5) > 1 and random(17) - 8 + pick({ 0, 0, 0, 0.5 }) or nil end
local function matches(s, p)
  local found = {}
  for a, b in s:gmatch(p) do found[#found + 1] = list(a, b) end
  return table.concat(found, ";")
end

local numbers = { 0, 1, -1, 7, 255, -42, 0.5, 1.5, 2.5, -0.25, 1 / 3, 99.9999, 1e-5, 0.0001, 123456.789, 100000, 1e6, 2 ^ 31, 2 ^ 53, -2 ^ 63 }
local function number() return random(2) == 1 and pick(numbers) or (random(2e6) - 1e6) * tonumber("1e" .. random(20) - 12) end
local function conversion(verbs)
  return "%" .. some({ "-", "+", " ", "#", "0" }, 3) .. pick({ "", "", "1", "6", "12" }) .. pick({ "", "", ".", ".0", ".1", ".3", ".17" }) .. pick(verbs)
end
local function numeral() return some({ "0", "1", "7", "9", "10", "a", "F", "e", "E", "x", "0x", "p", ".", "-", "+", " ", "\t", "_" }, 5) end

local function array()
  local t = {}
  for i = 1, random(7) - 1 do t[i] = random(9) end
  return t
end

local calls = {
  function() try("find", string.find, text(), pattern(), position(), random(8) == 1) end,
  function() try("match", string.match, text(), pattern(), position()) end,
  function() try("gmatch", matches, text(), pattern()) end,
  function() try("gsub", string.gsub, text(), pattern(), some({ "x", "%0", "%1", "%2", "%%", "%y" }, 3), position()) end,
  function() try("gsub", string.gsub, text(), pattern(), pick({ list, { a = 1, b = false, c = {}, "one" }, 1.5 })) end,
  function() try("sub", string.sub, text(), position(), position()) end,
  function() try("byte", string.byte, text(), position(), position()) end,
  function() try("rep", string.rep, text(), position()) end,
  function()
    local name = pick({ "upper", "lower", "reverse", "len" })
    try(name, string[name], pick({ text(), number() / 7e3 }))
  end,
  function() try("format", string.format, conversion({ "d", "i", "u", "o", "x", "X" }), number()) end,
  function() try("format", string.format, conversion({ "e", "E", "f", "g", "G" }), pick({ number(), number(), 1 / 0, -1 / 0, 1e300 })) end,
  function() try("format", string.format, conversion({ "s", "q", "y" }) .. "%%%5c", pick({ text(), 1 / 3 }), 64 + random(9)) end,
  function() try("tostring", tostring, number() / pick({ 7e3, 3e-40, 1e30 }) + 1e-300) end,
  function() try("tonumber", tonumber, numeral()) end,
  function() try("tonumber", tonumber, (numeral():gsub("-", "")), pick({ 1, 2, 8, 16, 36 })) end,
  function()
    local name = pick({ "floor", "ceil", "abs", "modf", "frexp", "sqrt", "deg", "rad", "max", "min", "fmod" })
    try(name, math[name], pick({ number(), number(), numeral() }), number())
  end,
  function() try("log10", math.log10, tonumber("1e" .. random(600) - 300)) end,
  function() try("insert", table.insert, array(), position(), "new") end,
  function() try("remove", table.remove, array(), position()) end,
  function() try("concat", table.concat, array(), pick({ "", ",", 1.5 }), position(), position()) end,
  function() try("unpack", unpack, array(), position(), position()) end,
  function() try("sort", table.sort, array(), random(2) == 1 and function(a, b) return a > b end or nil) end,
  function() try("select", select, position(), unpack(array())) end,
}
for _ = 1, 5000 do pick(calls)() end
