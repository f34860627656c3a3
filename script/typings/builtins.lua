--- This instance's own table, which a reload keeps.
---@type table<any, any>
state = {}

--- Writes a warning to the log.
function warn(...) end

--- Suspends this coroutine until the program has advanced its scripts' time by that many seconds.
---@async
---@param seconds? number
---@return number # The seconds that really passed.
function wait(seconds) end

--- Runs functions side by side, each suspending at its async calls and waits. Raises the first error, and cancels the rest.
---@async
---@param f fun(): any
---@param ... fun(): any
---@return any ... # The first result of each.
function coroutine.all(f, ...) end

json = {}

--- A value as JSON, with its keys sorted. An empty table is a list, unless it came as an object.
---@param value any
---@param indent? integer # Spaces for each level.
---@return string
function json.encode(value, indent) end

--- The value that a JSON text holds. null reads as nil, and is written as null again.
---@param text string
---@return any
function json.decode(text) end

--- A new table, with a copy of the fields, that is written as {} when it is empty.
---@param fields? table
---@return table
function json.object(fields) end

--- JSON's null, where a nil would be lost: in a list, or as the value of a key.
---@type userdata
json.null = nil

--- What pcall catches when Go fails with an error that has a code.
---@class jengine.error
---@field code string # Such as "not_found".
---@field message string

--- An exact integer past 2^53. It can be compared, and written with tostring.
---@class jengine.bigint: userdata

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
