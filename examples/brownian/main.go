// Command brownian moves particles at random, and keeps them in a checkpoint.
// However the steps are shared out between runs, or between this program and
// brownian.cl, the particles end on the same bits.
package main

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"

	rng "github.com/rnggen/rnggen/out/go"
)

const (
	seed     = 42
	stepSize = 0.1
)

// particle has the layout of its namesake in brownian.cl.
type particle struct {
	Position float32
	Noise    [rng.Philox4x32_10SaveWords]uint32
}

type system [256]particle

// start puts each particle at the origin, with a stream of its own.
func (s *system) start() {
	for i := range s {
		s[i] = particle{Noise: rng.NewPhilox4x32_10(seed, uint64(i), 0).Save()}
	}
}

func (s *system) advance(steps uint) error {
	for i, p := range s {
		noise, err := rng.LoadPhilox4x32_10(p.Noise)
		if err != nil {
			return err
		}
		for range steps {
			// The conversion keeps Go from fusing the multiply and the add.
			p.Position += float32(stepSize * noise.NormFloat32())
		}
		s[i] = particle{p.Position, noise.Save()}
	}
	return nil
}

// restore starts afresh if there is no checkpoint yet.
func (s *system) restore(path string) error {
	data, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.start()
		return nil
	case err != nil:
		return err
	case len(data) != binary.Size(s):
		return fmt.Errorf("%s is not a checkpoint of %d particles", path, len(s))
	}
	_, err = binary.Decode(data, binary.LittleEndian, s)
	return err
}

func (s *system) save(path string) error {
	data, err := binary.Append(nil, binary.LittleEndian, s)
	if err != nil {
		return err
	}
	// A crash must leave the old checkpoint whole.
	if err := os.WriteFile(path+".new", data, 0o666); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func main() {
	path := flag.String("checkpoint", "brownian.checkpoint", "the `file` to go on from, if it exists, and to write")
	steps := flag.Uint("steps", 1000, "the number of steps to take")
	flag.Parse()

	var s system
	check(s.restore(*path))
	check(s.advance(*steps))
	check(s.save(*path))
	fmt.Println("particle 0 is at", s[0].Position)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
