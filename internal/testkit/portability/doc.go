// Package portability holds the tests that the simulation gives the same bits on every machine. The script .ci/portable
// runs them on each kind of machine, and checks that no simulating code is fused.
//
// Its recording must go on matching for as long as its rules are the newest. Under new rules, make it again with:
//
//	go test ./internal/testkit/portability -run TestTheRecordingPlaysHere -record
package portability
