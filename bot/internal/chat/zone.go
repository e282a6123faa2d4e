package chat

import (
	"context"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/localtime"
)

// ZoneOption takes a time zone, which [Call.Zone] reads.
var ZoneOption = TextOption("zone", 60).Suggesting(suggestZones)

func suggestZones(_ context.Context, c *Call) (choices []discord.Choice, _ error) {
	for _, name := range localtime.SuggestZones(c.Text("zone")) {
		choices = append(choices, discord.Choice{Label: localtime.ZoneLabel(name), Value: name})
	}
	return choices, nil
}

// Zone returns the name under which to keep the zone that a call gives, or otherwise if it gives none.
func (c *Call) Zone(otherwise string) (string, error) {
	text := c.Text("zone")
	if text == "" {
		return otherwise, nil
	} else if name, known := localtime.ReadZone(text); known {
		return name, nil
	} else if zones := localtime.ZonesCalled(text); len(zones) > 1 {
		return "", c.Refuse("zone.which", "Zones", "`"+strings.Join(zones, "`, `")+"`")
	}
	return "", c.Refuse("zone.unknown")
}
