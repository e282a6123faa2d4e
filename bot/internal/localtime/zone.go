package localtime

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A container or Windows may have no zones of its own.

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// usualZones are suggested first. Any other of the IANA database can be typed.
const usualZones = `UTC Europe/London Europe/Berlin Europe/Paris Europe/Madrid Europe/Kyiv Europe/Moscow Europe/Istanbul
	America/New_York America/Chicago America/Denver America/Los_Angeles America/Toronto America/Mexico_City America/Sao_Paulo
	Asia/Kolkata Asia/Dubai Asia/Jakarta Asia/Manila Asia/Shanghai Asia/Tokyo Australia/Sydney Pacific/Auckland Africa/Lagos
	Africa/Johannesburg Africa/Cairo America/Argentina/Buenos_Aires America/Bogota America/Vancouver Asia/Singapore Asia/Seoul
	Asia/Tehran Australia/Perth Europe/Amsterdam Europe/Oslo Europe/Rome Europe/Stockholm Europe/Warsaw Pacific/Honolulu`

// shortNames are what people call zones. Each stands for the place, with its summer time.
// A name that several places have is read as none of them.
var shortNames = [...]struct{ zone, names string }{
	{"America/New_York", "EST EDT ET EASTERN"}, {"America/Chicago", "CST CDT CT CENTRAL"},
	{"America/Denver", "MST MDT MT MOUNTAIN"}, {"America/Los_Angeles", "PST PDT PT PACIFIC"},
	{"America/Anchorage", "AKST AKDT ALASKA"}, {"Pacific/Honolulu", "HST HAWAII"}, {"America/St_Johns", "NST NDT"},
	{"America/Halifax", "AST ADT ATLANTIC"}, {"America/Puerto_Rico", "AST"}, {"Asia/Riyadh", "AST"}, {"America/Sao_Paulo", "BRT"},
	{"Europe/London", "BST UK BRITISH"}, {"Europe/Lisbon", "WET WEST"}, {"Europe/Berlin", "CET CEST MEZ MESZ CENTRAL_EUROPEAN"},
	{"Europe/Athens", "EET EEST EASTERN_EUROPEAN"}, {"Europe/Moscow", "MSK"},
	{"Asia/Kolkata", "IST INDIA"}, {"Europe/Dublin", "IST"}, {"Asia/Jerusalem", "IST"}, {"Asia/Karachi", "PKT"},
	{"Asia/Jakarta", "WIB"}, {"Asia/Singapore", "SGT"}, {"Asia/Hong_Kong", "HKT"}, {"Asia/Manila", "PHT"},
	{"Asia/Shanghai", "CHINA BEIJING"}, {"Asia/Tokyo", "JST"}, {"Asia/Seoul", "KST"},
	{"Australia/Sydney", "AEST AEDT AET"}, {"Australia/Adelaide", "ACST ACDT"}, {"Australia/Perth", "AWST"},
	{"Pacific/Auckland", "NZST NZDT"}, {"Africa/Johannesburg", "SAST"}, {"Africa/Lagos", "WAT"}, {"Africa/Nairobi", "EAT"},
}

var (
	offsetText = regexp.MustCompile(`^(?:UTC|GMT)?([+-])(\d{1,2}?)(?:[:.]?(00|30|45)|([.,]5))?$`)
	timeSuffix = regexp.MustCompile(`(?i)(_STANDARD|_DAYLIGHT|_SUMMER)?_TIME$`)
	asOffset   = strings.NewReplacer("_", "", "−", "-", "–", "-")
	// asIANA mends the words that IANA names do not write with one capital.
	asIANA = strings.NewReplacer("Us/", "US/", "/Utc", "/UTC", "-Au-", "-au-", "_Of_", "_of_", "_Es_", "_es_")
)

const areas = "Europe America Asia Africa Australia Pacific Atlantic Indian Antarctica America/Argentina America/Indiana"

// places returns the zones to suggest. Those built into Go cannot be listed, so the
// ones that this file does not name come from the machine, if it has any.
var places = sync.OnceValue(func() []string {
	names := strings.Fields(usualZones)
	for _, place := range shortNames {
		names = append(names, place.zone)
	}
	for area := range strings.FieldsSeq(areas) {
		files, _ := fs.ReadDir(os.DirFS("/usr/share/zoneinfo"), area)
		for _, file := range files {
			if !file.IsDir() {
				names = append(names, area+"/"+file.Name())
			}
		}
	}
	return names
})

