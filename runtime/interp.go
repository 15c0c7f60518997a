// Package runtime evaluates R code by walking a tree of nodes derived from its syntax.
//
// It owns environments, calls, S3 dispatch and conditions, and defines the Builtin record through
// which every other function reaches R code. An R error is a panic with a *value.Fault.
package runtime

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"mlr/runtime/format"
	"mlr/runtime/heap"
	"mlr/runtime/value"
)

// Config is how an interpreter meets the world.
type Config struct {
	Stdin        io.Reader
	Stdout       io.Writer
	Stderr       io.Writer
	Dir          string   // the working directory; "" is the process's
	Script       string   // the path of the script being run, if any
	Args         []string // the script's own arguments
	Interactive  bool     // a person is typing
	Unbuffered   bool     // standard output is a terminal
	Quiet        bool     // no hints or notes
	ShowProgress bool     // standard error is a terminal, on which long loops may draw a bar
	Audit        bool     // check that each builtin keeps the rules of package value; for tests
	NoFastPaths  bool     // take the general path for every operation; for tests
}

// Interp is one R session. It shares no mutable state with any other, and apart from Interrupt
// it must be used by one goroutine at a time.
type Interp struct {
	Config
	Global, Base, Empty *Env

	index       index
	lacking     []string // packages that were asked for and that mlr does not have
	symbols     map[string]*symbol
	epoch       int // changes with anything that forms take for granted, such as the search path
	methodEpoch int // changes whenever a method may have been defined

	stack         []activation
	depth         int // closures running
	maxDepth      int
	invisible     bool        // true only straight after an invisible result in tail position
	lastInvisible bool        // of the latest evaluation that Go code asked for
	returned      value.Value // travels with returnSignal
	interrupted   atomic.Bool
	crowded       atomic.Bool // the heap may be over its limit
	attention     atomic.Bool // set with interrupted or crowded, or to redraw progress
	progress      Progress
	spareArgs     *argList
	spareCalls    *Call
	scratch       []value.Value
	spares        spares
	remembered    rememberers
	blockSpace    []float64
	isQuiet       bool // a form is running a builtin, and must give up before any side effect
	tracer        Tracer
	compiled      map[compileKey]*compiledCode
	shapes        map[string]*callShape

	lastValue      value.Value // of the previous top-level statement, held until the next starts
	keepsLastValue bool

	handlers            []*handlerGroup
	restarts            []*Restart
	signalling          int    // calling handlers running
	unwinds             uint32 // counts caught panics, to tell an abandoned promise from a recursive one
	warnings            []Report
	lastWarnings        []Report
	noted               map[noteKey]bool
	current             value.Value // the top-level statement being run
	searched            *Env        // where the latest search for a name failed
	searchedForFunction bool

	stdout     *bufio.Writer
	sinks      []io.Writer
	unfinished string // the start of the last line of output, on a terminal
	options    map[string]value.Value
	style      format.Style
	states     []any
	atClose    []func()
}

// New returns a session whose builtins come from modules.
func New(config Config, modules []*Module) *Interp {
	in := &Interp{
		Config:      config,
		symbols:     make(map[string]*symbol, 256),
		epoch:       1,
		methodEpoch: 1,
		compiled:    map[compileKey]*compiledCode{},
		shapes:      map[string]*callShape{},
		noted:       map[noteKey]bool{},
		stdout:      bufio.NewWriterSize(config.Stdout, 32<<10),
	}
	in.index = newIndex(append([]*Module{&operatorModule}, modules...))
	in.resetOptions()
	in.buildSearchPath()
	in.spares.isOff = in.NoFastPaths
	return in
}

// State returns the session's one value of type T, zero at first. It is where a package keeps
// what would otherwise be a global variable, such as the random stream.
func State[T any](in *Interp) *T {
	for _, state := range in.states {
		if found, ok := state.(*T); ok {
			return found
		}
	}
	state := new(T)
	in.states = append(in.states, state)
	return state
}

// Interrupt stops the running computation soon. Any goroutine may call it.
func (in *Interp) Interrupt() {
	in.interrupted.Store(true)
	in.attention.Store(true)
}

// ForgetInterrupt drops an interrupt that came while nothing was running.
func (in *Interp) ForgetInterrupt() { in.interrupted.Store(false) }

// CheckMemory raises an error soon if the heap is over its limit. Any goroutine may call it.
func (in *Interp) CheckMemory() {
	in.crowded.Store(true)
	in.attention.Store(true)
}

// Poll stops the computation if the user has interrupted it or memory has run out. Long loops in Go must call it.
func (in *Interp) Poll() {
	if in.attention.Load() {
		in.attend()
	}
}

func (in *Interp) attend() {
	if in.attention.Store(false); in.interrupted.Swap(false) {
		in.stopForInterrupt()
	}
	if in.crowded.Swap(false) && heap.Overflows() {
		panic(value.OutOfMemory())
	}
	in.progress.draw()
}

// Out returns where R's standard output goes now.
func (in *Interp) Out() io.Writer {
	if len(in.sinks) > 0 {
		return in.sinks[len(in.sinks)-1]
	}
	return in.stdout
}

// Print writes text to R's standard output.
func (in *Interp) Print(text string) {
	if _, err := io.WriteString(in.Out(), text); err != nil {
		panic(value.Errorf("cannot write the output: %v", err))
	}
	if in.Unbuffered && len(in.sinks) == 0 {
		if end := strings.LastIndexAny(text, "\r\n"); end >= 0 {
			in.unfinished, text = "", text[end+1:]
		}
		in.unfinished = (in.unfinished + text)[:min(len(in.unfinished)+len(text), 200)]
		in.Flush()
	}
}

// TakeUnfinishedLine returns, once, what has been printed on the terminal's current line.
func (in *Interp) TakeUnfinishedLine() (line string) {
	line, in.unfinished = in.unfinished, ""
	return line
}

// Printf is Print with formatting.
func (in *Interp) Printf(layout string, args ...any) { in.Print(fmt.Sprintf(layout, args...)) }

// Flush writes out buffered standard output. A failure is kept and reported by the next Print,
// or by Close.
func (in *Interp) Flush() {
	in.progress.erase()
	_ = in.stdout.Flush()
}

// PrintErr writes text to standard error, after any output that came before it.
func (in *Interp) PrintErr(text string) {
	in.Flush()
	_, _ = io.WriteString(in.Stderr, text) // there is nowhere left to report a failure
}

// PushSink sends standard output to w until PopSink.
func (in *Interp) PushSink(w io.Writer) { in.sinks = append(in.sinks, w) }

// PopSink ends the latest diversion and returns its writer, or nil if there is none.
func (in *Interp) PopSink() io.Writer {
	if len(in.sinks) == 0 {
		return nil
	}
	w := in.Out()
	in.sinks = in.sinks[:len(in.sinks)-1]
	return w
}

// SinkCount returns the number of diversions in force.
func (in *Interp) SinkCount() int { return len(in.sinks) }

// AtClose arranges for f to run when the session ends, latest first.
func (in *Interp) AtClose(f func()) { in.atClose = append(in.atClose, f) }
