package builtins_test

import (
	"errors"
	"runtime"
	"testing"

	"mlr/lang"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestALongSessionDoesNotGrow(t *testing.T) {
	const lab = `x <- rnorm(2000); d <- data.frame(x, y = x + rnorm(2000))
f <- function(b) sum((d$y - b * d$x)^2)
optimize(f, c(0, 2)); summary(lm(y ~ x, d)); try(stop("no"), silent = TRUE); as.numeric(factor(c(5, 7))); log(-1)
eval(parse(text = "f(1)")); with(d, mean(x)); rm(list = ls())`
	in := quietSession()
	sizeAfter := func(labs int) uint64 {
		for range labs {
			if err := in.RunSource(&lang.Source{Text: lab + "\n"}); err != nil {
				t.Fatal(err)
			}
		}
		return liveBytes()
	}
	if before, after := sizeAfter(200), sizeAfter(800); after > before+2<<20 {
		t.Errorf("the session grew from %d to %d bytes", before, after)
	}
	runtime.KeepAlive(in)
}

func TestALongLoopDoesNotKeepItsRounds(t *testing.T) {
	in, before := quietSession(), liveBytes()
	var during uint64
	in.Global.Set("measure", in.NewFunction(rt.Builtin{Fn: func(*rt.Call) value.Value {
		during = liveBytes()
		return value.Null
	}}))
	const loop = "i <- 0; z <- replicate(2000, { x <- runif(2000); y ~ x; if ((i <<- i + 1) == 2000) measure() })\n"
	if err := in.RunSource(&lang.Source{Text: loop}); err != nil || during == 0 || during > before+8<<20 {
		t.Errorf("%d bytes were live before and %d in the last round (%v)", before, during, err)
	}
}

func TestInterruptStopsEveryKindOfLoop(t *testing.T) {
	for _, code := range []string{"repeat {}", "for (i in 1:1e9) i", "replicate(1e6, 1)", "Sys.sleep(1000)", "optim(1:2, function(p) runif(1))", "try(while (TRUE) 1)"} {
		in := quietSession()
		in.Interrupt()
		if err := in.RunSource(&lang.Source{Text: code}); !errors.Is(err, rt.ErrInterrupted) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}
