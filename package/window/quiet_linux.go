package window

import "github.com/ebitengine/purego"

// quietSoundLibraries stops ALSA printing several lines to standard error for each device that it cannot open, and
// likewise JACK, which is one of those devices. They still return their errors, which oto passes on.
func quietSoundLibraries() {
	// Each prints through a handler, which must be a C function. The one that gives ALSA's version ignores any arguments
	// and has no effect, so it serves as a handler that says nothing.
	const alsa, jack = "libasound.so.2", "libjack.so.0"
	silent, installed := findCFunction(alsa, "snd_asoundlib_version")
	if !installed {
		return
	}
	for library, setHandler := range map[string]string{alsa: "snd_lib_error_set_handler", jack: "jack_set_error_function"} {
		if function, installed := findCFunction(library, setHandler); installed {
			purego.SyscallN(function, silent)
		}
	}
}

// findCFunction loads a library for good, and returns the address of one of its functions.
func findCFunction(library, name string) (address uintptr, found bool) {
	handle, err := purego.Dlopen(library, purego.RTLD_LAZY)
	if err != nil {
		return 0, false
	}
	address, err = purego.Dlsym(handle, name)
	return address, err == nil
}
