"""Review comments on the lines of a member's changes.

A comment opens a thread between its writer and the author of the changes. The notes that one party writes
to another wait in a batch, and go out as one message. A member's comments go out as a delegation, so the
author's report wakes the reviewer, and the hop limit ends any loop. A resolved comment leaves the state.

`commands` takes the notes, `sending` sends the batches, and `wording` words the messages. `blocking` is the
interface for landings and pushes, and `forges` passes on the answers to comments that came from a forge.
"""
