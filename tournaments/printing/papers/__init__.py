"""What each paper shows. Every function here returns its sheets, or refuses if it is too early."""
