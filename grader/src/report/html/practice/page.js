// The practice page: takes dropped files, and shows the report in place as its steps arrive.

/** @typedef {{ path: string, read: () => Promise<File> }} Source A file that is read anew for each check. */
/** @typedef {{ status: string, report: ?string, before: ?string, last: boolean }} Step */

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const input = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (find(selector));
const form = /** @type {HTMLFormElement} */ (find("form"));
const [button, report, status] = ["#check", "#report", "#status"].map(find);
/** Its code counts only while it is open. */
const paste = document.querySelector("#paste");
const MOST_FILES = 900;
const UNWANTED = /(^|\/)(\.[^/]*|__pycache__|node_modules|venv\/(lib|lib64|bin|Lib|Scripts)|target\/(debug|release|classes))\//;

/** What was chosen. It is listed anew for each check, since a folder may have gained files. @type {() => Promise<Source[]>} */
let list = async () => [];
let isBusy = false;

/** @param {FileSystemEntry} entry @returns {Promise<Source[]>} */
async function sourcesIn(entry) {
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        return [{ path, read: () => new Promise((done, fail) => file.file(done, fail)) }];
    }
    const [reader, sources] = [/** @type {FileSystemDirectoryEntry} */ (entry).createReader(), /** @type {Source[]} */ ([])];
    while (!UNWANTED.test(`${path}/`) && sources.length <= MOST_FILES) {
        const entries = await new Promise((/** @type {(it: FileSystemEntry[]) => void} */ done, fail) => reader.readEntries(done, fail));
        if (!entries.length) break;
        for (const inner of entries) sources.push(...await sourcesIn(inner));
    }
    return sources;
}

/** @param {Iterable<File>} files @returns {Source[]} */
function sourcesOf(files) {
    const sources = [...files].map((file) => ({ path: file.webkitRelativePath || file.name, read: async () => file }));
    return sources.filter((it) => !UNWANTED.test(it.path));
}

/** @param {() => Promise<Source[]>} chosen */
async function choose(chosen) {
    list = chosen;
    const paths = (await list()).map((it) => it.path);
    find("#chosen").hidden = !paths.length;
    if (paths.length) paste?.removeAttribute("open");
    find("#chosen span").textContent = paths.slice(0, 6).join(", ") + (paths.length > 6 ? ` and ${paths.length - 6} more` : "");
}

async function upload() {
    const [data, sources] = [new FormData(form), await list()];
    const most = Number(form.dataset.mostMb);
    let bytes = 0;
    data.delete("files");
    if (sources.length && !paste?.hasAttribute("open")) data.delete("code");
    if (sources.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files. Choose only the files that you wrote.`);
    for (const { path, read } of sources) {
        const unreadable = () => Promise.reject(new Error(`${path} has changed or moved, and your browser cannot read it any more. Choose it again.`));
        const file = await read().catch(unreadable);
        bytes += file.size;
        if (bytes > most * 1e6) throw new Error(`That is more than ${most} MB. Choose only the files that you wrote.`);
        data.append("files", new Blob([await file.arrayBuffer().catch(unreadable)]), path);
    }
    return data;
}

/** @param {Step} step */
function show(step) {
    status.textContent = step.status;
    if (step.report === null) return;
    const isFirst = button.textContent === "Check";
    report.innerHTML = step.report;
    report.classList.remove("stale");
    input("[name=before]").value = step.before ?? "";
    button.textContent = "Check again";
    if (isFirst) find(".go").scrollIntoView({ behavior: "smooth" });
}

async function check() {
    const lost = () => Promise.reject(new Error("The server could not be reached. Try again."));
    const request = { method: "POST", body: await upload(), headers: { Accept: "application/x-ndjson" } };
    const response = await fetch("./", request).catch(lost);
    if (!response.ok || !response.body) {
        // A proxy's refusal is a whole page.
        const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
        throw new Error(isOurs ? await response.text() : `The server answered ${response.status} ${response.statusText}. Try again later.`);
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ;) {
        const { value } = await reader.read().catch(lost);
        const lines = (rest + (value ?? await lost())).split("\n");
        rest = lines.pop() ?? "";
        for (const step of lines.map((line) => /** @type {Step} */ (JSON.parse(line)))) {
            show(step);
            if (step.last) return;
        }
    }
}

/** The button is never disabled, which would take the keyboard's focus from it. @param {boolean} busy */
function setBusy(busy) {
    isBusy = busy;
    button.ariaDisabled = String(busy);
    find("progress").hidden = !busy;
}

form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    report.classList.add("stale");
    status.textContent = "Sending…";
    await check().catch((error) => { status.textContent = error.message; });
    setBusy(false);
});

for (const field of ["#files", "#folder"].map(input)) {
    field.addEventListener("change", () => {
        const sources = sourcesOf(field.files ?? []);
        if (sources.length) choose(async () => sources);
        // So that the same file can be chosen again.
        field.value = "";
    });
}

// Chromium cannot read a chosen file once it has been saved again, unless it was chosen in this way.
const pick = /** @type {{ showOpenFilePicker?: (options: object) => Promise<FileSystemFileHandle[]> }} */ (window).showOpenFilePicker;
input("#files").addEventListener("click", async (event) => {
    if (!pick) return;
    event.preventDefault();
    const handles = await pick({ multiple: true }).catch(() => []);
    if (handles.length) choose(async () => handles.map((it) => ({ path: it.name, read: () => it.getFile() })));
});

find("#clear").addEventListener("click", () => {
    choose(async () => []);
    input("#files").focus();
});

document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", async (event) => {
    form.classList.remove("dragging");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const entries = [...event.dataTransfer.items].flatMap((it) => it.webkitGetAsEntry() ?? []);
    const files = sourcesOf(event.dataTransfer.files);
    await choose(async () => entries.length ? (await Promise.all(entries.map(sourcesIn))).flat() : files);
    form.requestSubmit();
});

form.classList.add("scripted");
find("#drop-hint").hidden = false;
