do local a, b = 1, 2; a, b = b, a; print(a, b) end
do local a, b = 0, 1; for _ = 1, 5 do a, b = b, a + b end; print(a, b) end
do local i, t = 1, {}; i, t[i] = i + 1, 20; print(i, t[1], t[2]) end
do local t, x = { on = false }, "old"; x = t.on and 1; print(x) end
do local t, x = { a = 1 }, "kept"; x = (t.a or 2) and x; print(x) end
print((function(...) local a, b = 1, 2; a = (...); return a, b end)(7))
do local say = print; local say = function(x) say("outer", x) end; say(1) end
do local function down(n) return n > 0 and down(n - 1) or "done" end; print(down(3)) end
do local junk = { 1, 2, 3 }; for k, v in next, { 5 } do print(k, v) end end
for _, v in pairs({ 8 }) do if false then break end print(v) end
do
  local get
  while true do if true then local v = 7; get = function() return v end; break end end
  local a, b, c = 1, 2, 3
  print(get())
end
local function two() return 1, 2 end
print(#{ 1, 2, x = two() })
for _, n in ipairs({ 49, 50, 100 }) do
  local t = loadstring("return {" .. ("7,"):rep(n) .. "...}")(8, 9)
  local u = loadstring("return {" .. ("7,"):rep(n) .. "x = {}, [two] = 1}")
  local v = setfenv(u, { two = 0.5 })()
  print(#t, t[1], t[n + 2], #v, v[1], v[n])
end
print(#loadstring("return {" .. ("7,"):rep(25600) .. "}")())
print(0010, 0x1F, 1e999, 3 .. "", 0.1 + 0.2 .. "", 1 / 3, 1e100, 1e-5, -1 / 0)
local joined = setmetatable({}, { __concat = function(a, b) return type(a) .. type(b) end })
print(1 .. joined, joined .. 1 .. 2, "a" .. "b" .. joined)
