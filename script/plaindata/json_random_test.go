package plaindata_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/jengine-go/jengine/script/plaindata"
)

// Runs of tokens that have no comment and no trailing comma must be read, or refused, as encoding/json does.
func TestTheReaderAgreesWithEncodingJSON(t *testing.T) {
	t.Parallel()
	tokens := []string{
		"[", "[", "]", "]", `{"a":`, `{"\u00e9" : `, `,"b":`, "}", "}", "{}", "[]", ",0", ", true", ",\r\n[", "null", "-1.5e3", " ",
		`"\\"`, `"\"]"`, `"//"`, `"/*,}"`, `"\ud800"`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range 50_000 {
		var text []byte
		for range 1 + random.IntN(6) {
			text = append(text, tokens[random.IntN(len(tokens))]...)
		}
		var want any
		wantErr := json.Unmarshal(text, &want)
		file, err := plaindata.ParseJSON("f.json", text)
		if err != nil && strings.Contains(err.Error(), "appears twice") {
			continue
		}
		if (err == nil) != (wantErr == nil) {
			t.Fatalf("%s: got the error %v, want %v", text, err, wantErr)
		}
		if err != nil {
			continue
		}
		accepted++
		if !reflect.DeepEqual(file.Data, want) {
			t.Fatalf("%s: got %v, want %v", text, file.Data, want)
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d texts were valid", accepted)
	}
}
