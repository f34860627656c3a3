--- This instance's own table, which a reload keeps.
---@type table<any, any>
state = {}

--- Writes a warning to the log.
function warn(...) end

--- Suspends this coroutine for that many seconds, or until the next frame.
---@async
---@param seconds? number
---@return number # The seconds that really passed.
function wait(seconds) end

json = {}

--- A value as JSON, with its keys sorted. An empty table is a list.
---@param value any
---@param indent? integer # Spaces for each level.
---@return string
function json.encode(value, indent) end

--- The value that a JSON text holds. null is nil.
---@param text string
---@return any
function json.decode(text) end

table.unpack = unpack

--- The position of the first item that equals a value, if any.
---@generic T
---@param list T[]
---@param value T
---@param from? integer
---@return integer|nil
function table.find(list, value, from) end

--- A number kept between two others.
---@param n number
---@param min number
---@param max number
---@return number
function math.clamp(n, min, max) end

--- The nearest whole number, with halves away from zero.
---@param n number
---@return integer
function math.round(n) end

--- -1, 0 or 1.
---@param n number
---@return integer
function math.sign(n) end

--- The pieces of a text between separators, which are plain text and a comma by default.
--- An empty separator gives the characters.
---@param text string
---@param separator? string
---@return string[]
function string.split(text, separator) end
