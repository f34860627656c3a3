package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/script/plaindata"
)

// ignoreFile lists what git leaves out. A folder that is a repository often has one already, so ours is added to it.
const ignoreFile = ".gitignore"

// linesToIgnore returns what to append to an ignore file so that it has each of the wanted lines, with the file's own line ends.
// If there is no such file, the error is fs.ErrNotExist.
func linesToIgnore(path string, wanted []byte) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", fmt.Errorf("%s is not UTF-8, so git cannot read it: save it as that", path)
	}
	text := string(plaindata.Text(data))
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	present := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	var missing strings.Builder
	for _, line := range strings.Fields(string(wanted)) {
		if !slices.Contains(present, line) && !slices.Contains(present, strings.TrimPrefix(line, "/")) {
			missing.WriteString(line + lineEnd)
		}
	}
	if lastLineIsOpen := present[len(present)-1] != ""; lastLineIsOpen && missing.Len() > 0 {
		return lineEnd + missing.String(), nil
	}
	return missing.String(), nil
}

// appendTo adds text to the end of a file.
func appendTo(path, text string) error {
	if text == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
