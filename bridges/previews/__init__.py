"""Makes a tool call readable for the owner who must approve it. Both the ACP driver and the hook use this."""
