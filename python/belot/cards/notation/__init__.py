"""Every spelling that people use, read into the small integers of `_core`."""
