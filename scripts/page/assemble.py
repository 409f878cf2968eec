"""Fills in tools/web/page/page.html. docs/installing.md lists the placeholders."""

import argparse
import base64
import gzip
import hashlib
import html
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TEMPLATE = ROOT / "tools/web/page/page.html"

PLACEHOLDER = re.compile(r"\{\{([a-z-]+)(\s[^{}]*)?\}\}")
ELEMENT = re.compile(r"<(script|style)\b([^>]*)>(.*?)</\1\s*>", re.DOTALL | re.IGNORECASE)
TYPE = re.compile(r"""(?<![\w-])type\s*=\s*["']?([^"'\s]*)""", re.IGNORECASE)
EXECUTABLE_TYPES = ["", "module", "text/javascript"]
# In a script, "<!--" can keep the closing tag from closing it.
ENDS_ELEMENT = re.compile(r"</script|</style|<!--", re.IGNORECASE)


class Refused(Exception):
    pass


class Assembler:
    def __init__(self, values: dict[str, str]) -> None:
        self.values = dict(values)
        self.files_read: list[Path] = []

    def read(self, file: Path) -> str:
        self.files_read.append(file)
        try:
            return file.read_text(encoding="utf-8")
        except (OSError, UnicodeDecodeError) as error:
            raise Refused(f"cannot read {file} as UTF-8 text: {error}") from error

    def include(self, path: str) -> str:
        text = self.read(ROOT / path)
        if found := ENDS_ELEMENT.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise Refused(f"{path}:{line}: {found[0]} would break the element that holds this "
                          "file; in a string, write \\x3c for its <")
        return text if text.endswith("\n") else text + "\n"

    def value_of(self, placeholder: re.Match[str]) -> str:
        name, paths = placeholder[1], (placeholder[2] or "").split()
        if name == "include" and paths:
            return "".join(map(self.include, paths))
        if name not in self.values or paths:
            raise Refused(f"{TEMPLATE}: cannot fill in {placeholder[0]} there; "
                          "docs/installing.md lists the placeholders")
        return self.values[name]

    def fill(self, text: str) -> str:
        """In one pass, so that an included file may hold braces of its own."""
        return PLACEHOLDER.sub(self.value_of, text)

    def hashes(self, template: str, tag: str) -> str:
        sources = []
        for name, attributes, content in ELEMENT.findall(template):
            kind = TYPE.search(attributes) if tag == "script" else None
            if name.lower() == tag and (not kind or kind[1].lower() in EXECUTABLE_TYPES):
                digest = hashlib.sha256(self.fill(content).encode()).digest()
                sources.append(f"'sha256-{base64.b64encode(digest).decode()}'")
        return " ".join(sources) or "'none'"

    def page(self) -> str:
        template = self.read(TEMPLATE)
        self.values |= {f"{tag}-hashes": self.hashes(template, tag) for tag in ("script", "style")}
        return self.fill(template)


def packed(module: bytes) -> str:
    return base64.b64encode(gzip.compress(module, mtime=0)).decode()


def make_rule(target: Path, files: list[Path]) -> str:
    def escaped(file: Path) -> str:
        return re.sub(r"([ #])", r"\\\1", str(file)).replace("$", "$$")
    return f"{escaped(target)}: {' '.join(map(escaped, sorted(set(files))))}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("--module", "--licences", "--depfile", "--out"):
        parser.add_argument(flag, type=Path, required=True)
    parser.add_argument("--version", required=True)
    given = parser.parse_args()
    assembler = Assembler({
        "module": packed(given.module.read_bytes()),
        "licences": html.escape(given.licences.read_text(encoding="utf-8"), quote=False),
        "version": given.version,
    })
    try:
        given.out.write_bytes(assembler.page().encode())
    except Refused as refusal:
        sys.exit(f"error: {refusal}")
    given.depfile.write_text(make_rule(given.out, assembler.files_read), encoding="utf-8")


if __name__ == "__main__":
    main()
