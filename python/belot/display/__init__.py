"""The text, HTML and JSON forms of every value: a file for each subject, and `forms` to choose."""
