package main

import pack "github.com/jengine-go/jengine/package"

// course is a level's name and look. Its layout is assets/levels/<scene>.txt.
type course struct {
	scene, name string
	night       bool

	skyTop, horizon, sun, cloud      pack.Color // at night the sun is the moon
	peaks, hills, water, soil, grass pack.Color
}

// courses lists the levels in the order that they are played.
func courses() []course {
	rgb := pack.RGB
	return []course{{
		scene: "meadow", name: "Clover Meadow",
		skyTop: rgb(0x4a9fe8), horizon: rgb(0xcdf0f5), sun: rgb(0xfffbe0), cloud: rgb(0xffffff),
		peaks: rgb(0x7fa6d6), hills: rgb(0x4a9e8c), water: rgb(0x3585d1), soil: rgb(0x96603f), grass: rgb(0x63c24a),
	}, {
		scene: "ridge", name: "Amber Ridge",
		skyTop: rgb(0x5a3f8f), horizon: rgb(0xffb877), sun: rgb(0xfff0b8), cloud: rgb(0xffc4b0),
		peaks: rgb(0xb5688c), hills: rgb(0x74467a), water: rgb(0x6a55a8), soil: rgb(0x7d4a48), grass: rgb(0xe0a03a),
	}, {
		scene: "lake", name: "Firefly Lake", night: true,
		skyTop: rgb(0x0c1033), horizon: rgb(0x39558f), sun: rgb(0xe8f0ff), cloud: rgb(0x41528a),
		peaks: rgb(0x2b3d73), hills: rgb(0x1a2b52), water: rgb(0x24509c), soil: rgb(0x504a70), grass: rgb(0x3aa894),
	}, {
		scene: "downs", name: "Heather Downs",
		skyTop: rgb(0x6f9fd8), horizon: rgb(0xffe6c4), sun: rgb(0xfff6d0), cloud: rgb(0xfff0ec),
		peaks: rgb(0xa9a6d4), hills: rgb(0x5f8f86), water: rgb(0x4a93b8), soil: rgb(0xa8896a), grass: rgb(0xb872c9),
	}}
}
