"""Serves attached files to the console's page."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from cosd.protocol import transfers
from cosd.protocol.attachments import media_type_of
from cosd.protocol.client import Client
from cosd.protocol.errors import Code, CosdError


def download(daemon: Client, request: Request) -> Response:
    """Only an image that cosd has encoded is shown. Any other file could run script, so it is a download."""
    is_image = "image" in request.query_params
    try:
        with daemon.twin(room=request.query_params.get("room")) as client:
            data = b"".join(transfers.download(client, request.path_params["id"], image=is_image))
    except CosdError as error:
        return PlainTextResponse(error.message, 404 if error.code in (Code.NOT_FOUND, Code.INVALID) else 503)
    headers = {} if is_image else {"content-disposition": "attachment"}
    return Response(
        data, headers=headers, media_type=media_type_of(data) if is_image else "application/octet-stream"
    )
