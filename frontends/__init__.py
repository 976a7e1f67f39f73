"""What a person uses: the command line, the REPL and the demo."""
