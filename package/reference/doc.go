// Package reference writes a Markdown page for each package of a Go module. The prose is the package's doc
// comment. The facts come from an engine that has the package installed, so they cannot drift from the code:
// its dependencies, components, bags, script calls, constants and objects, and the programs that use it.
//
// The command "jengine docs" does this for the module in a folder. Call [Generate] yourself when a package
// needs arguments or project files to install, or to keep the pages fresh from an ordinary test:
//
//	pages, err := reference.Generate(eng.Host(), os.DirFS("."))
//	if err != nil { ... }
//	err = pages.Check("docs/packages") // or Write
//
// A page ends with the package's Go API, read from its source.
//
// [Typings] describes the same engine to editors.
//
// # What gets a page
//
// Every library of the module outside the folders internal, cmd and examples gets one. So does any other
// folder that declares a package which the engine has installed. A folder declares a package by writing a
// pack.Meta whose Name is a string or one of the folder's constants.
//
// So does each installed package that is a script. Its prose is the comment that its file starts with. A call has the
// parameters of the last function of its name that starts a line there, and the comment above that.
//
// It is an error if a folder that gets a page has no doc comment, if a line of that still starts with the
// scaffold's reminder (TODO and a colon), or if a library declares packages and none of them is installed.
//
// Files that a plain go build leaves out on Linux, Windows, macOS and the web, such as those behind a tag, are not read.
//
// A program uses a package if it imports it, or if a scene, prefab or script in its folder names one of the
// package's components or namespaces.
//
// # Arranging the index
//
// The index lists the packages in the order of their paths. A file docs/packages.json in the module groups them instead,
// and may have several share a page:
//
//	{ "version": 1, "intro": "Any Markdown.", "groups": [{ "title": "Toys", "pages": ["kites string", "yoyo"] }] }
//
// A package goes by the name that its own page would have, without ".md". Here string follows kites on kites.md.
// Those that the file leaves out come last, under "Others".
//
// # How Go names are listed
//
// Each exported name has one line, with its signature and the first sentence of its comment, so make that sentence stand alone.
// New and From come first, then each type whose name ends in Option, and then the types that those two return.
//
// A struct's line names its fields, but for those that the page lists under a component. Methods that only satisfy a
// well-known interface, such as String, are just named. Of generic names that differ only in how many types they take,
// such as Query1 to Query8, one stands for all. A name that some systems lack says so.
package reference
