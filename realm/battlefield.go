package realm

const (
	fieldWidth, fieldHeight = 11, 9
	maxFightersPerSide      = 14 // two columns, clear of the edges
	maxClutter              = 40 // obstacles
)

// obstacleGrid marks the squares of a battlefield that are blocked.
type obstacleGrid [fieldHeight][fieldWidth]bool

// distanceGrid holds, for each square of a battlefield, the number of steps from it to the nearest of some goals.
type distanceGrid [fieldHeight][fieldWidth]int8

// noPath is the distance of a square from which no goal can be reached. It is more than any real distance.
const noPath = 127

func onField(p point) bool { return p.x >= 0 && p.y >= 0 && p.x < fieldWidth && p.y < fieldHeight }

func onEdge(p point) bool { return p.x == 0 || p.y == 0 || p.x == fieldWidth-1 || p.y == fieldHeight-1 }

func (grid *obstacleGrid) isOpen(p point) bool { return onField(p) && !grid[p.y][p.x] }

// startSquare is where the party's i'th fighter starts. The foes start on the mirror image of these squares.
func startSquare(i int) point {
	const frontColumn = 2
	rows := [...]int{4, 3, 5, 2, 6, 1, 7} // a column fills from the middle outwards
	return point{x: frontColumn - i/len(rows), y: rows[i%len(rows)]}
}

// distancesTo searches breadth first, outward from every open square that is a goal.
func (grid *obstacleGrid) distancesTo(isGoal func(point) bool) (distances distanceGrid) {
	queue := make([]point, 0, fieldWidth*fieldHeight)
	for y := range fieldHeight {
		for x := range fieldWidth {
			distances[y][x] = noPath
			if !grid[y][x] && isGoal(point{x, y}) {
				distances[y][x] = 0
				queue = append(queue, point{x, y})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, d := range directions {
			if to := from.add(d); grid.isOpen(to) && distances[to.y][to.x] == noPath {
				distances[to.y][to.x] = distances[from.y][from.x] + 1
				queue = append(queue, to)
			}
		}
	}
	return distances
}

// isConnected reports whether every open square can be walked to from the corner.
func (grid *obstacleGrid) isConnected() bool {
	distances := grid.distancesTo(func(p point) bool { return p == point{} })
	for y := range fieldHeight {
		for x := range fieldWidth {
			if !grid[y][x] && distances[y][x] == noPath {
				return false
			}
		}
	}
	return true
}

// hasLineOfSight reports whether no wall lies on the line between two squares. It is the same from either end.
func (grid *obstacleGrid) hasLineOfSight(p, q point) bool {
	if q.x < p.x || q.x == p.x && q.y < p.y {
		p, q = q, p // always trace from the same end, so that rounding picks the same squares
	}
	n := max(q.x-p.x, abs(q.y-p.y))
	for i := 1; i < n; i++ {
		// nearest is the coordinate i/n of the way along the line, rounded to a whole square.
		nearest := func(from, to int) int { return (2*(from*(n-i)+to*i) + n) / (2 * n) }
		if grid[nearest(p.y, q.y)][nearest(p.x, q.x)] {
			return false
		}
	}
	return true
}

// rows draws the grid as text: # for a blocked square, and . for an open one.
func (grid *obstacleGrid) rows() []string {
	rows := make([]string, fieldHeight)
	for y := range grid {
		var row [fieldWidth]byte
		for x, wall := range grid[y] {
			row[x] = '.'
			if wall {
				row[x] = '#'
			}
		}
		rows[y] = string(row[:])
	}
	return rows
}

// scatterObstacles puts up to n obstacles on a battle's field: never on an edge or a fighter, and never so as to wall
// anything in.
func (g *Game) scatterObstacles(b *battle, n int) {
	const triesPerObstacle = 4
	for tries := triesPerObstacle * n; n > 0 && tries > 0; tries-- {
		x := 1 + g.roll(fieldWidth-2)
		y := 1 + g.roll(fieldHeight-2)
		if taken := b.blocked(nil); !taken.isOpen(point{x, y}) {
			continue
		}
		b.walls[y][x] = true
		if b.walls.isConnected() {
			n--
		} else {
			b.walls[y][x] = false
		}
	}
}
