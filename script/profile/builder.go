package profile

import (
	"encoding/binary"
	"time"

	pprof "github.com/google/pprof/profile"
	"github.com/jengine-go/jengine/script"
)

// builder turns stacks into pprof's tables. Equal stacks share a sample, so a long profile takes no more room than a short one.
type builder struct {
	profile   *pprof.Profile
	functions map[script.StackFrame]*pprof.Function // by a frame with no line
	locations map[script.StackFrame]*pprof.Location
	samples   map[string]*pprof.Sample // by the ids of their locations
}

func newBuilder() *builder {
	wall := &pprof.ValueType{Type: "wall", Unit: "nanoseconds"}
	// The mapping tells pprof that the names are all here, so that it looks for no program to read them from.
	scripts := &pprof.Mapping{ID: 1, File: "scripts", HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	return &builder{
		profile: &pprof.Profile{
			SampleType: []*pprof.ValueType{{Type: "samples", Unit: "count"}, wall},
			PeriodType: wall,
			Period:     interval.Nanoseconds(),
			Mapping:    []*pprof.Mapping{scripts},
		},
		functions: map[script.StackFrame]*pprof.Function{},
		locations: map[script.StackFrame]*pprof.Location{},
		samples:   map[string]*pprof.Sample{},
	}
}

func (b *builder) add(stack []script.StackFrame, spent time.Duration) {
	var key []byte
	locations := make([]*pprof.Location, len(stack))
	for i, frame := range stack {
		locations[i] = b.location(frame)
		key = binary.AppendUvarint(key, locations[i].ID)
	}
	sample := b.samples[string(key)]
	if sample == nil {
		sample = &pprof.Sample{Location: locations, Value: make([]int64, len(b.profile.SampleType))}
		b.samples[string(key)] = sample
		b.profile.Sample = append(b.profile.Sample, sample)
	}
	sample.Value[0]++
	sample.Value[1] += spent.Nanoseconds()
}

func (b *builder) location(frame script.StackFrame) *pprof.Location {
	if known := b.locations[frame]; known != nil {
		return known
	}
	line := pprof.Line{Function: b.function(frame), Line: int64(frame.Line)}
	location := &pprof.Location{ID: uint64(len(b.locations) + 1), Mapping: b.profile.Mapping[0], Line: []pprof.Line{line}}
	b.locations[frame] = location
	b.profile.Location = append(b.profile.Location, location)
	return location
}

func (b *builder) function(frame script.StackFrame) *pprof.Function {
	frame.Line = 0
	if known := b.functions[frame]; known != nil {
		return known
	}
	function := &pprof.Function{ID: uint64(len(b.functions) + 1), Name: frame.Function, Filename: frame.File}
	b.functions[frame] = function
	b.profile.Function = append(b.profile.Function, function)
	return function
}

// finish returns the profile. pprof adds up the functions that have one name, so a name that several files use gets its file.
func (b *builder) finish() *pprof.Profile {
	uses := map[string]int{}
	for _, function := range b.profile.Function {
		uses[function.Name]++
	}
	for _, function := range b.profile.Function {
		if uses[function.Name] > 1 && function.Filename != "" {
			function.Name = function.Filename + ":" + function.Name
		}
	}
	return b.profile
}
