package script

// Snapshotter is an optional interface of a [VM] that can go back to an earlier moment. Call it, and what it returns,
// only while none of the VM's code is running.
type Snapshotter interface {
	// Snapshot captures the variables of every open instance and of every module, the globals that scripts have set,
	// and all the tables and objects that those reach. What it cannot capture, such as a pending wait, is an [*Error]
	// with its file and line, and the VM is left as it was.
	Snapshot() (Snapshot, error)
	// Variables lists the variables that Snapshot would capture, in an order that the same history always gives.
	Variables() []Variable
}

// Snapshot is a moment of one VM.
type Snapshot interface {
	// Restore puts everything back in place, so that each table or object keeps its identity. Instances that have been
	// closed since are open again, with the functions that they own; those made since are closed; waits begun since are
	// dropped. It may be called any number of times, before or after other snapshots are restored.
	Restore()
}

// Variable is a script's variable, with a digest of all that it holds.
type Variable struct {
	Owner Instance // nil for a module's variable or a global
	File  string   // empty for a global
	Name  string
	// Hash is equal for equal contents, in any process and whatever their addresses.
	Hash uint64
}

// StateSaver is an optional interface of an [Instance] whose state table can be kept on disk.
type StateSaver interface {
	// SaveState returns the state table as plain data that JSON can hold, in a form from which LoadState makes it again
	// exactly. What it cannot, such as a function, is an error that names the path to it.
	SaveState() (any, error)
	// LoadState replaces the state table with one that SaveState gave, maybe in another process. Call it before Run.
	LoadState(data any) error
}
