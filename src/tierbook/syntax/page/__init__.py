"""What a feature works with: a draft to write into, and an output to render from."""
