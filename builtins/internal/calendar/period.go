package calendar

// The units that a period counts, and their lengths, with years and months at their average.
var (
	PeriodUnits = [...]string{"year", "month", "day", "hour", "minute", "second"}
	UnitSeconds = [...]float64{365.25 * SecondsPerDay, 30.4375 * SecondsPerDay, SecondsPerDay, 3600, 60, 1}
)

// PeriodLength returns the seconds in a count of each of PeriodUnits.
func PeriodLength(counts [6]float64) (total float64) {
	for at, count := range counts {
		total += float64(count * UnitSeconds[at])
	}
	return total
}
