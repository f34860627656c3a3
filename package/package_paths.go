package pack

import (
	"io/fs"
	"path"
	"strings"
)

// packagesFolder is where, under the assets folder, each script or asset package has a folder.
const packagesFolder = "packages"

func isRelative(file string) bool {
	return strings.HasPrefix(file, "./") || strings.HasPrefix(file, "../")
}

// packageFolderOf returns the folder of the package that a file is in, or "".
func packageFolderOf(file string) string {
	parts := strings.SplitN(file, "/", 3)
	if len(parts) < 3 || parts[0] != packagesFolder {
		return ""
	}
	return path.Join(parts[0], parts[1])
}

// resolveInPackage changes each text in data that starts with "./", and names a file in a package's folder, into that file's
// path. Any other stays as it is, since the first release took "./" for the assets folder. Lists and maps change in place.
func resolveInPackage(data any, assets fs.FS, folder string) any {
	switch data := data.(type) {
	case string:
		if !strings.HasPrefix(data, "./") {
			break
		}
		file := path.Join(folder, data)
		for _, ending := range []string{"", ".prefab"} {
			if info, err := fs.Stat(assets, file+ending); err == nil && !info.IsDir() {
				return file
			}
		}
	case []any:
		for i, item := range data {
			data[i] = resolveInPackage(item, assets, folder)
		}
	case map[string]any:
		for key, item := range data {
			data[key] = resolveInPackage(item, assets, folder)
		}
	}
	return data
}
