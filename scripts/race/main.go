// Command race times mlr against an installed GNU R on the workloads beside it, and prints the
// table of docs/performance.md. From the project's root:
//
//	go run ./scripts/race [-rscript PATH] [-rounds N] [FILE.R ...]
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func main() {
	rscript := flag.String("rscript", "Rscript", "the R to race against")
	rounds := flag.Int("rounds", 3, "how often to run each workload")
	flag.Parse()
	workloads := flag.Args()
	if len(workloads) == 0 {
		workloads, _ = filepath.Glob("scripts/race/workloads/*.R")
	}
	if err := race(*rscript, *rounds, workloads); err != nil {
		log.Fatal(err)
	}
}

func race(rscript string, rounds int, workloads []string) error {
	dir, err := os.MkdirTemp("", "mlr-race-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	mlr := filepath.Join(dir, "mlr.exe")
	if output, err := exec.Command("go", "build", "-o", mlr, "./cmd/mlr").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	programs := [2]string{rscript, mlr}
	startUp, err := inTurn(programs, 3*rounds, "-e", "invisible(0)")
	if err != nil {
		return err
	}
	fmt.Printf("| Workload | R, s | mlr, s | Ratio |\n| --- | ---: | ---: | ---: |\n")
	printRow("start-up", startUp)
	logSum := 0.0
	for _, workload := range workloads {
		seconds, err := inTurn(programs, rounds, workload)
		if err != nil {
			return fmt.Errorf("%s: %w", workload, err)
		}
		net := [2]float64{max(seconds[0]-startUp[0], 1e-3), max(seconds[1]-startUp[1], 1e-3)}
		printRow(strings.TrimSuffix(filepath.Base(workload), ".R"), net)
		logSum += math.Log(net[0] / net[1])
	}
	fmt.Printf("| geometric mean, without start-up | | | %.1f |\n", math.Exp(logSum/float64(len(workloads))))
	return nil
}

func printRow(name string, seconds [2]float64) {
	fmt.Printf("| %s | %.3f | %.3f | %.1f |\n", name, seconds[0], seconds[1], seconds[0]/seconds[1])
}

// inTurn returns each program's median wall time. They must print the same.
func inTurn(programs [2]string, rounds int, args ...string) (medians [2]float64, err error) {
	var times [2][]float64
	var outputs [2][]byte
	for range rounds {
		for i, program := range programs {
			start := time.Now()
			if outputs[i], err = exec.Command(program, args...).Output(); err != nil {
				return medians, fmt.Errorf("%s: %w", program, err)
			}
			times[i] = append(times[i], time.Since(start).Seconds())
		}
	}
	if !bytes.Equal(outputs[0], outputs[1]) {
		return medians, fmt.Errorf("the answers differ:\n%.500s\n%.500s", outputs[0], outputs[1])
	}
	for i := range times {
		slices.Sort(times[i])
		medians[i] = times[i][rounds/2]
	}
	return medians, nil
}
