"""The camera's pages, and their private routes."""

import base64
import math
import threading
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from vision.errors import VisionError
from web.access.guard import host_only
from web.access.joining import join_links, qr_picture
from web.bodies import Body
from web.camera import limits
from web.camera.memory import as_area
from web.services import services

SUMMARIES = {
    "none": "There is no camera, so this game will be scored by hand.",
    "lost": "The camera has no picture. Until it has, score by hand.",
    "paused": "The camera is paused.",
}

_one_photo = threading.Lock()  # a large one takes hundreds of megabytes to decode

blueprint = Blueprint(
    "camera", __name__, template_folder="templates", static_folder="static", static_url_path="/camera/static"
)


def _phone_links() -> list[str]:
    return join_links(services(), secure=True, then="/camera/phone")


def _upload(what: str, most_bytes: int) -> bytes:
    too_large = f"A {what} can be at most {most_bytes // 2**20} MB."
    if (request.content_length or 0) > most_bytes:
        abort(413, too_large)
    request.max_content_length = most_bytes + 1  # a chunked body is cut short at this, not refused
    data = request.get_data()
    if len(data) > most_bytes:
        abort(413, too_large)
    return data


@blueprint.app_template_global()
def camera_summary() -> str:
    state = services().camera.news["state"]
    return SUMMARIES.get(state, "The camera is on, and will score each throw once the game starts.")


@blueprint.get("/camera")
def set_up() -> ResponseReturnValue:
    news, code = services().camera.current_news(), services().guests.code
    return render_template("camera/set_up.html", links=_phone_links(), code=code, news=news)


@blueprint.get("/camera/phone")
def phone() -> ResponseReturnValue:
    return render_template("camera/phone.html", secure_port=services().site.secure_port)


@blueprint.get("/_/camera/qr")
def qr() -> ResponseReturnValue:
    links, chosen = _phone_links(), request.args.get("address", 0, type=int)
    if not 0 <= chosen < len(links):
        abort(404, "This computer has no such network address.")
    return qr_picture(links[chosen])


@blueprint.get("/_/camera/preview")
def preview() -> ResponseReturnValue:
    jpeg = services().camera.preview()
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.post("/_/camera/pause")
def pause() -> ResponseReturnValue:
    services().camera.camera.pause()
    return services().camera.news


@blueprint.post("/_/camera/resume")
def resume() -> ResponseReturnValue:
    services().camera.camera.resume()
    return services().camera.news


@blueprint.post("/_/camera/read-now")
def read_now() -> ResponseReturnValue:
    return services().camera.read_now()


@blueprint.post("/_/camera/area")
def set_area() -> ResponseReturnValue:
    sides = Body().get("area", list)
    services().camera.set_area(None if sides is None else as_area(sides))
    return services().camera.news


@blueprint.post("/_/camera/photo")
def photo() -> ResponseReturnValue:
    if not _one_photo.acquire(timeout=limits.PHOTO_WAIT_SECONDS):
        abort(429, "Another photo is being read. Try again in a moment.")
    try:
        return services().camera.read_photo(_upload("photo", limits.PHOTO_BYTES), request.args.get("game"))
    finally:
        _one_photo.release()


@blueprint.post("/_/camera/frames")
def frame() -> ResponseReturnValue:
    name, t = request.args.get("phone", ""), request.args.get("t", math.nan, type=float)
    if not (0 < len(name) <= 64 and 0 <= t < 1e10):
        abort(400, "A frame needs its phone's name, and its time in seconds.")
    try:
        services().phone_camera.receive(name, _upload("frame", limits.FRAME_BYTES), t)
    except VisionError as error:
        raise VisionError(f"The frame cannot be read: {error}.") from None
    return services().camera.news


@blueprint.post("/_/camera/frames/stop")
def stop_frames() -> ResponseReturnValue:
    services().phone_camera.stop(Body().need("phone", str))
    return services().camera.news


@blueprint.get("/_/camera/source")
@host_only
def source() -> dict[str, Any]:
    return {"source": services().camera.name}


@blueprint.post("/_/camera/source")
@host_only
def choose() -> ResponseReturnValue:
    from vision.sources import is_url, is_webcam

    wanted = Body().need("source", str).strip()
    if len(wanted) > limits.ADDRESS_LENGTH or not wanted.isprintable():
        abort(422, f"A stream's address is one line of at most {limits.ADDRESS_LENGTH:,} characters.")
    if not (wanted == "none" or is_webcam(wanted) or is_url(wanted)):
        abort(422, "A stream's address starts with http://, https://, rtsp:// or rtsps://.")
    services().camera.use(wanted)
    services().camera.memory.keep_source(wanted)
    return source()


@blueprint.post("/_/camera/webcams")  # not a GET, since it switches each webcam on
@host_only
def webcams() -> ResponseReturnValue:
    stills = services().camera.webcam_stills()
    return source() | {"webcams": [_webcam(index, stills[index]) for index in sorted(stills)]}


@blueprint.post("/_/camera/webcams/preview")
@host_only
def webcam_preview() -> ResponseReturnValue:
    index = Body().need("webcam", int)
    if not 0 <= index < 1000:
        abort(422, "There is no webcam with that number.")
    return _webcam(index, services().camera.webcam_preview(index) or b"")


def _webcam(index: int, jpeg: bytes) -> dict[str, str]:
    return {"source": str(index), "still": base64.b64encode(jpeg).decode()}
