package pack

import (
	"errors"
	"fmt"
)

// install runs each package's Install, and then opens the script backends on the commands that they registered.
func (h *Host) install(packages []Package) error {
	for _, p := range packages {
		h.packages = append(h.packages, p.Meta())
	}
	for i, p := range packages {
		name := h.packages[i].Name
		err := h.reporter.catch(func() error { return p.Install(h.packageHandle(name)) })
		if err != nil {
			return fmt.Errorf("package %s: %w", name, err)
		}
	}
	h.installing = false
	if err := errors.Join(errors.Join(h.registrationErrors...), h.registry.Err()); err != nil {
		return err
	}
	h.settings.finish()
	if err := h.openScriptBackends(); err != nil {
		return err
	}
	Init.Emit(h, struct{}{})
	return nil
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
