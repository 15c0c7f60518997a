package ticks

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

func TestKnownLabels(t *testing.T) {
	for want, got := range map[string][]float64{
		"[0 20 40 60 80 100]":  Pretty(3, 97, 5),
		"[8 10 12 14]":         Extended(8.1, 14.1, 4),
		"[0 2.5 5 7.5 10]":     Extended(0.55, 10.45, 5),
		"[1 10 100 1000]":      Decades(0.7, 1400, 5),
		"[50 100 300]":         Decades(47, 368, 5),
		"[1 2 5 10 20 50 100]": Logarithmic(0, 2, 5).LogValues(1, 100, 5),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestPrettyCoversAndAxesStayInside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		lo := random.NormFloat64() * 1000
		hi, n := lo+random.ExpFloat64(), 4+random.IntN(10)
		if x := Pretty(lo, hi, n); x[0] > lo || x[len(x)-1] < hi {
			t.Fatalf("%v does not cover %g to %g", x, lo, hi)
		}
		if axis := Linear(lo, hi, n); axis.From < lo || axis.To > hi {
			t.Fatalf("%v leaves %g to %g", axis, lo, hi)
		}
	}
}

func TestQuartersCoverAYear(t *testing.T) {
	seconds := func(month time.Month) float64 {
		return float64(time.Date(2024, month, 15, 0, 0, 0, 0, time.UTC).Unix())
	}
	period, _ := ParsePeriod("3 months")
	var got []string
	for _, at := range period.Covering(seconds(2), seconds(8)) {
		got = append(got, time.Unix(int64(at), 0).UTC().Format("Jan 2"))
	}
	if fmt.Sprint(got) != "[Jan 1 Apr 1 Jul 1 Oct 1]" || PeriodFor(400*Day, Day, 5) != period {
		t.Errorf("got %v", got)
	}
}
