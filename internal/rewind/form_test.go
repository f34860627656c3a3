package rewind_test

import (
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
