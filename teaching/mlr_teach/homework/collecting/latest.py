"""Which of one student's files belong to their newest attempt."""

from mlr_teach.homework.collecting.submission import RESUBMISSION, Submission
from mlr_teach.homework.people.sites import BLACKBOARD, BRIGHTSPACE, MOODLE

SAME_DATE = 60  # seconds, since unpacking a zip takes a while


def newest(works: list[Submission]) -> Submission:
    """By the site's own count or clock if it has one, and otherwise by date and then by name."""
    if all(work.sender.file for work in works):
        return max(works, key=lambda work: (work.sender.file, work.download, work.seen))
    last = max(map(_date, works))
    recent = (work for work in works if last - _date(work) < SAME_DATE)
    if all(work.sender.time for work in works):
        return max(recent, key=lambda work: (_date(work), work.sender.resubmission, work.seen))
    return max(recent, key=lambda w: (w.download, w.sender.resubmission, _date(w), w.seen))


def are_tied(one: Submission, other: Submission) -> bool:
    """Whether they are from two of Moodle's downloads, whose dates do not put them in order."""
    is_apart = one.sender.site == other.sender.site == MOODLE and one.download != other.download
    gap = (one.download_date or one.modified) - (other.download_date or other.modified)
    is_later_in_a_later_run = gap * (one.first_read - other.first_read) > 0
    return is_apart and abs(gap) < SAME_DATE and not is_later_in_a_later_run


def may_be_newer(other: Submission, notebook: Submission) -> bool:
    """Only a site puts attempts in order. An email's date is that of saving it, in any order."""
    if other.sender.site != notebook.sender.site or are_tied(other, notebook):
        return True
    if other.sender.site and _attempt(other) != _attempt(notebook):
        return newest([other, notebook]) is other
    if other.name == notebook.name:  # which was saved over it
        return False
    came_later = other.download > notebook.download or _date(other) - _date(notebook) >= SAME_DATE
    return other.is_notebook or (came_later and not other.sender.site)


def current_attachments(files: list[Submission]) -> list[Submission]:
    """Files sent with a notebook replace all before them. Files sent alone replace their namesakes.

    So a proof need not be sent again with new code, and a forgotten page can follow the others.
    """
    attached = [work for work in files if not work.is_notebook]
    with_notebooks = {_attempt(work) for work in files if work.is_notebook and work.sender.site}

    def replaces(new: Submission, old: Submission) -> bool:
        if new.sender.site != old.sender.site or are_tied(old, new) or newest([old, new]) is old:
            return False
        if _attempt(new) == _attempt(old) or not new.sender.site:
            return new.sender.rest == old.sender.rest
        is_whole = _attempt(new) in with_notebooks and new.sender.site != BRIGHTSPACE
        unnumbered = RESUBMISSION.sub("", new.sender.rest)
        return is_whole or old.sender.rest in (new.sender.rest, unnumbered)

    return [old for old in attached if not any(replaces(new, old) for new in attached)]


def _attempt(work: Submission) -> object:
    """Blackboard's download holds every attempt, and Canvas's and Moodle's only the current one."""
    return work.sender.time if work.sender.site in (BLACKBOARD, BRIGHTSPACE) else work.download


def _date(work: Submission) -> float:
    return work.sender.time.timestamp() if work.sender.time else work.modified
