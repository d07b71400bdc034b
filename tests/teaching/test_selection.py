import pytest

from mlr_helpers import InputError
from mlr_teach.selection import select


def test_a_number_stands_for_the_recommended_set():
    first, *chapter = select(["two-percentages", "6"], None)
    assert first.id == "two-percentages"
    assert [(each.path.parent.name[:2], each.recommended) for each in chapter] == [("06", True)] * 4


@pytest.mark.parametrize(
    ("ids", "message"),
    [(["99"], "no chapter 99"), (["6", "two-fields-by-hand"], "twice"), ([], "--chapter")],
)
def test_a_bad_list_is_refused(ids, message):
    with pytest.raises(InputError, match=message):
        select(ids, None)


def test_an_exercise_may_be_named_by_its_number():
    chosen = select(["6.2,6.10,"], None)
    assert [each.id for each in chosen] == ["two-fields-by-hand", "sweeping-until-it-settles"]
    with pytest.raises(InputError, match=r"no exercise 6\.11"):
        select(["6.11"], None)
    with pytest.raises(InputError, match="listed twice"):
        select(["6.2", "two-fields-by-hand"], None)
