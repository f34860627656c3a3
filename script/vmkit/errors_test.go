package vmkit_test

import (
	"errors"
	"testing"

	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/vmkit"
)

// The backends and their suite all take these texts from here, so only this test notices a change. Scripts can catch
// and compare them.
func TestErrorTexts(t *testing.T) {
	t.Parallel()
	shop := script.Namespace{Name: "Shop", Members: []script.Member{{Name: "buy"}, {Name: "sell"}}}
	for _, test := range []struct{ got, want string }{
		{vmkit.StackOverflowMessage, "stack overflow"},
		{vmkit.NoTextMessage, "a value that has no text was thrown"},
		{vmkit.ErrTooLarge.Error(), "the value holds more than 1000000 items"},
		{vmkit.ErrBadWait.Error(), "wait: want a number of seconds, zero or more"},
		{vmkit.StringTooLong(5).Error(), "the string would be longer than the limit of 5"},
		{vmkit.UnknownInNamespace(shop, "by"), `Shop has no "by"; did you mean "buy"?`},
		{vmkit.BadResult(errors.New("no")).Error(), "result: no"},
		{vmkit.StackLine("a.js", 3), "a.js:3\n"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
