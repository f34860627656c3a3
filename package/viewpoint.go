package pack

// Viewpoint is how a camera looks at the world.
type Viewpoint struct {
	Center   Vec     // the point of the world in the middle of the screen
	Zoom     float64 // 2 shows things twice as large
	Rotation float64 // of the viewer, in degrees clockwise
}

// MainView is a resource that tells the main camera's viewpoint to packages that are installed before it, such as audio.
// The camera package provides it, and so may one that stands in for that.
type MainView func() Viewpoint
