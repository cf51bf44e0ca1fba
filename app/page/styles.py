"""The page's style sheets, in cascade layers. A feature's sheet lies beside its scripts."""

from .assets import STATIC, walk

# A later layer wins, whatever its selectors. A sheet whose name starts with none of these is in `parts`.
LAYERS = ("base", "widgets", "parts", "small-screens", "print")
# It has a page of its own.
PHONE_SHEET = "phone.css"


def styles() -> str:
    found = (entry for _, entry in walk(STATIC) if entry.name.endswith(".css") and entry.name != PHONE_SHEET)
    sheets = [f"@layer {', '.join(LAYERS)};"]
    for sheet in sorted(found, key=lambda sheet: sheet.name):
        name = sheet.name.partition(".")[0]
        sheets.append(f"@layer {name if name in LAYERS else 'parts'} {{\n{sheet.read_text('utf-8')}}}")
    return "\n".join(sheets)
