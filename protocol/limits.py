"""This module holds every stated limit. Input past a limit is refused, and nothing is cut without a mark."""

KIB = 1024
MIB = 1024 * KIB

TEXT_BYTES = MIB
"""This limits a message's text, a reply, or the arguments of a tool call, in UTF-8."""

REQUEST_BYTES = 8 * MIB
REQUEST_DEPTH = 64
REQUEST_ID_CHARS = 200

FRAME_BYTES = 64 * MIB
"""Above this size, ZeroMQ drops the connection before the daemon can answer."""

IN_FLIGHT = 256
"""One client may have this many unanswered requests."""

PUSH_CREDIT = 512
"""A subscriber gets this many pushes before it must subscribe again."""

MEMBERS = 200
NAME_CHARS = 64
ROLE_CHARS = 30
INSTRUCTIONS_CHARS = 32_000
NOTE_CHARS = 2_000

BACKLOG_MESSAGES = 20_000
BACKLOG_CHARS = 256 * MIB
"""These two limit a room's open messages and their text. Reports are exempt, so that work can end."""

PAGE_ENTRIES = 500
PAGE_BYTES = 4 * MIB

TRANSCRIPT_PAGE = 30

PROMPT_REPLY_CHARS = 16_000
"""A longer reply enters a prompt shortened, with the id by which to read the rest."""

TOOL_WAIT_SECONDS = 50
"""An agent's tool call waits at most this long. Some agent programs give up on a tool at 60 s."""

LARGEST_NUMBER = 2**53

GOAL_CHARS = 500

PLAN_STAGES = 50
PLAN_STEPS = 200
STEP_CHARS = 16_000
"""This limits all of one step's texts together, and also one attempt's evidence."""

CARD_QUESTIONS = 4
CARD_OPTIONS = 8
CARD_CHARS = 16_000
OPEN_CARDS = 3
"""One member may have this many unanswered question cards."""

OPEN_THREADS = 100
"""One room may have begun this many help threads that are still open."""

TASK_CHARS = 4_000
REPLY_CHARS = 16_000
"""These two limit the task of a start action, and the text of a reply action, in the Chief's guard."""
RUNNING_STARTS = 8

QUESTION_CHARS = 4_000
"""This limits a chat's question, and an ask that is shown on the owner's phone."""
CHAT_OPTIONS = 8
OPTION_CHARS = 75
RESPONSE_CHARS = 10_000
CHAT_ID_CHARS = 128
CONTEXT_CHARS = 4_096
OPEN_INQUIRIES = 20
"""One room's members may have this many chats open."""

CLAIMS = 500
"""One room may have this many claims, held or waiting."""
CLAIM_PATHS = 50
CLAIM_PATH_CHARS = 300

WORK_ITEM_BYTES = MIB
"""A longer text among a member's work keeps its start and its end."""
WORK_IMAGE_BYTES = 10 * MIB
WORK_PREVIEW_BYTES = 6 * KIB
WORK_PART_BYTES = 256 * KIB
"""Longer content travels in parts of this size."""

FILE_BYTES = 25 * MIB
FILES_PER_MESSAGE = 10
FILE_PART_BYTES = MIB
"""An attached file travels to and from the daemon in parts of this size."""

IMAGE_EDGE = 2_000
IMAGE_BYTES = MIB
"""A model gets a copy of an attached image that is within these two limits. The edge is in pixels."""
IMAGE_PIXELS = 80_000_000
"""A larger image is not decoded, and goes as an ordinary file."""

FILES_LISTED = 1_000
DIFF_BYTES = 2 * MIB
QUERY_CHARS = 500
