package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheCoefficientsAreThisProgramsOutput(t *testing.T) {
	want, err := source()
	require.NoError(t, err)
	got, err := os.ReadFile("../coefficients.go")
	require.NoError(t, err)
	require.Equal(t, string(want), string(got))
}
