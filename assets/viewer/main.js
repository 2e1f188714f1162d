import { openDataset } from "./dataset.js";
import { $, showStatus } from "./page.js";
import { openScene } from "./scene.js";
import { connection, insist } from "./shared/connection.js";
import { openWorlds } from "./worlds.js";

connection.addEventListener("lost", () => showStatus());
connection.addEventListener("found", () => showStatus());

const about = await insist("about");
$("title").textContent = about.title;
document.title = `${about.title} · hyperray`;
({ scene: openScene, worlds: openWorlds, dataset: openDataset })[about.kind](about);
