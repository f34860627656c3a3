package realm

import (
	"errors"
	"io/fs"

	"github.com/jengine-go/jengine/internal/datatable"
)

// Tables names a realm's data tables: "data/maps" is the file data/maps.json. Maps and Party are required.
type Tables struct {
	Maps, People, Party, Foes, Tiles, Config string
}

// Load reads and checks a realm. Its error lists every mistake, one to a line, each with its file, line, row and field.
func Load(fsys fs.FS, tables Tables, opts ...Option) (*World, error) {
	l := &loader{World: &World{options: collectOptions(opts)}}
	if l.options.err != nil {
		return nil, l.options.err
	}
	l.loadTables(fsys, tables)
	l.checkParty(tables.Party)
	if len(l.errs) > 0 {
		return nil, errors.Join(l.errs...)
	}
	return l.World, nil
}

// loadTables fills in the world. Rows refer to each other in circles, so it takes two passes: the first makes each
// row, and leaves a link function that resolves the row's references in the second.
func (l *loader) loadTables(fsys fs.FS, tables Tables) {
	var links []func()
	loadRows := func(rows []origin, load func(origin) (link func())) {
		for _, o := range rows {
			l.checkID(o)
			links = append(links, load(o))
		}
	}
	rows, unreadable := l.readTable(fsys, "tiles", tables.Tiles, false)
	if tables.Tiles == "" {
		l.tiles = builtInTiles()
	} else if !unreadable {
		l.loadTiles(rows)
	}
	rows, l.areas.unreadable = l.readTable(fsys, "maps", tables.Maps, true)
	loadRows(rows, l.loadArea)
	rows, l.heroes.unreadable = l.readTable(fsys, "party", tables.Party, true)
	for _, o := range rows {
		l.loadHero(o)
	}
	rows, l.foes.unreadable = l.readTable(fsys, "foes", tables.Foes, false)
	loadRows(rows, l.loadFoe)
	rows, _ = l.readTable(fsys, "people", tables.People, false)
	loadRows(rows, l.loadPerson)
	l.loadConfigTable(fsys, tables.Config)
	for _, link := range links {
		link()
	}
}

// readTable returns the rows of the table with a file name. role is what errors call the table. unreadable is true if
// the file could not be read, or if a required table has no name.
func (l *loader) readTable(fsys fs.FS, role, name string, required bool) (rows []origin, unreadable bool) {
	if name == "" {
		if required {
			l.errorf(origin{}, "tables: the %s table is required", role)
		}
		return nil, required
	}
	table, err := datatable.Read(fsys, name)
	l.check(origin{}, err)
	if table == nil {
		return nil, true
	}
	if required && len(table.Rows) == 0 && err == nil {
		l.errorf(origin{}, "%s: the %s table needs at least one row", name, role)
	}
	for i := range table.Rows {
		rows = append(rows, origin{row: &table.Rows[i]})
	}
	return rows, false
}
