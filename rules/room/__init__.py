"""A room. `state` and `evolve` say what is true; the other modules decide what happens."""
