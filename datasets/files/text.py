"""Text to rows of cells: CSV, TSV, pasted cells, or columns aligned with spaces."""

import codecs
import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from ..dataset import DataError
from ..wording import quoted
from .cells import clean_text, is_number
from .exported import exported_columns
from .limits import Steps
from .rows import BLOCK_CHARACTERS, Block, Grid, Rows, in_blocks, index_rows

# Short files do not hold enough text to tell the older code pages apart.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SAMPLE_LINES = 100
SAMPLE_LINE_LENGTH = 1_000
SAMPLE_CHARACTERS = 500_000
# The CSV reader takes no cell much longer than this.
LONGEST_HEADER = 130_000
SeparatorFinder = Callable[[str], str]

_BINARY_SIGNS = [chr(code) for code in (*range(0x09), *range(0x0E, 0x1A))]
_MARKUP = re.compile(r"\s*(\{\s*[\"\\]|\[\s*[\[{]|<(!doctype|\?xml|html|table)\b|%PDF)", re.IGNORECASE)
_ARFF = re.compile(r"^ *@relation\b", re.IGNORECASE | re.MULTILINE)
_SEPARATOR_LINE = re.compile(r'"?sep=(?P<separator>[^\w\n"])"?[,;\t ]*\n', re.IGNORECASE)
# Markdown's code fences, and the lines drawn under a header.
_DECORATION = re.compile(r"```\w*|(?=.*[-=]{3})[-=+|: ]+")
_WORD_OR_QUOTE = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
# The CSV reader knows only straight double quotes. Python, SQL and word processors write these.
_OTHER_QUOTES = re.compile(r"b?'([^']*)'|[“„‘]([^“”’]*)[“”’]")
_COMMENT_MARK = re.compile(r"^\s*# +(?=\S)")
_WIDE_GAP = re.compile(r"\s{2,}|\t")


