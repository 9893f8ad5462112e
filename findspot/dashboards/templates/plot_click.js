// Streamlit reports no click on a chart in three dimensions, though Plotly does.
export default function ({ parentElement, setTriggerValue }) {
  const block = parentElement.closest("[data-testid=stVerticalBlock]");
  // The chart may be drawn later than this, and be drawn again.
  const attach = () => {
    const chart = block.querySelector(".js-plotly-plot");
    if (!chart?.on) return;
    if (chart.findspotClick) chart.removeListener("plotly_click", chart.findspotClick);
    chart.findspotClick = ({ points }) => points[0]?.customdata && setTriggerValue("clicked", points[0].customdata);
    chart.on("plotly_click", chart.findspotClick);
  };
  block.addEventListener("pointermove", attach, true);
  return () => block.removeEventListener("pointermove", attach, true);
}
