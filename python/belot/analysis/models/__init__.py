"""How people bid and play, as far as advice needs to know it. No rule of the game lives here."""
