package pack

import (
	"reflect"

	"github.com/jengine-go/jengine/ecs"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// PreviewField returns plain data in the form that [Host.Field] would give it after [Host.SetField], or the error of
// decoding it or of the component's CheckChange. Nothing changes. OnChange does not run, so it may still refuse the real write.
func (h *Host) PreviewField(e ecs.Entity, key, field string, data any) (any, error) {
	return h.components.preview(e, key, field, data)
}

func (cs *components) preview(e ecs.Entity, key, field string, data any) (any, error) {
	t, value, err := cs.toWrite(e, key)
	if err != nil {
		return nil, err
	}
	if t.scripted != nil {
		data, err = t.scripted.preview(e, field, data)
		return data, plaindata.At(key, err)
	}
	// A shallow copy is enough: a write replaces slices, maps and pointers, and leaves what they lead to alone.
	trial := reflect.New(value.Type()).Elem()
	trial.Set(value)
	if err := cs.writeAndCheck(e, t, trial, field, data); err != nil {
		return nil, plaindata.At(key, err)
	}
	return codec.Read(trial, field)
}
