"""Gathers the name, version and licence of all that is linked into the module.

    licences.py SOURCES EMSCRIPTEN SYSROOT OUT
"""

import re
import sys
from pathlib import Path

NLOHMANN_HEADER = Path("/usr/include/nlohmann/json.hpp")
BOOST_VERSION = Path("/usr/include/boost/version.hpp")


def part(file: Path, pattern: str = r"(.*)") -> str:
    """The pattern's group in the file, without indentation."""
    try:
        found = re.search(pattern, file.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    except OSError as error:
        sys.exit(f"error: the page must name its licences, but {error}; reinstall that package")
    if not found:
        sys.exit(f"error: {file} no longer matches {pattern!r}; mend {__file__}")
    return "\n".join(line.strip() for line in found[1].strip().split("\n"))


def fetched(folder: Path, *texts: str) -> tuple[str, ...]:
    changelog = folder / "debian/changelog"
    version = part(changelog, r"\((.*?)\)") if changelog.exists() else ""
    return (f"{folder.name} {version}".strip(), *texts)


def notices(sources: Path, emscripten: Path, sysroot: Path) -> list[tuple[str, ...]]:
    sodium, utf8proc, simdjson, pugixml, csv = (
        sources / name for name in ("libsodium", "utf8proc", "simdjson", "pugixml", "libcsv"))
    musl = emscripten / "system/lib/libc/musl"
    mit = "Under the MIT licence, as given for musl."
    return [
        fetched(sodium, part(sodium / "LICENSE", r"/\*(.*)\*/").replace("* ", "").replace("*", "")),
        fetched(utf8proc, part(utf8proc / "LICENSE.md")),
        fetched(sources / "zlib", part(sources / "zlib/zlib.h", r"(Copyright.*?distribution\.)$")),
        fetched(pugixml, part(pugixml / "LICENSE.md")),
        ("musl " + part(musl / "VERSION"), part(musl / "COPYRIGHT", r"^(Copyright.*?)^-----")),
        ("nlohmann-json " + part(NLOHMANN_HEADER, r"version (\d[\d.]*)"),
         "Copyright " + part(NLOHMANN_HEADER, r"FileCopyrightText: ([^<\n]*)"), mit),
        ("Boost.Math " + part(BOOST_VERSION, r'define BOOST_LIB_VERSION "(.*?)"').replace("_", "."),
         "Copyright its authors. Under the Boost Software License 1.0."),
        ("emscripten " + part(emscripten / "emscripten-version.txt", r"(\d[\d.]*)"),
         "Copyright The Emscripten Authors", mit),
        ("libc++ " + part(sysroot / "include/c++/v1/__config", r"define _LIBCPP_VERSION (\d\d)"),
         "With libc++abi, libunwind and compiler-rt, of the LLVM Project.",
         "Under the Apache License 2.0, as given for simdjson, with LLVM Exceptions."),
        fetched(simdjson, "Copyright The simdjson authors",
                part(simdjson / "LICENSE", r"(.*END OF TERMS AND CONDITIONS)")),
        fetched(csv, part(csv / "libcsv.c", r"/\*(.*?)\*/"),
                "In Playproof's source, scripts/build-page builds this module with another libcsv.",
                part(csv / "COPYING.LESSER", r"(.*END OF TERMS AND CONDITIONS)")),
    ]


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    sources, emscripten, sysroot, out = map(Path, sys.argv[1:])
    sections = ("\n\n".join([f"{title}\n{'=' * len(title)}", *texts])
                for title, *texts in notices(sources, emscripten, sysroot))
    out.write_text("\n\n\n".join(sections) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
