package pack

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"

	"github.com/jengine-go/jengine/internal/catalog"
	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/internal/projectfile"
	"github.com/jengine-go/jengine/script/plaindata"
)

// Setting decodes one of the project's settings over *target, if it is there. Call it in Install:
// a setting that no package asks for is warned of.
func Setting[T any](h *Host, key string, target *T) error {
	request := settingRequest{key: key, pkg: h.pkg, target: target}
	if h.givesWay && h.installing {
		h.settings.readLater(request)
		return nil
	}
	return h.settings.read(request)
}

// settings hands the project's settings to the packages that ask for them.
type settings struct {
	values map[string]any // plain data
	locate func(error) error
	codec  *codec.Codec
	logger *slog.Logger

	readers   map[string]string // for each key that was asked for, the package that asked
	postponed []settingRequest  // give way, so they wait to see who else asks
}

type settingRequest struct {
	key, pkg string
	target   any // a pointer
}

func newSettings(values map[string]any, locate func(error) error, conversions *codec.Codec, logger *slog.Logger) *settings {
	if locate == nil {
		locate = func(err error) error { return err }
	}
	s := &settings{values: values, locate: locate, codec: conversions, logger: logger, readers: map[string]string{}}
	for _, key := range projectfile.SettingNames() {
		s.readers[key] = corePackage
	}
	return s
}

func (s *settings) read(request settingRequest) error {
	s.readers[request.key] = request.pkg
	data, given := s.values[request.key]
	if !given {
		return nil
	}
	return plaindata.At("settings", plaindata.At(request.key, s.codec.Decode(data, request.target)))
}

func (s *settings) readLater(request settingRequest) { s.postponed = append(s.postponed, request) }

// pluginsSetting lists the files that are packages.
const pluginsSetting = "plugins"

// listedPlugins returns the packages that the project lists, unless the setting gives way: the first release left that name free.
func (s *settings) listedPlugins(mayBeScript func(file string) bool) []scriptFile {
	if _, given := s.values[pluginsSetting]; !given {
		s.readers[pluginsSetting] = corePackage
		return nil
	}
	if other, taken := s.readers[pluginsSetting]; taken {
		s.logger.Warn(gaveWay("setting", pluginsSetting, corePackage, "package "+other))
		return nil
	}
	var paths []string
	if err := s.read(settingRequest{key: pluginsSetting, pkg: corePackage, target: &paths}); err != nil {
		s.logger.Warn(fmt.Sprintf("package %s ignores a setting: %v", corePackage, s.locate(err)))
	}
	if len(paths) > 0 && !slices.ContainsFunc(paths, mayBeScript) { // the game may read it for itself later
		s.logger.Warn(fmt.Sprintf("package %s ignores the setting %q, which names no script file, such as %q",
			corePackage, pluginsSetting, "plugins/party.lua"))
		return nil
	}
	packages := make([]scriptFile, len(paths))
	for i, path := range paths {
		locate := func(err error) error { // only the path: jengine.New finds the line, as for any setting
			return plaindata.At("settings", plaindata.At(pluginsSetting, plaindata.At(strconv.Itoa(i), err)))
		}
		packages[i] = scriptFile{path: plaindata.CleanPath(path), locate: locate}
	}
	return packages
}

// sharesSettings reports whether two packages mean the same by a setting's key, as jengine's own do.
func sharesSettings(a, b string) bool {
	return a == b || catalog.IsOurs(a) && catalog.IsOurs(b)
}

// finish runs once every package is installed. It reads the settings that give way, and warns of those that nobody reads.
func (s *settings) finish() {
	for _, request := range slices.Backward(s.postponed) { // of two that give way, the later stays
		if other, taken := s.readers[request.key]; taken && !sharesSettings(other, request.pkg) {
			s.logger.Warn(gaveWay("setting", request.key, request.pkg, "package "+other))
		} else if err := s.read(request); err != nil {
			// The game may read it for itself later, so it must still start.
			s.logger.Warn(fmt.Sprintf("package %s ignores a setting: %v", request.pkg, s.locate(err)))
		}
	}
	s.postponed = nil
	known := slices.Collect(maps.Keys(s.readers))
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if !slices.Contains(known, key) {
			s.logger.Warn(fmt.Sprintf("no package reads the setting %q%s", key, plaindata.Hint(key, known)))
		}
	}
}
