package route

// entry is a cell that waits to be settled.
type entry struct {
	total float64 // the cost so far, and the least that is left
	left  float32
	index int32
}

// before breaks every tie: first toward the cell that is nearer the aim, which spares the search a whole area of equal
// ways, and then by the cell's place.
func (e entry) before(o entry) bool {
	if e.total != o.total {
		return e.total < o.total
	}
	if e.left != o.left {
		return e.left < o.left
	}
	return e.index < o.index
}

// queue is a binary heap. container/heap would allocate for each entry.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap := *q
	at := len(heap) - 1
	for at > 0 && e.before(heap[(at-1)/2]) {
		heap[at] = heap[(at-1)/2]
		at = (at - 1) / 2
	}
	heap[at] = e
}

func (q *queue) pop() entry {
	heap := *q
	size := len(heap) - 1
	first, last := heap[0], heap[size]
	at := 0
	for child := 1; child < size; child = 2*at + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = last
	*q = heap[:size]
	return first
}
