// Command extract writes the data files of package tables into the current
// folder, from Debian 12's python3-scipy and librocrand-dev:
//
//	apt-get download python3-scipy librocrand-dev
//	for p in *.deb; do dpkg -x "$p" /tmp/root; done
//	go run ./extract /tmp/root
package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math/bits"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/rnggen/rnggen/spec/internal/tables"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: extract ROOT")
	}
	err := errors.Join(
		extract("joe-kuo.bin", joeKuo, "usr/lib/python3/dist-packages/scipy/stats/_sobol_direction_numbers.npz"),
		extract("mtgp32.bin", mtgp32, "usr/include/rocrand/rocrand_mtgp32_11213.h"))
	if err != nil {
		log.Fatal(err)
	}
}

func extract(name string, read func(path string) ([]uint64, error), source string) error {
	numbers, err := read(filepath.Join(os.Args[1], source))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var data []byte
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	return os.WriteFile(name, data, 0o666)
}

func joeKuo(path string) ([]uint64, error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	polynomials, polyErr := readNumPy(archive, "poly.npy", "'<i8', 'fortran_order': False")
	initial, initialErr := readNumPy(archive, "vinit.npy", "'<i8', 'fortran_order': True")
	if err := errors.Join(polyErr, initialErr); err != nil {
		return nil, err
	}
	var numbers []uint64
	for dimension, polynomial := range polynomials[:tables.SobolDimensions] {
		numbers = append(numbers, polynomial)
		for j := range bits.Len64(polynomial) - 1 {
			numbers = append(numbers, initial[j*len(polynomials)+dimension]/2)
		}
	}
	return numbers, nil
}

func readNumPy(archive fs.FS, name, layout string) ([]uint64, error) {
	file, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, err
	}
	header, data, _ := bytes.Cut(file, []byte("\n"))
	if !bytes.Contains(header, []byte(layout)) {
		return nil, fmt.Errorf("%s is not %s", name, layout)
	}
	values := make([]uint64, len(data)/8)
	_, err = binary.Decode(data, binary.LittleEndian, values)
	return values, err
}

var (
	setStart = regexp.MustCompile(`/\* No\.\d+ .*\*/`)
	integer  = regexp.MustCompile(`\b(0x[[:xdigit:]]+|\d+)\b`)
)

func mtgp32(path string) ([]uint64, error) {
	header, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	sets := setStart.Split(string(header), -1)[1:]
	if len(sets) != tables.MTGP32Sets {
		return nil, fmt.Errorf("found %d parameter sets", len(sets))
	}
	// A set there is the exponent, pos, sh1, sh2, three tables of 16, and the mask.
	const recursion, tempering, mask = 4, 20, 52
	wanted := [tables.MTGP32Row]int{
		1, 2, 3, mask,
		recursion + 1, recursion + 2, recursion + 4, recursion + 8,
		tempering + 1, tempering + 2, tempering + 4, tempering + 8,
	}
	var numbers []uint64
	for _, set := range sets {
		fields := integer.FindAllString(set, -1)
		for _, i := range wanted {
			n, err := strconv.ParseUint(fields[i], 0, 32)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}
