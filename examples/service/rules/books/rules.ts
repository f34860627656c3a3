// The bookshop sells to guests too, and takes a tenth off for customers who came before 2020.

export async function checkout(tx: jengine.Tx): Promise<number> {
  const order = tx.order
  const cents = tx.take(order.sku, order.count)
  const customer = await Shop.customer(order.customer).catch(asGuest)
  if (customer?.blocked) {
    throw Object.assign(new Error("this account is blocked"), { code: "refused" })
  }
  const isLoyal = customer && customer.since.getUTCFullYear() < 2020
  return isLoyal ? Math.round(cents * 0.9) : cents
}

function asGuest(error: jengine.error): null {
  if (error.code !== "not_found") throw error
  return null
}
