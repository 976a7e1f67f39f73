"""A stand-in for the program lark-cli: the three commands that cosd uses, with its output and exit codes."""

import http.client
import json
import sys
from urllib.parse import urlencode, urlsplit

URL, SOCKET, TOKEN, *ARGV = sys.argv[1:]


def fail(status, **error):
    print(json.dumps({"ok": False, "error": error}, indent=2), file=sys.stderr)
    sys.exit(status)


def call(method, path, query, body):
    try:
        connection = http.client.HTTPConnection(urlsplit(URL).netloc)
        connection.request(method, f"{path}?{urlencode(query)}", body, {"Authorization": f"Bearer {TOKEN}"})
        answer = json.load(connection.getresponse())
    except (OSError, http.client.HTTPException) as error:
        if ARGV[0] == "im":  # its shortcuts take this for an error of the service's
            fail(1, type="api_error", message=f'API call failed: Post "{URL}{path}": {error}')
        fail(4, type="network", message=str(error))
    if answer["code"]:
        fail(1, type="api_error", code=answer["code"], message=answer["msg"])
    return answer


assert ARGV[ARGV.index("--as") + 1] == "bot"
if ARGV[:2] == ["im", "+chat-create"]:
    flags = dict(zip(ARGV[2::2], ARGV[3::2], strict=True))
    wanted = {"name": flags["--name"], "user_id_list": flags["--users"].split(",")}
    if len(wanted["name"]) > 60:
        fail(2, type="validation", message="--name exceeds the maximum of 60 characters")
    made = call("POST", "/open-apis/im/v1/chats", {}, json.dumps(wanted))
    print(json.dumps({"ok": True, "identity": "bot", "data": made["data"]}, indent=2))
elif ARGV[0] == "api":
    flags = dict(zip(ARGV[3::2], ARGV[4::2], strict=True))
    data = sys.stdin.buffer.read() if flags.get("--data") == "-" else None
    print(json.dumps(call(ARGV[1], ARGV[2], json.loads(flags.get("--params", "{}")), data), indent=2))
else:
    from websockets.exceptions import ConnectionClosed
    from websockets.sync.client import connect

    assert ARGV[:2] == ["event", "+subscribe"]
    call("GET", "/open-apis/bot/v3/info", {}, None)
    try:
        with connect(f"{SOCKET}/plain") as socket:
            print(f"[SDK Info] connected to {SOCKET} [conn_id=1]", file=sys.stderr, flush=True)
            for event in socket:
                print(event, flush=True)
    except ConnectionClosed:
        fail(4, type="network", message="WebSocket connection failed")
