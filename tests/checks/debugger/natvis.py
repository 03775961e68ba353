"""Runs a natvis file inside gdb, as far as troupe's uses the format. It knows nothing of Visual Studio's own parser."""
import re
from xml.etree import ElementTree

import gdb

NAMESPACE = "{http://schemas.microsoft.com/vstudio/debugger/natvis/2010}"


class Natvis:
    def __init__(self, path):
        root = ElementTree.parse(path).getroot()
        for node in root.iter():
            assert node.tag.startswith(NAMESPACE), node.tag
            node.tag = node.tag.removeprefix(NAMESPACE)
        self.types = {node.get("Name"): node for node in root}
        self.unused = {node for kind in root for node in kind.iter()} - set(root)

    def view_of(self, value):
        kind = self.types.get(value.type.strip_typedefs().tag)
        return View(self, kind, value) if kind is not None else None

    def show(self, value):
        if view := self.view_of(value):
            return view.summary()
        return str(value)


class View:
    """One value, seen through its <Type>."""

    def __init__(self, natvis, kind, value):
        self.natvis, self.kind = natvis, kind
        self.this = f"(*({kind.get('Name')}*){int(value.address)})"
        self.members = {field.name for field in value.type.strip_typedefs().fields()}
        self.intrinsics = {node.get("Name"): node for node in kind.findall("Intrinsic")}
        self.variables = set()

    def translated(self, expression):
        def name(word):
            if word[2]:
                self.natvis.unused.discard(self.intrinsics[word[1]])
                return f"({self.translated(self.intrinsics[word[1]].get('Expression'))})"
            if word[1] in self.variables:
                return f"$natvis_{word[1]}"
            return f"{self.this}.{word[1]}" if word[1] in self.members else word[1]

        return re.sub(r"(?<![\w.:$])(?<!->)([A-Za-z_]\w*)(\(\))?", name, expression)

    def evaluate(self, expression):
        return gdb.parse_and_eval(self.translated(expression))

    def applies(self, node):
        if not self.evaluate(node.get("Condition", "1")):
            return False
        self.natvis.unused.discard(node)
        return True

    def filled(self, text):
        def shown(field):
            result = self.natvis.show(self.evaluate(field[1]))
            return result.strip('"') if field[2] else result

        return re.sub(r"\{(.*?)(,sb)?\}", shown, text)

    def summary(self):
        return next(self.filled(node.text) for node in self.kind.findall("DisplayString") if self.applies(node))

    def children(self):
        return dict(self.run(self.kind.findall("Expand")))

    def run(self, nodes):
        taken = True
        for node in nodes:
            if (node.tag == "Else" and taken) or not (taken := self.applies(node)):
                continue
            if node.tag in ("Expand", "CustomListItems", "If", "Else"):
                yield from self.run(node)
            elif node.tag == "Loop":
                while self.applies(node):
                    yield from self.run(node)
            elif node.tag == "Variable":
                self.variables.add(node.get("Name"))
                self.evaluate(f"{node.get('Name')} = {node.get('InitialValue')}")
            elif node.tag == "Exec":
                self.evaluate(node.text)
            elif node.tag == "Item":
                yield self.filled(node.get("Name")), self.evaluate(node.text)
            elif node.tag == "ExpandedItem":
                yield from self.natvis.view_of(self.evaluate(node.text)).children().items()
            elif node.tag == "IndexListItems":
                size, item = node.find("Size"), node.find("ValueNode")
                self.natvis.unused -= {size, item}
                for i in range(int(self.evaluate(size.text))):
                    yield f"[{i}]", self.evaluate(item.text.replace("$i", str(i)))
            else:
                raise ValueError(f"<{node.tag}> is not known here")
