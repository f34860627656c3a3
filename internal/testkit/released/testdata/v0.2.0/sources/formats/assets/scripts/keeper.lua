function init(e)
  Entity.set_custom(e, "Pack", "awake", true)
end
