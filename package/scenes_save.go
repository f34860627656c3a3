package pack

// save returns the current scene, and the next if a switch has been asked for.
func (s *scenes) save() (current savedScene, next *savedScene) {
	if s.next != nil {
		next = &savedScene{Name: s.next.name, Args: s.next.args.value, NumberKeys: s.next.args.keys, Options: s.next.options}
	}
	return savedScene{Name: s.name, Args: s.args.value, NumberKeys: s.args.keys}, next
}

// findSaved returns a saved scene, or nil if the game had none.
func (s *scenes) findSaved(saved savedScene) (*nextScene, error) {
	if saved.Name == "" {
		return nil, nil
	}
	scene, err := s.find(saved.Name)
	if err != nil {
		return nil, err
	}
	scene.args = sceneArgs{value: saved.Args, keys: saved.NumberKeys}
	scene.options = saved.Options
	return scene, saved.Options.check()
}

// leaveForSave leaves the current scene with all its entities, for a game that has none.
func (s *scenes) leaveForSave() {
	s.leave(false)
	s.scope = &scope{}
	s.name = ""
	s.args = sceneArgs{}
}

// resume enters a saved scene, whose entities are there already, and asks for the next. Either may be nil.
func (s *scenes) resume(current, next *nextScene, transition TransitionState, handleFor func(owner) *Host) (err error) {
	if current != nil {
		if current.file != "" { // a file has nothing but entities
			current.enter = func(*Host) error { return nil }
		}
		err = s.enter(current, handleFor)
	}
	s.next = next
	s.transition = transition
	return err
}
