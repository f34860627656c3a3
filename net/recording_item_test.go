package net

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
)

// version1Events are items as recordings of that version hold them. Later releases must read them as they stand.
func version1Events() map[string]Event {
	return map[string]Event{
		"\x01" + `{"kind":"open","subprotocol":"chat"}`:               {Kind: EventOpen, Subprotocol: "chat"},
		"\x01" + `{"kind":"message","data":"/wA=","binary":true}`:     {Kind: EventMessage, Message: Message{[]byte{0xff, 0}, true}},
		"\x01" + `{"kind":"loss","dropped":2,"unsent":3}`:             {Kind: EventLoss, Dropped: 2, Unsent: 3},
		"\x01" + `{"kind":"close","code":4000,"reason":"enough"}`:     closeEvent(4000, "enough"),
		"\x01" + `{"kind":"error","reason":"late","cause":"timeout"}`: errorEvent(&loadedError{"late", ErrTimeout}),
		"\x01" + `{"kind":"error","reason":"big","cause":"size"}`:     errorEvent(&loadedError{"big", ErrTooLarge}),
		"\x01" + `{"kind":"error","reason":"no","cause":"host"}`:      errorEvent(&loadedError{"no", ErrHostNotAllowed}),
	}
}

func TestItemsOfVersion1AreRead(t *testing.T) {
	for item, want := range version1Events() {
		if stored, err := decodeItem[storedEvent]([]byte(item)); err != nil || !reflect.DeepEqual(loadEvent(stored), want) {
			t.Errorf("%q gave %+v, %v", item, loadEvent(stored), err)
		}
	}
	const item = "\x01" + `{"ticket":4,"id":"YQ==","ok":true,"status":200,"headers":{"a":"b"},"body":"/g==","error":"cut"}`
	want := storedResponse{Ticket: 4, ID: []byte("a"), OK: true, Status: 200, Headers: map[string]string{"a": "b"}, Body: []byte{0xfe}, Error: "cut"}
	if got, err := decodeItem[storedResponse]([]byte(item)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q gave %+v, %v", item, got, err)
	}
}

func FuzzRecordingItem(f *testing.F) {
	for item := range version1Events() {
		f.Add([]byte(item))
	}
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, item []byte) {
		stored, err := decodeItem[storedEvent](item)
		if err != nil {
			return
		}
		e := loadEvent(stored)
		if e.isFinal() && e.Err == nil {
			t.Errorf("%q ends the connection for no reason", item)
		}
		// Recording a replay again must lose nothing more.
		once, err := json.Marshal(storeEvent(e))
		twice, errTwice := json.Marshal(storeEvent(loadEvent(storeEvent(e))))
		if string(once) != string(twice) || errors.Join(err, errTwice) != nil {
			t.Errorf("%q was stored as %s, and then as %s", item, once, twice)
		}
	})
}
