package realmtest

import (
	"fmt"
	"image"
	"strings"
)

// doorsTo returns the squares of a map's doors to another, or to any for "".
func (p *Player) doorsTo(from, to string) (squares []image.Point) {
	if p.doorTexts[from] == nil {
		row, _ := p.Engine.Call("data_get", "data/maps", from).(map[string]any)
		p.doorTexts[from], _ = row["doors"].([]any)
	}
	for _, door := range p.doorTexts[from] {
		var at image.Point
		var rest string
		if _, err := fmt.Sscanf(fmt.Sprint(door), "%d,%d>%s", &at.X, &at.Y, &rest); err != nil {
			p.t.Fatal(err)
		}
		if to == "" || strings.HasPrefix(rest, to+",") {
			squares = append(squares, at)
		}
	}
	return squares
}
