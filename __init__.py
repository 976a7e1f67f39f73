"""cosd, the chief-of-staff daemon for people who run many coding agents at once."""
