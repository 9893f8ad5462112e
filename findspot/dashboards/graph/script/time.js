// The slider that plays a network through its years.

const STEP_MS = 450;
const MOST_STEPS = 50;

const yearText = (year) => (year < 1 ? `${1 - year} BC` : `${year}`);
const isDatedIn = ({ years }, period) => !period || years.some(([a, b]) => a <= period[1] && b >= period[0]);

class Timeline {
  // `onMove` follows the slider, and `onRest` hears where it stops.
  constructor(bar, onMove, onRest) {
    const [play, span, slider, year] = ["button", "select", "input", "output"].map((tag) => bar.querySelector(tag));
    Object.assign(this, { bar, play, span, slider, year, onMove, onRest });
    slider.oninput = () => this.moveTo(+slider.value);
    slider.onchange = () => this.rest();
    span.onchange = () => (this.moved(), this.rest());
    play.onclick = () => (this.timer ? this.rest() : this.start());
  }

  get period() {
    const [last, span] = [+this.slider.value, this.span.value];
    return span === "all" ? null : [span === "ever" ? this.ever : last - span + 1, last];
  }

  // Shows a period, on a slider that reaches at least over these years.
  show(years, period, ever) {
    this.ever = ever;
    this.bar.hidden = !period && !(years && years[0] < years[1]);
    const reach = [...(years ?? []), ...(period ? [period[1]] : [])];
    if (!reach.length) return void (this.span.value = "all");
    Object.assign(this.slider, { min: Math.min(...reach), max: Math.max(...reach) });
    this.slider.value = period ? period[1] : this.slider.max;
    const span = !period ? "all" : period[0] === ever ? "ever" : `${period[1] - period[0] + 1}`;
    if (![...this.span.options].some((option) => option.value === span)) this.span.add(new Option(`${span} years`, span));
    this.span.value = span;
    this.caption();
  }

  start() {
    const [first, last] = [+this.slider.min, +this.slider.max];
    const step = Math.ceil((last - first) / MOST_STEPS);
    if (!this.period || +this.slider.value === last) this.moveTo(first);
    this.play.textContent = "Pause";
    this.timer = setInterval(() => {
      this.moveTo(Math.min(+this.slider.value + step, last));
      if (+this.slider.value >= Math.min(last, +this.slider.max)) this.rest();
    }, STEP_MS);
  }

  stop() {
    this.timer = clearInterval(this.timer);
    this.play.textContent = "Play";
  }

  rest() {
    this.stop();
    this.onRest();
  }

  moveTo(year) {
    this.slider.value = year;
    if (this.span.value === "all") this.span.value = "ever";
    this.moved();
  }

  moved() {
    this.caption();
    this.onMove();
  }

  caption() {
    const [first, last] = this.period ?? [+this.slider.min, +this.slider.max];
    const words = first === this.ever ? `Up to ${yearText(last)}` : [...new Set([first, last])].map(yearText).join(" to ");
    this.year.value = this.slider.ariaValueText = words;
  }
}
