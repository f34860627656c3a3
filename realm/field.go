package realm

const (
	fieldWidth, fieldHeight = 11, 9
	maxSide                 = 14 // fighters: two columns, clear of the edges
	maxClutter              = 40
)

// field marks the squares of a battlefield that are blocked.
type field [fieldHeight][fieldWidth]bool

// steps counts the steps from each square to somewhere.
type steps [fieldHeight][fieldWidth]int8

const noWay = 127

func onField(p point) bool { return p.x >= 0 && p.y >= 0 && p.x < fieldWidth && p.y < fieldHeight }

func onEdge(p point) bool { return p.x == 0 || p.y == 0 || p.x == fieldWidth-1 || p.y == fieldHeight-1 }

func (f *field) open(p point) bool { return onField(p) && !f[p.y][p.x] }

// post is where the party's i'th fighter starts. The foes' posts are its mirror image.
func post(i int) point { return point{2 - i/7, [7]int{4, 3, 5, 2, 6, 1, 7}[i%7]} }

// sweep goes breadth first outward from every open square that is a goal.
func (f *field) sweep(goal func(point) bool) (away steps) {
	queue := make([]point, 0, fieldWidth*fieldHeight)
	for y := range fieldHeight {
		for x := range fieldWidth {
			if away[y][x] = noWay; !f[y][x] && goal(point{x, y}) {
				away[y][x], queue = 0, append(queue, point{x, y})
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for _, d := range directions {
			if q := p.add(d); f.open(q) && away[q.y][q.x] == noWay {
				away[q.y][q.x], queue = away[p.y][p.x]+1, append(queue, q)
			}
		}
	}
	return away
}

// whole reports whether every open square can be walked to from the corner.
func (f *field) whole() bool {
	away := f.sweep(func(p point) bool { return p == point{} })
	for y := range fieldHeight {
		for x := range fieldWidth {
			if !f[y][x] && away[y][x] == noWay {
				return false
			}
		}
	}
	return true
}

// sees reports whether no wall lies on the line between two squares. It is the same from either end.
func (f *field) sees(p, q point) bool {
	if q.x < p.x || q.x == p.x && q.y < p.y {
		p, q = q, p
	}
	n := max(q.x-p.x, abs(q.y-p.y))
	for i := 1; i < n; i++ {
		nearest := func(from, to int) int { return (2*(from*(n-i)+to*i) + n) / (2 * n) }
		if f[nearest(p.y, q.y)][nearest(p.x, q.x)] {
			return false
		}
	}
	return true
}

func (f *field) rows() []string {
	rows := make([]string, fieldHeight)
	for y := range f {
		var row [fieldWidth]byte
		for x, wall := range f[y] {
			if row[x] = '.'; wall {
				row[x] = '#'
			}
		}
		rows[y] = string(row[:])
	}
	return rows
}

// scatter puts up to n obstacles on a battle's field: never on an edge or a fighter, nor so as to wall anything in.
func (g *Game) scatter(b *battle, n int) {
	for tries := 4 * n; n > 0 && tries > 0; tries-- {
		p := point{1 + g.roll(fieldWidth-2), 1 + g.roll(fieldHeight-2)}
		if taken := b.blocked(nil); !taken.open(p) {
			continue
		}
		if b.walls[p.y][p.x] = true; b.walls.whole() {
			n--
		} else {
			b.walls[p.y][p.x] = false
		}
	}
}
