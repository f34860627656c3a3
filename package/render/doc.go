// Package render turns entities into textured, tinted triangles. It draws nothing itself: a window draws the [Picture],
// and so does [Renderer.Screenshot], in software, with no display. The manual's page on drawing is the guide.
//
//   - Components: [Sprite], [Rect], [Circle], [Arc], [Line], [Polygon], [Mesh] and [Animation].
//   - Changing a sprite: [NineSlice], [Tiled], [Outline] and [Palette]. Changing a shape: [Gradient].
//   - For an entity and all below it: [Style] (opacity, blending, flash, Y sorting, layers), [Clip] and [Mask].
//   - Shaders: [Effect] puts a [Shader] on an entity, a camera or the frame.
//   - Drawing without entities: a [Canvas] for one frame, from [Renderer.World] or [Renderer.Screen];
//     a [Batch] for many sprites that stay; [Renderer.Paint] for paint that stays in an image.
//   - What is on the screen: [View], [Viewport], [Renderer.ScreenArea], [Renderer.Pick], [Clicked] and [OnClickTag].
//   - Meeting the window: [Resolution], and the renderer's FillWindow.
//   - Writing a backend: [Picture], or the simpler [List].
//   - Joining a package to the renderer: [DrawOptions], [ImageMissing], [Lettering], [Renderer.SetBackdrop], [Renderer.UseAnchors]
//     and [Renderer.UseParallax].
//
// Things are drawn from the lowest Z to the highest, and the older entity first where Z is equal. Z counts to about
// seven digits. What is sorted by Y goes over the entities that have the same Z and are not.
// All that is fixed to the screen is drawn over all that is in the world.
//
// Components are drawn in the [pack.Render] hook, and a frame is finished when [pack.PhasePostRender] ends.
// Until then, picking, [Renderer.List] and screenshots go by the frame before.
//
// # Ticks and snapshots
//
// [pack.Host.Tick] finishes no frame. What it draws on a canvas waits for [pack.Host.Draw], which shows that of the latest
// tick, as often as it is called. A snapshot holds the view, the background and animations, but no drawing: after a
// restore, what an update draws on a canvas is missing until the next update.
//
// Picking ([Renderer.Pick], [Clicked] and [Renderer.Hovered]) goes by the last picture that was drawn, however old, and finds
// nothing if there is none. It is about what the player saw, so a game that must give the same result whether or not
// it is drawn tests the pointer against its own shapes.
package render
