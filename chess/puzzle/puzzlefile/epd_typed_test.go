package puzzlefile

import (
	"reflect"
	"testing"
)

func TestEPDFromAWordProcessor(t *testing.T) {
	want, err := readEPD(`6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "mate";`, false)
	if err != nil {
		t.Fatal(err)
	}
	got, err := readEPD("6k1/5ppp/8/8/8/8/8/R3K3\u00a0w – — bm\u00a0Ra8#; id “mate”;", false)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and error %v, want %+v", got, err, want)
	}
}
