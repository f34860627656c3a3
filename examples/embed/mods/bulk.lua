function on_checkout()
  for _, item in ipairs(Shop.basket()) do
    if item.count >= 3 then
      Shop.discount(item.sku, 25)
      return "25% off " .. item.name
    end
  end
  return "no offer"
end
