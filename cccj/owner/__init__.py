"""The owner's pages for the site itself: phones, mail, and whether it is ready for the day."""
