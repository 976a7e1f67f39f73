"""This package keeps large or sensitive content beside the journal, where it can expire."""
