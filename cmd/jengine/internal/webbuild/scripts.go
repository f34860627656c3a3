package webbuild

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strconv"

	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// scriptsDir is the site's folder for its copies of the project's web scripts.
const scriptsDir = "web_scripts"

// addProject gives the page the name and the web scripts of the project in a main package's folder, if there is one.
func (s site) addProject(mainDir string, to *page) error {
	dir, err := projectfile.Find(mainDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	files := os.DirFS(dir)
	project, err := projectfile.Read(files)
	if err != nil {
		return err
	}
	to.Title = project.Name
	for i, entry := range project.Engine.WebScripts {
		address, err := s.addScript(files, entry)
		if err != nil {
			return project.Locate(fmt.Errorf("settings.web_scripts: %w", err), "settings", "web_scripts", strconv.Itoa(i))
		}
		to.Scripts = append(to.Scripts, address)
	}
	return nil
}

// addScript copies a script, unless it is a URL, and returns its address.
func (s site) addScript(project fs.FS, entry string) (address string, err error) {
	if u, err := url.Parse(entry); err == nil && (u.Scheme != "" || u.Host != "") {
		isWebScheme := u.Scheme == "https" || u.Scheme == "http" || u.Scheme == "" // none, as in //host/file.js
		if !isWebScheme || u.Host == "" {
			return "", fmt.Errorf("%q is neither a path under assets nor an http or https URL", entry)
		}
		return entry, nil
	}
	name := plaindata.CleanPath(entry)
	if !fs.ValidPath(name) {
		return "", fmt.Errorf("%s: the path leads out of the project", entry)
	}
	data, err := readScript(project, name)
	if err != nil {
		return "", err
	}
	sitePath := scriptsDir + "/" + name
	s[sitePath] = data
	versioned := url.URL{Path: sitePath, RawQuery: "v=" + shortHash(data)} // so that no cache serves an older copy
	return versioned.String(), nil
}

// readScript reads a web script from the project's assets, or else from the project's own folder: the page loads it,
// so it need not be embedded in the game. If it is in neither, the error names the path under assets.
func readScript(project fs.FS, name string) ([]byte, error) {
	data, assetsErr := plaindata.ReadFile(project, "assets/"+name)
	if !errors.Is(assetsErr, fs.ErrNotExist) {
		return data, assetsErr
	}
	data, err := plaindata.ReadFile(project, name)
	if err != nil {
		return nil, assetsErr
	}
	return data, nil
}
