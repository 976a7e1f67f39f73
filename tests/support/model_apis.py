"""The four vendors' HTTP formats, as far as their agent programs need them.

An answer is a `Call`, an iterable of text chunks, or a `Thought` around either. Each vendor states the
answer's `Tokens` in its own way.
"""

import json
import uuid
from typing import NamedTuple

TOKENS_IN, TOKENS_OUT = 100, 10


class Tokens(NamedTuple):
    """What one answer costs. No token is in two of the fields."""

    input: int = TOKENS_IN
    output: int = TOKENS_OUT
    cached: int = 0
    thinking: int = 0


class Call(NamedTuple):
    namespace: str | None
    name: str
    arguments: dict


class Thought(NamedTuple):
    """An answer that begins with thinking."""

    text: str
    answer: object


def _split(answer):
    return answer if isinstance(answer, Thought) else ("", answer)


def for_path(path):
    path = path.partition("?")[0].lower()
    return next((api for api in (Anthropic, Chat, Responses, Gemini) if path.endswith(api.ending)), None)


def tools(body):
    def walk(entries, namespace=None):
        for entry in entries:
            if inner := entry.get("tools") or entry.get("functionDeclarations"):
                yield from walk(inner, entry.get("name"))
            else:
                yield namespace, entry.get("function", entry).get("name", "")

    added = [item for item in body.get("input", []) if item.get("type") == "additional_tools"]
    return [found for holder in (body, *added) for found in walk(holder.get("tools") or [])]


def _text(content):
    if isinstance(content, list):
        return "\n".join(map(_text, content))
    return content.get("text") or json.dumps(content) if isinstance(content, dict) else content or ""


def _id(prefix):
    return f"{prefix}_{uuid.uuid4().hex}"


def _data(value):
    return f"data: {json.dumps(value)}\n\n"


def _event(kind, **fields):
    return f"event: {kind}\n{_data({'type': kind, **fields})}"


class Anthropic:
    ending = "/messages"

    @staticmethod
    def turns(body):
        for message in body["messages"]:
            content = message["content"]
            for block in content if isinstance(content, list) else [{"text": content}]:
                if message["role"] == "assistant":
                    yield "model", _text(block)
                elif block.get("type") == "tool_result":
                    yield "result", _text(block.get("content"))
                else:
                    yield "user", _text(block)

    @staticmethod
    def whole(answer, tokens):
        usage = {
            "input_tokens": tokens.input,
            "cache_read_input_tokens": tokens.cached,
            "output_tokens": tokens.output + tokens.thinking,
        }
        content = [{"type": "text", "text": chunk} for chunk in answer]
        return {
            "id": _id("msg"),
            "type": "message",
            "role": "assistant",
            "model": "claude-sonnet-4-5",
            "content": content,
            "usage": usage,
        }

    @classmethod
    def stream(cls, answer, tokens):
        yield _event("message_start", message=cls.whole([], tokens._replace(output=0, thinking=0)))
        thought, answer = _split(answer)
        if thought:
            yield _event("content_block_start", index=0, content_block={"type": "thinking", "thinking": ""})
            yield _event(
                "content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": thought}
            )
            yield _event("content_block_delta", index=0, delta={"type": "signature_delta", "signature": "x"})
            yield _event("content_block_stop", index=0)
        index = 1 if thought else 0
        if isinstance(answer, Call):
            block, stop = (
                {"type": "tool_use", "id": _id("toolu"), "name": answer.name, "input": {}},
                "tool_use",
            )
            deltas = [{"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}]
        else:
            block, stop = {"type": "text", "text": ""}, "end_turn"
            deltas = ({"type": "text_delta", "text": chunk} for chunk in answer)
        yield _event("content_block_start", index=index, content_block=block)
        for delta in deltas:
            yield _event("content_block_delta", index=index, delta=delta)
        yield _event("content_block_stop", index=index)
        usage = {"output_tokens": tokens.output + tokens.thinking}
        yield _event("message_delta", delta={"stop_reason": stop}, usage=usage)
        yield _event("message_stop")


class Chat:
    ending = "/chat/completions"

    @staticmethod
    def turns(body):
        roles = {"assistant": "model", "tool": "result"}
        return [(roles.get(m["role"], "user"), _text(m.get("content"))) for m in body["messages"]]

    @staticmethod
    def _usage(tokens):
        return {
            "prompt_tokens": tokens.input + tokens.cached,
            "prompt_tokens_details": {"cached_tokens": tokens.cached},
            "completion_tokens": tokens.output + tokens.thinking,
            "completion_tokens_details": {"reasoning_tokens": tokens.thinking},
            "total_tokens": sum(tokens),
        }

    @classmethod
    def whole(cls, answer, tokens):
        message, finish = {"role": "assistant", "content": None}, "stop"
        if isinstance(answer, Call):
            function = {"name": answer.name, "arguments": json.dumps(answer.arguments)}
            message["tool_calls"] = [{"id": _id("call"), "type": "function", "function": function}]
            finish = "tool_calls"
        else:
            message["content"] = "".join(answer)
        head = {"id": _id("chat"), "object": "chat.completion", "created": 0, "model": "scripted"}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return head | {"choices": [choice], "usage": cls._usage(tokens)}

    @classmethod
    def stream(cls, answer, tokens):
        head = {"id": _id("chat"), "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
        thought, answer = _split(answer)
        if thought:
            delta = {"role": "assistant", "reasoning_content": thought}
            yield _data(head | {"choices": [{"index": 0, "delta": delta}]})
        if isinstance(answer, Call):
            function = {"name": answer.name, "arguments": json.dumps(answer.arguments)}
            call = {"index": 0, "id": _id("call"), "type": "function", "function": function}
            deltas, finish = [{"tool_calls": [call]}], "tool_calls"
        else:
            deltas, finish = ({"content": chunk} for chunk in answer), "stop"
        for delta in deltas:
            yield _data(head | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]})
        usage = cls._usage(tokens)
        yield _data(head | {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}], "usage": usage})
        yield "data: [DONE]\n\n"


