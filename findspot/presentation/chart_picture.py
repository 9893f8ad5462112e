"""A page's chart of bars or lines as a PNG. It paints the page's own data, so the two agree."""

from html import unescape

import plotly.graph_objects as go
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from findspot.presentation.diagrams import fonts, saved_png

INCHES, DOTS = (8, 3.4), 200
MARKERS = {"square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v"}
MARKERS |= {"hexagon": "h", "star": "*", "cross": "P"}


def png(chart: go.Figure) -> bytes:
    """Return a chart of `period_charts`, fine enough to print."""
    with rc_context({"font.family": [*fonts()], "font.size": 8.5, "text.parse_math": False}):
        axes = Figure(INCHES, DOTS, layout="constrained").add_subplot()
        axes.spines[["top", "right"]].set_visible(False)
        traces = [trace for trace in chart.data if trace.x]
        for trace in traces:
            if trace.type == "scatter":
                has_line = "lines" in trace.mode
                axes.plot(
                    trace.x,
                    trace.y,
                    color=trace.line.color or trace.marker.color,
                    linestyle="-" if has_line else "",
                    marker=MARKERS.get(trace.marker.symbol, "o"),
                    markersize=0.6 * trace.marker.size,
                )
            elif trace.orientation == "h":
                axes.barh(trace.y, trace.x, color=trace.marker.color)
            else:
                axes.bar(trace.x, trace.y, trace.width, color=trace.marker.color)
        if axes.lines:
            names = [unescape(x.name) if "lines" in x.mode else "Others" for x in traces]
            axes.figure.legend(axes.lines, names, loc="outside right upper", frameon=False)
        for axis, given in (axes.xaxis, chart.layout.xaxis), (axes.yaxis, chart.layout.yaxis):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter("{x:.0f}" if given.tickformat else "{x:,.0f}")
            if given.tickvals:
                axis.set_ticks(given.tickvals, [*map(unescape, given.ticktext)])
            axis.set_label_text(given.title.text or "")
        if chart.layout.yaxis.range:
            axes.set_ylim(*chart.layout.yaxis.range)
        elif chart.layout.yaxis.autorange == "reversed":
            axes.invert_yaxis()
        return saved_png(axes)
