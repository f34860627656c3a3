-- This file is never run whole. Each snippet goes from its mark to the next blank line. count is 4, and price is 30.

-- @arithmetic
price * count > 100

-- @with a comment
price -- and not count

-- The language's library, and a function of the registry. @with globals
math.max(price, 1) + Host.add(count, 0)

-- Its own variables may have any name, and may be assigned. @with a function
(function(price)
  local total = 0
  for _ = 1, price do total = total + count end
  return total
end)(2)

-- It is found even where it would not run. @misspelt on line 2
false and price *
  cuont

-- @misspelt in a function
(function() return prise end)()

-- @out of scope on line 2
(function(inner) return inner end)(1) +
  inner

-- @cut short on line 2
price *
  count +

-- @assigns a global
(function() print = nil end)()

-- @empty

-- @two
price, count

-- @each line is no expression
price = 1
price; print("out")
price) + (count
price) end print("out") return function() return (1
price end print("out") do
price --[[
return price
...

-- @fails on line 2
price +
  Host.add("a", count)

-- @endless
(function() while true do end end)()
