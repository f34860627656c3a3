package check

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// quotedText matches a string in Lua, JavaScript, Go or JSON, with its quotes. Before that it captures the call or keyword
// that takes the string, if that is one which reads it as a scene or a module.
var quotedText = regexp.MustCompile(`(?:(Scene\.go|\.Go|\brequire|\bimport|\bfrom)\s*\(?\s*)?` +
	`("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`)")

// mention is a string in a file, which may be a path. Since no script runs, that is only a guess, and good for a warning.
type mention struct {
	file    string
	line    int
	takenBy string // as quotedText captures it
	text    string
}

// checkMentions looks at the paths that the engine has not opened: those in scripts, in tables and in the program's Go,
// and those that a scene needs only later.
func (c *checker) checkMentions(assets []string) {
	for _, name := range assets {
		if c.backendOf(name) == nil && !isEntityFile(name) && !isTable(name) {
			continue
		}
		text, _ := c.host.ReadFile(name) // checkFile has reported any error
		c.checkMentionsIn(name, text)
		if c.backendOf(name) != nil {
			c.checkFilesInCode(name, string(plaindata.Text(text)))
		}
	}
	for _, file := range c.program.goFiles {
		text, err := os.ReadFile(file)
		c.addError(err)
		c.checkMentionsIn(filepath.Base(file), text)
		c.checkFilesInCode(filepath.Base(file), string(text))
	}
}

// checkMentionsIn checks each string of a file, at its first use.
func (c *checker) checkMentionsIn(file string, text []byte) {
	seen := map[string]bool{}
	seenPackages := map[string]bool{}
	number := 0
	for line := range strings.Lines(string(plaindata.Text(text))) {
		number++
		for _, match := range quotedText.FindAllStringSubmatch(line, -1) {
			if seen[match[0]] {
				continue
			}
			seen[match[0]] = true
			m := mention{file: file, line: number, takenBy: match[1], text: match[2][1 : len(match[2])-1]}
			c.checkMentionedPath(m)
			if name := m.packageName(); name != "" && !seenPackages[name] {
				seenPackages[name] = true
				c.checkMentionedPackage(m, name)
			}
		}
	}
}

// checkMentionedPath warns of a string that leads to a file on a developer's disk, and not in the built game.
func (c *checker) checkMentionedPath(m mention) {
	var first error
	for _, candidate := range c.pathsMeantBy(m) {
		name := assetsDir + "/" + candidate
		actual, found := c.files.spelling(name)
		if !found || c.files.isDir(actual) {
			continue
		}
		err := c.files.refusal(name)
		reportedAlready := isEntityFile(m.file) && c.files.hasRefused(name)
		if err == nil || reportedAlready {
			return
		}
		if first == nil {
			first = err
		}
	}
	// A path that is put together as the game runs, as from "Sounds/step" and a number, shows at least its folder.
	if dir := m.folder(); first == nil && dir != "" && !strings.HasPrefix(dir, ".") {
		first = c.files.refusal(assetsDir + "/" + plaindata.CleanPath(dir))
	}
	if first != nil {
		c.warnAt(m, fmt.Errorf("%q: %w", m.text, first))
	}
}

// isModulePrefix reports whether the string is only the start of a Lua module's name, as in require("foes." .. kind).
func (m mention) isModulePrefix() bool {
	return m.takenBy == "require" && extension(m.file) == ".lua" && strings.HasSuffix(m.text, ".")
}

// folder returns the part of the string that names a folder, or "".
func (m mention) folder() string {
	if m.isModulePrefix() && !strings.Contains(m.text, "/") {
		return strings.ReplaceAll(m.text, ".", "/")
	}
	dir, _ := path.Split(m.text)
	return dir
}

// pathsMeantBy lists the files under the assets folder that a string may stand for.
func (c *checker) pathsMeantBy(m mention) []string {
	name := plaindata.CleanPath(m.text)
	backend := c.backendOf(m.file)
	switch {
	case m.isModulePrefix():
		return nil
	case m.takenBy == "Scene.go" || m.takenBy == ".Go":
		return []string{projectfile.SceneFile(name)}
	case m.takenBy != "" && backend != nil:
		return moduleFiles(m, backend.Extensions())
	case path.Ext(name) != "":
		file, _, _ := strings.Cut(name, "#") // an Aseprite file's layers follow that
		return slices.Compact([]string{name, file})
	case strings.Contains(name, "/"):
		return []string{name + ".prefab", name + ".json", name + ".scene"}
	}
	return nil // a bare word is more likely a name or a tag than a file
}

// moduleFiles lists the files that a script may mean by a module's name, in any of the languages.
func moduleFiles(m mention, extensions []string) []string {
	name := pathFrom(m.file, m.text)
	files := []string{name}
	stems := []string{name, strings.TrimSuffix(name, ".js"), strings.ReplaceAll(name, ".", "/")}
	for _, stem := range slices.Compact(stems) {
		for _, ext := range extensions {
			files = append(files, stem+ext, stem+"/init"+ext, stem+"/index"+ext)
		}
	}
	return files
}

// packageName returns NAME if the string is a path under packages/NAME, or else "".
func (m mention) packageName() string {
	below, inPackages := strings.CutPrefix(plaindata.CleanPath(m.text), "packages/")
	name, _, inFolder := strings.Cut(below, "/")
	if !inPackages || !inFolder {
		return ""
	}
	return name
}

// checkMentionedPackage warns of a path into a script or asset package that the project does not list.
func (c *checker) checkMentionedPackage(m mention, name string) {
	isOwnFile := strings.HasPrefix(m.file, "packages/"+name+"/")
	if isOwnFile || c.lists(name) {
		return
	}
	_, manifestErr := fs.Stat(c.disk, "assets/packages/"+name+"/package.toml")
	isPlainFolder := manifestErr != nil && isInAssets(c.disk, name)
	if !isPlainFolder {
		c.warnAt(m, fmt.Errorf("%q %s, with its source, and run jengine package resolve", m.text, isFromUnlisted(name)))
	}
}

func (c *checker) warnAt(m mention, err error) {
	c.addAt(Warning, fmt.Sprintf("%s:%d", m.file, m.line), err)
}
