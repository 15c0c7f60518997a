package main

import (
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "write the expected output of the example labs again")

// asCommand makes the test binary act as mlr, so that tests can start it on a terminal.
const asCommand = "MLR_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

type outcome struct {
	status   int
	out, err string
}

func mlr(input string, args ...string) outcome {
	var out, err bytes.Buffer
	status := run(args, streams{strings.NewReader(input), &out, &err})
	return outcome{status, out.String(), err.String()}
}

// expect checks the status, the whole of standard output, and parts of standard error.
func (o outcome) expect(t *testing.T, status int, out string, errParts ...string) {
	t.Helper()
	if o.status != status || o.out != out {
		t.Errorf("got status %d and %q, want %d and %q\n%s", o.status, o.out, status, out, o.err)
	}
	mustContain(t, o.err, errParts...)
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func scratchFile(t *testing.T, name, text string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), name), text)
}

func TestWaysToRun(t *testing.T) {
	script := scratchFile(t, "lab.mlr", "commandArgs(TRUE)\n")
	mlr("", script, "a", "--b").expect(t, 0, "[1] \"a\"   \"--b\"\n")
	mlr("", "-e", "x <- 2", "-e", "x^2").expect(t, 0, "[1] 4\n")
	mlr("1 +\n2").expect(t, 0, "[1] 3\n")
	mlr("", "--seed", "1", "-e", "runif(1)").expect(t, 0, "[1] 0.2655087\n")
	mlr("c(1,\n2)", "--echo").expect(t, 0, "> c(1,\n+ 2)\n[1] 1 2\n")
	mlr("cat('a'); quit(status = 3); cat('b')").expect(t, 3, "a")
	mlr("", "--version").expect(t, 0, "mlr "+version+"\n")
	mlr("", "--help").expect(t, 0, usage)
}

func TestBadUsage(t *testing.T) {
	for _, args := range [][]string{{"--nonsense"}, {"--seed", "x"}, {"absent.R"}, {"check"}, {"check", "absent.R"}, {"render"}, {"render", "absent.Rmd"}} {
		mlr("", args...).expect(t, badUsage, "", "mlr: ")
	}
}

