//go:build e2e

package main

import (
	"context"
	"image"
	"image/draw"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/jengine-go/jengine/internal/testkit/browsertest"
)

// The phone is on its side, and wider than the game, which has a bar on its left and on its right.
const phoneWidth, phoneHeight, barWidth = 740, 360, 50

// phone is a browser with a touch screen. Its points and pictures are in the game's pixels.
type phone struct{ *browsertest.Page }

func (p phone) send(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)}
	browsertest.Run(p.Page, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchTouchEvent, params)
		return err
	}))
}

func finger(x float64) *input.TouchPoint { return &input.TouchPoint{X: barWidth + x, Y: 300} }

func (p phone) await(what string, shows func(*image.RGBA) bool) {
	p.Until(what, func() bool {
		picture := image.NewRGBA(image.Rect(0, 0, 640, 360))
		draw.Draw(picture, picture.Rect, p.Screenshot(), image.Pt(barWidth, 0), draw.Src)
		return shows(picture)
	})
}

func TestPlayByTouchOnAPhone(t *testing.T) {
	p := phone{browsertest.Open(t, browsertest.Serve(t, browsertest.Wasm(t, ".")))}
	browsertest.Run(p.Page, chromedp.EmulateViewport(phoneWidth, phoneHeight, chromedp.EmulateTouch))
	p.await("the title", func(picture *image.RGBA) bool { return bricks(picture) == 72 && paddleX(picture) > 0 })

	paddleIsAt := func(x int) func(*image.RGBA) bool {
		const halfWidth = 26 // of the white part of the paddle
		return func(picture *image.RGBA) bool {
			return max(paddleX(picture)+halfWidth-x, x-paddleX(picture)-halfWidth) < 8
		}
	}
	p.send(input.DispatchTouchEventTypeTouchStart, finger(200)) // which starts the game
	p.await("the paddle to come to the finger", paddleIsAt(200))
	p.send(input.DispatchTouchEventTypeTouchMove, finger(400))
	p.await("the paddle to follow the finger", paddleIsAt(400))
	p.send(input.DispatchTouchEventTypeTouchEnd)

	p.send(input.DispatchTouchEventTypeTouchStart, finger(400)) // which serves
	p.await("a brick to break", func(picture *image.RGBA) bool { return bricks(picture) < 72 })
}
