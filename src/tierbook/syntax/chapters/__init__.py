"""What the build adds around the pages of a chapter: headers, the list of sections, and notes."""
