"""The site's tabs and the order of its pages' parts, as changes to Doxygen's default layout."""
import subprocess
from xml.etree import ElementTree

TABS = {"mainpage": {"title": "Overview"},
        "pages": {"title": "Manual", "intro": "The manual's pages, by topic."},
        "topics": {"title": "Reference",
                   "intro": "The API, by the header to include. Every name is in the namespace troupe. A name that is "
                            "shown as 'unspecified' is internal, as is a template's constraint that has no link. The "
                            "comment beside it says what to give or to expect."},
        "classes": {"title": "Index"},
        "classindex": {"title": "Classes"},
        "classmembers": {"title": "Members", "intro": "Every member of a class, by name."}}


def write_layout(doxygen, file):
    subprocess.run([doxygen, "-l", file], check=True, stdout=subprocess.DEVNULL)
    layout = ElementTree.parse(file)
    for tab in layout.iter("tab"):
        tab.attrib.update(TABS.get(tab.get("type"), {"visible": "no"}))
    lists = layout.find("group/memberdecl")
    lists.find("namespaces").set("visible", "no")
    lists[:] = sorted(lists, key=lambda part: part.tag == "files")
    # What a thing is for comes before its members.
    for page in map(layout.find, ["class", "group", "file"]):
        page.find("briefdescription").set("visible", "no")
        description = page.find("detaileddescription")
        description.set("title", "Description")
        page.remove(description)
        page.insert(list(page).index(page.find("memberdecl")), description)
    layout.write(file)
