// Opens a finished game in analysis. Its moves are fetched only now, so the list stays light.

import { messageOf, setText } from "../base/dom.js";
import { linkTo } from "../shared/links.js";

try {
  const response = await fetch(`game/${Number(location.hash.slice(1))}`);
  if (!response.ok) throw new Error("The match has no such game.");
  location.replace(linkTo(await response.json()));
} catch (error) {
  setText("warning", messageOf(error));
}
