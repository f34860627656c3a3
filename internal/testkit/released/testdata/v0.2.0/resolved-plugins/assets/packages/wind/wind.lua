-- Blows whatever has a sail.
local breeze = require("./lib/breeze")

return function(k)
  k.component("sail", {
    defaults = { area = 1 },
    fixed_update = function(e, sail) Transform.move(e, breeze * sail.area * k.opts.gust, 0) end,
  })
end
