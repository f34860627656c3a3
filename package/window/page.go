//go:build !js

package window

import "fmt"

// joinPage does nothing outside a browser.
func (*Window) joinPage() {}

// explainNoWindow takes the error of a game that never had a frame, and returns what to log.
func explainNoWindow(cause error) error {
	return fmt.Errorf("no window could be opened: is there a display? Run with -headless to go without one (%w)", cause)
}
