preview.go: "Go there"
