// Streamlit keeps only the newest value between two runs, so every message repeats the recent taps and the
// server skips those that it has seen. Quick fingers then lose nothing.
function sendTap(component, tap) {
  const root = component.parentElement;
  const earlier = root.recentTaps ?? [];
  const serial = Math.max(Date.now(), (earlier.at(-1)?.serial ?? 0) + 1);
  root.recentTaps = [...earlier.slice(-40), { ...tap, serial }];
  component.setStateValue("taps", root.recentTaps);
}
