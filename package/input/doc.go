// Package input reads the keyboard, the mouse, touches and gamepads, and groups buttons into named actions.
//
// Input is latched at the start of each frame. In a fixed step, Pressed and Released report each edge to
// exactly one step, however many steps a frame runs; a press made in a pause reaches none. A tap between
// two frames shows as both pressed and released. The wheel and typed text belong to the frame, so read them in
// an update, not in a fixed step.
//
// A button is one of these names, or an action's. A digit is text too: Input.pressed("1").
//
//   - Keys, by their place on a US keyboard: a to z, 0 to 9, f1 to f12, numpad_0 to numpad_9, left, right, up, down, space,
//     enter, escape, tab, backspace, shift, control, alt, meta, insert, delete, home, end, page_up, page_down, caps_lock,
//     minus, equal, comma, period, slash, backslash, semicolon, quote, backquote, bracket_left and bracket_right.
//   - The mouse: mouse_left, mouse_right and mouse_middle.
//   - A gamepad, as on an Xbox's: pad_a, pad_b, pad_x, pad_y, pad_left, pad_right, pad_up, pad_down, pad_start, pad_back,
//     pad_left_bumper, pad_right_bumper, pad_left_trigger, pad_right_trigger, pad_left_stick and pad_right_stick.
//   - Its left stick: stick_left, stick_right, stick_up and stick_down. Its right: aim_left, aim_right, aim_up and aim_down.
//
// A window feeds the package through [State.Inject], and a test does the same.
// A project can bind actions in its settings: "actions": {"jump": ["space", "pad_a"]}.
//
// # Players
//
// [State.Player] reads one player's devices. Two share a keyboard by binding their own keys, and [State.OpenJoining] lets
// each join by pressing a button. In a script the player comes first, and a number at the end of a call is a gamepad's:
//
//	Input.player_bind(1, "jump", {"w"})
//	Input.player_bind(2, "jump", {"up"})
//	Input.open_joining("jump", 2)
//	if Input.player_pressed(2, "jump") then ... end
//
// # A settings screen
//
// Package ui's Controls is one that is ready-made. For your own, [State.Actions], [State.Bindings] and [State.DisplayName] list the
// controls, and [State.LastDevice] says which to show in a prompt. [State.Capture] waits for any key, and [State.Rebind] gives that
// to an action. [State.SaveBindings] gives data for package storage:
//
//	Input.capture(function(button)
//	  if button ~= "escape" then Input.rebind("jump", button) end
//	  Storage.save("bindings", Input.save_bindings())
//	end)
//
// A stick has a dead zone of 0.2 on each axis until [State.SetDeadZone] changes its size or makes it radial. [Device.Rumble]
// shakes a gamepad, and [Device.Repeated] repeats a held button.
//
// # User interfaces and the window
//
// [FocusLost], [FocusGained] and [Closing] tell a game of its window.
//
// Package ui does the rest of this for you. Widgets of your own listen to [Latched]. They read [State.Raw], hide what they use from
// the game with [State.Take] and its kin, and feed actions from on-screen controls with [State.Drive]. A text field calls
// [State.OfferText] and [State.EditText], and shows [State.Composition].
//
// A window of your own, besides injecting events, reads [State.TextFields], [State.Uses] and [State.DeadZone], and listens to [Rumbled].
//
// # Rewinding
//
// A snapshot rewinds the input and the bindings, but not the player's hands, so the next frame catches up with them: a
// button that was let go since is released, and one that went down since is held with no new press. A save keeps only
// the bindings. Loading one leaves alone the actions that it does not have, those that [State.Rebind] or [State.LoadBindings] set
// last, since they are the player's, and who has joined.
package input
