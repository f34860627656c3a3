package wire

import (
	"encoding/json"
	"fmt"
)

const (
	// MaxFrameBytes is the size of the largest frame that a server sends, in pieces.
	MaxFrameBytes = 32 << 20
	// pieceBytes is well within what package net takes as one message.
	pieceBytes = 128 << 10
)

// Patch is what a room tells one client, 20 times a second by default.
type Patch struct {
	Tick     int       // how many the room has run
	Step     int       // the client's step whose input the last of them had
	Messages []Message // since the last patch
	Layouts  []*Layout // those that Delta needs and that the connection has not had
	Delta    []byte    // from [Diff]
}

// Encode returns the frame.
func (p Patch) Encode() []byte {
	const headBytes = 12 // enough for a patch with no message or layout
	frame := append(make([]byte, 0, headBytes+len(p.Delta)), byte(TagPatch))
	frame = appendCount(frame, p.Tick)
	frame = appendCount(frame, p.Step)
	frame = appendCount(frame, len(p.Messages))
	for _, m := range p.Messages {
		frame = m.appendTo(frame)
	}
	frame = appendCount(frame, len(p.Layouts))
	for _, layout := range p.Layouts {
		text, _ := json.Marshal(layout) // it holds only text and finite numbers
		frame = appendSized(frame, text)
	}
	return append(frame, p.Delta...)
}

// DecodePatch reads what [Patch.Encode] gave. The result shares the frame's bytes.
func DecodePatch(frame []byte) (Patch, error) {
	r := readerOf(frame)
	p := Patch{Tick: r.count(), Step: r.count()}
	for left := r.length(); left > 0 && r.err == nil; left-- {
		p.Messages = append(p.Messages, r.message())
	}
	for left := r.length(); left > 0 && r.err == nil; left-- {
		p.Layouts = append(p.Layouts, r.layout())
	}
	p.Delta = r.takeRest()
	return p, r.finish("a patch")
}

func (r *reader) layout() *Layout {
	var described Layout
	if err := json.Unmarshal(r.sized(), &described); err != nil {
		r.fail(err)
		return nil
	}
	layout, err := NewLayout(described.ID, described.Parts)
	if err != nil {
		r.fail(err)
	}
	return layout
}

// Split returns a frame as it is sent: itself, or if it is large, pieces that [Join] puts together.
func Split(frame []byte) [][]byte {
	if len(frame) <= pieceBytes {
		return [][]byte{frame}
	}
	var pieces [][]byte
	for len(frame) > 0 {
		size := min(len(frame), pieceBytes)
		head := appendCount([]byte{byte(TagPiece)}, len(frame)-size)
		pieces = append(pieces, append(head, frame[:size]...))
		frame = frame[size:]
	}
	return pieces
}

// Join takes what a server has sent, after some pieces. It returns the frame once that is whole, or else nil and the pieces so far.
func Join(pieces, sent []byte) (frame, morePieces []byte, err error) {
	if TagOf(sent) != TagPiece {
		return sent, nil, nil
	}
	r := readerOf(sent)
	toCome := r.count()
	if size := len(pieces) + len(r.rest) + toCome; size > MaxFrameBytes {
		r.fail(fmt.Errorf("its frame has %d bytes, and the limit is %d", size, MaxFrameBytes))
	}
	pieces = append(pieces, r.takeRest()...)
	if err := r.finish("a piece"); err != nil || toCome > 0 {
		return nil, pieces, err
	}
	return pieces, nil, nil
}
