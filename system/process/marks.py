"""These environment variables say where a process comes from. Unlike a parent, they survive orphaning."""

LAUNCH = "COSD_LAUNCH"
JOB = "COSD_JOB"
