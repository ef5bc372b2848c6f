"""Export and import, on the page."""

import json
from collections.abc import Iterator
from datetime import date

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.errors import BadInput
from scorekeeper.formats.shapes import checked
from scorekeeper.formats.sheets.reading import Choices
from scorekeeper.formats.turns_csv import csv_text
from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.history.importing import MAX_IMPORT_BYTES
from scorekeeper.messages import say
from web.access.guard import host_only
from web.languages.device import language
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
    try:
        choices = checked(json.loads(asked.get("choices", "{}")), Choices)
    except (ValueError, RecursionError):
        raise BadInput(say("The request is not valid JSON.")) from None
    result = parts().service.import_file(request.stream, choices=choices, preview=asked.get("preview", ""))
    return result.as_json() | {"counts": result.counts(), "dates": result.dates(), "warnings": result.warnings}


@blueprint.get("/_/history/sample.csv")
def sample_sheet() -> ResponseReturnValue:
    year = date.today().year - 1
    rows: list[list[object]] = [
        ["Date", "Ann", "Bo", "Cy", "Winner", "Notes"],
        [f"{year}-12-25", 5200, 3100, "", "", language().worded(say("Christmas at Gran’s"))],
        [f"{year}-12-25", 4100, 5050, 2750, "", ""],
        [f"{year}-12-31", 5000, 950, 5000, "Ann & Cy", ""],
    ]
    headers = {"Content-Disposition": "attachment; filename=farklecam-sample.csv"}
    return Response("\ufeff" + csv_text(rows), mimetype="text/csv", headers=headers)
