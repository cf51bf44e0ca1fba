"""The pages of the manual, and the examples in them."""

import re

from .serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```(?:{language})\n(.*?)```", text_of(page), re.DOTALL)


def documented_links():
    links = {link for page in PAGES for link in re.findall(r"[`\n](\?\w+=[^`\n]+)[`\n]", text_of(page))}
    assert len(links) >= 10
    return sorted(links)
