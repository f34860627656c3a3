package main

func Example() {
	main()
	// Output:
	// mods/bulk.lua: 25% off Green tea
	// skipped: mods/typo.lua:3: Shop.discount: argument "percent": want a number, got "half"
	// mods/weekend.js: 10% off Teapot
	// total: 36.00
}
