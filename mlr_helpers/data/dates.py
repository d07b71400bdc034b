"""Columns of dates, read only where day, month, century and zone are certain."""

import re

import pandas as pd

from mlr_helpers.errors import InputError

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAME = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
DATE = re.compile(
    r"(?!\d \d+ \d+$|\d\d?\.\d+\.\d$)"  # not the number 1 000 000, or the version 4.1.0
    rf"(\d{{4}}|\d\d?|{_NAME})(?:[-/.]|\.? )(\d\d?|{_NAME})(?:[-/.]|[.,]? )(\d{{4}}|\d\d?)"
    # With a space and no seconds, "09:00-10:00" is a span of time and not a zone.
    r"(?:(?:,? |T)(?!(?<= )\d+:\d\d ?-)(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?)"
    r" ?(?P<zone>Z|UTC|GMT)? ?(?P<offset>[-+]\d\d?(?::?\d\d)?)?)?",
    re.IGNORECASE,
)
_ISO = r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?"
_ISO_WITH_ZONE = r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)"


def parse_dates(name: str, column: pd.Series, date_format: str | None) -> pd.Series | None:
    """The column as dates, or None unless all its cells look like dates."""
    as_text = f"pass text=[{name!r}] to keep the column as typed."
    first = column.dropna().iloc[0]
    iso = _ISO if re.fullmatch(_ISO, first) else _ISO_WITH_ZONE
    if re.fullmatch(iso, first) and column.str.fullmatch(iso, na=True).all():
        blocks = (column.iloc[n : n + 2**16] for n in range(0, len(column), 2**16))  # for memory
        dates = pd.concat(
            pd.to_datetime(each, format="ISO8601", errors="coerce", utc=True) for each in blocks
        )
    else:
        codes, values = pd.factorize(column)
        matches = [match for value in values.tolist() if (match := DATE.fullmatch(value))]
        if len(matches) < len(values):
            return None
        order = _order(name, matches, date_format, as_text)
        written = pd.Series([*(_year_first(match, order) for match in matches), None])
        dates = pd.to_datetime(written, format="mixed", errors="coerce", utc=True).take(codes)
    if len(wrong := column[dates.isna().to_numpy()].dropna()):
        raise InputError(
            f"In column {name!r}, {wrong.iloc[0]!r} is not a date. Mend it, or {as_text}"
        )
    return dates.dt.tz_localize(None)


def _order(name: str, matches: list[re.Match[str]], date_format: str | None, as_text: str) -> str:
    """The order of day, month and year, such as "dmy"."""
    if len({bool(match["zone"] or match["offset"]) for match in matches}) > 1:
        raise InputError(
            f"Column {name!r} has times with and without a zone. Mend it, or {as_text}"
        )
    year_last = [m for m in matches if len(m[1]) < 3 and m[2].isdecimal()]
    day_first = any(int(match[1]) > 12 for match in year_last)
    doubtful = [match for match in matches if not re.search(r"\d{4}", f"{match[1]} {match[3]}")]
    if day_first == any(int(match[2]) > 12 for match in year_last):
        doubtful += [match for match in year_last if int(match[1]) != int(match[2])]
    order = "dmy" if day_first else "mdy"
    if doubtful:
        order = "".join(re.findall("%([dmbBYy])", date_format or "")).lower().replace("b", "m")
        if sorted(order) != ["d", "m", "y"]:
            raise InputError(
                f"Column {name!r} has the date {doubtful[0][0]!r}, which can be read in more than "
                f"one way. Pass date_format='%d/%m/%Y', '%m/%d/%y' or the like, or {as_text}"
            )
    return order


def _year_first(match: re.Match[str], order: str) -> str | None:
    if match[1].isalpha():
        order = "mdy"
    elif len(match[1]) == 4:
        order = "ymd"
    elif match[2].isalpha() and order == "mdy":
        order = "dmy"
    year, month, day = (match[order.index(part) + 1].lower() for part in "ymd")
    month = str(_MONTHS.index(month[:3]) + 1) if month.isalpha() else month
    if not (year + day).isdecimal() or int(month) > 12:  # pandas would swap the month and day
        return None
    if len(year) < 4:
        year = f"{19 if int(year) > 68 else 20}{year:0>2}"
    return f"{year}-{month:0>2}-{day:0>2} {match['time'] or ''} {match['offset'] or ''}".strip()
