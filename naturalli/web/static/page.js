// The server draws each result and escapes its text. This file only sends the forms and shows what comes back.

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  history.replaceState(null, "", `#/${panelOf(chosen).id}`);
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function requestOf(form) {
  const request = {};
  for (const field of form.querySelectorAll("[name]")) {
    if (!field.value.trim()) continue;
    request[field.name] = "lines" in field.dataset ? field.value.split("\n").filter((line) => line.trim()) : field.value;
  }
  const file = form.querySelector("[type=file]")?.files[0];
  if (file) request.file = { name: file.name, data: await base64(file) };
  return request;
}

async function post(task, request, format) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const reply = await fetch(`api/${task}?format=${format}`, options).catch(() => {
    throw new Error("The server did not answer. Is naturalli serve still running?");
  });
  if (reply.ok) return reply;
  throw new Error((await reply.json().catch(() => ({}))).error ?? `The server failed with status ${reply.status}.`);
}

function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

// A table is either pasted or uploaded: giving one clears the other.
function offerUpload(form) {
  const upload = form.querySelector("[type=file]");
  if (!upload) return;
  const { text, sheet } = form.elements;
  const showSheet = (shown) => {
    sheet.value = "";
    sheet.closest("label").hidden = !shown;
  };
  upload.addEventListener("change", () => {
    if (upload.files.length) text.value = "";
    showSheet(/\.xls[xm]$/i.test(upload.value));
  });
  text.addEventListener("input", () => {
    upload.value = "";
    showSheet(false);
  });
  form.addEventListener("reset", () => showSheet(false));
}

function setUp(panel, examples) {
  panel.append(document.getElementById("panel-end").content.cloneNode(true));
  const [form, status, alert, results, exporter] = ["form", "[role=status]", "[role=alert]", ".results", ".export"].map(
    (selector) => panel.querySelector(selector),
  );
  let latest = 0;
  let shown = null;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const turn = ++latest;
    results.setAttribute("aria-busy", true);
    status.textContent = "Working…";
    let [request, markup, message] = [null, "", ""];
    try {
      request = await requestOf(form);
      markup = await (await post(panel.id, request, "html")).text();
    } catch (error) {
      message = error.message;
    }
    if (turn !== latest) return;
    shown = request;
    results.innerHTML = markup;
    results.setAttribute("aria-busy", false);
    status.textContent = message ? "" : "Done.";
    alert.textContent = message;
    exporter.hidden = !markup || !("csv" in panel.dataset);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
  exporter.addEventListener("click", async () => {
    try {
      save(await (await post(panel.id, shown, "csv")).blob(), `${panel.id}.csv`);
    } catch (error) {
      alert.textContent = error.message;
    }
  });
  offerUpload(form);

  for (const [name, values] of Object.entries(examples)) {
    const button = Object.assign(document.createElement("button"), { textContent: name });
    button.addEventListener("click", () => {
      form.reset();
      for (const [field, value] of Object.entries(values)) form.elements[field].value = [value].flat().join("\n");
      form.requestSubmit();
    });
    panel.querySelector(".examples").append(button);
  }
}

const [examples, info] = await Promise.all(["examples.json", "api/info"].map(async (url) => (await fetch(url)).json()));
document.getElementById("base").textContent =
  `Knowledge base: ${info.knowledge_base}, ${info.sentences.toLocaleString("en")} sentences.`;

tabs.forEach((tab, at) => {
  setUp(panelOf(tab), examples[panelOf(tab).id]);
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    select(tabs.at(to));
    tabs.at(to).focus();
  });
});
const selectByAddress = () => select(tabs.find((tab) => `#/${panelOf(tab).id}` === location.hash) ?? tabs[0]);
addEventListener("hashchange", selectByAddress);
selectByAddress();
