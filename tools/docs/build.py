"""Builds the manual and the API reference as one site, and fails on an undocumented name, a broken link or a warning.

usage: build.py DOXYGEN FOLDER
"""
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from layout import write_layout
from manual import Manual, with_api_links
from reference import LIKEWISE, Reference

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# What the control's site must and must not have, as regular expressions.
WANTED = ["#include &lt;troupe/part.hpp&gt;", "First, .*Second", r"\['A heading',", r"\['Method',"]
UNWANTED = ["(?i)secret", "detail::", LIKEWISE, r"unspecified\d"]


def warnings_of(output, stage, manual):
    """Doxygen's warnings, each naming the file in the checkout."""
    def origin(match):
        page = manual.origins.get(match[1])
        return page.relative_to(manual.root).as_posix() if page else match[0]

    output = output.replace(f"{stage}/troupe/", "include/troupe/")
    output = re.sub(rf"{re.escape(str(stage))}/pages/(\d+\.md)", origin, output)
    return [warning for warning in re.split(r"\n(?=\S+:\d+: )", output.strip()) if warning]


def broken_links(site):
    """Those in the HTML itself, which would be a fault of these scripts or of Doxygen."""
    pages = {page.name: page.read_text("utf-8") for page in site.glob("*.html")}
    anchors = {name: {"", *re.findall(r' (?:id|name)="(.*?)"', html)} for name, html in pages.items()}
    for name, html in sorted(pages.items()):
        for link in re.finditer(r'<\w[^<>]* (?:href|src|data)="(?!\w+:)([^"#]*)#?([^"]*)"', html):
            file = link[1] or name
            if link[2].startswith("index_"):  # Doxygen's lists of members link to letters that they lack
                continue
            if not (link[2] in anchors[file] if file in pages else (site / file).exists()):
                line = html.count("\n", 0, link.start()) + 1
                yield f"{site / name}:{line}: there is no {file}#{link[2]}"


def hide_staged_pages(site):
    """Doxygen also lists each staged page as a source file, by its number."""
    for page in site.glob("*_8md.html"):
        page.unlink()
    for index in site.glob("search/*.js"):
        index.write_text(re.sub(r"(?m)^  \[.*_8md\.html.*\n", "", index.read_text("utf-8")), "utf-8")
    (site / "doxygen_crawl.html").write_text("")


def build(doxygen, root, site):
    """Returns the faults, each as FILE:LINE: TEXT."""
    with tempfile.TemporaryDirectory() as temporary:
        stage = Path(temporary).resolve()
        manual, reference = Manual(root, stage / "pages"), Reference(root / "include" / "troupe", stage)
        manual.write()
        reference.write()
        write_layout(doxygen, stage / "layout.xml")
        shutil.copy(HERE / "site.css", stage)
        done = subprocess.run([doxygen, HERE / "Doxyfile"], cwd=stage, text=True, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, check=False)
        if done.returncode != 0:
            sys.exit(f"Doxygen failed:\n{done.stdout}")
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(stage / "html", site)
        hide_staged_pages(site)
        addresses = reference.addresses()
        for page in [*site.glob("*.html"), *site.glob("search/*.js")]:
            html = reference.finish(page.read_text("utf-8"))
            is_manual = page.name.startswith("manual-") or page.name == "index.html"
            page.write_text(with_api_links(html, addresses) if is_manual else html, "utf-8")
        return [*manual.faults, *warnings_of(done.stdout, stage, manual), *broken_links(site),
                *(f"include/{header}:{line}: undocumented {kind} {name}"
                  for header, line, kind, name in reference.undocumented())]


def control_faults(doxygen):
    """Builds control/, whose lines that end in FAULT must be reported, and no others."""
    root = HERE / "control"
    expected = {f"{file.relative_to(root).as_posix()}:{number}" for file in root.rglob("*.*")
                for number, line in enumerate(file.read_text("utf-8").splitlines(), 1) if line.endswith("FAULT")}
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        reported = {fault.split(": ")[0]: fault for fault in build(doxygen, root, site)}
        html = "".join(page.read_text("utf-8") for page in [*site.glob("*.html"), *site.glob("search/*.js")])
        (site / "manual-page.html").write_text("")
        sees_links = any(broken_links(site))
    faults = [*(f"{place}: this fault was missed" for place in sorted(expected - reported.keys())),
              *(reported[place] for place in sorted(reported.keys() - expected)),
              *(f"the site shows {text}" for text in UNWANTED if re.search(text, html)),
              *(f"the site lacks {text}" for text in WANTED if not re.search(text, html)),
              *([] if sees_links else ["a link to a heading that has gone was missed"])]
    return [f"tools/docs/control: {fault}" for fault in faults]


def main(doxygen, folder):
    site = Path(folder).resolve()
    site.parent.mkdir(parents=True, exist_ok=True)
    faults = control_faults(doxygen) + build(doxygen, ROOT, site)
    print(*faults, f"{len(faults)} wrong. The site is {(site / 'index.html').as_uri()}", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
