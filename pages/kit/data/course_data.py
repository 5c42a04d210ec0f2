"""A course's data sets. Each is as public as a sample, and is fitted just as an upload of it is."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from pages.kit.data.uploads import FileKind, Upload
from regcore import InputError, Table


@dataclass(frozen=True)
class LessonData:
    """A file beside the lesson's own, and what was chosen about it in *Your data*."""

    file: str
    reading: Mapping[str, Any] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    left_out: Sequence[int] = ()

    @classmethod
    def of(cls, upload: Upload) -> "LessonData":
        return cls(upload.name, upload.overrides, upload.roles, upload.left_out)

    @property
    def key(self) -> str:
        """Its name in links, which tells apart two ways of reading one file."""
        choices = [self.reading, self.roles, sorted(self.left_out)]
        if not any(choices):
            return self.file
        spelt = json.dumps(choices, sort_keys=True, default=str)
        return f"{self.file}-{hashlib.sha256(spelt.encode()).hexdigest()[:6]}"

    def read(self, kind: FileKind, contents: bytes) -> Upload:
        """Raises `InputError`, which starts with the lesson's field that is at fault."""
        try:
            upload = Upload(kind, self.file, contents).read(**self.reading)
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"data.reading: The reader cannot use it: {error}") from error
        if upload.content is None:
            raise InputError(f"data.{'reading' if self.reading else 'file'}: {upload.problem}")
        if not isinstance(upload.content, Table):
            return upload
        n_rows, rows = len(upload.content.frame), set(self.left_out)
        if not rows < set(range(1, n_rows + 1)):
            raise InputError(f"data.left_out: Name rows from 1 to {n_rows:,}, and not all of them.")
        upload = replace(upload.without(rows), roles=dict(self.roles))
        try:
            _ = upload.columns
        except (InputError, TypeError) as error:
            raise InputError(f"data.roles: {error}") from error
        return upload


@dataclass
class CourseFile:
    """It is read when a page first asks, as only the page knows which sort of file it takes."""

    about: LessonData
    contents: bytes
    _read: dict[str, Upload] = field(default_factory=dict)

    def kind_among(self, kinds: Sequence[FileKind]) -> FileKind | None:
        ending = PurePath(self.about.file).suffix.lower().lstrip(".")
        return next((kind for kind in kinds if kind.saved and ending in kind.extensions), None)

    def upload(self, kinds: Sequence[FileKind]) -> Upload:
        kind = self.kind_among(kinds)
        assert kind, "only a page that takes the file offers it"
        if kind.slot not in self._read:
            self._read.setdefault(kind.slot, self.about.read(kind, self.contents))
        return self._read[kind.slot]


COURSE_FILES: dict[str, CourseFile] = {}  # by key; filled as the server starts
