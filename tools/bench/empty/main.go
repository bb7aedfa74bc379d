// Empty does nothing, which shows what starting any Go program costs.
package main

func main() {}
