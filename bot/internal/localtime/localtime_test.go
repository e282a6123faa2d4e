package localtime

import (
	"os"
	"testing"
	"time"
)

func TestTimesAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]int{
		"9": 540, "09:05": 545, "18.30": 1110, "7 PM": 1140, "12am": 0, "7:15 p.m.": 1155, "18h": 1080, "noon": 720, "0730": 450,
		"12 noon": 720, "12:00 Noon": 720, "midday": 720, "12 midnight": 0, "00:00 midnight": 0, "midnight": 0, "24:00": 0, "7 o'clock pm": 1140,
		"7 30": 450, "7 30 pm": 1170, "1 5": -1,
		"25:00": -1, "13pm": -1, "soon": -1, "1 noon": -1, "12:30 midnight": -1, "12pm midnight": -1, "afternoon": -1, "noon 30": -1,
	} {
		if got, known := ReadTime(text); known != (want >= 0) || known && got != want {
			t.Errorf("%q reads as %d, %v; want %d", text, got, known, want)
		}
	}
}

func TestZonesAsPeopleWriteThem(t *testing.T) {
	january := time.Date(2026, time.January, 15, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"Europe/Berlin": "+0100 +0200", "america/new york": "-0500 -0400", "sao paulo": "-0300 -0300", "utc": "+0000 +0000", "Kolkata": "+0530 +0530",
		"UTC+2": "+0200 +0200", "gmt -05:00": "-0500 -0500", "UTC+10": "+1000 +1000", "UTC+5:30": "+0530 +0530", "+530": "+0530 +0530",
		"UTC+5.5": "+0530 +0530", "GMT+0545": "+0545 +0545", "UTC−3:30": "-0330 -0330", "UTC+0": "+0000 +0000",
		"EST": "-0500 -0400", "pst": "-0800 -0700", "MST": "-0700 -0600", "Eastern Standard Time": "-0500 -0400", "CEST": "+0100 +0200",
		"London time": "+0000 +0100", "Moscow Standard Time": "+0300 +0300",
		"us/eastern": "-0500 -0400", "US/PACIFIC": "-0800 -0700", "etc/utc": "+0000 +0000", "canada/atlantic": "-0400 -0300",
		"Port-au-Prince": "-0500 -0400", "america/port-au-prince": "-0500 -0400", "dar es salaam": "+0300 +0300", "Isle of Man": "+0000 +0100",
		"Lis": "", "East": "", "Argentina": "", "us": "",
		"IST": "", "Local": "", "localtime": "", "UTC+99": "", "UTC-13": "", "UTC+5:99": "", "Europe": "", "../zone": "", "": "",
	} {
		var got string
		if name, known := ReadZone(text); known {
			got = january.In(Zone(name)).Format("-0700 ") + january.AddDate(0, 6, 0).In(Zone(name)).Format("-0700")
			if again, _ := ReadZone(name); again != name {
				t.Errorf("the suggestion %q reads as %q", name, again)
			}
		}
		if got != want {
			t.Errorf("%q is at %q, want %q", text, got, want)
		}
	}
}

func TestPartOfACityIsCompleted(t *testing.T) {
	first := map[string]string{"": "UTC", "Lis": "Europe/Lisbon", "new y": "America/New_York", "IST": "Asia/Kolkata", "europe/ber": "Europe/Berlin"}
	if _, err := os.Stat("/usr/share/zoneinfo/Australia/Brisbane"); err == nil {
		first["Brisb"], first["port au p"], first["mcmurdo"] = "Australia/Brisbane", "America/Port-au-Prince", "Antarctica/McMurdo"
	}
	for text, want := range first {
		if got := SuggestZones(text); len(got) == 0 || got[0] != want {
			t.Errorf("%q suggests %v, want %s first", text, got, want)
		}
	}
	for _, name := range SuggestZones("") {
		if read, _ := ReadZone(name); read != name {
			t.Errorf("the suggestion %q reads as %q", name, read)
		}
	}
}

func TestShortNamesAreOfRealZones(t *testing.T) {
	for _, place := range shortNames {
		if _, err := time.LoadLocation(place.zone); err != nil {
			t.Error(err)
		}
	}
}

func TestAStoredESTIsKnownToMissSummerTime(t *testing.T) {
	for name, want := range map[string]bool{"EST": true, "GMT": true, "Etc/GMT+5": true, "UTC+05:30": true, "": false, "UTC": false, "Asia/Tokyo": false} {
		if IsFixed(name) != want {
			t.Errorf("IsFixed(%q) should be %v", name, want)
		}
	}
}
