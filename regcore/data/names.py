"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

IDENTIFIER = re.compile(r"(?i)#|id|index|no\.?|nr\.?|row|rownames|sample|point|probe|.*[ _.]id")
SUBJECT = re.compile(r"(?i)(subject|patient|participant|person|individual|animal)([\W_]?(id|no))?")
TARGET = re.compile(r"(?i)(y|target|response|output|outcome|label|class)(\W.*)?")
CLASS = re.compile(r"(?i)(y|target|outcome|label|class|group|category|species)(\W.*)?")
TIME = re.compile(
    r"(?i)(t|time|timestamp|date|year|frame|step|epoch|period)([\W_].*)?"
    r"|(second|minute|hour|day|week|month|quarter)s?"
)
ROW_INDEX = re.compile(r"column 1|Unnamed: 0")
UNNAMED = re.compile(r"(column |V)?\d+")
CORRELATION = re.compile(
    r"(?i)(xy|err|error|fehler)?[ _.]*(rho|ρ|r|[ck]orr?|correl|[ck]orr[eé]lation)[ _.]*"
    r"(coef\w*\.?|err|errors)?[ _.(\[]*([xy][ _,]*[xyz])?[)\]]?"
)
COVARIANCE = re.compile(
    r"(?i)(xy|err|error)?[ _.]*(cov|covar|covariance)([ _.]*xy|[ _]x[ _]y|\s*[(\[].*[)\]])?"
)

_SD = r"standard(?:deviation|error)|st(?:d?dev|derr|d)|sigma|sem|sd|se|σ"
_RELATIVE, _VARIANCE = r"rsd|rse|cv", r"variance|var|σ2|σ\^2|sigma2|sigma\^2"
_WEIGHT = r"weights?|wt|w|1/σ2"
# These say "uncertainty" by themselves. The doubtful ones are just as often something else.
_CLEAR = (
    rf"[12](?:{_SD}|{_RELATIVE}|(?:σ|sigma)m(?:ean)?|sig|s)|{_SD}|{_RELATIVE}|errors?|err|"
    r"uncertainty|uncert|unc|fehler|unsicherheit|erreur|incertitude|±|\+/?-|95%?ci|ci95%?"
)
_DOUBTFUL = rf"{_VARIANCE}|{_WEIGHT}|delta|sig|[sudeδ]"
_QUALIFIER = (
    r"%|percent|pct|abs|absolute|rel|relative|int|ext|prop|of|in|standard|expanded|k=[12]|95%"
)
_PHRASE = re.compile(
    rf"(?:{_QUALIFIER})*(?:(?P<clear>(?:(?:{_CLEAR})(?:{_QUALIFIER})*){{1,3}})"
    rf"|(?P<doubtful>{_DOUBTFUL})(?:{_QUALIFIER}|[12](?:{_SD}|s))*)"
)
_SEPARATORS = re.compile(r"[\s_.,:*()\[\]{}]|(?<![+/])-")
_UNIT = re.compile(r"\s*(?:\(([^()]*)\)|\[([^\[\]]*)\]|/\s*([^\W\d]\w{0,3})|\sin\s+(\S+))$")
_COPY = re.compile(r" \(\d+\)$|(?<=\D)\.\d$")  # as the reader and pandas number repeated names
_SCALE = re.compile(
    r"(?i)[\s_,(\[]*(?:(?P<parts>ppm|‰|per ?mil(?:le)?)|"
    r"(?:[x×*·]\s*10\^?|\b10(?:\^|(?=[-−]))|(?:[x×*·]\s*|\b)(?:1e|e(?=[-−])))"
    r"(?P<minus>[-−])?0?(?P<power>[1-9]\d?))[)\]]?$"
)
_ELEMENTS = frozenset({"Dy", "Er", "Eu", "Sb", "Sc", "Si", "Sm", "Sn", "Sr"})
_LONGEST_AFFIX = 32


