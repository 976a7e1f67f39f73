"""The interface through which `room_comment` answers a comment that came from a forge."""

import re
from abc import ABC, abstractmethod

from cosd.rules.decisions import Context, Decision
from cosd.rules.room.core.model.features import features_of
from cosd.rules.room.core.model.members import Member
from cosd.rules.room.core.model.room_state import Room

FORGE_COMMENT_ID = re.compile(r"P[0-9]{1,15}\.[0-9]{1,15}")


class ForgeComments(ABC):
    """The feature for pull requests implements this class, and review finds it with `Features.find`."""

    @abstractmethod
    def answer(
        self, room: Room, member: Member, comment_id: str, text: str, context: Context
    ) -> Decision[None]:
        """Take a member's answer to the comment with an id such as `P1.3`, or refuse an unknown id."""


def forge_comments(room: Room) -> ForgeComments:
    return features_of(room).find(ForgeComments)
