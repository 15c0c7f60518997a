package runtime

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Progress is how far the outermost running loop has come. After two seconds it shows as a bar.
// The methods do nothing on a nil Progress, which is what every other loop gets.
type Progress struct {
	in          *Interp // nil while no loop is tracked
	done, total int
	started     time.Time
	timer       *time.Timer
	shown       bool
}

const (
	progressDelay    = 2 * time.Second
	progressInterval = 200 * time.Millisecond
	progressWidth    = 30
)

// Track starts following a loop of total steps, unless one is being followed already.
func (in *Interp) Track(total int) *Progress {
	if !in.ShowProgress || in.progress.in != nil || total < 2 {
		return nil
	}
	p := &in.progress
	p.in, p.done, p.total, p.started = in, 0, total, time.Now()
	p.timer = time.AfterFunc(progressDelay, func() { in.attention.Store(true) })
	return p
}

// At records that done steps are finished.
func (p *Progress) At(done int) {
	if p != nil {
		p.done = done
	}
}

// End stops following the loop.
func (p *Progress) End() {
	if p != nil && p.in != nil {
		p.timer.Stop()
		p.erase()
		p.in = nil
	}
}

func (p *Progress) draw() {
	if p.in == nil || time.Since(p.started) < progressDelay {
		return
	}
	if p.timer.Reset(progressInterval); p.in.unfinished != "" { // a bar would spoil that line
		return
	}
	filled, left := p.done*progressWidth/p.total, ""
	if p.done > 0 {
		left = fmt.Sprintf(", %v left", time.Duration(float64(time.Since(p.started))*float64(p.total-p.done)/float64(p.done)).Round(time.Second))
	}
	p.write(fmt.Sprintf("[%-*s] %d of %d%s", progressWidth, strings.Repeat("=", filled), p.done, p.total, left))
	p.shown = true
}

func (p *Progress) erase() {
	if p.shown {
		p.write("")
		p.shown = false
	}
}

func (p *Progress) write(line string) {
	_, _ = io.WriteString(p.in.Stderr, "\r\x1b[K"+line) // a bar that cannot be drawn is no loss
}
