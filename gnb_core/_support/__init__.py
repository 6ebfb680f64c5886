"""What the course's steps need but a learner need not read: input checks, fast paths, files."""
