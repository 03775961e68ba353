"""gdb's views of troupe's ids, entities, pools, registries, scenes and results. Load it with `source`.

It only reads memory, so it works on a core file too.
"""
import re

import gdb
import gdb.printing

# The compiler need not put these in the debug information.
ABSENT = 0xFFFFFFFF
INDEX_MASK = (1 << 27) - 1
SPARSE_PAGE = 2048  # SparseIndex
NAME_PAGE = 256  # EntityData
DYING, DISABLED = 1 << 31, 1 << 30  # EntityTable
VACANT_POOL = "troupe::detail::Nothing"
LONGEST_TEXT = 1000  # a variable that is not yet initialised may claim any length


def element(buffer, index):
    """Of a `Buffer`. None if it is past the end."""
    return buffer["data_"][index] if index < int(buffer["size_"]) else None


def member(value, *names):
    """The first member, at any depth, with one of the names. Standard libraries differ in both."""
    for field in value.type.strip_typedefs().fields():
        if field.name in names:
            return value[field]
        if hasattr(field, "bitpos") and field.type.strip_typedefs().code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
            found = member(value[field], *names)
            if found is not None:
                return found
    return None


def text_at(characters, size):
    return characters.string("utf-8", "replace", min(int(size), LONGEST_TEXT))


def text_of_view(view):
    return text_at(member(view, "_M_str", "__data_", "__data"), member(view, "_M_len", "__size_", "__size"))


def quoted(string):
    if "__cxx11" not in str(string.type.strip_typedefs()):
        return str(string)  # the library's own printer knows its layout
    # clang leaves the members of libstdc++'s string out of the debug information. It begins with these two.
    words = string.address.cast(gdb.lookup_type("char").pointer().pointer())
    return f'"{text_at(words[0], words[1])}"'


def content_of(optional):
    return member(optional, "_M_value", "__val_") if member(optional, "_M_engaged", "__engaged_") else None


def counted(count, one, many):
    return f"{int(count)} {one if count == 1 else many}"


def split(entity_id):
    """The index and the generation."""
    generation, index = divmod(int(entity_id["bits_"]), 1 << 32)
    return index, generation


