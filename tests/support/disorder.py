"""What a misbehaving ACP program writes for one prompt, from a seed. `fake_acp.py` plays it.

It sends things late, twice, out of order and malformed, with noise between them. It imports nothing of the
project, since it runs in the program.
"""

import copy
import json
import random
from dataclasses import dataclass

NOISE = (
    b"\a",
    b"\x1b]0;a {title}\a",
    b"\x1b[2K\r",
    b"\xef\xbb\xbf",
    b"\0\xff\xfe",
    b"loading plugin... ",
    b"a whole log line\n",
    b"\r\n",
    b"}{ {",
    b'{"',
    b'config = {"a": ',
    b'an open "quote',
    b'{"level": "info", "id": 2, "error": "none"}',
    b"[1, 2]\n",
    b"null\n",
    b"",
)
WRONG_VALUES = (
    *(None, True, -1, 0, 1.5, 10**30, float("nan"), float("inf")),
    *("", " ", "x", "\ud83d", "\0\x1b[2J", "../x", "y" * 70_000),
    *([], [None], [[]], ["x"], [{}], {}, {"type": 1}, {"text": []}),
)

_TEXT = {"type": "text", "text": "output"}
_IMAGE = {"type": "image", "mimeType": "image/png", "data": "AAAA"}
_DIFF = {"type": "diff", "path": "a.py", "oldText": "a\n", "newText": "b\n"}
_CALL = {
    "toolCallId": "t",
    "title": "Edit",
    "kind": "edit",
    "rawInput": {"command": "make", "file_path": "a.py", "plan": "# Plan", "todos": [{"content": "x"}]},
    "content": [_DIFF, {"type": "content", "content": _TEXT}, {"type": "content", "content": _IMAGE}],
    "locations": [{"path": "a.py", "line": 1}],
    "_meta": {"claudeCode": {"toolName": "Edit", "parentToolUseId": None}},
}
_RESULT = {
    "rawOutput": {"output": "output", "exit_code": 1, "metadata": {"exit": 1}},
    "_meta": {"terminal_output": {"terminal_id": "t", "data": "x"}, "terminal_exit": {"exit_code": 1}},
}
_TOKENS = {"inputTokens": 7, "outputTokens": 3, "thoughtTokens": 1, "cachedReadTokens": 2, "totalTokens": 13}
_SELECTOR = {"id": "model", "category": "model", "type": "select", "currentValue": "big"}
UPDATES = (
    ("tool_call", _CALL | {"status": "pending"}),
    ("tool_call_update", _CALL | {"status": "in_progress"}),
    ("tool_call_update", _CALL | _RESULT | {"status": "completed"}),
    ("tool_call_update", _RESULT | {"toolCallId": "u", "status": "failed"}),
    ("agent_thought_chunk", {"content": _TEXT}),
    ("agent_message_chunk", {"content": _IMAGE}),
    ("user_message_chunk", {"content": _TEXT}),
    ("plan", {"entries": [{"content": "Test", "status": "pending", "priority": "high"}]}),
    ("notice", {"severity": "warning", "title": "Old model", "description": "It retires soon."}),
    ("usage_update", {"used": 5, "size": 100, "cost": {"amount": 0.01, "currency": "USD"}}),
    ("token_usage", {"usage": _TOKENS}),
    ("available_commands_update", {"availableCommands": [{"name": "x", "input": {"hint": "y"}}]}),
    ("current_mode_update", {"currentModeId": "bold"}),
    ("config_option_update", {"configOptions": [_SELECTOR | {"options": [{"value": "big", "name": "Big"}]}]}),
    ("compaction_update", {"compactionId": "c", "status": "completed"}),
    ("session_info_update", {"title": "A title"}),
)
_OPTIONS = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]


@dataclass
class Step:
    data: bytes = b""
    word: str = ""
    """Once the data is written, this word must show in the member's log or in a reply."""
    awaits: str = ""
    """The program then waits for the answer to its request with this id."""
    pause: float = 0
    exits: bool = False


