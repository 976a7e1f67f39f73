"""What the tests share: real daemons, a scripted model, and the wrapper for agent programs."""
