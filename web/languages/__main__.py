"""`python -m web.languages [CODE]` brings every catalogue up to date with the source, and starts one for CODE."""

import sys

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from web.languages.extraction import source_messages
from web.languages.language import FOLDER


def main(new_codes: list[str]) -> None:
    messages, faults = source_messages()
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code.replace('-', '_')}.po" for code in new_codes)}):
        if file.exists():
            with file.open("rb") as old:
                catalogue = read_po(old)
        else:
            catalogue = Catalog(locale=file.stem, project="farklecam", header_comment="", fuzzy=False)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        with file.open("wb") as new:
            write_po(new, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        missing = sum(not all(entry.string or [""]) for entry in catalogue)
        print(f"{file.name}: {len(catalogue)} messages, {missing} to translate")
    for fault in faults:
        print(fault)


main(sys.argv[1:])
