"""What is on the table before any rule applies: cards, seats, calls, deals and their notation."""
