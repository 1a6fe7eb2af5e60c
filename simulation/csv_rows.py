"""The rows of a CSV file, as people save it."""

import csv
import io
import re
from collections.abc import Iterator

from simulation.errors import InputError

SEPARATORS = ",;\t|"
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # A row that starts with a spreadsheet's error is no comment.


def csv_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are neither empty nor comments, with their line numbers."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if (joined := "".join(row).strip()) and not _COMMENT.match(joined):
                yield reader.line_num, row
    except csv.Error as error:
        raise InputError(f"cannot be read as CSV: {error}", line=reader.line_num) from None
