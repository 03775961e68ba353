"""The site's tabs and the order of its pages' parts, as changes to Doxygen's default layout."""
import subprocess
from xml.etree import ElementTree

TABS = {"mainpage": {"title": "Overview"},
        "pages": {"title": "Manual", "intro": "The manual's pages, by topic."},
        "topics": {"title": "Reference",
                   "intro": "The API, by the header to include. Every name is in the namespace troupe. Where a type or "
                            "a constraint is shown as 'unspecified', it is internal, and the comment says what to give "
                            "or expect."},
        "classes": {"title": "Index"},
        "classindex": {"title": "Classes"},
        "classmembers": {"title": "Members", "intro": "Every member of a class, by name."}}


def write_layout(doxygen, file):
    subprocess.run([doxygen, "-l", file], check=True, stdout=subprocess.DEVNULL)
    layout = ElementTree.parse(file)
    for tab in layout.iter("tab"):
        tab.attrib.update(TABS.get(tab.get("type"), {"visible": "no"}))
    layout.find("group/memberdecl/namespaces").set("visible", "no")
    # What a thing is for comes before its members.
    for page in map(layout.find, ["class", "group", "file"]):
        page.find("briefdescription").set("visible", "no")
        description = page.find("detaileddescription")
        description.set("title", "Description")
        page.remove(description)
        page.insert(list(page).index(page.find("memberdecl")), description)
    layout.write(file)
