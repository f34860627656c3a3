local dice = require("packages/dice/sides")

function init(e)
  Entity.set_custom(e, "Tree", "height", dice.sides * Data.get("packages/forest/data/kinds", "oak").growth)
end
