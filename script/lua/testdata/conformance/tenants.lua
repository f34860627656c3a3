-- Frozen libraries, the memory limit and the budget. This script is optional. A mark has the name of the function that must
-- fail at its line.

function replace_member() Db.count = print end -- @replace_member
function add_member() Db.extra = 1 end -- @add_member
function remove_member() Db.count = nil end -- @remove_member
function replace_library_member() math.floor = print end -- @replace_library_member
function replace_namespace() Db = {} end
function replace_flat_name() db_count = print end
function use_libraries() return math.floor(Db.count({ 1, 2 }) + db_count({ 1 }) + 0.5) end
function add_global() added = 7; return added end

-- The limit is 2 MiB. Each of these must be stopped, and leave nothing behind.
function grow() local list = {}; while true do list[#list + 1] = { #list } end end
function grow_catching() pcall(grow); Meter.tick() end
function grow_suspended() coroutine.resume(coroutine.create(grow)); Meter.tick() end
function grow_shielded() Meter.shield(grow); Meter.tick() end
function double() local text = "x"; for _ = 1, 25 do text = text .. text end end
function allocate_at_once() local list = {}; list[1e6] = 1 end

-- Gives a new text of 100,000 bytes.
local function block() return string.rep("x", 100000) end

-- Holds one block 300 times, and drops 300 others.
function churn()
  local shared, list = block(), {}
  for i = 1, 300 do list[i] = shared; block() end
  return #list
end

-- Each call of these keeps one more block.
local blocks = {}
function keep_in_variable() blocks[#blocks + 1] = block() end
function keep_in_callback()
  local own, earlier = block(), Meter.kept()
  Meter.keep(function() return own, earlier end)
end
function keep_in_wait() coroutine.wrap(function() local own = block(); wait(1); return own end)() end

-- Each of these ticks until a budget of 200 steps is spent.
function use_async()
  local function later(n) return function() return Meter.later(n) end end
  while true do coroutine.all(later(2), later(1), later(0)); Meter.later(0); Meter.tick() end
end
function use_views(rows, prices)
  while true do
    for _, row in ipairs(rows) do for _ = 1, row.price do Meter.tick() end end
    for _, price in pairs(prices) do for _ = 1, price do Meter.tick() end end
    json.encode(prices)
  end
end
function use_rich_values(_, _, values)
  local tx, bytes, id, time = unpack(values)
  while true do
    local _, failure = pcall(tx.get, Db.same(tx), bytes .. id .. time .. Db.LIMITS.sizes[1])
    if failure.code == "not_found" then Meter.tick() end
  end
end
function ticks_within_budget(name) return ({ use_async = 38, use_views = 143, use_rich_values = 75 })[name] end