class Responses:
    ending = "/responses"

    @staticmethod
    def turns(body):
        for item in body["input"]:
            if item.get("type") == "function_call_output":
                yield "result", _text(item["output"])
            elif item.get("type") == "function_call" or item.get("role") == "assistant":
                yield "model", _text(item.get("content"))
            else:
                yield "user", _text(item.get("content"))

    @staticmethod
    def stream(answer, tokens):
        response = {"id": _id("resp")}
        yield _event("response.created", response=response)
        thought, answer = _split(answer)
        if thought:
            item = {"type": "reasoning", "id": _id("rs"), "summary": []}
            yield _event("response.output_item.added", output_index=0, item=item)
            where = {"item_id": item["id"], "output_index": 0, "summary_index": 0}
            yield _event("response.reasoning_summary_text.delta", **where, delta=thought)
            item["summary"] = [{"type": "summary_text", "text": thought}]
            yield _event("response.output_item.done", output_index=0, item=item)
        if isinstance(answer, Call):
            item = {"type": "function_call", "id": _id("fc"), "call_id": _id("call"), "name": answer.name}
            item |= {"arguments": json.dumps(answer.arguments), "namespace": answer.namespace}
        else:
            item, said = {"type": "message", "id": _id("msg"), "role": "assistant", "content": []}, ""
            yield _event("response.output_item.added", output_index=0, item=item)
            for chunk in answer:
                said += chunk
                where = {"item_id": item["id"], "output_index": 0, "content_index": 0}
                yield _event("response.output_text.delta", **where, delta=chunk)
            item["content"] = [{"type": "output_text", "text": said}]
        yield _event("response.output_item.done", output_index=0, item=item)
        usage = {
            "input_tokens": tokens.input + tokens.cached,
            "input_tokens_details": {"cached_tokens": tokens.cached},
            "output_tokens": tokens.output + tokens.thinking,
            "output_tokens_details": {"reasoning_tokens": tokens.thinking},
            "total_tokens": sum(tokens),
        }
        yield _event("response.completed", response=response | {"usage": usage})


class Gemini:
    ending = "generatecontent"

    @staticmethod
    def turns(body):
        for content in body["contents"]:
            for part in content["parts"]:
                if "functionResponse" in part:
                    yield "result", _text(list(part["functionResponse"]["response"].values()))
                else:
                    yield "model" if content["role"] == "model" else "user", _text(part)

    @staticmethod
    def _candidate(part, **more):
        return {"candidates": [{"index": 0, "content": {"role": "model", "parts": [part]}, **more}]}

    @classmethod
    def _last(cls, part, tokens):
        usage = {
            "promptTokenCount": tokens.input + tokens.cached,
            "cachedContentTokenCount": tokens.cached,
            "candidatesTokenCount": tokens.output,
            "thoughtsTokenCount": tokens.thinking,
            "totalTokenCount": sum(tokens),
        }
        return cls._candidate(part, finishReason="STOP") | {"usageMetadata": usage}

    @classmethod
    def whole(cls, answer, tokens):
        return cls._last({"text": "".join(answer)}, tokens)

    @classmethod
    def stream(cls, answer, tokens):
        thought, answer = _split(answer)
        if thought:
            yield _data(cls._candidate({"text": thought, "thought": True}))
        if isinstance(answer, Call):
            yield _data(cls._last({"functionCall": {"name": answer.name, "args": answer.arguments}}, tokens))
            return
        for chunk in answer:
            yield _data(cls._candidate({"text": chunk}))
        yield _data(cls._last({"text": ""}, tokens))
