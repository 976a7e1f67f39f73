"""An `acp` member: any Agent Client Protocol program."""
