"""Pull requests, from the push of a member's branch to its merge on the forge.

A pull request has one job under way at most, which a bridge runs. `progress.advance` looks at each pull
request's stage and begins its next job, and `results` records what the job found. So a job that a crash or
the forge has cut short is simply begun again. `PULL` in `rules/lifecycle.py` has the stages.

`standing` judges what the forge has reported, `feedback` passes that to the author and takes the answers,
and `owner_asks` keeps the one ask that a pull request needs. `requests` decides when a branch is to be
pushed, and `issues` makes a task of an issue.
"""
