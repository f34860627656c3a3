package script

// Backend is a script language. script/lua and script/js each provide one.
type Backend interface {
	// Extensions lists the file extensions that it runs, such as ".lua".
	Extensions() []string
	// Open starts a VM in which every function of the registry can be called.
	Open(reg *Registry, opts ...Option) (VM, error)
}

// StepCounter is an optional interface of a [Backend] whose VMs heed [WithBudget]. An engine limits the work of such a
// backend's scripts, and the time of any other's.
type StepCounter interface {
	// CountsSteps only marks the backend.
	CountsSteps()
}

// VM runs scripts. It belongs to one goroutine at a time. A mistake in a script comes back as an [*Error].
type VM interface {
	// Load runs a source whose top-level functions and variables become globals. name is for errors.
	Load(name string, src []byte) error
	// Global returns a global function, or nil if there is none of that name.
	Global(name string) Func
	// Compile prepares a source to be run many times, each with top-level variables of its own.
	// entries names the top-level functions that [Instance].Func will be asked for.
	Compile(name string, src []byte, entries []string) (Program, error)
	// Batch runs fn, and makes the calls into the VM inside it cheaper.
	Batch(fn func())
	// Advance counts seconds off every wait, and resumes the scripts whose waits are over, earliest first.
	// One that then fails goes to the handler of [WithErrorHandler].
	Advance(seconds float64)
	// Reload runs a required module again, and the modules that require it. It returns every file that
	// requires it, directly or not, for the caller to run again. On an error the old modules stay.
	Reload(name string) (users []string, err error)
	// Close releases the VM. Its functions then return [ErrClosed].
	Close()
}

// Program is a compiled source.
type Program interface {
	// NewInstance returns a copy of the program that has not run yet.
	NewInstance() Instance
	// Successor is NewInstance, but shares the state table of an instance from the same VM, open or closed.
	Successor(old Instance) Instance
}

// UnusedFinder is an optional interface of a [Program] that has looked at its own syntax tree. An engine uses it to warn of
// an entry whose name is misspelt.
type UnusedFinder interface {
	// UnusedFunctions returns the names of the top-level functions that no other code of the source mentions, in the
	// source's order. Entries are among them.
	UnusedFunctions() []string
}

// Instance is one running copy of a [Program], with its own top-level variables and its own state table.
type Instance interface {
	// Run runs the top level.
	Run() error
	// Func returns one of the program's entries, or nil if the script does not define it.
	Func(name string) Func
	// Close ends the instance. Its waits are dropped, and the functions that it owns return [ErrClosed].
	Close()
}
