package miner

var ratingWeights = map[trait]float64{"base": 1000, "log moves": 600}
