package main

import pack "github.com/jengine-go/jengine/package"

// floor is the look and the threat of one floor of the dungeon.
type floor struct {
	name            string // the key of its translation
	rooms, roomSize cell   // how many rooms there are across and down, and the cells that each may take
	cave            bool   // round rooms and stones, instead of square ones

	stone   masonry
	ambient uint32
	lamp    pack.Asset // what grows or burns by the walls
	glow    uint32     // the lamp's light
	brood   uint32     // the colour of its mites

	toughness float64 // multiplies each foe's health
	trickle   int     // mites that come each second
	surge     int     // mites that come when the first nest wakes; each later surge is larger
	escorts   []kind  // what comes with them
	music     string
}

var floors = []floor{
	{
		name: "floor.cellars", rooms: cell{3, 3}, roomSize: cell{30, 24},
		stone:   masonry{dark: 0x2b3038, light: 0xb8a484, seam: 0x5aa63c, slab: pack.V(32, 16), jitter: 0.1},
		ambient: 0x344468, lamp: "mushroom", glow: 0x38e0c0, brood: 0xff4a55,
		toughness: 1, trickle: 4, surge: 150, escorts: []kind{bat, bat, puffer}, music: "descent",
	},
	{
		name: "floor.hollows", rooms: cell{3, 3}, roomSize: cell{30, 24}, cave: true,
		stone:   masonry{dark: 0x20264e, light: 0x8090bc, seam: 0x86dcf0, slab: pack.V(16, 16), jitter: 0.8},
		ambient: 0x343a78, lamp: "crystal", glow: 0xff5ad0, brood: 0xffa030,
		toughness: 2, trickle: 10, surge: 480, escorts: []kind{spitter, bat, spitter, puffer}, music: "descent",
	},
	{
		name: "floor.furnace", rooms: cell{3, 3}, roomSize: cell{32, 24}, cave: true,
		stone:   masonry{dark: 0x2a1820, light: 0x94706a, seam: 0xff7a1e, slab: pack.V(32, 16), jitter: 0.7},
		ambient: 0x54344c, lamp: "brazier", glow: 0xff7a30, brood: 0x58e8d0,
		toughness: 3, trickle: 18, surge: 1000, escorts: []kind{beetle, puffer, spitter, puffer, bat}, music: "descent",
	},
	{
		name: "floor.hive", rooms: cell{2, 1}, roomSize: cell{46, 36}, cave: true,
		stone:   masonry{dark: 0x221838, light: 0x8070a0, seam: 0xe0983a, slab: pack.V(16, 16)},
		ambient: 0x443c7c, lamp: "eggs", glow: 0xffb040, brood: 0xff4a66,
		toughness: 4, trickle: 24, surge: 1500, escorts: []kind{puffer, beetle, puffer, spitter}, music: "queen",
	},
}
