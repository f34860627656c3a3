package webbuild

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strconv"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/internal/textfile"
)

const scriptsDir = "web_scripts"

// addScripts copies the project's own web scripts, and returns the address of each entry, in order.
func (s site) addScripts(p *projectfile.Project) ([]string, error) {
	addresses := make([]string, len(p.WebScripts))
	for i, entry := range p.WebScripts {
		var err error
		if addresses[i], err = s.addScript(os.DirFS(p.Dir), entry); err != nil {
			return nil, p.File.Locate(fmt.Errorf("settings.web_scripts: %w", err), "settings", "web_scripts", strconv.Itoa(i))
		}
	}
	return addresses, nil
}

func (s site) addScript(project fs.FS, entry string) (address string, err error) {
	if u, err := url.Parse(entry); err == nil && (u.Scheme != "" || u.Host != "") {
		if u.Scheme != "https" && u.Scheme != "http" && u.Scheme != "" || u.Host == "" {
			return "", fmt.Errorf("%q is neither a path under assets nor an http or https URL", entry)
		}
		return entry, nil
	}
	name := textfile.Clean(entry)
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%s: the path leads out of the project", entry)
	}
	data, err := textfile.ReadBytes(project, "assets/"+name)
	if errors.Is(err, fs.ErrNotExist) { // a page's script need not be embedded in the game
		if beside, besideErr := textfile.ReadBytes(project, name); besideErr == nil {
			data, err = beside, nil
		}
	}
	if err != nil {
		return "", err
	}
	s[scriptsDir+"/"+name] = data
	return (&url.URL{Path: scriptsDir + "/" + name, RawQuery: "v=" + stamp(data)}).String(), nil
}
