"""Cells of text laid out as tables: as R's console has them, and in HTML."""

from html import escape

CONSOLE_WIDTH = 80


def named_values(pairs: list[tuple[str, str]]) -> list[str]:
    """Each value beneath its name."""
    width = max(len(text) for pair in pairs for text in pair)
    per_line = max(1, CONSOLE_WIDTH // (width + 1))
    return [
        "".join(f"{text:>{width}} " for text in line)
        for start in range(0, len(pairs), per_line)
        for line in zip(*pairs[start : start + per_line], strict=True)
    ]


def aligned(rows: list[list[str]], with_stars: bool) -> list[str]:
    """The table of coefficients."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    # R sets estimates and their errors in one width, whatever the headings need.
    widths[1] = max(widths[1], *(len(row[2]) for row in rows[1:]))
    widths[2] = max(widths[2], *(len(row[1]) for row in rows[1:]))
    sides = "<>>>><" if with_stars else "<>>>>"
    return [" ".join(f"{row[j]:{side}{widths[j]}}" for j, side in enumerate(sides)) for row in rows]


def html_table(header: list[str], rows: list[list[str]]) -> str:
    """Names and labels are escaped, so they stay text."""

    def cell(text: str, is_heading: bool) -> str:
        tag = "th" if is_heading and text else "td"
        return f"<{tag}>{escape(text)}</{tag}>"

    head = "".join(cell(text, True) for text in header)
    body = "\n".join(
        "<tr>" + "".join(cell(text, j == 0) for j, text in enumerate(row)) + "</tr>" for row in rows
    )
    sections = f"<thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody>"
    return f'<table class="dataframe">\n{sections}\n</table>'
