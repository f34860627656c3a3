local function price(n)
  local total = 0
  for i = 1, n do total = total + i % 7 end -- @hot
  return total
end

function quote()
  Db.each(function()
    price(50000)
  end)
  Db.get() -- @get
  Db.fetch() -- @fetch
end
