package cli

import (
	"testing"
	"time"

	"pawnpost/bot/standin"
)

func TestDoctorMeasuresTheClockAgainstDiscords(t *testing.T) {
	for ahead, want := range map[time.Duration][]string{
		0:                  {"agrees with Discord's"},
		150 * time.Second:  {"is about 2m", "s behind Discord's"},
		-150 * time.Second: {"is about 2m", "s ahead of Discord's"},
	} {
		newPatient(t, standin.Options{MessageContent: true, Now: func() time.Time { return time.Now().Add(ahead) }}).finds(0, nil, want...)
	}
}
