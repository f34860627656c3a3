package lua

import "github.com/jengine-go/jengine/script/vmkit"

// Every thread has room for the configured MaxDepth of calls. A call through a metamethod or a callback takes room on Go's stack
// too, whose overflow would end the process, so the threads in progress have a limit between them as well.
const (
	sharedDepths = 8      // that many times MaxDepth,
	sharedCalls  = 40_000 // and that many calls more
)

// isNestedTooDeep reports whether there is no room for one more protected call or resumed coroutine.
func (v *vm) isNestedTooDeep() bool {
	return v.nesting > sharedDepths && (v.nesting >= vmkit.MaxNesting || v.hasTooManyCalls())
}

func (v *vm) hasTooManyCalls() bool {
	calls := 0
	for _, t := range v.pool[:min(v.nesting, len(v.pool))] {
		if t != nil {
			calls += t.depth()
		}
	}
	for _, t := range v.resumed {
		calls += t.depth()
	}
	return (calls-sharedCalls)/sharedDepths > v.config.MaxDepth
}

// depth returns how many calls are in progress on the thread.
func (t *thread) depth() int {
	frame := currentFrame(t.l)
	if !frame.exists() {
		return 0
	}
	return int(frame.record.FieldByIndex(depthField.Index).Int()) + 1
}
