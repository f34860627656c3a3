package realm

import (
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script"
	"github.com/jengine-go/jengine/script/plaindata"
)

// phrases is a list of conditions or effects as written: an array, or one string split at semicolons.
type phrases []string

func splitPhrases(text string) (list phrases) {
	for part := range strings.SplitSeq(text, ";") {
		part = strings.TrimSpace(part)
		if part != "" {
			list = append(list, part)
		}
	}
	return list
}

// UnmarshalData reads either written form.
func (p *phrases) UnmarshalData(data any) error {
	if text, ok := data.(string); ok {
		*p = splitPhrases(text)
		return nil
	}
	if _, err := codec.AsList(data); err != nil && data != nil {
		return plaindata.Mismatch(`a list, or a string split at ";"`, data)
	}
	return script.Decode(data, (*[]string)(p))
}

// loadConditions parses a list, and records an error for each condition that it must leave out.
func (l *loader) loadConditions(o origin, list phrases) (parsed []condition) {
	for i, text := range list {
		if c, err := l.parseCondition(text); l.check(o.at(strconv.Itoa(i)), err) {
			parsed = append(parsed, c)
		}
	}
	return parsed
}

// loadEffects parses a list, and records an error for each effect that it must leave out.
func (l *loader) loadEffects(o origin, list phrases) (parsed []effect) {
	for i, text := range list {
		if e, err := l.parseEffect(text); l.check(o.at(strconv.Itoa(i)), err) {
			parsed = append(parsed, e)
		}
	}
	l.check(o, checkOneBattle(parsed))
	return parsed
}
