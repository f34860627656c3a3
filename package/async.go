package pack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// asyncChannel is where a recording keeps the outcomes of async commands.
const asyncChannel = "async"

// asyncCalls runs scripts' calls of async commands. Their outcomes come from outside, so they pass through [Host.Outside]
// at one point of the frame.
type asyncCalls struct {
	lastID  int                   // is rewound, so that a frame which runs again gives its calls the same ids
	pending map[int]*pendingAsync `keep:"-"`
}

// pendingAsync is a call that a script waits for.
type pendingAsync struct {
	call    script.AsyncCall
	cancel  context.CancelFunc
	outcome chan []byte // is sent an encoded asyncOutcome, once
}

// asyncOutcome is the end of a call, as a recording keeps it. A live game reads it back too, so the two cannot differ.
type asyncOutcome struct {
	ID         int                   `json:"id"`
	Value      any                   `json:"value"`
	NumberKeys *plaindata.NumberKeys `json:"number_keys,omitempty"`
	Error      string                `json:"error,omitempty"`
	Code       string                `json:"code,omitempty"`
}

func newAsyncCalls() *asyncCalls { return &asyncCalls{pending: map[int]*pendingAsync{}} }

// startAsync is the VMs' [script.WithAsyncRunner].
func (h *Host) startAsync(call script.AsyncCall) { h.async.start(call, h.Rerunning(), h.Replaying()) }

// finishAsync resumes the scripts whose calls have ended, in the order that the calls were made.
func (h *Host) finishAsync() {
	if !h.Rerunning() { // what looks abandoned then is about to be called for again
		h.async.dropAbandoned()
	}
	if !h.async.hasPending() {
		return
	}
	for _, item := range h.Outside(asyncChannel, h.async.takeOutcomes) {
		h.Report(h.async.finish(item))
	}
}

// start runs a call's Go function, unless it has run before: in the recorded game, or in this frame's first run.
func (a *asyncCalls) start(call script.AsyncCall, rerunning, replaying bool) {
	a.lastID++
	id := a.lastID
	earlier := a.pending[id]
	if earlier != nil && rerunning {
		earlier.call = call
		return
	}
	if earlier != nil { // it is from before a snapshot was restored
		earlier.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	pending := &pendingAsync{call: call, cancel: cancel, outcome: make(chan []byte, 1)}
	a.pending[id] = pending
	if !rerunning && !replaying {
		call.Go(ctx, func(result script.Value, err error) { pending.outcome <- encodeOutcome(id, call.Func, result, err) })
	}
}

func (a *asyncCalls) hasPending() bool { return len(a.pending) > 0 }

// dropAbandoned cancels the calls that no script waits for any more.
func (a *asyncCalls) dropAbandoned() {
	for id, pending := range a.pending {
		if pending.call.Abandoned() {
			pending.cancel()
			delete(a.pending, id)
		}
	}
}

// cancelAll ends the calls of an engine that is closing.
func (a *asyncCalls) cancelAll() {
	for _, pending := range a.pending {
		pending.cancel()
	}
	clear(a.pending)
}

// takeOutcomes returns the outcomes that have arrived, oldest call first.
func (a *asyncCalls) takeOutcomes() [][]byte {
	var items [][]byte
	for _, id := range slices.Sorted(maps.Keys(a.pending)) {
		select {
		case item := <-a.pending[id].outcome:
			items = append(items, item)
		default:
		}
	}
	return items
}

// finish gives a script the outcome of its call.
func (a *asyncCalls) finish(item []byte) error {
	var outcome asyncOutcome
	if err := json.Unmarshal(item, &outcome); err != nil {
		return fmt.Errorf("the recorded outcome of an async call is damaged: %w", err)
	}
	pending := a.pending[outcome.ID]
	if pending == nil {
		return fmt.Errorf("the recording has an outcome for async call %d, which no script waits for", outcome.ID)
	}
	delete(a.pending, outcome.ID)
	pending.cancel()
	pending.call.Finish(outcome.decode())
	return nil
}

func (o asyncOutcome) decode() (script.Value, error) {
	switch {
	case o.Code != "":
		return script.Value{}, script.Coded(o.Code, errors.New(o.Error))
	case o.Error != "":
		return script.Value{}, errors.New(o.Error)
	}
	value, err := script.ValueOf(o.Value)
	value.Keys = o.NumberKeys
	return value, err
}

// encodeOutcome runs on the call's goroutine. A result that a recording could not give back exactly becomes an error.
func encodeOutcome(id int, f *script.GoFunc, result script.Value, err error) []byte {
	outcome := asyncOutcome{ID: id}
	if err == nil {
		if unfit := checkRecordable(result.Plain()); unfit != nil {
			err = fmt.Errorf("%s: its result cannot be recorded: %w", f, unfit)
		}
	}
	if err != nil {
		outcome.Error, outcome.Code = err.Error(), script.CodeOf(err)
	} else {
		outcome.Value, outcome.NumberKeys = result.Plain(), result.Keys
	}
	item, _ := json.Marshal(outcome) // checkRecordable has tried the only part that could fail
	return item
}

func checkRecordable(data any) error {
	if err := codec.RefuseOpaque(data); err != nil {
		return err
	}
	text, err := json.Marshal(data)
	if err != nil {
		return err
	}
	var back any
	if json.Unmarshal(text, &back) != nil || !reflect.DeepEqual(back, data) {
		return errors.New("it would not come back from JSON as it is: is all of its text UTF-8?")
	}
	return nil
}
