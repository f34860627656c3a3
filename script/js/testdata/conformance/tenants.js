// Frozen libraries, the memory limit and the budget. This script is optional. A mark has the name of the function that must
// fail at its line.

function replace_member() { Db.count = print } // @replace_member
function add_member() { Db.extra = 1 } // @add_member
function remove_member() { delete Db.count } // @remove_member
function replace_library_member() { Math.floor = print } // @replace_library_member
function replace_namespace() { Db = {} }
function replace_flat_name() { db_count = print }
function use_libraries() { return Math.floor(Db.count([1, 2]) + db_count([1]) + 0.5) }
function add_global() { added = 7; return globalThis.added }

// The limit is 2 MiB. Each of these must be stopped, and leave nothing behind.
function grow() { const list = []; for (;;) list.push([list.length]) }
function grow_catching() { try { grow() } catch { Meter.tick() } finally { Meter.tick() } }
async function grow_suspended() { await null; try { grow() } catch { Meter.tick() } }
function grow_shielded() { Meter.shield(grow); Meter.tick() }
function double() { let text = "x"; for (let i = 0; i < 25; i++) text += text }
function allocate_at_once() { Array(1e6).fill(1) }

// Gives a new text of 100,000 bytes.
function block() { return "x".repeat(100000) }

// Holds one block 300 times, and drops 300 others.
function churn() {
  const shared = block(), list = []
  for (let i = 0; i < 300; i++) { list.push(shared); block() }
  return list.length
}

// Each call of these keeps one more block.
const blocks = []
function keep_in_variable() { blocks.push(block()) }
function keep_in_callback() {
  const own = block(), earlier = Meter.kept()
  Meter.keep(() => [own, earlier])
}
function keep_in_wait() { (async () => { const own = block(); await wait(1); return own })() }

// Each of these ticks until a budget of 200 steps is spent.
async function use_async() {
  const later = async (n) => await Meter.later(n)
  for (;;) { await Promise.all([2, 1, 0].map(later)); await Meter.later(0); Meter.tick() }
}
function use_views(rows, prices) {
  for (;;) {
    for (const row of rows) for (let i = 0; i < row.price; i++) Meter.tick()
    for (const name in prices) for (let i = 0; i < prices[name]; i++) Meter.tick()
    JSON.stringify(prices)
  }
}
function use_rich_values(rows, prices, [tx, bytes, id, time]) {
  for (;;) {
    try {
      Db.same(tx).get(`${bytes.map((byte) => byte + 1)}${id}${time.getTime()}${Db.LIMITS.sizes[0]}`)
    } catch (failure) {
      if (failure.code === "not_found") Meter.tick()
    }
  }
}
function ticks_within_budget(name) { return { use_async: 49, use_views: 129, use_rich_values: 33 }[name] }
