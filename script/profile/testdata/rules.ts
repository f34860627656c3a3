// These lines are gone once the types are stripped.
interface Order {
  count: number
}

function price(order: Order): number {
  let total = 0
  for (let i = 0; i < order.count; i++) total += i % 7 // @hot
  return total
}

async function quote(): Promise<void> {
  Db.each(() => {
    price({ count: 50000 })
  })
  Db.get() // @get
  await Db.fetch() // @fetch
}
