package js

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

const manifestName = "package.json"

// maxConditionDepth is how deeply the conditions of an export may nest. Real packages use three or four levels.
const maxConditionDepth = 32

// conditionSets are the conditions that choose among a package's builds, tried in turn. CommonJS comes first, since both
// backends run it, so that import and require share one copy of a package. "node" is in none: such a build needs Node.
var conditionSets = [][]string{
	{"require", "default"},
	{"import", "module", "default"},
	{"browser", "require", "import", "module", "default"},
}

// manifest is what a package.json says of where its modules are. Packages put values of many types in these fields.
type manifest struct {
	Main, Module, Exports, Imports json.RawMessage
}

func readManifest(files fs.FS, folder string) (manifest, error) {
	var m manifest
	name := path.Join(folder, manifestName)
	if _, err := fs.Stat(files, name); err != nil { // ReadFile would search the folder for a name to suggest
		return m, fs.ErrNotExist
	}
	data, err := plaindata.ReadFile(files, name)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(plaindata.Text(data), &m); err != nil {
		return m, placeJSONError(files, name, err)
	}
	return m, nil
}

// placeJSONError returns the error for a JSON file that a parser has refused, with the line of the mistake if it has one.
func placeJSONError(files fs.FS, name string, refusal error) error {
	if _, err := plaindata.ReadJSON(files, name); err != nil {
		return err
	}
	// That reader allows comments and trailing commas, which JavaScript does not.
	src, _ := fs.ReadFile(files, name) // it has just been read
	text := plaindata.Text(src)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("%s:%d: %w (JSON for JavaScript has no comments or trailing commas)", name, line, syntax)
	}
	return fmt.Errorf("%s: %w", name, refusal)
}

func (m manifest) hasExports() bool { return m.Exports != nil && string(m.Exports) != "null" }

// exported returns the path that the exports give for a subpath, or "".
func (m manifest) exported(subpath string) string {
	members := membersOf(m.Exports)
	if len(members) == 0 || !strings.HasPrefix(members[0].key, ".") { // it is short for {".": exports}
		members = []jsonMember{{key: ".", value: m.Exports}}
	}
	return mapSubpath(members, subpath)
}

// mapSubpath looks a subpath up in exports or imports. An exact key wins, and then the pattern with most before its "*".
func mapSubpath(members []jsonMember, subpath string) string {
	var best jsonMember
	var matched string
	for _, member := range members {
		if member.key == subpath {
			return chooseBuild(member.value)
		}
		prefix, suffix, isPattern := strings.Cut(member.key, "*")
		rest, hasPrefix := strings.CutPrefix(subpath, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		if isPattern && hasPrefix && hasSuffix && middle != "" && isMoreSpecific(member.key, best.key) {
			best, matched = member, middle
		}
	}
	return strings.ReplaceAll(chooseBuild(best.value), "*", matched)
}

func isMoreSpecific(pattern, other string) bool {
	star, otherStar := strings.Index(pattern, "*"), strings.Index(other, "*")
	return star > otherStar || (star == otherStar && len(pattern) > len(other))
}

// chooseBuild returns the path that a target gives under the first set of conditions that it has one for, or "".
func chooseBuild(target json.RawMessage) string {
	for _, conditions := range conditionSets {
		if file := matchConditions(target, conditions, maxConditionDepth); file != "" {
			return file
		}
	}
	return ""
}

// matchConditions reads a target: a path, a list of targets, or an object of them by condition. The first match wins.
func matchConditions(target json.RawMessage, conditions []string, depthLeft int) string {
	if file := jsonText(target); file != "" || depthLeft == 0 {
		return file
	}
	var choices []json.RawMessage
	_ = json.Unmarshal(target, &choices) // anything but a list leaves it empty
	for _, member := range membersOf(target) {
		if slices.Contains(conditions, member.key) {
			choices = append(choices, member.value)
		}
	}
	for _, choice := range choices {
		if file := matchConditions(choice, conditions, depthLeft-1); file != "" {
			return file
		}
	}
	return ""
}

// jsonText returns a JSON string's text, and "" for any other value.
func jsonText(value json.RawMessage) string {
	var text string
	_ = json.Unmarshal(value, &text)
	return text
}

// jsonMember is one key of a JSON object, with its value.
type jsonMember struct {
	key   string
	value json.RawMessage
}

// membersOf returns the members of a valid JSON object in the order written, which a map would lose. Any other value has none.
func membersOf(object json.RawMessage) []jsonMember {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	var members []jsonMember
	for decoder.More() {
		var member jsonMember
		key, _ := decoder.Token()
		member.key, _ = key.(string)
		if err := decoder.Decode(&member.value); err != nil {
			return nil
		}
		members = append(members, member)
	}
	return members
}
