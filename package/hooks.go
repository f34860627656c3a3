package pack

import "github.com/jengine-go/jengine/ecs"

// The hooks of a frame, in order. Those from BeforeFixedUpdate to AfterUpdate are skipped in a pause.
var (
	// FrameStart carries the frame's real seconds, which ignore pause and time scale.
	FrameStart = NewHook[float64]("FrameStart")
	// BeforeFixedUpdate begins each fixed step, and carries [FixedStep].
	BeforeFixedUpdate = NewHook[float64]("BeforeFixedUpdate")
	// FixedUpdate is for game code in each fixed step, and carries [FixedStep]. It follows scripts' fixed_update.
	FixedUpdate = NewHook[float64]("FixedUpdate")
	// AfterFixedUpdate ends each fixed step, with physics, and carries [FixedStep].
	AfterFixedUpdate = NewHook[float64]("AfterFixedUpdate")
	// BeforeUpdate follows the fixed steps, and carries the frame's seconds of game time.
	BeforeUpdate = NewHook[float64]("BeforeUpdate")
	// Update is for game code in each frame that is not paused, and carries its seconds of game time.
	// It follows scripts' update, and timers follow it.
	Update = NewHook[float64]("Update")
	// AfterUpdate follows [PhasePostPhysics], and carries the frame's seconds of game time.
	AfterUpdate = NewHook[float64]("AfterUpdate")
	// PausedUpdate takes the place of the fixed steps and the updates in a pause, and carries real seconds.
	PausedUpdate = NewHook[float64]("PausedUpdate")
	// Render carries [Host.Alpha].
	Render = NewHook[float64]("Render")
	// FrameEnd carries the frame's real seconds.
	FrameEnd = NewHook[float64]("FrameEnd")
)

// The other hooks.
var (
	// Init runs once, when every package is installed.
	Init = NewHook[struct{}]("Init")
	// Loading carries the share of loads that are done, for each step that waits for them. It may draw.
	Loading = NewHook[float64]("Loading")
	// Loaded runs once, when the loads are done and the first scene is about to start.
	Loaded = NewHook[struct{}]("Loaded")
	// SceneEnter carries the name of a scene whose entities are about to be made.
	SceneEnter = NewHook[string]("SceneEnter")
	// SceneLeave carries the name of a scene whose entities are about to go. It also runs on Close.
	SceneLeave = NewHook[string]("SceneLeave")
	// BetweenFrames follows each frame, once it is over and counted. It is the place to take and restore snapshots.
	BetweenFrames = NewHook[struct{}]("BetweenFrames")
	// Restored follows [Host.Restore]. A package then drops whatever it has worked out from the game's state.
	Restored = NewHook[struct{}]("Restored")
	// ObjectAdd follows the OnAdd of an entity's components, for entities made through the host.
	ObjectAdd = NewHook[ecs.Entity]("ObjectAdd")
	// ObjectDestroy runs while the entity is still whole.
	ObjectDestroy = NewHook[ecs.Entity]("ObjectDestroy")
	// Orphaned carries a persistent entity whose parent is about to go with the scene. It is still under that parent.
	Orphaned = NewHook[ecs.Entity]("Orphaned")
	// DebugInspect says whether the debug overlay is now on.
	DebugInspect = NewHook[bool]("DebugInspect")
	// Failed carries each error that is logged. See [Host.Report].
	Failed = NewHook[error]("Failed")
)
