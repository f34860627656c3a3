package pack

import (
	"errors"
	"fmt"
	"slices"
)

// install runs each package's Install, and opens the script backends on the commands that they registered. early are in
// order. late are those that can be put in order only once the backends are open: see splitPackages.
func (h *Host) install(early, late []Package) error {
	if err := h.installEach(early, nil); err != nil {
		return err
	}
	listed := h.settings.listedPlugins(h.mayBeScript)
	hasLate := len(late)+len(listed) > 0
	if hasLate {
		if err := h.installLate(early, late, listed); err != nil {
			return err
		}
	}
	h.installing = false
	if err := h.registrationErr(); err != nil {
		return err
	}
	h.settings.readLater(settingRequest{key: "game_version", pkg: corePackage, target: &h.versionSetting})
	h.settings.finish()
	if !hasLate {
		if err := h.openScriptBackends(); err != nil {
			return err
		}
	}
	Init.Emit(h, struct{}{})
	return nil
}

// installEach installs packages that are in order. afterEach, which may be nil, is given each one's name.
func (h *Host) installEach(packages []Package, afterEach func(name string) error) error {
	for _, p := range packages {
		h.packages = append(h.packages, p.Meta())
	}
	for _, p := range packages {
		name := p.Meta().Name
		err := h.reporter.catch(func() error { return p.Install(h.packageHandle(name)) })
		if err != nil {
			return fmt.Errorf("package %s: %w", name, err)
		}
		if afterEach == nil {
			continue
		}
		if err := afterEach(name); err != nil {
			return err
		}
	}
	return nil
}

// installLate opens the backends, reads the packages that are scripts, and installs them and those that depend on them.
// listed are those of the setting "plugins".
func (h *Host) installLate(installed, late []Package, listed []scriptFile) error {
	if err := h.registrationErr(); err != nil {
		return err
	}
	if err := h.openScriptBackends(); err != nil {
		return err
	}
	h.programs.noteBound(h.registry)
	late, err := h.readScriptPackages(slices.Concat(late, h.packagesAmong(listed)))
	if err != nil {
		return err
	}
	all, err := installOrder(slices.Concat(installed, late))
	if err != nil {
		return err
	}
	h.warnOfLateOptionals(installed, late)
	return h.installEach(withoutFirst(all, installed), func(name string) error {
		if err := h.registrationErr(); err != nil {
			return err
		}
		if err := h.programs.bindNew(h.registry); err != nil {
			return fmt.Errorf("package %s: %w", name, err)
		}
		return nil
	})
}

// packagesAmong returns the files of the setting "plugins" as packages. If one is an entity's script it returns none, and has run
// none: a game from before that setting may keep its own list there, and read it later.
func (h *Host) packagesAmong(listed []scriptFile) (packages []Package) {
	for _, file := range listed {
		if entry := h.programs.entryOf(file.path); entry != "" {
			h.Logger().Warn(fmt.Sprintf("package %s ignores the setting %q: %s defines %s, as an entity's script does and a package does not",
				corePackage, pluginsSetting, file.path, entry))
			return nil
		}
		packages = append(packages, file)
	}
	return packages
}

// warnOfLateOptionals names each package that was installed before its optional package's name could be known.
func (h *Host) warnOfLateOptionals(installed, late []Package) {
	for _, first := range installed {
		for _, second := range late {
			if slices.Contains(first.Meta().Optional, second.Meta().Name) {
				h.Logger().Warn(fmt.Sprintf("package %s is installed before its optional package %s, which is a script: "+
					"only a dependency is waited for", first.Meta().Name, second.Meta().Name))
			}
		}
	}
}

// mayBeScript reports whether a file has the extension of one of jengine's languages, or of any backend that the engine has.
func (h *Host) mayBeScript(file string) bool {
	extensions := []string{".lua", ".js", ".ts"}
	for _, backend := range h.config.Scripts {
		extensions = append(extensions, backend.Extensions()...)
	}
	return slices.Contains(extensions, extensionOf(file))
}

// withoutFirst returns some ordered packages without those that are installed already. One of those may be ordered after a
// late one, which it has among its optional packages.
func withoutFirst(all, installed []Package) []Package {
	left := map[string]int{} // nameless packages can share a name
	for _, p := range installed {
		left[p.Meta().Name]++
	}
	return slices.DeleteFunc(all, func(p Package) bool {
		left[p.Meta().Name]--
		return left[p.Meta().Name] >= 0
	})
}

// splitPackages returns the packages that can be installed before any script has run, in order, and the others: scripts,
// and the packages that wait for a name which only a script can have.
func splitPackages(packages []Package, hasListedPlugins bool) (early, late []Package, err error) {
	if !hasListedPlugins && !slices.ContainsFunc(packages, isScriptPackage) || slices.ContainsFunc(packages, isNil) {
		early, err = installOrder(packages)
		return early, nil, err
	}
	isLate := make([]bool, len(packages))
	isAmong := func(name string, late bool) bool {
		for i, p := range packages {
			if isLate[i] == late && !isScriptPackage(p) && p.Meta().Name == name {
				return true
			}
		}
		return false
	}
	for changed := true; changed; {
		changed = false
		for i, p := range packages {
			waits := slices.ContainsFunc(p.Meta().Dependencies, func(name string) bool { return !isAmong(name, false) }) ||
				slices.ContainsFunc(p.Meta().Optional, func(name string) bool { return isAmong(name, true) })
			if !isLate[i] && (waits || isScriptPackage(p)) {
				isLate[i], changed = true, true
			}
		}
	}
	for i, p := range packages {
		if isLate[i] {
			late = append(late, p)
		} else {
			early = append(early, p)
		}
	}
	early, err = installOrder(early)
	return early, late, err
}

func isNil(p Package) bool { return p == nil }

func (h *Host) registrationErr() error {
	return errors.Join(errors.Join(h.registrationErrors...), h.registry.Err())
}

// failRegistration records a mistake in registering. While packages install it fails NewHost; later it is reported.
func (h *Host) failRegistration(format string, args ...any) {
	err := h.labelled(fmt.Errorf(format, args...))
	if h.installing {
		h.registrationErrors = append(h.registrationErrors, err)
	} else {
		h.Report(err)
	}
}

// labelled starts an error with the name of the handle's package or scene.
func (h *Host) labelled(err error) error { return fmt.Errorf("%s: %w", h.owner.label, err) }

// GivingWay returns a handle for names that a package adds after its first release, which its users may have taken for
// their own already. A name that is registered through it is no error if another package has it, before or after: it
// gives way, with a line in the log, and the game runs as it did. Of two names that both give way, the later stays.
//
//   - [Register]: the component loses its key, so only Go can use it.
//   - [RegisterBag]: the bag is dropped, as it is once a scene or a script writes to a bag of that name. So it can have
//     no field for them to write. It must be a component, which you add only to entities that use what is new.
//   - [Setting]: the target is filled only once every package is installed, just before [Init]. It is left alone if
//     another package reads the setting, or if the value does not fit it.
//   - [Editor.AddAction] and [Editor.AddPanel]: yours is dropped.
//   - [Host.Commands]: see [script.Group.GivingWay].
func (h *Host) GivingWay() *Host {
	handle := *h
	handle.givesWay = true
	return &handle
}

// gaveWay is the log line for a name that has given way. kind is "component", say.
func gaveWay(kind, name, loser, winner string) string {
	return fmt.Sprintf("the %s %q of package %s gives way to that of %s", kind, name, loser, winner)
}
