"""`cos setup`: adding cosd to the agents' own settings, and taking it out again."""
