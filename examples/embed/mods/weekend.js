function on_checkout(day) {
  if (day !== "Saturday") return "no offer";
  const dearest = Shop.basket().sort((a, b) => b.price - a.price)[0];
  Shop.discount(dearest.sku, 10);
  return `10% off ${dearest.name}`;
}
