package check

import (
	"fmt"
	"regexp"

	"github.com/jengine-go/jengine/cmd/jengine/internal/plugins"
	"github.com/jengine-go/jengine/internal/projectfile"
	pack "github.com/jengine-go/jengine/package"
)

// scriptPackages returns the packages in scripts that the game's Go names. The engine finds the others itself.
func (c *checker) scriptPackages() (packages []pack.Package) {
	for _, path := range plugins.NamedInGo(c.program.goFiles) {
		packages = append(packages, pack.ScriptPackage(path))
	}
	return packages
}

// addStartError reports why the engine did not start. A package in a script may have failed only because it calls a Go
// package that the game links and this program does not, and that is no fault.
func (c *checker) addStartError(err error) {
	if name := plugins.MissedBy(err, c.unlinked); name != "" {
		c.add(Warning, fmt.Errorf("nothing is checked, since a package needs the Go package %s to install: %w", name, err))
		return
	}
	c.addError(err)
}

// unlistedScriptAdvice says which script declares a component that is unknown here, and how to install it, or returns "".
func (c *checker) unlistedScriptAdvice(key string) string {
	if c.declaredIn == nil {
		c.declaredIn = c.findDeclaredComponents()
	}
	file := c.declaredIn[key]
	if file == "" {
		return ""
	}
	name := mention{text: file}.packageName()
	if name != "" && !c.lists(name) {
		return fmt.Sprintf("it %s, with its source", isFromUnlisted(name))
	}
	if name != "" {
		return fmt.Sprintf("%s declares it: see that its package is in scripts.plugins of packages/%s/package.toml", file, name)
	}
	return fmt.Sprintf("%s declares it: see that its package is in settings.plugins of %s", file, projectfile.Name)
}

// componentCall matches the start of k.component("key"), whatever k is called, and captures the key.
var componentCall = regexp.MustCompile(`\.component\s*(?:<[^()]*>)?\s*\(\s*["']([^"'\n]+)["']`)

// findDeclaredComponents returns the file of each component that a script declares by a plain string. It runs none of them.
func (c *checker) findDeclaredComponents() map[string]string {
	files := map[string]string{}
	for _, name := range c.assets {
		if c.backendOf(name) == nil {
			continue
		}
		text, _ := c.host.ReadFile(name) // checkFile reports any error
		for _, match := range componentCall.FindAllSubmatch(text, -1) {
			files[string(match[1])] = name
		}
	}
	return files
}
