"""The camera's pages, and their private routes."""

import base64
import math
import threading
from datetime import datetime
from typing import Annotated, Any

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from msgspec import Meta, Struct

from scorekeeper.messages import message_of, say
from vision.capture.names import NOT_AN_ADDRESS, is_url, is_webcam, trusting
from vision.errors import UntrustedCertificate, VisionError
from web import limits
from web.access.guard import host_only
from web.live.camera_memory import as_area
from web.parts import parts
from web.routes.bodies import posted
from web.routes.joining import join_links, qr_picture

SUMMARIES = {
    "none": say("There is no camera, so this game will be scored by hand."),
    "lost": say("The camera has no picture. Until it has, score by hand."),
    "paused": say("The camera is paused."),
}

_one_photo = threading.Lock()  # a large one takes hundreds of megabytes to decode

blueprint = Blueprint("camera", __name__)


class _Area(Struct):
    area: list[Any] | None = None


class _Phone(Struct):
    phone: str


class _Source(Struct):
    source: str
    trust: Annotated[str, Meta(pattern=r"\A([0-9a-f]{64})?\Z")] = ""  # the fingerprint of its certificate


class _Webcam(Struct):
    webcam: int


def _phone_links() -> list[str]:
    return join_links(parts(), secure=True, then="/camera/phone")


def _upload(most_bytes: int) -> bytes:
    too_large = say("A picture can be at most {most} MB.", most=most_bytes // 2**20)
    if (request.content_length or 0) > most_bytes:
        abort(413, too_large)
    request.max_content_length = most_bytes + 1  # a chunked body is cut short at this, not refused
    data = request.get_data()
    if len(data) > most_bytes:
        abort(413, too_large)
    return data


@blueprint.app_template_global()
def camera_summary() -> str:
    state = parts().camera.news["state"]
    return SUMMARIES.get(state, say("The camera is on, and will score each throw once the game starts."))


@blueprint.get("/camera")
def set_up() -> ResponseReturnValue:
    news, code = parts().camera.current_news(), parts().guests.code
    return render_template("camera/set_up.html", links=_phone_links(), code=code, news=news)


@blueprint.get("/camera/phone")
def phone() -> ResponseReturnValue:
    return render_template("camera/phone.html", secure_port=parts().site.secure_port)


@blueprint.get("/_/camera/qr")
def qr() -> ResponseReturnValue:
    links, chosen = _phone_links(), request.args.get("address", 0, type=int)
    if not 0 <= chosen < len(links):
        abort(404, say("This computer has no such network address."))
    return qr_picture(links[chosen])


@blueprint.get("/_/camera/preview")
def preview() -> ResponseReturnValue:
    jpeg = parts().camera.preview()
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


@blueprint.post("/_/camera/pause")
def pause() -> ResponseReturnValue:
    parts().camera.camera.pause()
    return parts().camera.news


@blueprint.post("/_/camera/resume")
def resume() -> ResponseReturnValue:
    parts().camera.camera.resume()
    return parts().camera.news


@blueprint.post("/_/camera/read-now")
def read_now() -> ResponseReturnValue:
    return parts().camera.read_now()


@blueprint.post("/_/camera/area")
def set_area() -> ResponseReturnValue:
    sides = posted(_Area).area
    parts().camera.set_area(None if sides is None else as_area(sides))
    return parts().camera.news


@blueprint.post("/_/camera/photo")
def photo() -> ResponseReturnValue:
    if not _one_photo.acquire(timeout=limits.PHOTO_WAIT_SECONDS):
        abort(429, say("Another photo is being read. Try again in a moment."))
    try:
        return parts().camera.read_photo(_upload(limits.PHOTO_BYTES), request.args.get("game"))
    finally:
        _one_photo.release()


@blueprint.post("/_/camera/frames")
def frame() -> ResponseReturnValue:
    name, t = request.args.get("phone", ""), request.args.get("t", math.nan, type=float)
    if not (0 < len(name) <= 128 and 0 <= t < 1e10):
        abort(400, "A frame needs its phone's name, and its time in seconds.")
    try:
        parts().phone_camera.receive(name, _upload(limits.FRAME_BYTES), t, request.args.get("pose", "")[:200])
    except VisionError as error:
        raise VisionError(say("The phone's picture cannot be read. {reason}", reason=message_of(error))) from None
    return parts().camera.news


@blueprint.post("/_/camera/frames/stop")
def stop_frames() -> ResponseReturnValue:
    parts().phone_camera.stop(posted(_Phone).phone)
    return parts().camera.news


@blueprint.get("/_/camera/source")
@host_only
def source() -> dict[str, Any]:
    return {"source": parts().camera.name, "webcam": parts().camera.webcam}


@blueprint.post("/_/camera/source")
@host_only
def choose() -> ResponseReturnValue:
    body = posted(_Source)
    wanted = body.source.strip()
    if len(wanted) > limits.ADDRESS_LENGTH or not wanted.isprintable():
        abort(
            422, say("A network camera's address is one line of at most {most} characters.", most=limits.ADDRESS_LENGTH)
        )
    if not (wanted == "none" or is_webcam(wanted) or is_url(wanted)):
        abort(422, NOT_AN_ADDRESS)
    try:
        parts().camera.use(trusting(wanted, body.trust) if body.trust and is_url(wanted) else wanted)
    except UntrustedCertificate as error:
        return {"error": message_of(error), "certificate": error.fingerprint}, 422
    parts().camera.memory.keep_source(parts().camera.source)
    return source()


@blueprint.post("/_/camera/webcams")  # not a GET, since it switches each webcam on
@host_only
def webcams() -> ResponseReturnValue:
    from vision.capture.webcams import plugged_in

    stills, names = parts().camera.webcam_stills(), {each.number: each.name for each in plugged_in()}
    found = [
        _webcam(index, stills[index]) | {"name": names.get(index) or say("Webcam {number}", number=index)}
        for index in sorted(stills)
    ]
    return source() | {"webcams": found}


@blueprint.post("/_/camera/webcams/preview")
@host_only
def webcam_preview() -> ResponseReturnValue:
    index = posted(_Webcam).webcam
    if not 0 <= index < 1000:
        abort(422, "There is no webcam with that number.")
    return _webcam(index, parts().camera.webcam_preview(index) or b"")


def _webcam(index: int, jpeg: bytes) -> dict[str, str]:
    return {"source": str(index), "still": base64.b64encode(jpeg).decode()}


class _Switch(Struct):
    on: bool


@blueprint.post("/_/camera/reds")
def teach_reds() -> ResponseReturnValue:
    parts().camera.teach_reds()
    return parts().camera.news


@blueprint.post("/_/camera/recording")
@host_only
def switch_recording() -> ResponseReturnValue:
    parts().camera.record(posted(_Switch).on)
    return parts().camera.news


@blueprint.get("/_/camera/recording.zip")
@host_only
def save_recording() -> ResponseReturnValue:
    name = f"farklecam-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    return Response(
        parts().camera.recording(),
        mimetype="application/zip",
        headers={"Content-Disposition": f"attachment; filename={name}"},
    )
