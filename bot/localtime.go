package bot

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"pawnpost/bot/internal/discord"
)

// usualZones are suggested. Any other of the IANA database can be typed.
const usualZones = `UTC Europe/London Europe/Berlin Europe/Paris Europe/Madrid Europe/Kyiv Europe/Moscow Europe/Istanbul
	America/New_York America/Chicago America/Denver America/Los_Angeles America/Toronto America/Mexico_City America/Sao_Paulo
	Asia/Kolkata Asia/Dubai Asia/Jakarta Asia/Manila Asia/Shanghai Asia/Tokyo Australia/Sydney Pacific/Auckland Africa/Lagos
	Africa/Johannesburg Africa/Cairo America/Argentina/Buenos_Aires America/Bogota America/Vancouver Asia/Singapore Asia/Seoul
	Asia/Tehran Australia/Perth Europe/Amsterdam Europe/Oslo Europe/Rome Europe/Stockholm Europe/Warsaw Pacific/Honolulu`

var wholeHours = regexp.MustCompile(`^(?:UTC|GMT)?([+-])0?(\d{1,2})(?::?00)?$`)

// readTimeOfDay returns the minutes since midnight of "9", "18:30", "18.30" or "7 pm".
func readTimeOfDay(text string) (minute int, known bool) {
	text = strings.NewReplacer(" ", "", "a.m.", "am", "p.m.", "pm", ".", ":", "h", ":", "noon", "12", "midnight", "0").Replace(strings.ToLower(text))
	for _, layout := range [...]string{"15:04", "15", "15:", "3:04pm", "3pm", "1504"} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.Hour()*60 + t.Minute(), true
		}
	}
	return 0, false
}

// readZone returns the IANA name of a zone, of the city that it is named after, or of an offset like "UTC+2".
func readZone(text string) (name string, known bool) {
	text = strings.Join(strings.Fields(text), "_")
	titled := strings.ReplaceAll(cases.Title(language.Und).String(strings.ReplaceAll(text, "_", " ")), " ", "_")
	candidates := []string{text, titled, strings.ToUpper(text)}
	if offset := wholeHours.FindStringSubmatch(strings.ToUpper(strings.ReplaceAll(text, "_", ""))); offset != nil {
		// These names have their signs the other way round.
		candidates = []string{"Etc/GMT" + map[string]string{"+": "-", "-": "+"}[offset[1]] + offset[2]}
	}
	var cities []string
	for area := range strings.FieldsSeq("Europe America Asia Africa Australia Pacific Atlantic Indian America/Argentina") {
		cities = append(cities, area+"/"+titled)
	}
	for _, name := range append(cities, candidates...) {
		// The other names are those of the machine's own zone.
		if _, err := time.LoadLocation(name); err == nil && name != "" && !strings.HasPrefix(strings.ToLower(name), "local") {
			return name, true
		}
	}
	return "", false
}

func suggestZones(_ context.Context, c *call) (choices []discord.Choice, _ error) {
	typed := strings.ToLower(strings.Join(strings.Fields(c.Text("zone")), "_"))
	names := slices.DeleteFunc(strings.Fields(usualZones), func(name string) bool { return !strings.Contains(strings.ToLower(name), typed) })
	if name, known := readZone(c.Text("zone")); known && !slices.Contains(names, name) {
		names = slices.Insert(names, 0, name)
	}
	for _, name := range names {
		choices = append(choices, discord.Choice{Label: name, Value: name})
	}
	return choices, nil
}