@dataclass(frozen=True)
class ErrorName:
    """One way to read a name such as 'err T (2s)': a `subject`, with error words round it."""

    head: str
    subject: str
    tail: str
    clear: bool

    @property
    def words(self) -> str:
        return squashed(self.head + self.tail).lower()

    @property
    def style(self) -> tuple[str, str, bool]:
        """What the names of a table's other uncertainties would share with it."""
        return squashed(self.head), squashed(self.tail), bool(self.subject)

    @property
    def doubled(self) -> bool:
        return bool(re.search(rf"2(?:[sσ]|{_RELATIVE})|k=2|expanded", self.words))

    @property
    def set_apart(self) -> bool:
        """Whether a separator or a capital shows where the subject starts, unlike in 'sex'."""
        joints = (self.head[-1:] + self.subject[:1], self.subject[-1:] + self.tail[:1])
        return not any(re.fullmatch("[A-Za-z][a-z]|[A-Z]{2}", joint) for joint in joints)

    @property
    def convincing(self) -> bool:
        """Whether it needs no second column, named in the same way, to be believed."""
        if self.clear:
            return self.set_apart or not re.fullmatch("se|sem|cv", self.words)
        if self.head + self.subject in _ELEMENTS:  # europium is not the error of uranium
            return False
        # 'dT' and 'var_x' convince, but 's (m)' is a distance in metres.
        symbol = len(self.subject) == 1 and not re.fullmatch(r".\s*[(\[]", self.head)
        return symbol or self.head in ("u(", "Δ", "s_", "u_", "w_")

    def stated_as(self, variable: str) -> str:
        """How it states the uncertainty of that column: a key of `pairing.CONVENTIONS`."""
        words, doubled = self.words, self.doubled
        if re.fullmatch(_WEIGHT, words):
            return "weight"
        if re.fullmatch(_VARIANCE, words):
            return "variance"
        # If the variable is itself in per cent, that is only the error's unit.
        per_cent = re.search(r"(?<!95)%|percent|pct", words)
        relative = re.search(rf"{_RELATIVE}|rel", words)
        if (per_cent and (relative or "%" not in variable)) or re.search(_RELATIVE, words):
            return "2percent" if doubled or "95" in words else "percent"
        if relative:
            return "2fraction" if doubled or "95" in words else "fraction"
        return "2sd" if doubled else "95" if "95" in words else "sd"


@dataclass(frozen=True)
class Scale:
    """A power of ten at the end of a name, as in '2σ (×10⁻⁶)' or '2σ ppm'."""

    factor: float
    relative: bool  # parts of the value, unless that is just the variable's unit
    certain: bool  # '×10⁶' may have been applied already, or be yet to apply


def scale_of(name: str) -> Scale | None:
    if not (found := _SCALE.search(_plain(name))):
        return None
    if parts := found["parts"]:
        return Scale(1e-6 if parts.lower() == "ppm" else 1e-3, relative=True, certain=False)
    return Scale(float(f"1e-{found['power']}"), relative=False, certain=bool(found["minus"]))


def error_readings(name: str) -> Iterator[ErrorName]:
    """Every way to read the name as an uncertainty's: with its unit, and then without."""
    unscaled = [_SCALE.sub("", _plain(name))] if scale_of(name) else []
    name = _COPY.sub("", name).replace("²", "2")
    shorter = [without_unit(name), re.sub(r"_[^\W_]{1,4}$", "", name), *unscaled]
    for text in dict.fromkeys([name, *shorter]):
        # Selenium is a measurement, and so is 'U (V)'.
        if text != "Se" and (found := _phrase(text)) and (found["clear"] or text == name):
            yield ErrorName(text, "", "", bool(found["clear"]))
        cuts = range(1, min(len(text), _LONGEST_AFFIX))
        starts = [0, *(k for k in cuts if _is_affix(text[:k]))]
        ends = [len(text), *(len(text) - k for k in cuts if _is_affix(text[-k:]))]
        # The longest subject comes first, so that 'x2 sd' belongs to x2 and is not 2 sd of x.
        for start, end in sorted(((s, e) for s in starts for e in ends), key=lambda c: c[0] - c[1]):
            head, subject, tail = text[:start], text[start:end], text[end:]
            if not subject or _SEPARATORS.match(subject) or subject[-1] in " _.([":
                continue
            if subject[-1] in ")]" and not re.search(r"[(\[]", subject):
                continue
            # A lone letter after a name is a unit, as in 't_s'.
            if (found := _phrase(head + tail)) and (head or len(found[0]) > 1 or found[0] == "w"):
                yield ErrorName(head, subject, tail, bool(found["clear"]))


def squashed(text: str) -> str:
    """The text without spaces, brackets or punctuation."""
    return _SEPARATORS.sub("", text)


def without_unit(name: str) -> str:
    """The name without a unit such as ' (mm)', '[s]' or '/mV'."""
    return _UNIT.sub("", name) or name


def unit_of(name: str) -> str:
    """What `without_unit` takes off, unless that speaks of errors."""
    found = _UNIT.search(_COPY.sub("", name))
    unit = found[found.lastindex or 0].strip() if found else ""
    return "" if len(unit) > 1 and _is_affix(unit) else unit


def _plain(name: str) -> str:
    """Without a repeated name's number, and with superscripts lowered."""
    return unicodedata.normalize("NFKC", _COPY.sub("", name))


def _phrase(text: str) -> re.Match[str] | None:
    return _PHRASE.fullmatch(squashed(text).lower())


@lru_cache(maxsize=4096)  # the names of a wide table share their starts and ends
def _is_affix(text: str) -> bool:
    words = squashed(text).lower()
    return bool(_PHRASE.fullmatch(words) or re.fullmatch(f"(?:{_QUALIFIER})*", words))
