"""Figures that only a rare result draws."""

from itertools import product

from findspot.presentation.map_chart import gap_figure


def test_a_gap_is_drawn_dashed_in_a_slice_through_it():
    places = [list(place) for place in product((-2, 0, 2), repeat=3) if any(place)]
    points = [
        {"entity": f"<b>{n}", "key": str(n), "position": place, "group": "All", "links": 1}
        for n, place in enumerate(places)
    ]
    axis = {"variance": 0.3, "low": [], "high": [], "degree_correlation": 0, "tracks_degree": False}
    drawn = {"model": "transe", "layout": "pca-3d", "components": [axis] * 3, "points": points}
    figure = gap_figure(drawn, {"centre": [0, 0, 0], "radius": 1.5, "near": ["<b>1"]})
    assert [len(trace.x) for trace in figure.data] == [8, 1]
    assert [note.text for note in figure.layout.annotations] == ["&lt;b&gt;1"]
    assert figure.layout.shapes[0].line.dash == "dash"
