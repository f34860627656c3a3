package check_test

import "testing"

func TestPackagesOfNPM(t *testing.T) {
	t.Parallel()
	game := folder{"project.jengine": "{}", mainScene: sceneWith(""), "assets/bundled_modules/a/index.js": "not for us to check ("}
	wantFindings(t, game.embedding(whole).write(t))
	game["assets/node_modules/a/index.js"] = ""
	wantFindings(t, game.write(t))
	wantFindings(t, game.embedding(whole).write(t), "…assets/node_modules: …run jengine bundle")
}

func TestOfALuaModulesNameThatIsPutTogetherOnlyTheFolderIsChecked(t *testing.T) {
	t.Parallel()
	files := folder{
		"assets/lib/init.lua": "", "assets/lib/foes/init.lua": "",
		"assets/a.lua": "require('lib.' .. name)\nrequire('lib.foes.' .. name)\nrequire('lib.Foes.' .. name)",
	}
	wantFindings(t, files.write(t), `warning: a.lua:3: "lib.Foes.": case…did you mean "lib/foes"?`)
}
