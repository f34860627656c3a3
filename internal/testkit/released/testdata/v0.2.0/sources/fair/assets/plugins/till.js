// Counts the tickets that each ride has sold, and the money that they have made in all.
module.exports = {
  name: "till",
  install(k) {
    state.takings ??= 0
    k.component("booth", { defaults: { sold: 0 } })
    return {
      sell(ride) {
        Entity.set(ride, "booth", "sold", Entity.get(ride, "booth", "sold") + 1)
        state.takings += k.opts.price
      },
      takings: () => state.takings,
    }
  },
}
