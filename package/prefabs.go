package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/jengine-go/jengine/internal/codec"
	"github.com/jengine-go/jengine/script/plaindata"
)

// sceneVersion is the newest version of scene and prefab files. Every earlier one is read too.
const sceneVersion = 2

// prefabs turns prefab files, scene files and scripts' definitions into blueprints, and keeps those of the prefabs.
type prefabs struct {
	assets     fs.FS
	components *components
	bags       *bags

	byFile    map[string]*blueprint
	includers map[string][]string // by file, the prefabs that have included it, for a reload
}

func newPrefabs(assets fs.FS, components *components, bags *bags) *prefabs {
	return &prefabs{assets: assets, components: components, bags: bags, byFile: map[string]*blueprint{}, includers: map[string][]string{}}
}

// newPlanner returns a planner for one file, or for a definition if file is nil.
func (ps *prefabs) newPlanner(file *plaindata.JSONFile, includedBy []string) planner {
	p := planner{prefabs: ps, components: ps.components, bags: ps.bags, file: file, includedBy: includedBy}
	if file != nil {
		p.packageFolder = packageFolderOf(file.Name)
	}
	return p
}

func (ps *prefabs) assetsFolder() fs.FS { return ps.assets }

// planData reads a prefab's path, or an entity as a scene file writes it.
func (ps *prefabs) planData(data any, keys *plaindata.NumberKeys) (*blueprint, error) {
	if name, ok := data.(string); ok {
		return ps.planPrefab(name, nil)
	}
	p := ps.newPlanner(nil, nil)
	p.numberKeys = keys
	return p.entity(data, nil)
}

// planScene reads a scene file. Its entities are the children of the result.
func (ps *prefabs) planScene(file *plaindata.JSONFile) (*blueprint, error) {
	fields, err := fieldsWithoutVersion(file)
	if err != nil {
		return nil, err
	}
	return ps.newPlanner(file, nil).scene(fields)
}

// planPrefab reads a prefab file, once. includedBy is the chain of prefabs that led to it.
func (ps *prefabs) planPrefab(name string, includedBy []string) (*blueprint, error) {
	name = plaindata.CleanPath(name)
	if path.Ext(name) == "" {
		name += ".prefab"
	}
	if last := len(includedBy) - 1; last >= 0 && !slices.Contains(ps.includers[name], includedBy[last]) {
		ps.includers[name] = append(ps.includers[name], includedBy[last])
	}
	if plan := ps.byFile[name]; plan != nil {
		return plan, nil
	}
	chain := append(slices.Clip(includedBy), name)
	if slices.Contains(includedBy, name) {
		return nil, errors.New("the prefab includes itself: " + strings.Join(chain, " includes "))
	}
	if len(includedBy) >= maxSpawnDepth {
		return nil, fmt.Errorf("prefabs include each other more than %d deep", maxSpawnDepth)
	}
	file, err := readEntityFile(ps.assets, name)
	if err != nil {
		return nil, err
	}
	fields, err := fieldsWithoutVersion(file)
	if err != nil {
		return nil, err
	}
	plan, err := ps.newPlanner(file, chain).entity(fields, nil)
	if err != nil {
		return nil, err
	}
	plan.markAsPrefab(name)
	ps.byFile[name] = plan
	return plan, nil
}

// readEntityFile reads a scene or a prefab. Its entities become plain data only as each is planned, which bounds the memory.
func readEntityFile(assets fs.FS, name string) (*plaindata.JSONFile, error) {
	return plaindata.ReadJSONLazily(assets, name, "entities", "children")
}

// fieldsWithoutVersion checks the version of a scene or prefab file, and returns its other fields.
func fieldsWithoutVersion(file *plaindata.JSONFile) (map[string]any, error) {
	fields, ok := file.Data.(map[string]any)
	if !ok {
		return nil, file.Locate(plaindata.Mismatch("an object", file.Data))
	}
	if data, stated := fields["version"]; stated {
		if err := checkSceneVersion(data); err != nil {
			return nil, file.Locate(plaindata.At("version", err))
		}
	}
	delete(fields, "version")
	return fields, nil
}

func checkSceneVersion(data any) error {
	var version int
	if err := codec.Decode(data, &version); err != nil {
		return err
	}
	if version < 1 || version > sceneVersion {
		return fmt.Errorf("this is version %d, and jengine %s reads versions 1 to %d", version, Version, sceneVersion)
	}
	return nil
}