func TestErrorReport(t *testing.T) {
	script := scratchFile(t, "lab.R", "f <- function(x) x + 'a'\ng <- function() f(1)\n1\ng()\n2\nx y\n3\n")
	mlr("", script).expect(t, 1, "[1] 1\n", "Error in x + \"a\" : non-numeric argument to binary operator\n --> "+script+":1:20\n",
		" 1 | f <- function(x) x + 'a'\n   |                    ^\n", "Calls: g -> f\n")
	mlr("", "--keep-going", script).expect(t, 1, "[1] 1\n[1] 2\n[1] 3\n", "unexpected symbol")
	mlr("for (i in 1:3) log(-1)\n1").expect(t, 0, "[1] 1\n", "NaNs produced (3 times)\n --> <stdin>:1:16")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedOutputIsAnError(t *testing.T) {
	if status := run([]string{"-e", "1"}, streams{nil, fullDisk{}, io.Discard}); status != failure {
		t.Errorf("got status %d", status)
	}
}

func TestLimitsAreOrdinaryErrors(t *testing.T) {
	for code, message := range map[string]string{
		"f <- function() f(); f()": "nested too deeply", "numeric(1e12)": "cannot allocate", strings.Repeat("(", 1e6): "nested too deeply",
		"e <- quote(eval(e)); eval(e)": "nested too deeply", "return(1)": "no function to return from", "break": "no loop",
		"x <- list(); for (i in 1:200000) x <- list(x); unlist(x)": "nested too deeply",
	} {
		mlr(code+"\n'alive'", "--keep-going").expect(t, 1, "[1] \"alive\"\n", message)
	}
}

func TestHintsAndNotes(t *testing.T) {
	for _, c := range []struct{ wrong, advice, right string }{
		{"weight <- 1; wieght", "did you mean weight?", "weight <- 1; weight"},
		{"meen(1)", "did you mean mean?", "mean(1)"},
		{"matrix(1, nrows = 1)", "did you mean nrow?", "matrix(1, nrow = 1)"},
		{"cars$sped", "did you mean speed?", "is.null(cars$sped)"},
		{"cars[, 'sped']", "did you mean speed?", "cars[, 'speed']"},
		{"mvrnorm(1, 0, 1)", "call library(MASS) first", "library(MASS); mvrnorm(1, 0, 1)"},
		{"library(lme4); lmer(1)", "may be from lme4", "library(stats)"},
		{"diag(2) %*% diag(3)", "2 x 2 and the right side is 3 x 3", "diag(2) %*% diag(2)"},
		{"df[1]", "this is a function", "df <- 1; df[1]"},
		{"library(ggplot2)\np <- ggplot(cars)\n+ geom_point()", "move the +", "library(ggplot2)\np <- ggplot(cars) +\ngeom_point()"},
		{"as.numeric(factor(c(10, 20)))", "level codes", "as.numeric(factor(c('a', 'b')))"},
		{"lm(dist ~ speed^2, cars)", "I(", "lm(dist ~ I(speed^2), cars)"},
		{"mean(1:3, rm.na = TRUE)", "rm.na", "mean(1:3, na.rm = TRUE)"},
		{"mean(1, 2, 3)", "mean(c(...))", "mean(c(1, 2, 3))"},
		{"optimize(function(p) p, 0:1)", "edge", "optimize(function(p) (p - 0.5)^2, 0:1)"},
		{"x <- 1:6; suppressWarnings(glm(x > 3 ~ x, binomial))", "separat", "glm(am ~ wt, binomial, mtcars)"},
		{"d <- cars; mean(speed)", "d$speed", "d <- cars; mean(d$speed)"},
		{"x <- c('1', '2,5'); x * 2", `it holds "2,5"`, "x <- 1; x * 2"},
		{"f <- function(v) sum(v); v <- 1; f('1')", "v holds its numbers as text", "f <- function(v) sum(v); f(1)"},
		{"x <- c('1', 'n/a'); as.numeric(x)", `not a number is "n/a"`, "as.numeric('1')"},
		{"l <- list(1); l[1] + 1", "[[ ]]", "l <- list(1); l[[1]] + 1"},
		{"cor(iris)", "not numbers (Species)", "cor(iris[-5])"},
		{"x <- 1:3; if (x > 1) 1", "x has 3 values", "x <- 1:3; if (any(x > 1)) 1"},
		{"x <- 1:3; for (i in 1:3) if (x[i + 1] > x[i]) 1", "x has 3 elements, and this asks for number 4", "x <- 1:3; if (x[2] > x[1]) 1"},
		{"x <- 1:3; for (i in 1:3) x[i] <- x[i - 1] * 2", "R counts from 1", "x <- 1:3; x[2] <- x[1]"},
		{"if (cars$weight > 1) 1", "the names in cars are speed, dist", "if (cars$dist[1] > 1) 1"},
		{"m <- diag(2); m[1, 3]", "m has 2 columns", "m <- diag(2); m[1, 2]"},
		{"x <- 1:3; x[1, 2]", "x is a vector of 3 values", "x <- 1:3; x[1]"},
		{"1:3 == c(1, 2)", "%in%", "1:3 %in% c(1, 2)"},
		{"a <- 1:2; b <- 1:3; table(a, b)", "a has 2, b has 3", "table(1:2, 1:2)"},
		{"2(3)", "write * to multiply", "2 * (3)"},
		{"x <- 1:3; x(1)", "x is data", "x <- 1:3; x[1]"},
		{"total[1] <- 2", "must exist before", "total <- c(); total[1] <- 2"},
		{"len(1)", "length()", "length(1)"},
		{"read.csv(marks.csv)", "needs quotes", "read.csv(text = 'a')"},
		{"rnorm(1, mu = 2)", "n, mean, sd", "rnorm(1, mean = 2)"},
		{"1 == NA", "is.na(x)", "is.na(1)"},
		{"print('n is', 5)", "cat()", "print('n', quote = FALSE)"},
		{"as.Date('15/01/2023')", "first number as the year", "as.Date('2023/01/15')"},
		{"for i in 1:3 i", "round brackets", "for (i in 1:3) i"},
		{"cars %>% head", "library(dplyr)", "cars |> head()"},
		{"rbind(cars, trees)", "cars has columns that trees lacks: speed, dist", "rbind(cars, cars)"},
		{"iris$Species == 'Setosa'", `did you mean "setosa"?`, "iris$Species == 'rose'"},
		{"library(tidyvers)", "did you mean tidyverse?", "library(stats)"},
		{"d <- iris; subset(d, Species == setosa)", `quotes: "setosa"`, "d <- iris; subset(d, Species == 'setosa')"},
		{"quantile(airquality$Ozone)", "na.rm = TRUE", "quantile(airquality$Temp)"},
		{"quantile(1:9, 25)", "0.25", "quantile(1:9, 0.25)"},
		{"d <- iris; hist(d$Species)", "barplot(table(x))", "table(iris$Species)"},
		{"d <- cars; hist(d)", "pick one column", "hist(cars$dist, plot = FALSE)"},
		{"cut(1:3, c(0, 2, 4), 1:3)", "3 breaks need one label fewer", "cut(1:3, c(0, 2, 4), 1:2)"},
		{"apply(cars, mean)", "apply(x, 2, f)", "apply(cars, 2, mean)"},
		{"col2rgb('male')", "col = factor(x)", "col2rgb('red')"},
		{"dplyr::filter(iris, species == 'setosa')", "did you mean Species?", "dplyr::filter(iris, Species == 'setosa')"},
		{"d <- cars; dplyr::select(d, speed > 5)", "filter() picks rows", "dplyr::select(cars, speed)"},
		{"dplyr::summarise(cars, m = mean)", "needs its parentheses", "dplyr::summarise(cars, m = mean(dist))"},
		{"d <- cars; ggplot2::facet_wrap(speed)", "~ speed", "f <- ggplot2::facet_wrap(~speed)"},
		{"cars |> lm(dist ~ speed)", "formula comes first", "cars |> lm(dist ~ speed, data = _)"},
		{"sleep |> t.test(extra ~ group)", "formula comes first", "t.test(extra ~ group, sleep)"},
		{"round(mean(c(1, NA)), 2, na.rm = TRUE)", "unused argument (na.rm = TRUE)", "round(mean(c(1, NA), na.rm = TRUE), 2)"},
		{"d <- cars; d[, speed]", `needs quotes: "speed"`, "cars[, 'speed']"},
		{"cars[-c('speed')]", "cannot be negated", "cars[-1]"},
		{"g <- 'a'; g == 'a' | 'b'", "%in%", "g <- 'a'; g == 'a' | g == 'b'"},
		{"'n is ' + 3", "paste() joins", "paste('n is', 3)"},
		{"x <- 1:3; 1:nrow(x)", "length()", "1:nrow(cars)"},
		{"x <- 1:3; x[1] <- 1:2", "[[i]] <-", "x <- list(); x[[1]] <- 1:2"},
		{"d <- cars; d$z <- d$time * 2", "right side is empty", "d <- cars; d$z <- d$dist * 2"},
		{"d <- cars; sort(d)", "d[order(d$column), ]", "sort(cars$dist)"},
		{"d <- cars; sample(d, 5)", "draws columns", "sample(cars$dist, 5)"},
		{"d <- iris; round(d)", "not numbers (Species)", "round(cars)"},
		{"f <- factor('a b'); strsplit(f, ' ')", "as.character()", "strsplit('a b', ' ')"},
		{"TukeyHSD(lm(weight ~ group, PlantGrowth))", "with aov()", "TukeyHSD(aov(weight ~ group, PlantGrowth))"},
		{"g <- c('a', 'b'); chisq.test(g)", "table()", "chisq.test(c(10, 20))"},
		{"g <- c('a', 'b'); t.test(1:2, g)", "numbers ~ group", "t.test(1:3, 2:6)"},
		{"fit <- t.test(1:3); round(fit)", "pick one with $", "round(t.test(1:3)$p.value)"},
		{"sort(1:2, descending = TRUE)", "unused argument (descending = TRUE)", "sort(1:2, dec = TRUE, meth = 'radix', index = TRUE)"},
		{"outer(1:2, 1:2, fun = '+')", "did you mean FUN?", "outer(1:2, 1:2, paste, sep = '')"},
		{"tidyr::pivot_wider(sleep, names_from = group, value_fill = 0)", "did you mean values_fill?", "tidyr::complete(cars, speed = 1:2)"},
		{"dplyr::slice(cars, n = 3)", "unused argument (n = 3)", "dplyr::slice(cars, 3)"},
		{"dplyr::n_distinct(1, na_rm = TRUE)", "did you mean na.rm?", "dplyr::n_distinct(1, na.rm = TRUE)"},
		{"sd(1:3, 4:6)", "c(x, y)", "sd(1:3, TRUE)"},
		{"difftime('2020-02-01', '2020-01-01', 'weeks')", "given as a time zone", "difftime('2020-02-01', '2020-01-01', units = 'weeks')"},
		{"1 =< 2", "<=", "1 <= 2"},
		{"install.packages('x')", "does nothing", "1"},
	} {
		mustContain(t, mlr(c.wrong).err, c.advice)
		for _, quiet := range []string{mlr(c.right).err, mlr(c.wrong, "--quiet").err} {
			if strings.Contains(quiet, "Hint: ") || strings.Contains(quiet, "Note: ") {
				t.Errorf("advice that was not wanted, about %s:\n%s", c.right, quiet)
			}
		}
	}
}

func TestHelp(t *testing.T) {
	mustContain(t, mlr("", "help", "glm").out, "glm (package stats)", "Usage\n  glm(formula, family", "Example\n")
	mustContain(t, mlr("", "help", "MASS").out, "glm.nb")
	mustContain(t, mlr("", "help").out, "ggplot2")
	mlr("", "help", "gml").expect(t, failure, "", "did you mean glm?")
	mlr("?sum\n??binomial\nhelp(stats::sd)\nhelp()\nView(cars)").expect(t, 0, "", "sum (package base)", "stats::dbinom", "sd (package stats)")
	mlr("example(sum)").expect(t, 0, "sum> sum(1:10)\n[1] 55\n")
	mustContain(t, mlr("methods(summary); methods(class = 'lm'); apropos('^cum')").out, "summary.glm", " predict ", "cumsum")
	mlr("c('print.lm', 'print.summary.lm') %in% methods(class = 'lm')").expect(t, 0, "[1]  TRUE FALSE\n")
}

func TestExampleLabs(t *testing.T) {
	labs, _ := filepath.Glob("../../scripts/*.mlr")
	for _, lab := range labs {
		t.Run(filepath.Base(lab), func(t *testing.T) {
			t.Parallel()
			plots, want := t.TempDir(), "testdata/"+strings.TrimSuffix(filepath.Base(lab), ".mlr")+".out"
			got := mlr("", "--plots", plots, lab)
			if *update {
				writeFile(t, want, got.out)
			}
			got.expect(t, 0, readFile(t, want))
			if pictures, _ := filepath.Glob(filepath.Join(plots, "*.png")); len(pictures) == 0 || strings.Contains(got.err, "Warning") {
				t.Errorf("%d plots\n%s", len(pictures), got.err)
			}
			mlr("", "check", lab).expect(t, 0, "")
		})
	}
}

// TestManual runs the R code of each page in order, and holds it against the #> lines in it.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		var code, want string
		for _, block := range strings.Split(readFile(t, page), "```r\n")[1:] {
			block, _, _ = strings.Cut(block, "```")
			for line := range strings.Lines(block) {
				if output, ok := strings.CutPrefix(line, "#>"); ok {
					want += output
				}
			}
			code += block
		}
		got := mlr(code, "--plots", t.TempDir())
		if got.status != 0 || strings.Join(strings.Fields(got.out), " ") != strings.Join(strings.Fields(want), " ") {
			t.Errorf("%s: want\n%s\ngot\n%s%s", page, want, got.out, got.err)
		}
	}
}
