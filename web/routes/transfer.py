"""Export and import, on the page."""

from collections.abc import Iterator
from datetime import date

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.history.importing import DATE_ORDERS, MAX_IMPORT_BYTES
from web.access.guard import host_only
from web.parts import parts
from web.routes.setup import rule_sets

blueprint = Blueprint("transfer", __name__)


@blueprint.get("/history/files")
def files_page() -> ResponseReturnValue:
    return render_template("history/files.html", most_bytes=MAX_IMPORT_BYTES, rule_sets=rule_sets())


@blueprint.get("/_/history/export.json")
@host_only
def export_json() -> ResponseReturnValue:
    return _download(history_json(parts().store, pictures="pictures" in request.args), "json", "application/json")


@blueprint.get("/_/history/export.csv")
@host_only
def export_csv() -> ResponseReturnValue:
    return _download(turns_csv(parts().store), "csv", "text/csv")


def _download(pieces: Iterator[str], suffix: str, kind: str) -> Response:
    name = f"farklecam-{date.today()}.{suffix}"
    return Response(pieces, mimetype=kind, headers={"Content-Disposition": f"attachment; filename={name}"})


@blueprint.post("/_/history/import")
@host_only
def import_upload() -> ResponseReturnValue:
    request.max_content_length = MAX_IMPORT_BYTES + 1  # a body of unknown length is cut here, and must still be refused
    asked = request.args
    result = parts().service.import_file(
        request.stream,
        rules=asked.get("rules", "classic"),
        day_first=DATE_ORDERS.get(asked.get("dates", "")),
        preview=asked.get("preview", ""),
    )
    return result.as_json() | {"result": str(result)}
