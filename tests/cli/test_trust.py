"""The sentence on how far to trust the leads."""

import pytest

from findspot.presentation.wording import trust


def report(unlinked, beats, tested=50):
    def figures(hits, beats=False):
        return {
            "hits@10": 0.99,
            "beats_popularity": beats,
            "unlinked": {"hits@10": hits, "queries": 9},
        }

    models = {
        "popularity": figures(0.3),
        "transe": figures(0.9),
        "combined": figures(unlinked, beats),
    }
    return {"models": models, "tested": tested}


@pytest.mark.parametrize(
    ("unlinked", "beats", "advice"),
    [(0.6, True, "worth checking"), (0.6, False, "little trust"), (0.2, True, "little trust")],
)
def test_leads_are_commended_only_if_leads_like_them_beat_popularity(unlinked, beats, advice):
    sentence = trust(report(unlinked, beats))
    assert "the combined model" in sentence
    assert f"{unlinked:.0%} of the time, against 30%" in sentence
    assert advice in sentence


def test_untested_leads_get_no_figure():
    assert "put no trust" in trust(report(None, None, tested=0))
