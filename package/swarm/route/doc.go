// Package route finds ways over a grid: shortest paths, lines of sight and flow fields. It links nothing else of jengine,
// so a server or a tool can use it alone. Package swarm puts it to work on a scene's tile map.
//
//   - Make a grid: [NewGrid], with a [Layout] of [Squares], [Diamonds], [Hexagons] or your own, and then [Grid.SetCost].
//   - Find one way: [Grid.Path], and [Grid.Smooth] to straighten it.
//   - Lead any number of walkers to the nearest of many goals: [Field].
//   - Look along a line: [Grid.Sees] and [Grid.Cast].
//   - Keep a walker out of the walls: [Grid.Slide] and [Grid.NearestOpen].
//
// # Costs
//
// A step crosses a side of a cell and has length 1, whatever the cell's size and shape. On a grid of four-sided cells it
// may also cross a corner, with length [DiagonalLength], but only if both cells beside that corner are open. A step costs
// its length times the mean of its two cells' costs, so a way costs the same in both directions.
//
// Of several ways that cost the same, the one that is chosen depends only on the grid's cells and the question: not on the
// machine, on earlier searches or on the order in which the cells were set.
//
// # Limits
//
// A grid has at most [MaxCells] cells, and takes 9 bytes for each. Its paths take 16 more, as does each field, from the first
// search on. After that a search allocates only to grow its queue and its result. A search for a place that cannot be reached
// visits every cell that can. A walker's radius counts as at most half a cell, or half a hexagon's side, so it fits wherever
// a path goes.
//
// Searches write to their grid, so a grid and its fields belong to one goroutine at a time.
package route
