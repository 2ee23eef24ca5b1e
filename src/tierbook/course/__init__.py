"""What a course is: settings, locations, problems, labels and numbering."""
