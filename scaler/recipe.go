package scaler

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/jengine-go/jengine/script/plaindata"
)

const (
	maxSegments = 200_000 // in a whole table
	maxCurve    = 100
	maxHeight   = 10_000
)

// Recipe is a stage's road: pieces such as "s:200 c:3:150", split at spaces, commas or semicolons.
// A file may also give it as a list of pieces.
type Recipe string

// UnmarshalData reads either written form.
func (r *Recipe) UnmarshalData(data any) error {
	list, ok := data.([]any)
	if !ok {
		list = []any{data}
	}
	words := make([]string, len(list))
	for i, item := range list {
		words[i], ok = item.(string)
		if !ok {
			return plaindata.Mismatch(`pieces such as "s:200", in a string or a list`, item)
		}
	}
	*r = Recipe(strings.Join(words, " "))
	return nil
}

// piece is one parsed word of a recipe, such as "c:3:150". Its length and height are in segments.
type piece struct {
	text          string
	curve, height float64
	length        int
	tunnel        bool
}

// parse returns the recipe's pieces, or an error that names the first bad one.
func (r Recipe) parse() ([]piece, error) {
	var pieces []piece
	total := 0
	for word := range strings.FieldsFuncSeq(string(r), func(c rune) bool { return c == ',' || c == ';' || unicode.IsSpace(c) }) {
		p, err := parsePiece(word)
		total += p.length
		if err == nil && total > maxSegments {
			err = fmt.Errorf("it takes the road past %d segments", maxSegments)
		}
		if err != nil {
			return nil, fmt.Errorf("piece %d, %.40q: %w", len(pieces)+1, word, err)
		}
		pieces = append(pieces, p)
	}
	if len(pieces) == 0 {
		return nil, errors.New(`it has no pieces; the least is a straight, such as "s:200"`)
	}
	return pieces, nil
}

// parsePiece finds the form that a word's first part names, and reads the word's numbers by it.
func parsePiece(word string) (piece, error) {
	forms := []string{"s:N", "c:CURVE:N", "h:HEIGHT:N", "ch:CURVE:HEIGHT:N", "t:N", "tc:CURVE:N"}
	given := strings.SplitN(word, ":", 5) // one more than the longest form has
	for _, form := range forms {
		names := strings.Split(form, ":")
		if names[0] != given[0] {
			continue
		}
		if len(names) != len(given) {
			return piece{}, fmt.Errorf("it is written %s", form)
		}
		p := piece{text: word, tunnel: form[0] == 't'}
		for i := 1; i < len(names); i++ {
			if err := p.set(names[i], given[i]); err != nil {
				return piece{}, err
			}
		}
		return p, nil
	}
	return piece{}, fmt.Errorf("unknown piece; the pieces are %s", strings.Join(forms, ", "))
}

// set stores one of a piece's numbers. name is what its form calls it: CURVE, HEIGHT or N.
func (p *piece) set(name, text string) error {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return fmt.Errorf("%s is %.40q, which is not a number", name, text)
	case name == "CURVE":
		p.curve = n
		return inRange(name, n, -maxCurve, maxCurve).check()
	case name == "HEIGHT":
		p.height = n
		return inRange(name, n, -maxHeight, maxHeight).check()
	case n != math.Trunc(n):
		return fmt.Errorf("%s is %v, and must be a whole number of segments", name, n)
	}
	p.length = int(clamp(n, 0, maxSegments))
	return inRange(name, n, 1, maxSegments).check()
}
