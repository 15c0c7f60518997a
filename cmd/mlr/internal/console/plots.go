package console

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/chzyer/readline"

	"mlr/builtins/graphics/devices"
	rt "mlr/runtime"
	"mlr/runtime/value"
)

// viewer shows plots as they are drawn: as images where the terminal can, and otherwise as a text
// preview with the path of a PNG file.
type viewer struct {
	in    *rt.Interp
	dir   string
	count int
}

func newViewer(in *rt.Interp) *viewer {
	devices.Capture(in, 7, 5)
	return &viewer{in: in}
}

func (v *viewer) show() {
	if v == nil {
		return
	}
	err := v.in.Guard(func() {
		for _, page := range devices.TakePages(v.in) {
			v.in.PrintErr(v.picture(page))
		}
	})
	if err != nil {
		v.in.PrintErr(v.in.Describe(err))
	}
}

func (v *viewer) picture(page devices.Page) string {
	file := page.PNG(110)
	switch program := os.Getenv("TERM_PROGRAM"); {
	case os.Getenv("TMUX") != "": // which passes on neither protocol
	case os.Getenv("KITTY_WINDOW_ID") != "" || strings.Contains(os.Getenv("TERM"), "kitty") || program == "ghostty":
		return kittyImage(base64.StdEncoding.EncodeToString(file))
	case program == "iTerm.app" || program == "WezTerm":
		return fmt.Sprintf("\x1b]1337;File=inline=1;size=%d:%s\a\n", len(file), base64.StdEncoding.EncodeToString(file))
	}
	if !page.IsUpdate || v.count == 0 {
		v.count++
	}
	decoded, _ := png.Decode(bytes.NewReader(file)) // it was encoded a moment ago
	return preview(decoded, min(max(readline.GetScreenWidth()-1, 20), 80)) + "Plot: " + v.save(file) + "\n"
}

func kittyImage(encoded string) string {
	const chunk = 4096
	var out strings.Builder
	for control := "a=T,f=100,"; encoded != ""; control = "" {
		n := min(chunk, len(encoded))
		fmt.Fprintf(&out, "\x1b_G%sm=%d;%s\x1b\\", control, value.BoolToInt(n < len(encoded)), encoded[:n])
		encoded = encoded[n:]
	}
	return out.String() + "\n"
}

func (v *viewer) save(file []byte) string {
	var err error
	if v.dir == "" {
		v.dir, err = os.MkdirTemp("", "mlr-plots-")
	}
	path := filepath.Join(v.dir, fmt.Sprintf("plot%03d.png", v.count))
	if err == nil {
		err = os.WriteFile(path, file, 0o600)
	}
	if err != nil {
		panic(value.Errorf("cannot save the plot: %v", err))
	}
	return path
}

// preview draws a picture in Braille characters, each two dots wide and four high.
func preview(picture image.Image, columns int) string {
	size := picture.Bounds().Size()
	dot := float64(size.X) / float64(2*columns)
	var out strings.Builder
	for row := range int(float64(size.Y) / dot / 4) {
		line := make([]rune, columns)
		for column := range line {
			line[column] = 0x2800
			for bit, at := range [8]image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
				if x, y := float64(2*column+at.X)*dot, float64(4*row+at.Y)*dot; isInked(picture, image.Rect(int(x), int(y), int(x+dot), int(y+dot))) {
					line[column] |= 1 << bit
				}
			}
		}
		if text := strings.TrimRight(string(line), "\u2800"); text != "" || out.Len() > 0 {
			out.WriteString(text + "\n")
		}
	}
	return out.String()
}

// isInked reports whether enough of an area is dark to pass over pale backgrounds and grid lines.
func isInked(picture image.Image, area image.Rectangle) bool {
	dark := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if grey, _ := color.GrayModel.Convert(picture.At(x, y)).(color.Gray); grey.Y < 180 {
				dark++
			}
		}
	}
	return 7*dark >= area.Dx()*area.Dy()
}
