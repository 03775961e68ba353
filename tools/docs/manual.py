"""Adapts the manual, which is written for GitHub, for Doxygen. Each line of a page stays at its number."""
import re
import shutil

LINK = re.compile(r"(!?)\[((?:[^\[\]]|\[[^\]]*\])*)\]\((?!\w+://)([^)#\s]*)#?([^)\s]*)\)")
CODE = re.compile(r"^ *```.*?^ *```|`[^`]+`", re.DOTALL | re.MULTILINE)
HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)
LANGUAGES = {".cpp": "cpp", ".hpp": "cpp"}


def with_api_links(html, addresses):
    """Makes a link of each piece of code in a page's text that is just a name of the reference."""
    def link(match):
        return f'<a href="{addresses[match[1]]}">{match[0]}</a>' if match[1] in addresses else match[0]

    return re.sub(r'<a .*?</a>|<span class="tt">([\w:]+)</span>', link, html)


class Prose:
    """A page's text with no comments, and with each piece of code set aside until `restore`."""

    def __init__(self, path):
        self.code = []
        text = re.sub(r"<!--.*?-->", lambda m: "\n" * m[0].count("\n"), path.read_text("utf-8"), flags=re.DOTALL)
        self.text = CODE.sub(self.set_aside, text)

    def set_aside(self, match):
        self.code.append(match[0])
        return f"\0{len(self.code) - 1}" + "\n" * match[0].count("\n") + "\0"

    def restore(self, text):
        return re.sub(r"\0(\d+)\n*\0", lambda m: self.code[int(m[1])], text)

    def anchor_of(self, heading):
        return re.sub(r"[^\w -]", "", self.restore(heading)).lower().replace(" ", "-")

    def anchors(self):
        return [self.anchor_of(heading) for _, heading in HEADING.findall(self.text)]


class Manual:
    """Writes the pages to `stage`, numbered in their order, and notes in `faults` each link that leads nowhere."""

    def __init__(self, root, stage):
        self.root, self.stage = root, stage
        self.readme = root / "README.md"
        self.pages = {path: Prose(path) for path in [self.readme, *root.glob("*.md"), *sorted(root.glob("docs/*.md"))]}
        self.sources = []  # the other files and folders that pages link to
        self.origins = {}  # the page that each written one came from
        self.faults = []

    def write(self):
        self.stage.mkdir(parents=True)
        self.write_page(self.readme)
        unlisted = [page for page in self.pages if page != self.readme]
        for topic, pages in self.topics():
            pages = [page for page in dict.fromkeys(pages) if page in unlisted]
            unlisted = [page for page in unlisted if page not in pages]
            self.write_contents(topic, "topic-" + re.sub(r"\W+", "-", topic.lower()), pages)
            for page in pages:
                self.write_page(page)
        self.faults += [f"{page.relative_to(self.root)}:1: the README's table of pages lacks it" for page in unlisted]
        outermost = [path for path in sorted(self.sources) if set(path.parents).isdisjoint(self.sources)]
        if outermost:
            self.write_contents("Source files", "source-files", outermost)
        for path in outermost:
            self.write_source(path)

    def topics(self):
        """Each row of the README that has a topic and then only links, with the pages that those lead to."""
        for topic, cell in re.findall(r"^\| (.+?) \| (\[.*\)) \|$", self.pages[self.readme].text, re.MULTILINE):
            yield topic, [self.root / link[3] for link in LINK.finditer(cell)]

    def label_of(self, path):
        if path in self.pages:
            return "index" if path == self.readme else f"manual-{path.stem.lower()}"
        return "source-" + re.sub(r"\W", "-", path.relative_to(self.root).as_posix().lower())

    def add(self, text, origin=None):
        name = f"{len(self.origins):03}.md"
        self.origins[name] = origin
        (self.stage / name).write_text(text, "utf-8")

    def write_contents(self, title, label, paths):
        self.add(f"# {title} {{#{label}}}\n\n" + "".join(f"- @subpage {self.label_of(path)}\n" for path in paths))

    def write_source(self, path):
        title, label = "%" + path.relative_to(self.root).as_posix(), self.label_of(path)
        if path.is_dir():
            entries = sorted(entry for entry in path.iterdir() if entry.is_dir() or b"\0" not in entry.read_bytes())
            self.write_contents(title, label, entries)
            for entry in entries:
                self.write_source(entry)
        else:
            language = LANGUAGES.get(path.suffix, "")
            self.add(f"# {title} {{#{label}}}\n\n~~~~~~{language}\n{path.read_text('utf-8')}\n~~~~~~\n", path)

    def write_page(self, page):
        prose, label, seen = self.pages[page], self.label_of(page), []

        def heading(match):
            anchor = prose.anchor_of(match[2])
            seen.append(anchor)
            if match[1] == "#":
                return f"# {match[2]} {{#{'mainpage' if page == self.readme else label}}}"
            repeats = seen.count(anchor) - 1
            return f"{match[0]} {{#{label}_{anchor}{f'-{repeats}' if repeats else ''}}}"

        text = HEADING.sub(heading, re.sub(r"(?<!\\)[@%&]|\\(?=\w)", r"\\\g<0>", prose.text))
        self.add(prose.restore(LINK.sub(lambda match: self.link(page, match), text)), page)

    def link(self, page, match):
        is_picture, text, name, anchor = match.groups()
        target = (page.parent / (name or page.name)).resolve()
        anchors = self.pages[target].anchors() if target in self.pages else []
        if not target.exists() or (anchor and anchor not in anchors):
            line = match.string.count("\n", 0, match.start()) + 1
            self.faults.append(f"{page.relative_to(self.root)}:{line}: there is no {name}{anchor and '#'}{anchor}")
            return text
        if is_picture:
            shutil.copy(target, self.stage)
            return f"![{text}]({target.name})"
        if target not in self.pages and target not in self.sources:
            self.sources.append(target)
        label = self.label_of(target)
        return f"[{text}]({label}.html{f'#{label}_{anchor}' if anchor and anchor != anchors[0] else ''})"
