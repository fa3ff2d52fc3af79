"""Paper, for any game: a pen for PDFs, and the sheet of rules."""
