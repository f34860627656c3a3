package js

// openWatches sets up the frozen libraries, the profiler and the memory limit, if the Config asks for them. It runs last.
func (v *vm) openWatches() error {
	if err := v.freezeLibraries(); err != nil {
		return err
	}
	if err := v.openSampling(); err != nil {
		return err
	}
	v.watched = v.config.MaxMemory > 0 || v.config.Profiler != nil
	return v.limitMemory()
}

// beginWatching is called as the limits start, in a VM that has a memory limit or a profiler.
func (v *vm) beginWatching() {
	v.withdrawMemoryStop()
	if v.memory != nil {
		v.memory.Resume()
	}
	v.beginSampling()
}

// endWatching is called as such a VM falls idle.
func (v *vm) endWatching() {
	v.withdrawMemoryStop()
	if v.memory != nil {
		v.memory.Pause()
	}
	v.endSampling()
}

func (v *vm) withdrawMemoryStop() {
	if v.outOfMemory {
		v.outOfMemory = false
		v.runtime.ClearInterrupt()
	}
}
