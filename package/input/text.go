package input

import (
	"fmt"

	pack "github.com/jengine-go/jengine/package"
)

// TextFields is what the game has said of its text fields in this frame, for a window to read.
type TextFields struct {
	Editing bool        // one has the focus
	Caret   pack.Rect   // of that one
	Offered []pack.Rect // the areas where a tap would give one the focus
}

// textState holds [TextFields] for snapshots, and keeps it out of saves.
type textState struct {
	fields TextFields `keep:"memory"`
}

func (t *textState) forgetFrame() { t.fields = TextFields{Offered: t.fields.Offered[:0]} }

// EditText says that a text field has the focus, and where its caret is on the screen. Call it in every frame for as long as
// that lasts. A window then runs the system's input method there, and shows a phone's keyboard. What the player commits
// arrives in [State.Text], as does what they paste in a browser, which may hold line breaks. A click or a tap commits a
// composition, whose text arrives a frame before it.
func (s *State) EditText(caret pack.Rect) { s.host.Report(s.editText(caret)) }

// OfferText says where a text field is on the screen, so that a tap there opens a phone's keyboard at once. Call it in every frame,
// for each field that is shown. An iPhone opens its keyboard only while a touch is being handled, which is before the game hears
// of it: with no offer it needs a second tap.
func (s *State) OfferText(area pack.Rect) { s.host.Report(s.offerText(area)) }

// TextFields returns what [State.EditText] and [State.OfferText] were given in this frame, for a window to read.
// Its slice is good for this frame.
func (s *State) TextFields() TextFields { return s.text.fields }

// Composition returns what the input method is composing, which is not yet typed. A field shows it at the caret. A phone's
// browser reports plain typing so too, until Enter or a tap.
func (s *State) Composition() string { return s.seen.composition }

func (s *State) editText(caret pack.Rect) error {
	if !isFinite(caret.Min()) || !isFinite(caret.Max()) {
		return fmt.Errorf("a text field's caret is %v, and must be finite", caret)
	}
	s.text.fields.Editing = true
	s.text.fields.Caret = caret
	return nil
}

func (s *State) offerText(area pack.Rect) error {
	if !isFinite(area.Min()) || !isFinite(area.Max()) {
		return fmt.Errorf("a text field's area is %v, and must be finite", area)
	}
	s.text.fields.Offered = append(s.text.fields.Offered, area)
	return nil
}
