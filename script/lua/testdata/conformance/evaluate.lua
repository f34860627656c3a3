-- This file is never run whole. Each snippet goes from its mark to the next blank line, and most are transcripts of a REPL.

-- @values
1 + 2
-- @shows 3
"a\tb"
-- @shows "a\tb"
nil
-- @shows nil
Host.add(1, 2), true -- a comment
-- @shows 3, true
print("a command gives nothing")
-- @shows
-- only a comment
-- @shows
{1, "two", name = {x = 0.5}, [10] = print, ["a b"] = {}}
-- @shows {1, "two", [10] = function, name = {x = 0.5}, ["a b"] = {}}
{long = string.rep("a", 60), inner = {string.rep("b", 10)}}
-- @shows {\n  long = "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",\n  inner = {"bbbbbbbbbb"}\n}
local loop = {}; loop.next = loop; return loop
-- @shows {next = (itself)}
{{{{{{{1}}}}}}}
-- @shows {{{{{{{...}}}}}}}
setmetatable({}, {__tostring = function() return "my own text" end})
-- @shows my own text
function() end
-- @shows function (line:1)

-- @variables
local a, b = 1
-- @shows
total = 10
-- @shows
local function sum(n) if n == 0 then return a + total end return sum(n - 1) end
-- @shows
a = a + 1
-- @shows
sum(3), b
-- @shows 12, nil
local a = a * 10
-- @shows
sum(0), _G.a, _G.total
-- @shows 30, nil, 10
local type = type
-- @shows
do local a = "inner" end
-- @shows
local b
-- @shows
b = type(a)
-- @shows
b, _G.b
-- @shows "number", nil

-- @mistakes
local kept = 1
error("on the second line")
-- @fails 2
kept
-- @shows 1
1 +
* 2
-- @fails 2
local x = "no end
-- @fails 1
end
-- @fails 1
setmetatable({}, {__tostring = function() error("no text") end})
-- @fails 1

-- @incomplete entries
1 +
-- @incomplete
function f()
  print("must not run")
-- @incomplete
{1,
-- @incomplete
text = [[two
-- @incomplete
--[[ a comment
-- @incomplete
if true then
  text = [[two
lines]]
end
-- @shows
#text
-- @shows 9

-- @each line is endless
while true do end
setmetatable({}, {__tostring = function() while true do end end})

-- @each line is large
string.rep("a", 1e6)
local list = {} for i = 1, 100 do list[i] = string.rep("a", 9000) end return {list, list}
local list = {} for i = 1, 1e4 do list[i] = i end return list
local inner = {} for _ = 1, 6 do local outer = {} for i = 1, 100 do outer[i] = inner end inner = outer end return inner
