"""Whose text a row of a table is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from subtopic.errors import note

# What a form puts around the word that matters: "1. Please type your name:", "请输入你的姓名".
_FILLER = re.compile(
    r"\b(?:what|is|are|please|enter|type|write|here|your|the|of|and|full|legal|required|s)\b"
    r"|[请請](?:输入|輸入|填写|填寫|问|問)?|[你您]的?|是(?:什么|什麼)?|必填|真[实實]|[和及与與]|[\W\d_]"
)
_WHO = "(?:student|pupil|learner|candidate|学生|學生|考生|同学|同學)"
_NAME = "(?:names?|(?:firstlast|lastfirst)(?:names?)?|surname|姓名|名字|氏名|名前|이름)"
_GIVEN = "(?:firstname|givenname|forename|first|名)"
_FAMILY = "(?:lastname|familyname|surname|last|姓)"
_GROUP = (
    "(?:class|period|form|grade|section|group|year|number|id|班[级級别別]?|年[级級]|[学學座][号號])"
)
# The first that matches a header is its role.
_ROLES = {
    "family": f"{_WHO}?{_FAMILY}",
    "given": f"{_WHO}?{_GIVEN}",
    "whole": f"(?:{_WHO}?(?:{_NAME}|{_GIVEN}{_FAMILY}|{_FAMILY}{_GIVEN}){_WHO}?|{_WHO}"
    "|nombre|nom|nome)+",
    "preferred": f"{_WHO}?(?:preferred(?:first)?name|nickname|englishname|[英中]文名|[昵暱][称稱])",
    "with_group": f"{_WHO}?{_GROUP}*{_NAME}{_GROUP}*",
    "author": f"{_NAME}?(?:author|writer|作者){_NAME}?",
    "number": f"{_WHO}(?:id|number|no)|学号|學號|座号|座號|考号|考號",
    "email": "email(?:address)?|username|(?:电子|電子)?(?:邮箱|郵箱|邮件|郵件)(?:地址)?",
}
_OTHER_THINGS = ("classname", "formname", "groupname", "sectionname", "班级名字")

_Filled = tuple[str, str]  # a header, and a row's cell under it


def student_names(rows: Sequence[Mapping[str, Any]], source: str = "") -> list[str]:
    """Return each row's student: a name, or else a number or an e-mail address, or else "".

    Namesakes have their addresses or numbers beside their names, if those tell them apart. Given
    the `source`, a note says which columns were taken.
    """
    roles = [_by_role(row) for row in rows]
    if len(rows) > 1 and len({each["author"] for each in roles}) == 1:
        for each in roles:  # the author of the set text
            del each["author"]
    taken = [_name_cells(each) for each in roles]
    columns = dict.fromkeys(header for cells in taken for header, _ in cells)
    if source and columns:
        note(
            "names_under",
            "the names are under {column} ({--id-column} overrides this).",
            source=source,
            column=", ".join(map(repr, columns)),
        )
    names = [_joined([text for _, text in cells]) for cells in taken]
    for role in ("email", "number"):
        longer = [
            f"{name} ({each[role][1]})" if name and each[role][1] not in name else name
            for name, each in zip(names, roles, strict=True)
        ]
        before, after = Counter(names), Counter(longer)
        names = [b if after[b] < before[a] else a for a, b in zip(names, longer, strict=True)]
    return names


def is_about_student(header: str) -> bool:
    return _role(header) is not None and not header.strip()[-1].isdigit()  # not "Pupil 1"


def _by_role(row: Mapping[str, Any]) -> dict[str, _Filled]:
    """Return the first filled cell of each role."""
    found: dict[str, _Filled] = defaultdict(lambda: ("", ""))
    for header, cell in row.items():
        text = "" if cell is None else " ".join(str(cell).split())
        if (role := _role(header)) and text and text.casefold() != "anonymous":
            found.setdefault(role, (header, text))
    return found


def _name_cells(cells: Mapping[str, _Filled]) -> list[_Filled]:
    def first(*roles: str) -> list[_Filled]:
        return [cells[role] for role in roles if cells[role][1]][:1]

    family = first("family")
    order = ("given", "whole") if family else ("whole", "with_group", "given")
    given = first(*order, "preferred", "with_group")
    if given and family and f" {family[0][1]} " in f" {given[0][1]} ":
        family = []
    return given + family or first("author", "number", "email")


def _joined(names: list[str]) -> str:
    is_han = len(names) == 2 and unicodedata.name(names[1][0], "").startswith("CJK")
    return "".join(names[::-1]) if is_han else " ".join(names)


@lru_cache(maxsize=1024)
def _role(header: str) -> str | None:
    plain = unicodedata.normalize("NFKC", header[:200]).casefold().replace("_", " ")
    # Brackets hold a hint, a translation, or the number of a repeated column.
    for part in (plain, *re.split(r"[()/\n]", plain)):
        core = _FILLER.sub("", part)
        if len(core) < 50 and core not in _OTHER_THINGS:
            for role, pattern in _ROLES.items():
                if re.fullmatch(pattern, core):
                    return role
        if core and part is not plain:
            break
    return None
