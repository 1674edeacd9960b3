"""Papers to print, as A4 PDF: enough to finish the day if the power fails."""
