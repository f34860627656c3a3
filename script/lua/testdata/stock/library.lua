for _, s in ipairs({ "2e2", "1e-3", " 0x1f ", "010", "1_0", "", ".5", "5.", "1e", "0b1", "1 2", "99999999999999999999" }) do print(tonumber(s)) end
print(tonumber("ff", 16), tonumber("8", 8), tonumber("z", 36), math.huge == 1 / 0, math.modf(-2.5))
math.randomseed(42); local first = math.random(1e6); math.randomseed(42); print(first == math.random(1e6))
local t = { 3, 1, 2, 4 }; t[4] = nil; table.sort(t); print(table.concat(t, ","), table.remove(t), #t)
print(table.remove(t, 0)); print(table.remove({})); table.insert(t, 1, 0.5); table.insert(t, "9"); print(table.concat(t, " ", 2))
t = {}; for i = 1, 3000 do t[i] = "x" end; print(#table.concat(t, ","), select("#", unpack(t)), table.maxn({ [1.5] = 1 }))
print(("abc"):byte()); print(("abc"):byte(-2, -1)); print(("abc"):sub(0), ("abc"):sub(-9, -2), ("é\200a"):upper() == "é\200A", ("x"):rep("2"))
print(("%5.2f|%-5d|%05d|%x|%g|%g|%e|%c|%5s|%.2s|%%|%q"):format(1.005, 3.9, -42, 255, 1234567, 0.1, 1.5, 65, "é", "abc", 'a"\n'))
print(("THE (quick) fox"):find("%((%a+)%)")); print(("a.b"):find(".", 1, true)); print(("abc"):find("", 9)); print(("abc"):find("b", -1))
print(("the cat sat"):gsub("%f[%w]%w", string.upper)); print(("abc"):gsub("", "-")); print(("abc"):gsub("%w", "%0%1", 2))
print(("f(a(b)c)d"):match("%b()")); print(("k = v"):match("^(%w+)%s*=%s*()(.-)$")); print(("abab"):match("(ab)%1")); print(("x"):match("y"))
print(("a-]b"):gsub("[]-]", "_")); print(("$a $b"):gsub("%$(%w)", { a = 1.5, b = false })); print(("aaa"):gsub("^a", "b")); print(("ab"):gsub("b*", "x"))
for word, at in ("one  two"):gmatch("(%S*)()") do print(word, at) end
print((pcall(string.find, "a", "[a")), (pcall(string.rep)), (pcall(string.format, "%d", "x")), (pcall(setmetatable, 1, {})))
t = { 1, 2, x = 3 }; for k in pairs(t) do print(k); if k == 2 then table.remove(t) end end
print(("%+x|%#x|%#o|%.0d|%08.3d|%#g|%#.0e|%+f|%5E|% d|%x"):format(255, 0, 8, 0, 7, 1, 2, 1 / 0, 1 / 0, 3, 2 ^ 63))
print(math.log10(1000) == 3, math.floor("010"), math.max("010", 9), string.len(1 / 3), string.reverse(0.1 + 0.2))
print(tonumber("ffffffffffffffff", 16), tonumber("0x-1", 16), tonumber("+11", 2))
t = { "a", "b" }; table.insert(t, 0, "c"); print(t[0], t[1], t[2], t[3])
