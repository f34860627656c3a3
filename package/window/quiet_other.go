//go:build !linux

package window

// quietSoundLibraries is needed only on Linux.
func quietSoundLibraries() {}
