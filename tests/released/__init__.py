"""What release 0.1.0 wrote and promised, and the code that recorded it."""
