-- The bakery gives one item free in each dozen.

---@param tx jengine.Tx
function checkout(tx)
  local order = tx.order
  local customer = Shop.customer(order.customer) -- which waits for the answer
  if customer.blocked then
    error({ code = "refused", message = "this account is blocked" })
  end
  local cents = tx:take(order.sku, order.count)
  local free = math.floor(order.count / Shop.DOZEN)
  return cents - free * (cents / order.count)
end
