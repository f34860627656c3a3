package webbuild

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strconv"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

const scriptsDir = "web_scripts"

// addProject puts on the page the name and the web scripts of the project that goes with a main package, if one does.
func (s site) addProject(mainDir string, to *page) error {
	dir, err := projectfile.Find(mainDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	files := os.DirFS(dir)
	p, err := projectfile.Read(files)
	if err != nil {
		return err
	}
	to.Title = cmp.Or(p.Name, to.Title)
	for i, entry := range p.Engine.WebScripts {
		address, err := s.addScript(files, entry)
		if err != nil {
			return p.Locate(fmt.Errorf("settings.web_scripts: %w", err), "settings", "web_scripts", strconv.Itoa(i))
		}
		to.Scripts = append(to.Scripts, address)
	}
	return nil
}

// addScript copies a script, unless it is a URL, and returns its address.
func (s site) addScript(project fs.FS, entry string) (address string, err error) {
	if u, err := url.Parse(entry); err == nil && (u.Scheme != "" || u.Host != "") {
		if u.Scheme != "https" && u.Scheme != "http" && u.Scheme != "" || u.Host == "" {
			return "", fmt.Errorf("%q is neither a path under assets nor an http or https URL", entry)
		}
		return entry, nil
	}
	name := plaindata.CleanPath(entry)
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%s: the path leads out of the project", entry)
	}
	data, err := plaindata.ReadFile(project, "assets/"+name)
	if errors.Is(err, fs.ErrNotExist) { // a page's script need not be embedded in the game
		if beside, besideErr := plaindata.ReadFile(project, name); besideErr == nil {
			data, err = beside, nil
		}
	}
	if err != nil {
		return "", err
	}
	s[scriptsDir+"/"+name] = data
	return (&url.URL{Path: scriptsDir + "/" + name, RawQuery: "v=" + stamp(data)}).String(), nil
}
