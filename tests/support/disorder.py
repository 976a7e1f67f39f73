"""What a misbehaving ACP program writes for one prompt, from a seed. It imports nothing of the project."""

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
