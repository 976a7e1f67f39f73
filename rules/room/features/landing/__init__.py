"""Landing, which brings the commits of a member's worktree onto the base branch.

A landing waits until its author's round has ended, and is then inspected. Unless it is already allowed, the
owner is asked about the commits that were found. Allowed landings run one at a time: the Effects actor
rebases the commits, runs the room's check and fast-forwards the base. A branch that fails goes back to its
author. `LANDING` in `rules/lifecycle.py` has all the transitions.

`commands` starts and cancels landings, `queue` moves them along, and `endings` tells the members how they
ended. `comments` blocks a landing while review comments are open. `steps` is the interface to plans, and
`diffs` decides whose worktree a caller may read.
"""
