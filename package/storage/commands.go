package storage

import "github.com/jengine-go/jengine/script"

func (s *Store) registerCommands() {
	p := s.host.Commands().Namespace("Storage", "storage_")
	script.Command2(p, "save(key, value)", "Keeps a value between runs. Saving nil deletes the save.",
		func(key string, value script.Value) error {
			if value.Kind == script.KindNil {
				return s.Delete(key)
			}
			return Save(s.host, key, value)
		})
	script.Query3(p, "load(key, default?, options?)",
		"A saved value, or the default if there is none. With the option merge_maps, the default fills in what the save lacks.",
		s.loadForScript)
	script.Query1(p, "exists(key)", "Whether there is such a save.", s.Exists)
	script.Command1(p, "delete(key)", "Removes a save, if there is one.", s.Delete)
	script.Query0(p, "keys()", "The keys of all the saves, sorted.", s.Keys)

	added := s.host.GivingWay().Commands().Namespace("Storage", "storage_")
	script.Command1(added, "set_version(version)", "States the version of the game's saves, from 1. Call it before any load or save.",
		s.SetVersion)
	script.Command2(added, "set_migration(from, fn?)",
		"Has fn(key, data) return a save of one version as the next. With no fn, that step changes nothing.", s.setScriptMigration)
}

func (s *Store) loadForScript(key string, byDefault script.Value, options LoadOptions) (script.Value, error) {
	loaded := contents{data: byDefault.Plain(), keys: byDefault.Keys}
	_, err := s.load(key, func(saved contents) error {
		if err := saved.checkForScripts(); err != nil {
			return err
		}
		loaded.keys = saved.keys
		if options.MergeMaps {
			loaded.keys = saved.keys.Union(byDefault.Keys)
		}
		return script.DecodeWith(saved.data, &loaded.data, script.DecodeOptions(options))
	})
	if err != nil {
		return script.Value{}, err
	}
	return loaded.scriptValue()
}

func (s *Store) setScriptMigration(from int, fn script.Func) error {
	if fn == nil {
		return s.SetMigration(from, nil)
	}
	step := func(key string, old contents) (any, error) {
		if err := old.checkForScripts(); err != nil {
			return nil, err
		}
		value, err := old.scriptValue()
		if err != nil {
			return nil, err
		}
		return script.Call[script.Value](fn, key, value)
	}
	if fn.Owner() == nil { // a module's function, which can be called for as long as the engine runs
		return s.setLastingMigration(from, step)
	}
	if err := checkVersion(from); err != nil {
		return err
	}
	// As a listener it ends with its script, and another entity's copy of that script then takes over.
	owner, _ := s.host.Callback(fn)
	migrationWanted.On(owner, func(request *migrationRequest) {
		if request.from == from {
			request.found = step
		}
	})
	return nil
}
