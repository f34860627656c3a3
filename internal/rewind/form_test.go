package rewind_test

import (
	"encoding"
	"reflect"
	"testing"

	"github.com/jengine-go/jengine/internal/rewind"
)

// span has a form of its own.
type span struct{ name string }

func (s *span) MarshalText() ([]byte, error) { return []byte(s.name), nil }

func (s *span) UnmarshalText(text []byte) error {
	s.name = string(text)
	return nil
}

type booking struct{ *span }

func TestAnEmbeddedPointerWithAFormIsSavedNilOrNot(t *testing.T) {
	t.Parallel()
	for _, saved := range []booking{{}, {&span{"noon"}}} {
		data, err := rewind.NewEncoder(nil).Encode(&saved)
		if err != nil {
			t.Fatal(err)
		}
		var loaded booking
		if err := rewind.NewDecoder(data, nil).Decode(data, &loaded); err != nil || !reflect.DeepEqual(loaded, saved) {
			t.Errorf("%v is loaded as %v, with the error %v", data, loaded.span, err)
		}
	}
}

type wording interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

type sign struct{ wording }

func TestAnEmbeddedInterfaceWithAFormIsSavedAsANamedOneIs(t *testing.T) {
	t.Parallel()
	data, err := rewind.NewEncoder(nil).Encode(&sign{})
	var loaded sign
	if err == nil {
		err = rewind.NewDecoder(data, nil).Decode(data, &loaded)
	}
	if err != nil || loaded.wording != nil {
		t.Errorf("a nil one is loaded as %v, with the error %v", loaded, err)
	}
	_, err = rewind.NewEncoder(nil).Encode(&sign{&span{"noon"}})
	_, want := rewind.NewEncoder(nil).Encode(&struct{ wording wording }{&span{"noon"}})
	if err == nil || want == nil || err.Error() != want.Error() {
		t.Errorf("one that is set gives %v, want %v", err, want)
	}
}
