package pack

// save returns the current scene, and the next if a switch has been asked for.
func (s *scenes) save() (current savedScene, next *savedScene) {
	if s.next != nil {
		next = &savedScene{Name: s.next.name, Args: s.next.args}
	}
	return savedScene{Name: s.name, Args: s.args}, next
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
	scene.args = saved.Args
	return scene, nil
}

// leaveForSave leaves the current scene with all its entities, for a game that has none.
func (s *scenes) leaveForSave() {
	s.leave(false)
	s.scope = &scope{}
	s.name = ""
	s.args = nil
}

// resume enters a saved scene, whose entities are there already, and asks for the next. Either may be nil.
func (s *scenes) resume(current, next *nextScene, handleFor func(owner) *Host) (err error) {
	if current != nil {
		if current.file != "" { // a file has nothing but entities
			current.enter = func(*Host) error { return nil }
		}
		err = s.enter(current, handleFor)
	}
	s.next = next
	return err
}
