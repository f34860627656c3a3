package check

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
	"github.com/jengine-go/jengine/script/plaindata"
)

// wholeString matches a string that is all of an argument or a field, and captures it with its quotes.
const wholeString = `\s*(` + quotedOnOneLine + `)\s*[,;)}]`

// prefabTaker matches what takes a prefab: a call that spawns one, or the field "prefab" of a table, as in an entity or its
// component "replicated".
const prefabTaker = `(?:\b(?:Entity\.spawn|entity_spawn|Transform\.spawn_at|transform_spawn_at|SpawnPrefab)\s*\(` +
	`|[{,]\s*["']?[Pp]refab["']?\s*[=:])`

var (
	prefabUse    = regexp.MustCompile(prefabTaker + wholeString)
	ownPrefabUse = regexp.MustCompile(prefabTaker + `\s*\w+\.path\s*\(` + wholeString) // by way of k.path, whatever k is called
	tableUse     = regexp.MustCompile(`\b(?:Data\.get|data_get)\s*\(` + wholeString)
	sceneUse     = regexp.MustCompile(`\b(?:Scene\.go|scene_go)\s*\(` + wholeString)
)

// checkFilesInCode warns of each prefab, data table and scene that a script or Go names and the project lacks.
func (c *checker) checkFilesInCode(file, source string) {
	code := withoutComments(file, source)
	c.checkUses(file, code, prefabUse, c.findPrefab)
	c.checkUses(file, code, tableUse, c.findTable)
	c.checkUses(file, code, sceneUse, c.findScene)
	if slices.ContainsFunc(c.host.Packages(), func(m pack.Meta) bool { return c.host.ScriptPackageFile(m.Name) == file }) {
		c.checkUses(file, code, ownPrefabUse, func(name string) error { return c.findPrefab(pathFrom(file, name)) })
	}
}

// checkUses gives find each string that a pattern captures in some code, and warns of its error at the string's first use.
func (c *checker) checkUses(file, code string, use *regexp.Regexp, find func(name string) error) {
	seen := map[string]bool{"": true}
	line, counted := 1, 0
	for _, match := range use.FindAllStringSubmatchIndex(code, -1) {
		start, end := match[2], match[3]
		line += strings.Count(code[counted:start], "\n")
		counted = start
		name := unquoted(code[start:end])
		if seen[name] {
			continue
		}
		seen[name] = true
		if err := find(name); err != nil {
			c.addAt(Warning, fmt.Sprintf("%s:%d", file, line), err)
		}
	}
}

func (c *checker) findTable(name string) error {
	return c.findFile("data table", strings.TrimSuffix(plaindata.CleanPath(name), ".json")+".json")
}

// findScene passes a name that is a string in the game's Go too, which may give it to a scene.
func (c *checker) findScene(name string) error {
	err := c.findFile("scene", projectfile.SceneFile(name))
	namesIt := func(goFile string) bool {
		text, _ := os.ReadFile(goFile) // checkMentions reports any error
		return strings.Contains(string(text), `"`+name+`"`)
	}
	if err == nil || slices.ContainsFunc(c.program.goFiles, namesIt) {
		return nil
	}
	return err
}

// findFile returns an error if the assets lack a file. It leaves to checkMentions one that is only spelt in the wrong case, or
// is in a package that the project does not list.
func (c *checker) findFile(kind, file string) error {
	_, isFound := c.files.spelling(assetsDir + "/" + file)
	owner := mention{text: file}.packageName()
	if isFound || owner != "" && !c.lists(owner) {
		return nil
	}
	alike := slices.DeleteFunc(slices.Clone(c.assets), func(asset string) bool { return extension(asset) != extension(file) })
	return fmt.Errorf("there is no %s %q%s", kind, file, plaindata.Hint(file, alike))
}

// pathFrom returns the path under the assets folder that a script means by one which may be relative to its own file.
func pathFrom(script, name string) string {
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		return path.Join(path.Dir(script), name)
	}
	return plaindata.CleanPath(name)
}
