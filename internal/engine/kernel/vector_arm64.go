//go:build !purego

package kernel

// lanes is the number of boards in a group: the bytes in a NEON register.
const lanes = 16

// Go requires NEON on arm64.
const useVector = true
