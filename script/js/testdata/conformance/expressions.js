// This file is never run whole. Each snippet goes from its mark to the next blank line. count is 4, and price is 30.

// @arithmetic
price * count > 100

// @with a comment
price // and not count

// The language's library, and a function of the registry. @with globals
Math.max(price, 1) + Host.add(count ** 1, 0)

// Its own variables may have any name, and may be assigned. @with a function
((price, { start = 0 } = {}) => {
  let total = start
  turns: for (let i = 0; i < price; i++) { total += ({ count }).count; continue turns }
  return total
})(2)

// It is found even where it would not run. @misspelt on line 2
count < 0 && price *
  cuont

// @misspelt in a function
(() => prise)()

// @out of scope on line 2
(inner => inner)(1) +
  inner

// @cut short on line 2
price *
  count +

// @assigns a global
(() => { [print] = [null] })()

// @empty

// @two
price, count

// @each line is no expression
price = 1
Math.PI = 3
count++
delete Math.max
price; print("out")
price) + (count
price] + [count
price], [count
price)}); print("out"); (function () { return (1
price]}); print("out"); (function () { return [1
price /*
return price
...[price]

// @fails on line 2
price +
  Host.add("a", count)

// @endless
(() => { while (true) {} })()
