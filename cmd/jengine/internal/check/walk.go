package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/js"
	"golang.org/x/mod/module"
)

// walker goes through a project's files as the engine sees them on disk, and reports those that go:embed would not take.
type walker struct {
	*checker
	ancestors []fs.FileInfo // the folders that the walk is inside
	assets    []string      // the files to check, by their paths from the assets folder
}

// listAssets returns the files to check, and reports each file or folder that a built game would lack.
func (c *checker) listAssets() []string {
	w := &walker{checker: c}
	entries, err := fs.ReadDir(c.disk, ".")
	c.addError(err)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == assetsDir || name == projectfile.Name:
			w.visit(name, entry, false)
		case strings.EqualFold(name, assetsDir):
			c.addAt(Fault, name, fmt.Errorf("the folder must be named %q, since case matters once the files are embedded", assetsDir))
		}
	}
	return w.assets
}

// visit goes through a file or folder. Below a folder that has been reported as left out, nothing more is reported.
func (w *walker) visit(name string, entry fs.DirEntry, leftOut bool) {
	info, err := fs.Stat(w.disk, name) // it follows a link, and fails for a broken one
	isDir := err == nil && info.IsDir()
	if hidden := w.program.hiddenError(name, isDir); hidden != nil {
		w.addAt(Warning, name, hidden) // it may be meant. Any use of it is reported where that is.
		return
	}
	if !leftOut {
		leftOut = w.reportIfLeftOut(name, entry, isDir)
	}
	asset, isAsset := strings.CutPrefix(name, assetsDir+"/")
	isSpecial := err == nil && !info.Mode().IsRegular()           // reading a pipe, for one, would never end
	isBundled := strings.Contains(name, "/"+js.BundledFolder+"/") // others' code, which is embedded but not checked
	switch {
	case isDir:
		w.visitFolder(name, info, leftOut)
	case isAsset && !isSpecial && !isBundled:
		w.assets = append(w.assets, asset)
	}
}

func (w *walker) visitFolder(dir string, info fs.FileInfo, leftOut bool) {
	isLoop := slices.ContainsFunc(w.ancestors, func(ancestor fs.FileInfo) bool { return os.SameFile(ancestor, info) })
	if isLoop {
		return
	}
	entries, err := fs.ReadDir(w.disk, dir)
	w.addError(err)
	w.ancestors = append(w.ancestors, info)
	byLowerCase := map[string]string{}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.Name() == js.InstalledFolder && w.program.takes(name, true) {
			w.addAt(Warning, name, errors.New("//go:embed takes all of it: move it beside project.jengine, and run jengine bundle"))
		}
		if projectfile.Foreign(entry.Name()) {
			continue
		}
		lowerCase := strings.ToLower(entry.Name())
		if other, taken := byLowerCase[lowerCase]; taken {
			w.addAt(Warning, name, fmt.Errorf("it differs only in case from %q, which Windows, macOS and go build cannot tell from it", other))
		}
		byLowerCase[lowerCase] = entry.Name()
		w.visit(name, entry, leftOut)
	}
	w.ancestors = w.ancestors[:len(w.ancestors)-1]
}

// reportIfLeftOut adds a finding if a built game would lack a file or folder, and reports whether it would.
// Until a program embeds the project nothing is broken, so the finding is then only a warning.
func (w *walker) reportIfLeftOut(name string, entry fs.DirEntry, isDir bool) bool {
	level := Warning
	if w.program.embeds() {
		if !w.program.takes(name, isDir) {
			w.addAt(Warning, name, fmt.Errorf("no //go:embed pattern takes it, so the built game lacks it: see %s", w.program.patterns[0].place))
			return true
		}
		level = Fault
	}
	err := w.embedRefusal(name, entry)
	if err != nil {
		w.addAt(level, name, err)
	}
	return err != nil
}

// embedRefusal says why go:embed will not take a file or folder, whatever the pattern. These are the go command's rules.
func (w *walker) embedRefusal(name string, entry fs.DirEntry) error {
	if entry.Type()&fs.ModeSymlink != 0 {
		return errors.New("it is a symbolic link, which //go:embed leaves out: put what it leads to here instead")
	}
	if !entry.IsDir() && !entry.Type().IsRegular() {
		return errors.New("it is neither a plain file nor a folder, so //go:embed leaves it out")
	}
	if err := module.CheckFilePath(entry.Name()); err != nil {
		return fmt.Errorf("//go:embed takes nothing with this name (%w): rename it", errors.Unwrap(err))
	}
	if _, err := fs.Stat(w.disk, name+"/go.mod"); err == nil {
		return errors.New("it holds a go.mod, so //go:embed leaves the whole folder out: remove that file")
	}
	return nil
}

// addAt adds a finding about a file or folder. A name with a line break or the like in it is quoted.
func (c *checker) addAt(level Level, name string, err error) {
	if !strconv.CanBackquote(name) {
		name = strconv.Quote(name)
	}
	text := name + ": " + err.Error()
	c.said.add(text)
	c.findings = append(c.findings, Finding{Level: level, Text: text})
}
