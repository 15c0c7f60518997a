package scene

import (
	"encoding/binary"
	"slices"
)

// The encoders of x/image are not used, because their decoders would be linked in too.

func littleEndian(numbers ...int) (file []byte) {
	for _, n := range numbers {
		file = binary.LittleEndian.AppendUint32(file, uint32(n))
	}
	return file
}

// TIFF renders the page on white, as one uncompressed strip of baseline TIFF 6.0.
func (p *Page) TIFF(resolution float64) []byte {
	const short, long, rational, tags = 3 << 16, 4 << 16, 5 << 16, 12
	const depthsAt = 8 + 2 + 12*tags + 4
	const resolutionAt, pixelsAt = depthsAt + 8, depthsAt + 16
	pixels := p.Bitmap(resolution, Colour{R: 255, G: 255, B: 255, A: 255})
	width, height := pixels.Rect.Dx(), pixels.Rect.Dy()
	file := append([]byte{'I', 'I', 42, 0, 8, 0, 0, 0, tags, 0}, littleEndian(
		256|long, 1, width,
		257|long, 1, height,
		258|short, 3, depthsAt,
		259|short, 1, 1, // no compression
		262|short, 1, 2, // red, green and blue
		273|long, 1, pixelsAt,
		277|short, 1, 3, // samples to a pixel
		278|long, 1, height,
		279|long, 1, 3*width*height,
		282|rational, 1, resolutionAt,
		283|rational, 1, resolutionAt,
		296|short, 1, 2, // to the inch
		0,          // no further directory
		8|8<<16, 8, // bits to each sample
		int(100*resolution), 100,
	)...)
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		file = append(file, pixel[:3]...)
	}
	return file
}

// BMP renders the page on white, with 32 bits to a pixel.
func (p *Page) BMP(resolution float64) []byte {
	const pixelsAt, infoSize, onePlaneOf32Bits = 54, 40, 1 | 32<<16
	pixels, perMetre := p.Bitmap(resolution, Colour{R: 255, G: 255, B: 255, A: 255}), int(resolution/0.0254)
	file := append([]byte("BM"), littleEndian(pixelsAt+len(pixels.Pix), 0, pixelsAt,
		infoSize, pixels.Rect.Dx(), pixels.Rect.Dy(), onePlaneOf32Bits, 0, len(pixels.Pix), perMetre, perMetre, 0, 0)...)
	for row := pixels.Rect.Dy() - 1; row >= 0; row-- {
		for pixel := range slices.Chunk(pixels.Pix[row*pixels.Stride:][:pixels.Stride], 4) {
			file = append(file, pixel[2], pixel[1], pixel[0], pixel[3])
		}
	}
	return file
}
