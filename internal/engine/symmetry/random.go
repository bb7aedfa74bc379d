package symmetry

import "math/rand/v2"

// Random returns one of a shape's symmetries, each as likely as any other.
func Random(shape Shape, rng *rand.Rand) Symmetry {
	size := shape.Size()
	return Symmetry{
		Size:      uint8(size),
		Transpose: shape.square() && rng.IntN(2) == 1,
		Rows:      randomOrder(size, shape.BoxRows, rng),
		Columns:   randomOrder(size, shape.BoxCols, rng),
		Digits:    randomOrder(size, size, rng),
	}
}

// randomOrder keeps groups of the given length whole.
func randomOrder(size, length int, rng *rand.Rand) (o Order) {
	for i, group := range rng.Perm(size / length) {
		for j, member := range rng.Perm(length) {
			o[i*length+j] = uint8(group*length + member)
		}
	}
	return o
}
