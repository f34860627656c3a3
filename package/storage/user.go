//go:build !js

package storage

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// maxFolderLetters cuts a long game name short, so that its folder's name stays within what file systems allow.
const maxFolderLetters = 48

// unsafeInName matches what is not a letter, a digit, "_" or "-".
var unsafeInName = regexp.MustCompile(`[^\p{L}\p{N}_-]+`)

// userBackend keeps a game's saves in a folder of its own, under the user's configuration folder.
func userBackend(game string) Backend {
	config, err := os.UserConfigDir()
	if err != nil {
		return folder{err: fmt.Errorf("there is no folder for saves: %w", err)}
	}
	return Folder(filepath.Join(config, "jengine", folderName(cmp.Or(game, programName()))))
}

// folderName is readable, and has a checksum if the game's name had to change, so that two games never share one.
func folderName(game string) string {
	letters := []rune(unsafeInName.ReplaceAllString(strings.ToLower(game), "-"))
	name := string(letters[:min(len(letters), maxFolderLetters)])
	if name == game && name != "" && !windowsDevice.MatchString(name) {
		return name
	}
	return fmt.Sprintf("%s-%08x", name, crc32.ChecksumIEEE([]byte(game)))
}