class UnreadableText(DataError):
    """Another encoding may help."""


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a caveat if its encoding was a guess."""
    from charset_normalizer import from_bytes

    try:
        allowed = [codecs.lookup(encoding).name.removesuffix("-sig")] if encoding else ENCODINGS
    except (LookupError, ValueError):
        raise DataError(f"There is no encoding {quoted(str(encoding))}: give one such as cp1251.") from None
    # The library's language statistics mistake some UTF-8 tables for Windows-1252. These options turn them
    # off, so that the first encoding that fits every byte wins.
    match = from_bytes(
        content, steps=1, chunk_size=1, threshold=10, cp_isolation=allowed, preemptive_behaviour=False
    ).best()
    if match is None:
        tried = encoding or "Unicode or Windows-1252"
        raise UnreadableText(f"The file is not text in {tried}, so choose its encoding or save it as UTF-8.")
    guess = "read the text as Western European, so choose its encoding if names look wrong"
    return str(match), [guess] if match.encoding == "cp1252" and not encoding else []


def split_text(text: str, find_separator: SeparatorFinder | None = None) -> Steps[Grid]:
    if any(sign in text for sign in _BINARY_SIGNS):
        raise UnreadableText("The file is not plain text, so save the table as “CSV UTF-8” or as .xlsx.")
    text = text.strip("\ufeff\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    start = text[:SAMPLE_CHARACTERS]
    if declared := _SEPARATOR_LINE.match(text):
        separator = declared["separator"]
        text = "\n" + text[declared.end() :]
    elif exported_columns(_split_line(start.partition("\n")[0][:LONGEST_HEADER], ",")):
        separator = ","
    elif _MARKUP.match(text):
        raise DataError("This is a document such as JSON, HTML or PDF, so save its table as CSV or .xlsx.")
    elif _ARFF.search(start):
        raise DataError("This is a Weka file (ARFF), so save it as CSV.")
    else:
        separator = (find_separator or _find_separator)(start)
    blocks = _numbered_blocks(text)
    tabbed = in_blocks(_aligned_lines(blocks)) if separator == " " else _separated_blocks(blocks, separator)
    rows = yield from index_rows(tabbed)
    if separator == "\t":
        rows = yield from _without_alignment_tabs(rows)
    return Grid(rows, separator)


def _find_separator(text: str) -> str:
    """The one that splits off the most numbers. `csv.Sniffer` is misled by titles and decimal commas."""
    lines_with_digits = (line for line in text.split("\n") if re.search(r"\d", line))
    lines = [line[:SAMPLE_LINE_LENGTH].rstrip(";,\n") for line in islice(lines_with_digits, SAMPLE_LINES)]
    digits_in_numbers = {}
    for separator in "\t;|, ":
        split = (_split_line(line, separator) for line in lines)
        numbers = [list(filter(is_number, cells)) if len(cells) > 1 else [] for cells in split]
        # Commas and spaces also stand inside numbers and names, so they have to compete.
        if separator in "\t;|" and 2 * sum(len(found) >= 2 for found in numbers) > len(lines):
            return separator
        digits_in_numbers[separator] = sum(sign.isdigit() for found in numbers for sign in "".join(found))
    # Among words, a number beside a space, as in "over 40", does not make spaces the separator.
    if 2 * sum(bool(re.search(r"[^\W\d][,;]\w", line)) for line in lines) > len(lines):
        digits_in_numbers[" "] = 0
    best = max(", \t;|", key=lambda separator: digits_in_numbers[separator])
    return best if digits_in_numbers[best] else max(",;\t|", key=text.count)


def _split_line(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [_cell(text) for text in _split_at_spaces(line)]
    return [_cell(text) for text in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def _cell(text: str) -> str:
    cell = clean_text(text)
    in_quotes = _OTHER_QUOTES.fullmatch(cell)
    return (in_quotes[1] or in_quotes[2] or "").strip() if in_quotes else cell


def _is_clean(cells: str) -> bool:
    """Whether `_cell` would change none of these cells, which have bars between them."""
    has_spare_space = " " in cells and any(gap in f"|{cells}|" for gap in ("  ", " |", "| "))
    has_quote = "'" in cells or (not cells.isascii() and any(quote in cells for quote in "“„‘"))
    return cells.isprintable() and not has_spare_space and not has_quote


def _tabbed(record: list[str]) -> str:
    return "\t".join(record if _is_clean("|".join(record)) else map(_cell, record))


def _numbered_blocks(text: str) -> Iterator[Block]:
    """A quoted cell may span lines, so all the lines with quotation marks stay in one block."""
    start, number, last_quote = 0, 1, len(text) if text.count('"') % 2 else text.rfind('"')
    while start < len(text):
        end = text.find("\n", max(start + BLOCK_CHARACTERS, last_quote)) % (len(text) + 1)
        numbers = np.arange(number, number + text.count("\n", start, end) + 1)
        yield numbers, text[start:end]
        start, number = end + 1, number + len(numbers)


def _separated_blocks(blocks: Iterator[Block], separator: str) -> Iterator[Block]:
    """Most blocks of a large file need nothing but tabs in place of their separators."""
    # A spreadsheet that expects another separator pads each line with its own, as in "1,2,0;;".
    padding = ";,".replace(separator, "")
    for numbers, block in blocks:
        signs = (*'"=`', "---", *(f"{sign}\n" for sign in padding))
        is_bare = not any(sign[0] in block and sign in f"{block}\n" for sign in signs)
        if is_bare and _is_clean(block.replace(separator, "|").replace("\n", "|")):
            yield numbers, block.replace(separator, "\t")
        else:
            yield from in_blocks(_parsed_lines(block, int(numbers[0]), separator, padding))


def _parsed_lines(block: str, first: int, separator: str, padding: str) -> Iterator[tuple[int, str]]:
    # Strict reading forbids spaces after a closing quote.
    lines = re.sub(rf'" +(?={re.escape(separator)}|\n|$)', '"', block).split("\n")
    lines = ["\n" if _DECORATION.fullmatch(line.strip()) else line.rstrip(padding) + "\n" for line in lines]
    split = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    records, done = split(lines), 0
    try:
        while done < len(lines):
            record = next(records)
            if records.line_num > done + 1:
                # A stray quote must not swallow rows. Within one row it is harmless, as in "Big" apple.
                next(split(lines[done : records.line_num], strict=True))
            yield first + done, _tabbed(record)
            done = records.line_num
    except csv.Error:
        raise DataError(
            f"Row {first + done} has a quotation mark that is not closed at the end of its cell, "
            "or a cell too long to read."
        ) from None


def _aligned_lines(blocks: Iterable[Block]) -> Iterator[tuple[int, str]]:
    for numbers, block in blocks:
        for number, line in zip(numbers, block.split("\n"), strict=True):
            if not _DECORATION.fullmatch(line.strip()):
                # A comment's mark is no cell: NumPy writes its header as "# x y label".
                yield number, _tabbed(_split_at_spaces(_COMMENT_MARK.sub("#", line).rstrip(";,")))


def _split_at_spaces(line: str) -> list[str]:
    """Between wide gaps, words with single spaces are one cell, as in "hours studied" or "not passed"."""
    if '"' in line:
        return [in_quotes or word for in_quotes, word in _WORD_OR_QUOTE.findall(line)]
    phrases = _WIDE_GAP.split(line.strip())
    joined_words = (word for phrase in phrases if " " in phrase for word in phrase.split())
    return phrases if len(phrases) >= 3 and not any(map(is_number, joined_words)) else line.split()


def _without_alignment_tabs(rows: Rows) -> Steps[Rows]:
    """Drops empty cells if that makes all rows equally long, as when extra tabs line the columns up."""
    in_table = rows.lengths > 1
    if len(np.unique(rows.widths[in_table])) <= 1:
        return rows
    lines = ((row.number, "\t".join(filter(None, row.cells))) for row in rows)
    closed_up = yield from index_rows(in_blocks(lines))
    return closed_up if len(np.unique(closed_up.lengths[in_table])) == 1 else rows
