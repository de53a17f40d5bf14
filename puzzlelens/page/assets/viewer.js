function withAttributes(node, attributes) {
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return node;
}

function shape(name, attributes) {
  return withAttributes(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
}

function badge(text, [x, y], radius, selected) {
  const group = shape("g", { class: selected ? "badge selected" : "badge" });
  const label = shape("text", { x, y, "font-size": radius * 1.2 });
  label.textContent = text;
  group.append(shape("circle", { cx: x, cy: y, r: radius }), label);
  return group;
}

export default function (component) {
  const { data, parentElement: root } = component;
  const frame = root.querySelector(".frame");
  const [picture, overlay] = frame.querySelectorAll("img");
  const surface = frame.querySelector("svg");
  const [places, badges] = surface.children;

  frame.style.aspectRatio = `${data.width} / ${data.height}`;
  frame.style.maxWidth = `${(data.tallest * data.width) / data.height}vh`;
  if (picture.src !== data.picture) picture.src = data.picture;
  picture.alt = data.label;
  overlay.hidden = !data.overlay;
  if (data.overlay && overlay.src !== data.overlay) overlay.src = data.overlay;
  overlay.alt = data.overlay ? data.overlayLabel : "";
  overlay.style.opacity = data.opacity;

  surface.setAttribute("viewBox", `0 0 ${data.width} ${data.height}`);
  surface.classList.toggle("free", data.freeTaps);
  badges.replaceChildren();
  const radius = Math.max(data.width, data.height) / 48;
  // The places are kept between runs: a click is lost if its element is replaced while the finger is down.
  while (places.children.length > data.targets.length) places.lastChild.remove();
  for (const target of data.targets) {
    const classes = [target.badge ? "board" : "cell", target.selected ? "selected" : ""];
    const node = places.children[target.id] ?? places.appendChild(shape("polygon", {}));
    withAttributes(node, {
      points: target.points.join(" "),
      class: classes.join(" "),
      role: "button",
      tabindex: 0,
      "aria-label": target.label,
      "aria-pressed": target.selected,
    });
    node.onclick = () => sendTap(component, { id: target.id });
    node.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      node.onclick();
    };
    if (target.badge) {
      // Beside the corner, since a caption may stand above it.
      const [x, y] = target.points[0];
      badges.append(badge(target.badge, [Math.max(x - radius * 0.7, radius), y + radius], radius, false));
    }
  }
  if (data.pins.length > 1) {
    badges.append(shape(data.pins.length > 3 ? "polygon" : "polyline", { points: data.pins.join(" "), class: "thread" }));
  }
  data.pins.forEach((pin, index) => badges.append(badge(index + 1, pin, radius * 0.8, true)));
  surface.onclick = (event) => {
    if (!data.freeTaps) return;
    const box = surface.getBoundingClientRect();
    sendTap(component, { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height });
  };
}
