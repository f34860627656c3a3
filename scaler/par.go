package scaler

// Par returns the seconds that a stage takes alone and from rest: at each corner's top speed, with acceleration
// and braking counted, and with no gearbox, traffic or fork. It is the least clock that is accepted.
func Par(recipe Recipe, opts ...Option) (float64, error) {
	t, err := resolveTuning(opts)
	if err != nil {
		return 0, err
	}
	tr := &track{}
	tr.pieces, err = recipe.parse()
	if err != nil {
		return 0, err
	}
	tr.buildSegments(t)
	return driveAtPar(t, leg{track: tr}, 0).seconds, nil
}

// parResult is how a leg ends when it is driven at par.
type parResult struct {
	seconds float64 // that it took
	speed   float64 // at its end
}

// driveAtPar drives a leg as fast as its corners allow, starting at a given speed.
func driveAtPar(t *Tuning, l leg, startSpeed float64) parResult {
	p := path{here: l}
	// Going backwards, find the highest speed at each segment's edge from which the car can brake for what follows.
	limits := make([]float64, l.length+1)
	limits[l.length] = p.safeSpeed(t, float64(l.length))
	for i := l.length - 1; i >= 0; i-- {
		corner := t.cornerSpeed(p.curve(i))
		limits[i+1] = min(limits[i+1], corner)
		limits[i] = min(corner, t.speedAfter(limits[i+1], t.Braking, 1))
	}
	// Going forwards, accelerate up to those limits, and cross each segment at the mean of its two edges' speeds.
	result := parResult{speed: min(startSpeed, limits[0])}
	for _, limit := range limits[1:] {
		next := min(limit, t.speedAfter(result.speed, t.Acceleration, 1))
		result.seconds += 2 / ((result.speed + next) * t.TopSpeed)
		result.speed = next
	}
	return result
}