class Pool:
    """Goes by the sparse index, which is right even while a loop has left tombstones and journaled words in the pages."""

    def __init__(self, value):
        self.value = value
        name = text_of_view(value["type_"]["info"]["name"])
        self.name = re.sub(r"(\{anonymous\}|\(anonymous namespace\))::", "", name)

    def component_type(self):
        """None if gdb cannot find it, as for a class that is local to a function."""
        described = self.value["type_"]
        # The symbol spells default template arguments and anonymous namespaces as gdb does.
        symbol = re.search(r"typeInfoOf<(.*)>>$", str(described["info"]))
        for name in ([symbol[1].strip()] if symbol else []) + [self.name]:
            try:
                found = gdb.lookup_type(name)
            except gdb.error:
                continue
            if found.sizeof == described["size"]:
                return found
        return None

    def position_of(self, index):
        page = element(self.value["sparse_"]["pages_"], index // SPARSE_PAGE)
        return int(page[index % SPARSE_PAGE]) if page else ABSENT

    def component_at(self, position, component_type):
        pages = self.value["pages_"]
        page = element(pages["table_"], position >> int(pages["shift_"]))
        address = page + (position & int(pages["mask_"])) * int(pages["size_"])
        if component_type is None:
            return address.cast(gdb.lookup_type("void").pointer())
        return address.cast(component_type.pointer()).dereference()

    def to_string(self):
        return f"pool of {int(self.value['count_'])} {self.name}"

    def children(self):
        component_type = self.component_type()
        pages = self.value["sparse_"]["pages_"]
        for number in range(int(pages["size_"])):
            if page := element(pages, number):
                positions = page.cast(page.type.target().array(SPARSE_PAGE - 1).pointer()).dereference()
                positions.fetch_lazy()  # in one read
                for offset in range(SPARSE_PAGE):
                    if (position := int(positions[offset])) != ABSENT:
                        yield f"[entity {number * SPARSE_PAGE + offset}]", self.component_at(position, component_type)


class Registry:
    kind = "registry"

    def __init__(self, value):
        self.world = value["world_"]

    def pools(self):
        items = self.world["pools"]["pools_"]["items_"]
        pools = (Pool(element(items, number).dereference()) for number in range(int(items["size_"])))
        return (pool for pool in pools if pool.name != VACANT_POOL)

    def to_string(self):
        entities = self.world["entities"]
        return f"{self.kind} of {counted(entities['births_'] - entities['deaths_'], 'entity', 'entities')}"

    def children(self):
        return ((f"[{int(pool.value['number_'])}]", pool.value) for pool in self.pools())


class Scene(Registry):
    kind = "scene"

    def __init__(self, value):
        super().__init__(value["state_"]["registry"])


class EntityId:
    def __init__(self, value):
        self.index, self.generation = split(value)

    def to_string(self):
        return f"id {self.index} (generation {self.generation})" if self.index or self.generation else "null id"


class Entity:
    """One line, and no children: components hold entities, so those would go round in circles."""

    def __init__(self, value):
        self.index, self.generation = split(value["id_"])
        self.state = value["state_"]

    def slot(self):
        """None unless it is alive."""
        slot = element(self.state["registry"]["world_"]["entities"]["slots_"], self.index) if self.state else None
        return slot if slot is not None and slot["generation"] == self.generation else None

    def name(self):
        names = self.state["names"].referenced_value()
        if not names.type.strip_typedefs().fields():  # troupe was compiled once, without debug information
            return ""
        page = element(names["links_"]["pages_"], self.index // NAME_PAGE)
        name = page["items"][self.index % NAME_PAGE]["name"] if page else None
        return f" {quoted(name['text'])}" if name else ""

    def pools(self):
        pools = Registry(self.state["registry"]).pools() if self.slot() is not None else []
        return [pool for pool in pools if pool.position_of(self.index) != ABSENT]

    def to_string(self):
        if not self.state:
            return "null entity"
        try:
            if (slot := self.slot()) is None:
                return f"entity {self.index} (dead)"
            flags = int(slot["word"])
            life = "being destroyed" if flags & DYING else "alive, disabled" if flags & DISABLED else "alive"
            parts = ", ".join(pool.name for pool in self.pools())
            return f"entity {self.index}{self.name()} ({life}){' with ' + parts if parts else ''}"
        except gdb.MemoryError:
            return f"entity {self.index} (its scene cannot be read)"


class ScriptableEntity:
    def __init__(self, value):
        link = value["troupeLink_"]
        self.index = int(link["word_"]) & INDEX_MASK if link["distance_"] else None

    def to_string(self):
        return "on no entity" if self.index is None else f"on entity {self.index}"


class Result:
    def __init__(self, value):
        has_value = any(field.name == "value_" for field in value.type.strip_typedefs().fields())
        status = value["status_"] if has_value else value
        self.error = status["error_"] if status["failed_"] else None
        self.value = content_of(value["value_"]) if has_value else None

    def to_string(self):
        return "success" if self.error is None else "failure"

    def children(self):
        return ((name, part) for name, part in (("value", self.value), ("error", self.error)) if part is not None)


class ComponentFunction(gdb.Function):
    """$component(entity, "Type") is the entity's component or script of that type."""

    def __init__(self):
        super().__init__("component")

    def invoke(self, value, name):
        entity, name = Entity(value), name.string()
        for pool in entity.pools():
            if pool.name == name or pool.name.endswith("::" + name):
                return pool.component_at(pool.position_of(entity.index), pool.component_type())
        raise gdb.GdbError(f"troupe: there is no {name} on {entity.to_string()}.")


class Printers(gdb.printing.PrettyPrinter):
    VIEWS = {"troupe::EntityId": EntityId, "troupe::Entity": Entity, "troupe::detail::Pool": Pool,
             "troupe::Registry": Registry, "troupe::Scene": Scene, "troupe::ScriptableEntity": ScriptableEntity}

    def __call__(self, value):
        """References are left to gdb, which does not follow those inside an object, such as a script's `Scene&`."""
        tag = value.type.strip_typedefs().tag or ""
        view = Result if re.fullmatch(r"troupe::Result<.*>", tag) else self.VIEWS.get(tag)
        try:
            return view(value) if view and not value.is_optimized_out else None
        except gdb.MemoryError:
            return None


gdb.printing.register_pretty_printer(gdb.current_objfile(), Printers("troupe"), replace=True)
ComponentFunction()
