"""Adapts the public headers for Doxygen, and finds the names in them that have no comment."""
import re
import zlib
from xml.etree import ElementTree

INTERNAL = r"(?:troupe::)?\b(?:\w+_)?detail(?:::\w+)+"
LIKEWISE = "Likewise."


def brought_by(header, seen=None):
    seen = set() if seen is None else seen
    if header not in seen and header.exists():
        seen.add(header)
        for name in re.findall(r'^#include "(.*\.hpp)"', header.read_text("utf-8"), re.MULTILINE):
            brought_by((header.parent / name).resolve(), seen)
    return seen


def end_of_block(text, start):
    """The place after the brace that closes the one before `start`."""
    depth = 1
    for token in re.compile(r"""//.*|"(?:\\.|[^"\\\n])*"|'[^\n]'|[{}]""").finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    raise ValueError(f"this block has no end: {text[start:start + 200]}")


def blank(text):
    return "\n" * text.count("\n")


def stand_in_for(name, concepts):
    """A constraint keeps its bare name, by which comments explain it. Any other internal name is `unspecified`, with
    a number that keeps overloads apart until `Reference.finish` removes it."""
    return name if name in concepts else f"unspecified{zlib.crc32(name.encode())}"


def without_internals(text, concepts):
    """Empties the detail namespaces, drops grants of friendship and internal bases, and renames what is left."""
    while opening := re.search(r"^namespace (?:troupe::)?(?:\w+_)?detail\b[\w:]* \{", text, re.MULTILINE):
        end = end_of_block(text, opening.end())
        text = text[:opening.start()] + blank(text[opening.start():end]) + text[end:]
    text = re.sub(r"^(?: *(?:///|template ).*\n)* *friend (?![^;{]*operator)[^;{]*;", lambda m: blank(m[0]), text,
                  flags=re.MULTILINE)
    base = rf"(?:public |private )?{INTERNAL}(?:<[^{{]*>)?"
    text = re.sub(rf"^( *(?:class|struct) [^;{{\n]*?)(?: :|,) {base} \{{", r"\1 {", text, flags=re.MULTILINE)
    return re.sub(INTERNAL, lambda m: stand_in_for(m[0].split("::")[-1], concepts), text)


def with_shared_enumerators(text):
    """Gives LIKEWISE to each enumerator of a member group but the first. Doxygen has no such groups in an enum."""
    def group(match):
        first, comma, rest = re.match(r"((?://.*\n|[^,])*)(,?)((?s:.*))", match[1]).groups()
        rest = re.sub(r"//.*|(\w+[^,\n]*)", lambda m: f"/** {LIKEWISE} */ {m[0]}" if m[1] else m[0], rest)
        return first + comma + rest

    return re.sub(r"^ *enum [^;{]*\{.*?\};", lambda body: re.sub(r"/// @\{(.*?)/// @\}", group, body[0], flags=re.S),
                  text, flags=re.DOTALL | re.MULTILINE)


def with_shared_macros(text):
    """Gives the first macro's comment to the rest of a member group, which Doxygen does not."""
    def group(match):
        return match[1] + match[3].replace("\n", f" /**< @copydoc {match[2]} */\n")

    return re.sub(r"/// @\{(\n(?:///.*\n)+#define (\w+).*\n)((?:#define .*\n)*)/// @\}", group, text)


