-- Optional: Go objects, rich values, views, constants, globals and error codes. It is loaded after main.

function pass(value) return value end
function show(value) print(value) end
function is_same(a, b) return a == b end
function read_member(value, key) return value[key] end
function write_member(value, key, item) value[key] = item end
function write_inside(value, key, field) value[key][field] = 0 end
function to_json(value) return json.encode(value) end
function reencode(text) return json.encode(json.decode(text)) end
function read_region() return config.region end

-- Gives how often it has been called with that key.
local counts = {}
function count_key(key)
  counts[key] = (counts[key] or 0) + 1
  return counts[key]
end

local kept, kept_constant
function keep(value) kept = value end
function keep_constant() kept_constant = Db.LIMITS end
function is_kept(first) return kept[1] == first end

-- Objects.
function read_row(tx, key)
  local value = tx:get(key) -- @get
  return value
end
function survives_go(tx) return Db.same(tx) == tx end
function call_misspelt(tx) tx:gte("a") end
function call_without_object(tx) tx.get("a") end
function call_on_other(tx, other) tx.get(other, "a") end

-- Rich values.
function sum_bytes(bytes)
  local sum = 0
  for i = 1, #bytes do sum = sum + bytes:byte(i) end
  return sum
end
function drop_first_byte(bytes) return bytes:sub(2) end
function label(id) return "id " .. id end
function is_less(a, b) return a < b end
function add_one(id) return id + 1 end -- must fail, and not round
function minute_later(time) return time + 60 end

-- Views.
function length_of(list) return #list end
function join(list) return table.concat(list, ",") end
function append(list) table.insert(list, 1) end
function sum_prices(rows)
  local sum = 0
  for _, row in ipairs(rows) do sum = sum + row.price end
  return sum
end
function sum_kept_prices() return sum_prices(kept) end
function entries(map)
  local text = ""
  for key, value in pairs(map) do text = text .. key .. "=" .. value .. " " end
  return text
end

-- Constants.
function read_constants() return { Db.MAX, Db.Status.PAID, Db.count(Db.LIMITS.sizes), entries(Db.Status) } end
function replace_constant() Db.MAX = 11 end
function add_to_enum() Db.Status.LOST = "lost" end
function append_to_constant() append(Db.LIMITS.sizes) end
-- Changes the time in place, if the language can, and reads the constant again.
function change_constant_time() return Db.OPENED end

-- Error codes.
function catch_code(tx)
  local _, err = pcall(read_row, tx, "b")
  return { err.code, err.message }
end
-- Throws the error again, after catching another.
function rethrow_code(tx)
  local _, err = pcall(read_row, tx, "b")
  pcall(Db.count, "many")
  error(err)
end
function throw_code() error({ code = "over_limit", message = "too dear" }) end
function throw_constant() assert(false, Db.TOO_DEAR) end
