"""Counts the tokens that an ACP agent uses, however its program reports them."""