class Script:
    def __init__(self, seed, prompt_id):
        self._chance = random.Random(seed)
        self._seed = seed
        self._prompt_id = prompt_id
        self.steps = []
        self.outcome = "done"
        during = [self._say] * 4 + [self._update] * 6 + [self._ask, self._request, self._stray, self._break]
        self._say()
        for _ in range(self._chance.randrange(12)):
            self._chance.choice(during)()
        self._end()
        for _ in range(self._chance.randrange(4) if self.outcome == "done" else 0):
            self.steps.append(Step(pause=self._chance.choice((0, 0, 0.02))))
            self._chance.choice((self._say, self._update, self._ask_late, self._answer))()
        self.steps.append(Step(b"\n"))

    def _maybe(self, share):
        return self._chance.random() < share

    def _write(self, message, **step):
        data = json.dumps({"jsonrpc": "2.0", **message}).encode()
        before, after = (self._chance.choice(NOISE) if self._maybe(0.3) else b"" for _ in range(2))
        data = before + data + after + self._chance.choice((b"\n", b"\n", b"\r\n", b""))
        cut = self._chance.randrange(len(data)) if self._maybe(0.2) else 0
        self.steps += [Step(data[:cut]), Step(data[cut:], **step)]

    def _notify(self, update, **step):
        self._write({"method": "session/update", "params": {"sessionId": "s", "update": update}}, **step)

    def _spoil(self, value):
        """Return a copy in which a few values, at any depth, are wrong or missing."""
        value = copy.deepcopy(value)
        for _ in range(self._chance.randrange(3)):
            holder, key = self._chance.choice(list(_places(value)))
            if isinstance(holder, dict) and len(holder) > 1 and self._maybe(0.2):
                del holder[key]
            else:
                holder[key] = copy.deepcopy(self._chance.choice(WRONG_VALUES))
        return value

    def _word(self):
        return f"<{self._seed}.{len(self.steps)}>"

    def _say(self):
        word = self._word()
        block = {"type": "text", "text": word}
        content = self._chance.choice((block, block, block, [block], word))
        message_id = self._chance.choice((None, "same", "same", word, 7, {}))
        update = {"sessionUpdate": "agent_message_chunk", "content": content, "messageId": message_id}
        self._notify(update, word=word)

    def _update(self):
        kind, fields = self._chance.choice(UPDATES)
        update = self._spoil({"sessionUpdate": kind, **fields})
        for _ in range(1 + self._maybe(0.2)):
            self._notify(update)

    def _ask(self, *, waits=True):
        name = self._word()
        params = self._spoil({"sessionId": "s", "toolCall": _CALL, "options": _OPTIONS})
        request = {"id": name, "method": "session/request_permission", "params": params}
        if self._maybe(0.3):
            self._write(request | self._chance.choice(({}, {"id": f"{name} again"})))
        self._write(request, awaits=name if waits and self._maybe(0.8) else "")

    def _ask_late(self):
        self._ask(waits=False)

    def _request(self):
        name = self._word()
        method = self._chance.choice(("terminal/create", "fs/read_text_file", "_made/up", ""))
        self._write({"id": name, "method": method, "params": self._chance.choice(WRONG_VALUES)}, awaits=name)

    def _stray(self):
        """Answer an earlier request again, or a request that nobody made."""
        wrong = self._chance.choice((0, -1, 10**6, None, "x", [], True, 1.5))
        self._write({"id": wrong, "result": self._chance.choice((None, {}))})

    def _break(self):
        """Send a chunk whose frame never ends. The owner must be shown what there is of it."""
        word = self._word()
        data = f'\n{{"jsonrpc": "2.0", "method": "session/update", "params": {{"text": "{word}\n'
        self.steps.append(Step(data.encode(), word))

    def _answer(self):
        extras = self._spoil({"usage": _TOKENS, "_meta": {"quota": {"model_usage": [{"token_count": {}}]}}})
        stop = self._chance.choice(("end_turn", "end_turn", "paused", None, 7))
        given = str(self._prompt_id) if self._maybe(0.1) else self._prompt_id
        self._write({"id": given, "result": extras | {"stopReason": stop}})

    def _end(self):
        if self._maybe(0.8):
            return self._answer()
        self.outcome = "failed"
        if self._maybe(0.3):
            return self.steps.append(Step(self._chance.choice((b"", b'{"jsonrpc": "2.0", "i')), exits=True))
        ending = self._chance.choice(
            (
                {"result": {"stopReason": self._chance.choice(("refusal", "max_tokens", "content_filter"))}},
                {"result": self._chance.choice((None, [], "ok"))},
                {"error": self._spoil({"code": -32603, "message": "Broken", "data": {"details": "x"}})},
                {"error": "Broken", "result": None},
            )
        )
        return self._write({"id": self._prompt_id, **ending})


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])
