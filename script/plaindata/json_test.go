package plaindata_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jengine-go/jengine/script/plaindata"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	const plain = "{\n\"z\": \"é[\\\"\",\n\"a\": [1, 9007199254740993]\n}"
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(plain)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for _, text := range []string{
		plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
		"/* [ */" + strings.Replace(plain, "]", ",],", 1) + " // the end",
	} {
		f, err := plaindata.ParseJSON("f.json", []byte(text))
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if want := map[string]any{"z": `é["`, "a": []any{1.0, int64(9007199254740993)}}; !reflect.DeepEqual(f.Data, want) || !slices.Equal(f.Keys(), []string{"z", "a"}) {
			t.Errorf("%q gave %v", text, f.Data)
		}
	}
}

func TestErrorsGiveThePlace(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":                            "f.json:1:1: the file is empty",
		"{\n  \"a\" 1}":               "f.json:2:7: invalid character '1'",
		"[\n\"caf\xe9\"]":             "f.json:2:5: this is not UTF-8",
		"[1e999]":                     "f.json:1:2: the number is out of range",
		strings.Repeat("[", 10000000): "f.json:1:201: nested more than 200 deep",
	} {
		if _, err := plaindata.ParseJSON("f.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

// A file is refused with its place, or else reading it lazily gives what reading it whole does.
func FuzzParse(f *testing.F) {
	f.Add([]byte("{\"a\": [1, \"\\u00e9\", null,], /* c */} // end"))
	f.Add([]byte(`{"b": 1e3, "a": [{"a": [{}, []], "c": "]"}, 18446744073709551615]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, err := plaindata.ParseJSON("f.json", data)
		if err != nil && !strings.HasPrefix(err.Error(), "f.json:") {
			t.Fatal(err)
		}
		lazy, lazyErr := plaindata.ReadJSONLazily(fstest.MapFS{"f.json": {Data: data}}, "f.json", "a")
		var read any
		if lazyErr == nil {
			read, lazyErr = readAll(lazy.Data)
		}
		if (err == nil) != (lazyErr == nil) || err == nil && !reflect.DeepEqual(read, whole.Data) {
			t.Errorf("whole, it gives %v, and lazily %v, %v", err, read, lazyErr)
		}
	})
}

// readAll returns data with each lazy list in it read.
func readAll(data any) (_ any, err error) {
	if fields, ok := data.(map[string]any); ok && fields["a"] != nil {
		fields["a"], err = readAll(fields["a"])
		return fields, err
	}
	list, ok := data.(plaindata.LazyList)
	if !ok {
		return data, nil
	}
	items := []any{}
	for item, err := range list.Items() {
		if err == nil {
			item, err = readAll(item)
		}
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func TestEachJoinedErrorGetsItsOwnPlace(t *testing.T) {
	t.Parallel()
	file, err := plaindata.ParseJSON("f.json", []byte("{\"a\": 1,\n\"b\": 2}"))
	if err != nil {
		t.Fatal(err)
	}
	wrong := errors.New("wrong")
	err = file.Locate(errors.Join(plaindata.At("a", wrong), plaindata.At("b", wrong)))
	if want := "f.json:1:2: a: wrong\nf.json:2:1: b: wrong"; err.Error() != want || !errors.Is(err, wrong) {
		t.Errorf("got %q, want %q", err, want)
	}
}

func TestCommentsAndCommasHideNoMistake(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"[,]":                     "f.json:1:2: invalid character ','",
		"[1,,]":                   "f.json:1:5: invalid character ']'",
		`{"a":,}`:                 "f.json:1:7: invalid character '}'",
		"[1] /* é */ 2":           "f.json:1:13: invalid character '2' after top-level value",
		"[1, /* 2]":               "f.json:1:5: the comment is never closed",
		"[1, \"//\", // ]\n":      "f.json:1:10: the file ends too soon",
		"// nothing":              "f.json:1:1: the file ends too soon",
		`{"a": 1, "\u0061": 2}`:   `f.json:1:10: the key "a" appears twice`,
		"{\"a\": \"one\ntwo\"}\n": "f.json:1:11: invalid character '\\n' in string",
	} {
		if _, err := plaindata.ParseJSON("f.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", text, want, err)
		}
	}
}

func TestAPlaceIsFoundPastAnyKindOfValue(t *testing.T) {
	t.Parallel()
	file, err := plaindata.ParseJSON("f.json", []byte(` {"s": "]}\"", "l": [[], {"k": null}, -1e3, /* , */
		{"é": true, "deep": 0,},], "n": 5}`))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"l.3.deep": "2:15", "l.2": "1:39", "l.9": "1:16", "n.x": "2:30", "none": "1:2"} {
		if got := file.Locate(errors.New("x"), strings.Split(path, ".")...).Error(); got != "f.json:"+want+": x" {
			t.Errorf("%s: got %q, want %s", path, got, want)
		}
	}
	if got := file.Keys("l", "3"); !slices.Equal(got, []string{"é", "deep"}) || file.Keys("l") != nil || file.Keys("none") != nil {
		t.Errorf("got the keys %v, %v and %v", got, file.Keys("l"), file.Keys("none"))
	}
}
