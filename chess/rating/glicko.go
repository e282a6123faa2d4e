package rating

import "math"

const (
	// scale is the points in one unit of Glicko-2's own scale.
	scale     = 400 / math.Ln10
	tolerance = 1e-6
	// maxSteps is far more than the search for a volatility needs.
	maxSteps = 100
)

// glicko is the update of Glickman's paper, with its letters, over a number of
// rating periods that need not be whole.
func glicko(r Rating, results []Result, tau, periods float64) Rating {
	phi := r.Deviation / scale
	var information, surprise float64
	for _, result := range results {
		theirs := result.Opponent.Deviation / scale
		g := 1 / math.Sqrt(1+3*theirs*theirs/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.Value-result.Opponent.Value)/scale))
		information += g * g * expected * (1 - expected)
		surprise += g * (float64(result.Score) - expected)
	}
	sigma := volatility(r.Volatility, phi, 1/information, surprise/information, tau)
	idle := min(math.Hypot(phi, sigma*math.Sqrt(periods)), maxDeviation/scale)
	phi = 1 / math.Sqrt(1/(idle*idle)+information)
	return Rating{Value: r.Value + scale*phi*phi*surprise, Deviation: scale * phi, Volatility: sigma}
}

// volatility finds the new volatility by the Illinois method.
func volatility(sigma, phi, v, delta, tau float64) float64 {
	start, spread := math.Log(sigma*sigma), phi*phi+v
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for step := 0; step < maxSteps && math.Abs(b-a) > tolerance; step++ {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
