package pack

// These are for tools, which describe or check the packages that are scripts without playing the game.

// ScriptPackageFile returns the path under the assets folder of the installed package of a name, or "" if that is no script.
func (h *Host) ScriptPackageFile(name string) string {
	for _, p := range h.scripts.allPlugins() {
		if p.host.pkg == name {
			return p.path
		}
	}
	return ""
}

// StopScriptPackages drops the hooks, systems, listeners, component callbacks and cleanups of the packages that are scripts.
// Their components and names stay, so scenes can still be loaded and checked against them.
func (h *Host) StopScriptPackages() {
	for _, p := range h.scripts.allPlugins() {
		p.run.scope.end()
		p.run.onQuit = nil
		clear(p.run.callbacks)
		for _, c := range p.components {
			c.endListeners()
		}
	}
}
