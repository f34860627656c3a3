local shared = require("lib/second")
local calls = 0

-- The module's word, and how often this has been called since the file was loaded.
function tally()
  calls = calls + 1
  return shared.word .. " " .. calls
end
