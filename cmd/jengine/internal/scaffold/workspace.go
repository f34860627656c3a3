package scaffold

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/jengine-go/jengine/internal/catalog"
	"golang.org/x/mod/modfile"
)

// FindCheckout returns the root of the checkout of jengine that holds the first of some folders to lie in one, or "".
// It passes over a path that is not absolute, as the source paths of a program built with -trimpath are.
func FindCheckout(folders ...string) string {
	for _, dir := range folders {
		for filepath.IsAbs(dir) {
			text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
			if err == nil && modfile.ModulePath(text) == catalog.Module {
				return dir
			}
			parent := filepath.Dir(dir)
			if parent == dir {
				break
			}
			dir = parent
		}
	}
	return ""
}

// workspace returns a go.work that joins the module beside it to a checkout.
//
// A replace line in go.mod would do that too, but would put a path of one machine into version control. And the go command
// obeys the nearest go.work, so with its own the module also builds inside another workspace.
func workspace(checkout string) ([]byte, error) {
	name := filepath.Join(checkout, "go.mod")
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	engine, err := modfile.ParseLax(name, text, nil)
	if err != nil {
		return nil, err
	}
	if engine.Go == nil {
		return nil, fmt.Errorf("%s names no version of Go", name)
	}
	work := &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}
	err = work.AddGoStmt(engine.Go.Version) // a workspace may not ask for an older Go than its modules do
	if err != nil {
		return nil, err
	}
	work.AddNewUse(".", "")
	work.AddNewUse(filepath.ToSlash(checkout), "")
	return modfile.Format(work.Syntax), nil
}
