"""`cos`: one module for each group of commands, loaded when one of them runs."""
