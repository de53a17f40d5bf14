"""Opening the user's files, and writing results without losing any."""
