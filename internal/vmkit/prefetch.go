package vmkit

// Prefetcher is a script's function that can read its own memory ahead of a call. The closures of many
// entities lie all over the heap. Read in a tight loop their cache misses overlap; met in calls they do not.
type Prefetcher interface {
	// Prefetch changes nothing. Its result only keeps the compiler from dropping the reads.
	Prefetch() bool
}