class Reference:
    """Writes the public headers to `stage`, each line at its number, with a topic for each umbrella header."""

    def __init__(self, folder, stage):
        self.stage = stage
        umbrellas = {path: brought_by(path) for path in sorted(folder.glob("*.hpp"))}
        self.headers = {path.relative_to(folder.parent).as_posix(): path
                        for path in sorted([*umbrellas, *folder.glob("*/*.hpp")])}
        self.concepts = {name for path in folder.rglob("*.hpp")
                         for name in re.findall(r"^concept (\w+)", path.read_text("utf-8"), re.MULTILINE)}
        self.umbrella_of = {}
        for name, path in self.headers.items():
            bringers = [umbrella for umbrella in umbrellas if path in umbrellas[umbrella]]
            best = min(bringers, default=path,
                       key=lambda one: (one != path, one.stem != path.parent.name, len(umbrellas[one])))
            self.umbrella_of[name] = best.relative_to(folder.parent).as_posix()

    def write(self):
        for name, path in self.headers.items():
            umbrella = self.umbrella_of[name]
            label = re.sub(r"\W", "_", umbrella)
            text = without_internals(path.read_text("utf-8"), self.concepts)
            text = with_shared_macros(with_shared_enumerators(text))
            opening, closing = f" /** @addtogroup {label} */ /** @{{ */", "/** @} */"
            text = re.sub(r"^(#pragma once|namespace troupe \{)$", rf"\1{opening}", text, flags=re.MULTILINE)
            text = re.sub(r"^\} // namespace troupe$", f"{closing} }}", text, flags=re.MULTILINE)
            text += closing if "#pragma once" + opening in text else ""
            if name == umbrella:
                text += f"\n/** @defgroup {label} {umbrella}\n@copydoc {umbrella} */\n"
            else:
                text += f"\n/** @file\n@ingroup {label} */\n"
            (self.stage / name).parent.mkdir(parents=True, exist_ok=True)
            (self.stage / name).write_text(text, "utf-8")

    def addresses(self):
        """Where the site has each class, and each other name of the namespace."""
        found = {}
        for compound in ElementTree.parse(self.stage / "xml" / "index.xml").iterfind("compound"):
            if compound.get("kind") in ("class", "struct", "concept"):
                found[compound.findtext("name").removeprefix("troupe::")] = compound.get("refid") + ".html"
            for member in compound.iterfind("member") if compound.get("kind") == "group" else []:
                if member.get("kind") != "enumvalue":
                    found.setdefault(member.findtext("name"), ".html#".join(member.get("refid").rsplit("_1", 1)))
        return found

    def finish(self, html):
        """Has a page name the header that games include, and puts enumerators that share a comment in one row."""
        def include(match):
            return f"<code>#include &lt;{self.umbrella_of[match[1]]}&gt;</code>"

        def merge(match):
            names = re.findall(r'"fieldname">(.*?)(?:&#160;)?</td>', match[0])
            return f'<tr><td class="fieldname">{", ".join(names)}</td>{match[1]}</tr>'

        html = re.sub(r"(?<=<p>)<code>#include &lt;(troupe/[\w/]+\.hpp)&gt;</code>", include, html)
        html = re.sub(r"(?<=unspecified)\d+", "", html)
        row = r'<tr><td class="fieldname">[^\n]*?</td>'
        return re.sub(rf'{row}(<td class="fielddoc">(?:(?!</td>).)*</td>)</tr>\s*'
                      rf'(?:{row}<td class="fielddoc"><p>{LIKEWISE} *</p>\s*</td></tr>\s*)+',
                      merge, html, flags=re.DOTALL)

    def undocumented(self):
        """Reads Doxygen's XML. Gives the header, the line, the kind and the name of each."""
        found = set()
        for name, path in self.headers.items():
            if "/// @file" not in path.read_text("utf-8"):
                found.add((name, 1, "header", "(it needs `/// @file`)"))
        for file in (self.stage / "xml").glob("*.xml"):
            for compound in ElementTree.parse(file).iterfind("compounddef"):
                if compound.get("prot") != "private":
                    found.update(self.undocumented_in(compound))
        return sorted(found)

    def undocumented_in(self, compound):
        scope = compound.findtext("compoundname")
        if compound.get("kind") in ("class", "struct", "union", "concept") and not has_comment(compound):
            yield *place_of(compound), compound.get("kind"), scope
        for member in compound.iter("memberdef"):
            kind, name = member.get("kind"), member.findtext("qualifiedname") or member.findtext("name")
            is_deleted = re.search(r"=\s*delete$", member.findtext("argsstring", ""))
            if kind == "friend" or is_deleted or member.get("prot") == "private":
                continue
            header, line = place_of(member)
            if not has_comment(member):
                yield header, line, kind, name
            for value in member.iterfind("enumvalue"):
                if not has_comment(value):
                    word = value.findtext("name")
                    yield header, self.line_of(word, header, line), "enumerator", f"{name}::{word}"

    def line_of(self, word, header, start):
        lines = enumerate(self.headers[header].read_text("utf-8").splitlines()[start - 1:], start)
        return next((number for number, line in lines if re.search(rf"\b{word}\b", line.split("//")[0])), start)


def has_comment(element):
    return any("".join(element.find(part).itertext()).strip() for part in ("briefdescription", "detaileddescription"))


def place_of(element):
    location = element.find("location")
    return location.get("declfile", location.get("file")), int(location.get("declline", location.get("line")))
