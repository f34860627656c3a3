// Optional: Go objects, rich values, views, constants, globals and error codes. It is loaded after main.

function pass(value) { return value }
function show(value) { print(value) }
function is_same(a, b) { return a === b }
function read_member(value, key) { return value[key] }
function write_member(value, key, item) { value[key] = item }
function write_inside(value, key, field) { value[key][field] = 0 }
function to_json(value) { return JSON.stringify(value) }
function reencode(text) { return JSON.stringify(JSON.parse(text)) }
function read_region() { return config.region }

// Gives how often it has been called with that key.
const counts = new Map()
function count_key(key) {
  counts.set(key, (counts.get(key) ?? 0) + 1)
  return counts.get(key)
}

let kept, kept_constant
function keep(value) { kept = value }
function keep_constant() { kept_constant = Db.LIMITS }
function is_kept(first) { return kept[0] === first }

// Objects.
function read_row(tx, key) {
  return tx.get(key) // @get
}
function survives_go(tx) { return Db.same(tx) === tx }
function call_misspelt(tx) { tx.gte("a") }
function call_without_object({ get }) { get("a") }
function call_on_other(tx, other) { tx.get.call(other, "a") }

// Rich values.
function sum_bytes(bytes) { return bytes.reduce((sum, byte) => sum + byte, 0) }
function drop_first_byte(bytes) { return bytes.subarray(1) }
function label(id) { return "id " + id }
function is_less(a, b) { return a < b }
function add_one(id) { return id + 1 } // must fail, and not round
function minute_later(time) { return new Date(time.getTime() + 60000) }

// Views.
function length_of(list) { return list.length }
function join(list) { return list.join(",") }
function append(list) { list.push(1) }
function sum_prices(rows) {
  let sum = 0
  for (const row of rows) sum += row.price
  return sum
}
function sum_kept_prices() { return sum_prices(kept) }
function entries(map) { return Object.keys(map).map((key) => `${key}=${map[key]} `).join("") }

// Constants.
function read_constants() { return [Db.MAX, Db.Status.PAID, Db.count(Db.LIMITS.sizes), entries(Db.Status)] }
function replace_constant() { Db.MAX = 11 }
function add_to_enum() { Db.Status.LOST = "lost" }
function append_to_constant() { append(Db.LIMITS.sizes) }
// Changes the time in place, if the language can, and reads the constant again.
function change_constant_time() {
  Db.OPENED.setTime(0)
  return Db.OPENED
}

// Error codes.
function catch_code(tx) {
  try { read_row(tx, "b") } catch (err) { return [err.code, err.message] }
}
// Throws the error again, after catching another.
function rethrow_code(tx) {
  try {
    read_row(tx, "b")
  } catch (err) {
    try { Db.count("many") } catch {}
    throw err
  }
}
function throw_code() { throw Object.assign(new Error("too dear"), { code: "over_limit" }) }
function throw_constant() { throw Db.TOO_DEAR }