// folded makes the spellings of a name alike, whatever their case and gaps.
func folded(name string) string {
	return strings.ToLower(underscored(strings.ReplaceAll(name, "-", " ")))
}

// wholeHours begins the IANA names of offsets, which have their signs the other way round.
const wholeHours = "Etc/GMT"

func underscored(text string) string { return strings.Join(strings.Fields(text), "_") }

// ZonesCalled returns the places that go by a short name, such as "IST".
func ZonesCalled(text string) (zones []string) {
	short := timeSuffix.ReplaceAllString(strings.ToUpper(underscored(text)), "")
	for _, place := range shortNames {
		if slices.Contains(strings.Fields(place.names), short) {
			zones = append(zones, place.zone)
		}
	}
	return zones
}

// ReadZone returns the name under which to keep a zone. It reads an IANA name, its city,
// a short name like "PST", or an offset like "UTC+5:30".
func ReadZone(text string) (name string, known bool) {
	if zones := ZonesCalled(text); len(zones) == 1 {
		return zones[0], true
	}
	text = timeSuffix.ReplaceAllString(underscored(text), "")
	if offset := offsetText.FindStringSubmatch(strings.ToUpper(asOffset.Replace(text))); offset != nil {
		if offset[4] != "" {
			offset[3] = "30"
		}
		return offsetName(offset[1], offset[2], cmp.Or(offset[3], "00"))
	}
	titled := asIANA.Replace(underscored(cases.Title(language.Und).String(strings.ReplaceAll(text, "_", " "))))
	var cities []string
	for area := range strings.FieldsSeq(areas) {
		cities = append(cities, area+"/"+titled)
	}
	for _, name := range places() {
		if folded(text) == folded(name) || folded(text) == folded(path.Base(name)) {
			cities = append(cities, name)
		}
	}
	for _, name := range append(cities, text, titled, strings.ToUpper(text)) {
		// The other names are those of the machine's own zone.
		if _, err := time.LoadLocation(name); err == nil && name != "" && !strings.HasPrefix(strings.ToLower(name), "local") {
			return name, true
		}
	}
	return "", false
}

func offsetName(sign, hoursText, minutes string) (name string, known bool) {
	hours, _ := strconv.Atoi(hoursText)
	switch {
	case hours > 14 || sign == "-" && hours > 12:
		return "", false
	case minutes != "00":
		return fmt.Sprintf("UTC%s%02d:%s", sign, hours, minutes), true
	case sign == "+":
		return fmt.Sprintf("%s-%d", wholeHours, hours), true
	default:
		return fmt.Sprintf("%s+%d", wholeHours, hours), true
	}
}

// Zone returns the zone that ReadZone has named. Any other name is UTC.
func Zone(name string) *time.Location {
	if t, err := time.Parse("UTC-07:00", name); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(name, offset)
	}
	zone, _ := time.LoadLocation(name)
	return cmp.Or(zone, time.UTC)
}

// ZoneLabel returns a zone's name as people would write it.
func ZoneLabel(name string) string {
	if strings.HasPrefix(name, wholeHours) {
		return time.Unix(0, 0).In(Zone(name)).Format("UTC-07:00")
	}
	return cmp.Or(name, "UTC")
}

// IsFixed reports whether a name is an offset that could be taken for a place, and so miss its summer time.
func IsFixed(name string) bool {
	label := ZoneLabel(name)
	return strings.HasPrefix(label, "UTC+") || strings.HasPrefix(label, "UTC-") || slices.Contains([]string{"GMT", "EST", "MST"}, name)
}

// SuggestZones returns the names that fit what has been typed, the likeliest first.
func SuggestZones(text string) []string {
	names := ZonesCalled(text)
	if name, known := ReadZone(text); known && len(names) == 0 {
		names = append(names, name)
	}
	for _, before := range [...]string{"/", ""} { // Cities that begin with the text come first.
		wanted := before + folded(text)
		for _, name := range places() {
			if strings.Contains("/"+folded(name), wanted) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
