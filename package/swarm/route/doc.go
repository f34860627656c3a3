// Package route finds ways over a grid: shortest paths, lines of sight and flow fields. It links nothing else of jengine,
// so a server or a tool can use it alone. Package swarm puts it to work on a scene's tile map.
//
//   - Make a grid: [NewGrid], with a [Layout] of [Squares], [Diamonds], [Hexagons] or your own, and then [Grid.SetCost].
//   - Find one way: [Grid.AppendPath], and [Grid.Smooth] to straighten it.
//   - Lead any number of walkers to the nearest of many goals: [FlowField].
//   - Look along a line: [Grid.Sees] and [Grid.Raycast].
//   - Keep a walker out of the walls: [Grid.Slide] and [Grid.NearestOpen].
//
// # Example
//
// This finds a way round a wall for one walker, and then leads any number of them to the same place:
//
//	grid, err := route.NewGrid(7, 4, route.Squares(16, 16))
//	if err != nil {
//		log.Fatal(err)
//	}
//	for row := range 3 {
//		if err := grid.SetCost(route.Cell{Column: 3, Row: row}, route.Wall); err != nil {
//			log.Fatal(err)
//		}
//	}
//	path, cost, _ := grid.AppendPath(nil, route.Cell{}, route.Cell{Column: 6}, route.PathOptions{Diagonal: true})
//	fmt.Printf("%d cells cost %.2f, and turn at %v\n", len(path), cost, grid.Smooth(path, 4))
//
//	field := route.NewFlowField(grid, true)
//	if err := field.SetGoals([]route.Point{{X: 104, Y: 8}}); err != nil {
//		log.Fatal(err)
//	}
//	direction, _, _ := field.Toward(route.Point{X: 40, Y: 8})
//	fmt.Println("beside the wall, go", direction)
//	// Output:
//	// 9 cells cost 9.66, and turn at [{0 0} {2 3} {4 3} {6 0}]
//	// beside the wall, go {0 1}
//
// # Costs
//
// A step crosses a side of a cell and has length 1, whatever the cell's size and shape. On a grid of four-sided cells it
// may also cross a corner, with a length of about 1.414, but only if both cells beside that corner are open. A step costs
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
