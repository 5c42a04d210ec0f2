"""What a column's name says about it."""

import re

IDENTIFIER = re.compile(r"(?i)#|id|index|no\.?|nr\.?|row|rownames|sample|point|probe|.*[ _.]id")
SUBJECT = re.compile(r"(?i)(subject|patient|participant|person|individual|animal)([\W_]?(id|no))?")
TARGET = re.compile(r"(?i)(y|target|response|output|outcome|label|class)(\W.*)?")
CLASS = re.compile(r"(?i)(y|target|outcome|label|class|group|category|species)(\W.*)?")
TIME = re.compile(
    r"(?i)(t|time|timestamp|date|year|frame|step|epoch|period)([\W_].*)?"
    r"|(second|minute|hour|day|week|month|quarter)s?"
)
CORRELATION = re.compile(r"(?i)(rho|ρ|r|corr|correlation)([ _.]?xy)?|(xy|err|error)[ _.]?corr\w*")
_ERROR_WORD = r"sd|se|sem|std|stdev|sigma|err|error|unc|uncertainty|fehler|[12]s|[σΔδ±]"
_ERROR = re.compile(
    rf"(?i)(?:(?:{_ERROR_WORD}|[sudw])[ _.(]+|[σΔδ±]|(?:[sdue]|err|sd)(?=[xyz]$))(?P<after>.+?)\)?"
    rf"|(?P<before>.+?)[ _.]+(?:{_ERROR_WORD})|(?P<letter>[xyz])(?:err|sd)|(?:{_ERROR_WORD})"
)


def error_subject(name: str) -> str | None:
    """What a column such as 'y_err' is the uncertainty of: '' if unnamed, None if it is none."""
    found = _ERROR.fullmatch(_bare(name))
    return (found["after"] or found["before"] or found["letter"] or "").lower() if found else None


def short_names(name: str) -> set[str]:
    """How another column's name may refer to this one."""
    bare = _bare(name).lower()
    return {bare, bare.split(" ")[0]}


def _bare(name: str) -> str:
    """The name without a unit such as ' (mm)', ' [s]' or a numbered copy's ' (2)'."""
    return re.sub(r"\s+\(.*\)$|\s*\[.*\]$", "", name)
