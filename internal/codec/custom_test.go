package codec_test

import (
	"encoding"
	"strings"
	"testing"
	"time"

	"github.com/jengine-go/jengine/internal/codec"
)

func TestAMethodOfANilEmbeddedFieldIsAnErrorThatNamesIt(t *testing.T) {
	t.Parallel()
	type inner struct{ *time.Time }
	const noon = "2020-01-02T12:00:00Z"
	_, encoded := codec.Encode(inner{})
	for _, c := range []struct {
		err  error
		want string
	}{
		{codec.Decode(noon, new(inner)), "embeds *time.Time, which is nil"},
		{codec.Decode(noon, new(struct{ inner })), "embeds *time.Time, which is nil"},
		{codec.Decode(noon, new(struct{ *inner })), "embeds *codec_test.inner, which is nil"},
		{codec.Decode(noon, new(struct{ encoding.TextUnmarshaler })), "embeds encoding.TextUnmarshaler, which is nil"},
		{encoded, "embeds *time.Time, which is nil"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

// deadline has a form of its own, in which its embedded fields stay nil.
type deadline struct {
	*time.Time
	*deadline
	Never bool
}

func (d *deadline) UnmarshalText(text []byte) error {
	d.Never = string(text) == "never"
	return nil
}

func TestAStructWithItsOwnMethodKeepsItsEmbeddedFieldsNil(t *testing.T) {
	t.Parallel()
	var got deadline
	if err := codec.Decode("never", &got); err != nil || !got.Never || got.Time != nil || got.deadline != nil {
		t.Errorf("got %#v, %v", got, err)
	}
}
