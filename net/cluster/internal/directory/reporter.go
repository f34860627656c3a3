package directory

import (
	"maps"
	"slices"

	"github.com/jengine-go/jengine/net"
	"github.com/jengine-go/jengine/net/internal/lobby"
)

// pageLength is the most rooms, or codes, in one report. A room takes under 700 bytes, so a report stays under 200 KiB.
const pageLength = 250

// Reporter writes one node's reports. It remembers what it has said, so that it says only what has changed.
type Reporter struct {
	last  Report // with no rooms, and Base the same as Version
	rooms map[string]net.RoomInfo
}

// NewReporter returns the reporter of a node that has said nothing yet.
func NewReporter(id, url string) *Reporter { return &Reporter{last: Report{Node: id, URL: url}} }

// Changes returns the reports that bring every node up to a status. There are none if that is what they have.
func (r *Reporter) Changes(status lobby.Status) []Report {
	changed, gone := r.replaceRooms(status.Rooms)
	isLoadNew := status.Clients != r.last.Clients || status.Accepting != r.last.Accepting
	r.last.Clients = status.Clients
	r.last.Accepting = status.Accepting
	r.last.RoomCount = len(status.Rooms)

	var reports []Report
	for page := range slices.Chunk(gone, pageLength) {
		reports = append(reports, r.nextVersion(nil, page))
	}
	for page := range slices.Chunk(changed, pageLength) {
		reports = append(reports, r.nextVersion(page, nil))
	}
	if isLoadNew && len(reports) == 0 {
		return []Report{r.last}
	}
	return reports
}

// replaceRooms remembers a list, and returns how it differs from the one before.
func (r *Reporter) replaceRooms(rooms []net.RoomInfo) (changed []net.RoomInfo, gone []string) {
	before := r.rooms
	r.rooms = make(map[string]net.RoomInfo, len(rooms))
	for _, room := range rooms {
		old, isKnown := before[room.Code]
		if !isKnown || old.Players != room.Players || old.Spectators != room.Spectators || old.Locked != room.Locked {
			changed = append(changed, room) // nothing else of a room ever changes
		}
		r.rooms[room.Code] = room
		delete(before, room.Code)
	}
	return changed, slices.Collect(maps.Keys(before))
}

func (r *Reporter) nextVersion(rooms []net.RoomInfo, gone []string) Report {
	r.last.Version++
	report := r.last
	report.Rooms = rooms
	report.Gone = gone
	r.last.Base = r.last.Version
	return report
}

// Beat returns a heartbeat. It has the list's version, so a node that has missed a report learns of that.
func (r *Reporter) Beat() Report {
	report := r.last
	report.IsBeat = true
	return report
}

// Goodbye returns a node's last report.
func (r *Reporter) Goodbye() Report {
	report := r.last
	report.IsGoodbye = true
	return report
}

// Answer returns the reports for a question's asker. They must reach it after all that [Reporter.Changes] has returned.
func (r *Reporter) Answer(question Question) []Report {
	report := r.last
	report.Answers = question.Number
	if !question.WantsWhole {
		return []Report{report}
	}
	var pages []Report
	for rooms := slices.Collect(maps.Values(r.rooms)); len(rooms) > 0 || len(pages) == 0; rooms = rooms[len(report.Rooms):] {
		report.Page++
		report.Rooms = rooms[:min(len(rooms), pageLength)]
		pages = append(pages, report)
	}
	return pages
}
