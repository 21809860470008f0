"""Tell what kind of file this is from its first bytes, whatever it is called."""

import re

_SAMPLE_BYTES = 2**12
_CONTROL_BYTES = bytes([*range(9), 11, 12, *range(14, 32), 127])

# Each is named after the module that unpacks it.
COMPRESSORS = ("gzip", "bz2", "lzma")
CLOSED_ARCHIVES = ("7z", "rar", "zst", "lz4", "Z", "cab")
NOT_TEXT = {
    "pdf": "a PDF, which cannot be opened; save its text as a .txt file",
    "office": "an old Office file (.doc, .xls or .msg); save it as .docx, .xlsx or .eml",
    "opendocument": "an OpenDocument file, which cannot be opened; save it as text or CSV",
    "binary": "not text",
}
_MAGIC = {
    "zip": (b"PK\x03\x04", b"PK\x05\x06"),
    "gzip": (b"\x1f\x8b",),
    "bz2": tuple(b"BZh%d" % level for level in range(1, 10)),
    "lzma": (b"\xfd7zXZ\0", b"\x5d\0\0\x80\0"),
    "7z": (b"7z\xbc\xaf\x27\x1c",),
    "rar": (b"Rar!\x1a\x07",),
    "zst": (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"),
    "lz4": (b"\x04\x22\x4d\x18",),
    "Z": (b"\x1f\x9d",),
    "cab": (b"MSCF\0",),
    "pdf": (b"%PDF",),
    "office": (b"\xd0\xcf\x11\xe0",),
    "binary": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x7fELF", b"SQLite format"),
}
_ANY_MAGIC = tuple(magic for magics in _MAGIC.values() for magic in magics)
_HTML = rb"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype +)?" + (
    rb"(?:html|head|meta|body|pre|div|p|span|table)[\s>]"
)
MBOX_LINE = rb"From \S+ +\w{3},? .* [0-9]{2}:[0-9]{2}.*\n"
_MAIL_HEADERS = rb"(?:" + MBOX_LINE + rb")?(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*+)++"
_MIME = rb"(?im)^content-(?:type:\s*(?!\s|text/plain)|transfer-encoding:\s*(?:base64|quoted))" + (
    rb'|\bformat="?flowed'
)
_OWN_PAGE = (
    rb"""(?i)<meta name="generator" content="holdem-audit|img-src data:; style-src 'unsafe-in"""
)
# How each kind of our own reports begins.
_BEGINNINGS = (
    rb'\{"schema_version": [0-9]+, "tool": \{"name": "holdem-audit"',
    rb'\{"file": .*"status": ',
    rb'\{"\$schema": "[^"]*sarif',
    rb'\{\s*"version": [0-9]+,\s*"(?:findings|hands)": ',
    rb'<\?xml[^>]*>\s*<testsuites name="holdem-audit"',
    rb"(?:file,line,hand|unit,kind,player|unit,from,to|unit,player),",
    rb"In doubt: .* Look into this|.*, 0 hands\r?\n\s*player +bought in ",
    rb"::(?:error|warning) .*title=holdem-audit",
    rb".*:[0-9]+: (?:error|warning)\[[a-z-]+\]",
    rb"# .*:[0-9]+\r?\n|.*:[0-9]+\r?\n=+\r?\n",
    rb"(?:failed|known|differs|note)\[[a-z-]+\] in [0-9]",
    rb" +group +passed|# Known failures of|A and B hold",
    rb"(?:# )?Hold'em worksheet \(seed ",
    rb"(?:# )?(?:Hand|The hand).* \(.*:[0-9]+\)\r?\n",
)
_SUMMARY = rb"(?m)^[0-9,]+ hands? (?:in [0-9,]+ files?:|counted)|^player +hands +put in +paid out "


def packing_of(head: bytes) -> str | None:
    """The kind of archive or other binary file, or None for what may be text."""
    if head.startswith(_ANY_MAGIC):
        return next(kind for kind, magics in _MAGIC.items() if head.startswith(magics))
    return "tar" if head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257] else None


def document_in_zip(names: list[str]) -> str | None:
    """Word and Excel files are zips too."""
    if "META-INF/manifest.xml" in names and "mimetype" in names:
        return "opendocument"
    if "word/document.xml" in names:
        return "docx"
    return "xlsx" if "xl/workbook.xml" in names else None


def is_binary(head: bytes) -> bool:
    """Some rooms scatter NULs through their text, so a few control bytes prove nothing.

    Nor do many of them after a start that is text: a file in UTF-16 may have been joined on.
    """
    return _is_full_of_controls(head[:256]) and _is_full_of_controls(head[:_SAMPLE_BYTES])


def _is_full_of_controls(sample: bytes) -> bool:
    controls = len(sample) - len(sample.translate(None, _CONTROL_BYTES))
    return controls > max(8, len(sample) // 16)


def wrapping_of(head: bytes) -> str | None:
    """What a history's text is wrapped in. Each cheap test spares most files a dearer one."""
    sample = head[:_SAMPLE_BYTES].removeprefix(b"\xef\xbb\xbf").lstrip()
    if sample.startswith(b"{\\rtf"):
        return "rtf"
    if sample.startswith(b"<") and re.match(_HTML, sample):
        return "html"
    if _is_mail(sample, head):
        return "mail"
    if b"=" in sample and _is_quoted_printable(sample):
        return "quoted-printable"
    if re.search(rb"\[(?i:code|quote|spoiler)[]=]|\[/", sample):
        return "forum"
    return None


def _is_mail(sample: bytes, head: bytes) -> bool:
    """One message in plain text needs no opening, and so keeps its line numbers."""
    first_word = sample[:80].partition(b" ")[0]
    if first_word != b"From" and not (first_word.endswith(b":") and first_word[:1] != b"{"):
        return False
    headers = re.match(_MAIL_HEADERS, head.removeprefix(b"\xef\xbb\xbf").lstrip())
    return bool(headers and (first_word == b"From" or re.search(_MIME, headers[0])))


def _is_quoted_printable(sample: bytes) -> bool:
    """The body of a mail, copied without its headers: every `=` is an escape or a soft break."""
    if re.search(rb"=(?![0-9A-F]{2}|\r?\n|.?\Z)", sample):
        return False
    return bool(re.search(rb"=(?:[C-E][0-9A-F]=[89AB]|(?:20|0D)\r?\n|(?<=[^\n]{70})\r?\n)", sample))


def is_own_page(head: bytes) -> bool:
    return bool(re.search(_OWN_PAGE, head[:2048]))


def is_own_report(head: bytes) -> bool:
    """What holdem-audit itself wrote may lie among the histories."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    return is_own_page(head) or bool(
        re.match(b"|".join(_BEGINNINGS), head) or re.search(_SUMMARY, head[:2048])
    )
