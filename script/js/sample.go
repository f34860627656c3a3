package js

import (
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// goja can take a sample after any instruction, at no cost while it is not asked to. But its StartProfile does so for every
// runtime of the process at once, and knows nothing of Go's functions. So a VM gives its runtime a tracker, which is goja's
// private record of a request for a sample, for the length of a sampled call.

// The states of a tracker's request, by goja's numbers.
const (
	sampleNotWanted int32 = iota
	sampleWanted
	sampleReady
)

// tracker is a VM's side of the samples.
type tracker struct {
	slot, record reflect.Value     // the runtime's field for a tracker, and what goes in it
	names        map[string]string // of the registered functions, by their flat names

	// These point into the record. goja fills in the frames and their count, and then moves the request from wanted to ready.
	request    *int32
	frames     []goja.StackFrame
	frameCount *int

	mu        sync.Mutex // guards unsampled, and every change that we make to the request
	unsampled time.Duration
}

// openSampling connects the VM to its profiler, if it has one.
func (v *vm) openSampling() error {
	if v.config.Profiler == nil {
		return nil
	}
	err := checkPrivateFields("script.WithProfiler",
		privateField{path: []string{"vm", "profTracker", "req"}, kind: reflect.Int32},
		privateField{path: []string{"vm", "profTracker", "frames"}, kind: reflect.Array},
		privateField{path: []string{"vm", "profTracker", "numFrames"}, kind: reflect.Int})
	if err != nil {
		return err
	}
	t := &v.tracker
	t.slot = v.machineField("profTracker")
	t.record = reflect.New(t.slot.Type().Elem())
	t.request, _ = reflect.TypeAssert[*int32](openField(t.record, "req").Addr())
	t.frameCount, _ = reflect.TypeAssert[*int](openField(t.record, "numFrames").Addr())
	frames := openField(t.record, "frames")
	t.frames, _ = reflect.TypeAssert[[]goja.StackFrame](frames.Slice(0, frames.Len()))
	t.names = map[string]string{}
	for _, f := range v.registry.GoFuncs() {
		t.names[f.Name] = f.String()
	}
	return nil
}

// tick runs on the recording's goroutine. It hands over the last sample, if goja has taken it, and asks for another.
func (t *tracker) tick(to script.Profile, elapsed time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if stack, spent := t.takeReady(); len(stack) > 0 {
		to.Add(stack, spent)
	}
	t.unsampled += elapsed
	atomic.CompareAndSwapInt32(t.request, sampleNotWanted, sampleWanted)
}

// takeReady returns the sample that goja has taken, if there is one. The caller holds mu.
func (t *tracker) takeReady() (stack []script.StackFrame, spent time.Duration) {
	if atomic.LoadInt32(t.request) != sampleReady {
		return nil, 0
	}
	stack = t.appendFrames(nil, t.frames[:min(*t.frameCount, len(t.frames))])
	return stack, t.withdraw()
}

// withdraw ends the request, and returns the time that it stood for. The caller holds mu.
func (t *tracker) withdraw() time.Duration {
	atomic.StoreInt32(t.request, sampleNotWanted)
	spent := t.unsampled
	t.unsampled = 0
	return spent
}

// appendFrames adds goja's frames to a stack, without those of our own code.
func (t *tracker) appendFrames(stack []script.StackFrame, frames []goja.StackFrame) []script.StackFrame {
	for i, frame := range frames {
		name, line := frame.FuncName(), frame.Position().Line
		switch {
		case frame.SrcName() == preludeName, name == wrapperName:
		case line > 0:
			isTopLevel := i+1 < len(frames) && frames[i+1].FuncName() == wrapperName
			stack = append(stack, script.StackFrame{Function: functionName(name, isTopLevel), File: frame.SrcName(), Line: line})
		case t.names[name] != "":
			stack = append(stack, script.StackFrame{Function: t.names[name]})
		}
	}
	return stack
}

// functionName returns what a profile calls a script's function. pprof would drop a name in angle brackets.
func functionName(name string, isTopLevel bool) string {
	switch {
	case isTopLevel:
		return vmkit.TopLevelName
	case name == "<anonymous>":
		return vmkit.AnonymousName
	}
	return name
}

// beginSampling is called as an outermost call begins.
func (v *vm) beginSampling() {
	v.endSampling()
	if v.sampler.Begin() {
		v.tracker.slot.Set(v.tracker.record)
	}
}

// endSampling is called as one ends.
func (v *vm) endSampling() {
	if !v.sampler.Active() {
		return
	}
	t := &v.tracker
	t.slot.SetZero()
	t.mu.Lock()
	defer t.mu.Unlock()
	v.sampler.Add(t.takeReady())
	v.sampler.End()
	t.withdraw()
}

// sampleGoCall takes the sample that is wanted, if one is, while a Go function runs. f is that function, or nil if it is
// calling back, and so is known only from the stack.
func (v *vm) sampleGoCall(f *script.GoFunc) {
	if atomic.LoadInt32(v.tracker.request) == sampleWanted {
		v.sampleStack(v.goStack(f))
	}
}

// goStack returns the stack of a Go function that a script is calling. f may be nil, as for sampleGoCall.
func (v *vm) goStack(f *script.GoFunc) []script.StackFrame {
	frames := v.runtime.CaptureCallStack(vmkit.MaxSampleDepth, nil)
	if f == nil {
		return v.tracker.appendFrames(nil, frames)
	}
	if len(frames) > 0 && frames[0].Position().Line == 0 { // f itself, unless it is a property's
		frames = frames[1:]
	}
	return v.tracker.appendFrames([]script.StackFrame{{Function: f.String()}}, frames)
}

// sampleStack counts the time that goja has not sampled against a stack, unless that is empty.
func (v *vm) sampleStack(stack []script.StackFrame) {
	if len(stack) == 0 {
		return
	}
	t := &v.tracker
	t.mu.Lock()
	defer t.mu.Unlock()
	v.sampler.Add(t.takeReady())
	v.sampler.Add(stack, t.withdraw())
}
