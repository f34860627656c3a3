-- The two sides, by seat. facing is 1 for the one that shoots to the right, and -1 for the other.
return {
  {
    name = "Ember", facing = 1, color = "#ff8a5c", shade = "#e03a55",
    keys = { west = "a", east = "d", jump = "w", kick = "s" }, hint = "A D run  ·  W jumps  ·  S kicks",
  },
  {
    name = "Frost", facing = -1, color = "#6fe3ff", shade = "#3a7be8",
    keys = { west = "left", east = "right", jump = "up", kick = "down" }, hint = "← → run  ·  ↑ jumps  ·  ↓ kicks",
  },
}
