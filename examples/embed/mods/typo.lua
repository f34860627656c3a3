-- This mod has a mistake, to show the error that it gets.
function on_checkout()
  Shop.discount("A1", "half")
end
