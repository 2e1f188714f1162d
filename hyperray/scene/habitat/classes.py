"""Each kind of Habitat dataset keeps its classes in its own way."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hyperray.core.errors import SceneError
from hyperray.scene.entries import Entry
from hyperray.scene.habitat.dataset import THOR_CLASSES, Dataset, ThorDataset
from hyperray.scene.habitat.templates import read_config
from hyperray.scene.mesh import NO_HIT
from hyperray.scene.reading import blaming, decoding, read_file
from hyperray.scene.semantics import class_table, plain_name

HSSD = "hssd-hab"
_HSSD_LEXICON = "semantics/hssd-hab_semantic_lexicon.json"
# Each table with the headings of its object and category columns; the first to name a class wins.
_HSSD_TABLES = (
    ("metadata/hssd_obj_semantics_condensed.csv", "object hash", "semantic category.*condensed.*"),
    ("semantics/objects.csv", "id", "main_category"),
)
_HEADER_ROWS = 10  # how far down a table its headings may stand


class Classes:
    def __init__(self, dataset: Dataset, skipped: Counter[str]) -> None:
        self._skipped = skipped
        self.taxonomy = dataset.name
        self._categories: dict[str, list[str]] | None = None
        self._is_complete = True
        root = dataset.root
        if isinstance(dataset, ThorDataset):
            self.names = _thor_names(root / THOR_CLASSES)
        elif dataset.name.startswith("hssd") or (root / _HSSD_LEXICON).exists():
            self.taxonomy, self.names = HSSD, _lexicon(root / _HSSD_LEXICON)
            self._categories = _hssd_categories(root)
        else:
            lexicons = (root.glob(f"{folder}/*semantic_lexicon.json") for folder in ("*", "*/ssd"))
            found = min(itertools.chain(*lexicons), default=None)
            self.names, self._is_complete = _lexicon(found) if found else {0: "unknown"}, False
        self._ids = {_plain(name): class_id for class_id, name in self.names.items()}

    def of_stage_part(self, kind: str) -> int:
        return self._ids.get(_plain(kind), 0)

    def of_object(self, template: str, config: Entry) -> int:
        if self._categories is not None:
            return self._from_tables(template.rpartition("/")[2], self._categories)
        class_id = config.whole("semantic_id", 0, high=NO_HIT - 1)
        if self._is_complete and class_id not in self.names:
            raise config.wrong("semantic_id", f"an id from {THOR_CLASSES}")
        self.names.setdefault(class_id, f"class_{class_id}")
        return class_id

    def _from_tables(self, name: str, categories: dict[str, list[str]]) -> int:
        whole = re.sub(r"_part_\d+$", "", name)  # HSSD splits some objects into parts
        for category in (*categories.get(name, ()), *categories.get(whole, ())):
            if _plain(category) not in self._ids:
                self._skipped[f"category {category}, which is not in the lexicon"] = 1
            elif class_id := self._ids[_plain(category)]:
                return class_id
        return 0


def _thor_names(path: Path) -> dict[int, str]:
    table = read_config(path)
    with blaming(path):
        if table.values.get("Undefined") != 0:
            raise table.wrong("Undefined", "0")
        return class_table(table)


def _lexicon(path: Path) -> dict[int, str]:
    lexicon = read_config(path)
    with blaming(path):
        entries = lexicon.children("classes")
        names = {entry.whole("id", high=NO_HIT - 1): entry.text("name") for entry in entries}
        if len(names) < len(entries):
            raise SceneError("two classes have the same id")
    return {0: "unknown"} | names


def _hssd_categories(root: Path) -> dict[str, list[str]]:
    tables = [table for table in _HSSD_TABLES if (root / table[0]).exists()]
    if not tables:
        raise SceneError(f"HSSD's classes need {root / _HSSD_TABLES[0][0]}, which is missing")
    found: dict[str, list[str]] = {}
    for file, *headings in tables:
        for name, category in _columns(root / file, *headings):
            if category:
                found.setdefault(name, []).append(category)
    return found


def _columns(path: Path, *headings: str) -> Iterator[list[str]]:
    """The cells under the headings that fit these patterns."""
    text = read_file(path).decode("utf-8-sig", errors="replace")
    for separator in ",;\t":
        with decoding(str(path)):
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        for start, row in enumerate(rows[:_HEADER_ROWS], 1):
            cells = [" ".join(cell.lower().split()) for cell in row]
            fits = [[i for i, c in enumerate(cells) if re.fullmatch(h, c)] for h in headings]
            if all(fits):
                columns = [places[0] for places in fits]
                full = (row for row in rows[start:] if len(row) > max(columns))
                return ([row[column].strip() for column in columns] for row in full)
    wanted = " and ".join(repr(heading.replace(".*", " ").strip()) for heading in headings)
    raise SceneError(f"{path} must have columns headed {wanted}")


def _plain(category: str) -> str:
    return plain_name(category).replace(" ", "_")
