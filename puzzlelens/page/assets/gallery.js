export default function (component) {
  const { data, parentElement: root } = component;
  const gallery = root.querySelector(".gallery");
  gallery.className = `gallery ${data.kind}`;
  gallery.setAttribute("aria-label", data.label);
  // The buttons are kept between runs, so that the scroll position and the focus are too.
  while (gallery.children.length > data.tiles.length) gallery.lastChild.remove();
  data.tiles.forEach((tile, index) => {
    if (!gallery.children[index]) {
      const added = gallery.appendChild(document.createElement("button"));
      added.append(document.createElement("img"), document.createElement("span"));
    }
    const button = gallery.children[index];
    const [picture, caption] = button.children;
    if (picture.src !== tile.picture) picture.src = tile.picture;
    picture.alt = "";
    caption.textContent = tile.caption;
    button.title = tile.label;
    button.setAttribute("aria-label", tile.label);
    button.setAttribute("aria-pressed", tile.selected);
    button.onclick = () => sendTap(component, { id: index });
  });
  const chosen = gallery.querySelector('[aria-pressed="true"]');
  if (data.kind === "strip" && chosen && chosen !== root.lastChosen) {
    gallery.scrollLeft = chosen.offsetLeft - (gallery.clientWidth - chosen.clientWidth) / 2;
  }
  root.lastChosen = chosen;
}
